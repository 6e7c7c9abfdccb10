"""Ports: where text is read from and written to."""

import sys
import weakref
from typing import Literal, TextIO

from shtml.errors import MAX_BYTES, printable
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.values import Opaque


def file_error(caller: str, path: str, error: OSError | ValueError) -> SchemeError:
    """The error for a file that the system would not open, read or write."""
    reason = "No file can have this name"
    if isinstance(error, OSError) and error.strerror:
        reason = error.strerror
    return SchemeError(f'{caller}: "{printable(path)}": {reason.lower()}', "file")


class Port(Opaque):
    kind = "port"
    is_open = True

    def close(self) -> None:
        self.is_open = False


class InputPort(Port):
    """A port that reads a text, from `position` on."""

    kind = "input port"

    def __init__(self, text: str, name: str = "") -> None:
        self.text = text
        self.name = name
        self.position = 0
        self.folds_case = False  # Has `read` met #!fold-case?

    def fetch(self) -> bool:
        """Add a line to `text`, and say whether there was one. Only the console has more."""
        return False

    def peek(self, count: int) -> str:
        """The next characters. There are fewer at the end."""
        while len(self.text) - self.position < count and self.fetch():
            pass
        return self.text[self.position : self.position + count]

    def take(self, count: int) -> str:
        taken = self.peek(count)
        self.position += len(taken)
        return taken


class ConsoleInput(InputPort):
    """A port that reads the present standard input, a line at a time."""

    def __init__(self) -> None:
        super().__init__("")

    def fetch(self) -> bool:
        sys.stdout.flush()  # A prompt must be seen before the program waits for its answer.
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except (OSError, ValueError):
            raise SchemeError("standard input cannot be read as text", "file") from None
        self.text = self.text[self.position :] + line
        self.position = 0
        return line != ""

    def close(self) -> None:
        """The console stays open, since later programs share it."""


def open_input_file(caller: str, path: str) -> InputPort:
    """A port that has the whole of a file, read as UTF-8."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise file_error(caller, path, error) from None
    if len(content) > MAX_BYTES:
        problem = f"is larger than the limit of {MAX_BYTES / 1e6:g} MB"
        raise SchemeError(f'{caller}: "{printable(path)}" {problem}', "file")
    return InputPort(content.decode("utf-8-sig", "replace"), path)


class OutputPort(Port):
    kind = "output port"

    def write(self, text: str) -> None:
        raise NotImplementedError

    def flush(self) -> None:
        """Pass on whatever is being held back."""


class StringOutput(OutputPort):
    kind = "string output port"

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def write(self, text: str) -> None:
        self.pieces.append(text)


class ConsoleOutput(OutputPort):
    """A port that writes to the present standard output or standard error."""

    def __init__(self, stream_name: Literal["stdout", "stderr"]) -> None:
        self.stream_name = stream_name

    def write(self, text: str) -> None:
        stream: TextIO = getattr(sys, self.stream_name)
        if stream.isatty():
            text = printable(text)  # A page's text must not command a terminal.
        try:
            stream.write(text)
        except UnicodeEncodeError as error:
            stream.write(text.encode(error.encoding, "replace").decode(error.encoding))

    def flush(self) -> None:
        getattr(sys, self.stream_name).flush()

    def close(self) -> None:
        """The console stays open, since later programs share it."""
        self.flush()


class FileOutput(OutputPort):
    """A port that writes a file in UTF-8. Nothing is lost if the program never closes it."""

    def __init__(self, caller: str, path: str, mode: Literal["w", "a"] = "w") -> None:
        self.path = path
        try:
            self.file = open(path, mode, encoding="utf-8", errors="replace", newline="")  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise file_error(caller, path, error) from None
        self.close_file = weakref.finalize(self, self.file.close)

    def write(self, text: str) -> None:
        try:
            self.file.write(text)
        except OSError as error:
            raise file_error("write", self.path, error) from None

    def flush(self) -> None:
        try:
            self.file.flush()
        except OSError as error:
            raise file_error("flush-output-port", self.path, error) from None

    def close(self) -> None:
        super().close()
        try:
            self.close_file()
        except OSError as error:
            raise file_error("close-port", self.path, error) from None
