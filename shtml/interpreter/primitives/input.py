"""Reading from a port, which by default is the current input port."""

import re

from shtml.errors import ParseError
from shtml.interpreter.data import value_of
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.ports import ConsoleInput, InputPort
from shtml.interpreter.primitive import primitive
from shtml.interpreter.primitives.ports import input_port
from shtml.interpreter.values import EOF, Char, String, Value
from shtml.sexp.reader import Reader
from shtml.sexp.tokens import SCHEME, tokenize
from shtml.spans import SourceText

LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
DATUM_ENDS = ("close", "word", "string", "barred", "character")  # Kinds of token.


@primitive("eof-object")
def end_of_file() -> Value:
    """What reading gives when the port has no more."""
    return EOF


@primitive("eof-object?")
def is_end_of_file(value: Value) -> bool:
    """Is this what reading gives when the port has no more?"""
    return value is EOF


@primitive("read-char", has_effect=True)
def read_character(port: InputPort | None = None) -> Value:
    """Take the next character."""
    letter = input_port("read-char", port).take(1)
    return Char(letter) if letter else EOF


@primitive("peek-char", has_effect=True)
def peek_character(port: InputPort | None = None) -> Value:
    """The next character, which is left there to be read."""
    letter = input_port("peek-char", port).peek(1)
    return Char(letter) if letter else EOF


@primitive("char-ready?", has_effect=True)
def is_character_ready(port: InputPort | None = None) -> bool:
    """Is read-char sure not to wait?"""
    port = input_port("char-ready?", port)
    return not isinstance(port, ConsoleInput) or port.position < len(port.text)


@primitive("read-string", has_effect=True)
def read_string(count: int, port: InputPort | None = None) -> Value:
    """Take this many characters, or as many as are left."""
    if count < 0:
        raise wrong_type("read-string", "a count that is not negative", count)
    text = input_port("read-string", port).take(count)
    return String(text) if text or count == 0 else EOF


@primitive("get-string-all", has_effect=True)
def read_all(port: InputPort) -> String:
    """Take all the characters that are left."""
    port = input_port("get-string-all", port)
    pieces = []
    while port.peek(1):
        pieces.append(port.take(len(port.text) - port.position))
    return String("".join(pieces))


@primitive("read-line", "get-line", has_effect=True)
def read_line(port: InputPort | None = None) -> Value:
    """Take the rest of the line, and give it without its end."""
    port = input_port("read-line", port)
    if not port.peek(1):
        return EOF
    line = LINE.match(port.text, port.position)
    assert line is not None
    port.position = line.end()
    return String(line[1])


@primitive("read", has_effect=True)
def read(port: InputPort | None = None) -> Value:
    """Take the next s-expression, and give it as quote would."""
    port = input_port("read", port)
    if isinstance(port, ConsoleInput):
        _wait_for_datum(port)
    reader = Reader(SourceText(port.text, port.name), port.position)
    reader.folds_case = port.folds_case
    try:
        form = next(reader.forms(), None)
    except ParseError as error:
        port.position = len(port.text)  # Otherwise every later read would fail in the same place.
        raise SchemeError(f"read: {error}", "read") from None
    port.folds_case = reader.folds_case
    if form is None:
        port.position = len(port.text)
        return EOF
    port.position = form.span.end
    return value_of(form)


def _wait_for_datum(port: InputPort) -> None:
    """Fetch lines until the port holds a whole s-expression, or the input ends."""
    depth = 0
    wanted = 1  # Each #; comments one out, so that one more is wanted.
    scanned = 0
    while True:
        start = port.position + scanned
        scanned = len(port.text) - port.position
        for token in tokenize(port.text, SCHEME, start):
            if token.kind == "unclosed":
                scanned = token.start - port.position
                break
            if token.kind == "open":
                depth += 1
            elif token.kind == "close":
                depth -= 1
            if depth <= 0 and token.kind == "skip":
                wanted += 1
            elif depth <= 0 and token.kind in DATUM_ENDS:
                wanted -= 1
            if wanted == 0:
                return
        if not port.fetch():
            return
