"""One module for each HTML parser, imported when it is first chosen.

Each turns markup into a forest: `read(markup)` and `read_fragment(markup, context)`.
"""
