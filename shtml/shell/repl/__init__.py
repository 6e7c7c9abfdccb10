"""The prompt, in Hy or Python."""
