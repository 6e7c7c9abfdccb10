"""From tuples to text."""
