"""The data: its grammar, pairs over it, and names."""
