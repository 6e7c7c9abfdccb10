"""The same recursive car/cdr walkers twice: `in_python` and `in_hy`. They are here to be read."""

import hy  # noqa: F401 (lets Python import .hy files)
