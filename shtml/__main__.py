"""`python -m shtml`."""

from shtml.shell.cli import main

main()
