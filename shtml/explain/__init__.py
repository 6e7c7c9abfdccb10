"""Making trees, recursion and parser repairs visible."""
