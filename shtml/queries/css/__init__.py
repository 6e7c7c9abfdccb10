"""CSS selectors: parsed by cssselect2, compiled to functions of a cursor, run on the tuples."""
