"""Finding out what is wrong with a query or a page: `why`, `repairs` and `shrink`."""
