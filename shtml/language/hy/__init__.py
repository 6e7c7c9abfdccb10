"""Hy: its `Language`, and advice for those who come to it from Scheme or Python."""
