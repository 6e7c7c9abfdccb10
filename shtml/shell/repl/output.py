"""Standard output that knows whether a program has left a line unfinished."""

import os
import sys
from typing import Any, TextIO

from shtml.shell import common


class Output:
    """Stands in for a stream while a program runs, and passes everything on to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_mid_line = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        count = self._stream.write(text)
        if text:
            self._is_mid_line = not text.endswith("\n")
        return count

    def end_line(self) -> None:
        """End the line, if one has been begun."""
        if self._is_mid_line:
            self.write("\n")
            self._stream.flush()

    def print_result(self, text: str) -> None:
        """Print a result, on a line of its own."""
        self.end_line()
        print(text, flush=True)

    def warn(self, message: str) -> None:
        """Print a message on standard error, on a line of its own."""
        self._end_line_for_stderr()
        common.warn(message)

    def hint(self, advice: str) -> None:
        """Print a hint on standard error, on a line of its own."""
        self._end_line_for_stderr()
        common.hint(advice)

    def _end_line_for_stderr(self) -> None:
        """End the line if a message would run into it. The program's own output is not changed."""
        if self._is_mid_line and _go_to_one_place(self._stream, sys.stderr):
            self._stream.flush()
            sys.stderr.write("\n")
            self._is_mid_line = False


def _go_to_one_place(first: TextIO, second: TextIO) -> bool:
    try:
        return os.path.sameopenfile(first.fileno(), second.fileno())
    except OSError:  # One of them is kept in memory.
        return False
