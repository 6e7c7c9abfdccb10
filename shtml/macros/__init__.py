"""The work behind the macros of `shtml.scheme`."""
