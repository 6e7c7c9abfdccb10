"""Running an answer, in any language.

`program` has what the checker may ask of an answer. `python/` does that for Python and Hy, and
`scheme/` for Scheme. `languages` chooses between them.

An answer is not run in the prompt's `Session`. A session has all of shtml loaded and prints hints.
An answer must see only what its file imports, and runs within limits while its rules are watched.
"""
