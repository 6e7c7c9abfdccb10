"""All that the browser's workbench knows. `bench.py` is the interface that its shell calls.

What is to be seen goes out as a view: a tree in our own format, which the shell turns into DOM.
"""
