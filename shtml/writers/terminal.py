"""Printing markup."""

import sys

from shtml.errors import printable


def say_markup(markup: str) -> None:
    """Markup cannot escape everything, so it is exact in a file or pipe and tamed on a screen."""
    print(printable(markup) if sys.stdout.isatty() else markup)
