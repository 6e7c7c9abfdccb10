"""Python: its `Language`, excerpts of its values, and advice on its syntax."""
