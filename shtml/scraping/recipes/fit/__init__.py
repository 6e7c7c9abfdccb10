"""Whether pages fit a recipe."""
