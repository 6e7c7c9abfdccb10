"""One of the toolkit's messages, with its values and names as the reader's language writes them."""

import ast
import re
from dataclasses import dataclass

from shtml.interpreter.bridge import toolkit
from shtml.sexp.notation import write_string, write_symbol

# Python's repr of a text, or of a tuple, list or dict, begins in one of these ways.
_BEGINS_REPR = re.compile(
    r"""(?<![\w'"#])(?:[(\[{]+(?='|True|False|None|[-\d./]+[,\]])|(?<!\S)(?='[^(]|"))"""
)
_DOUBLE_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_PART_OF_REPR = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|#\\.|\w+|\.\.\.|, ?|: |.""")
_QUOTED_IN_HY = r",? or in Hy '\(.*\)(?=\.)"
_SPLICE = r"with \* \(#\* or ~@ in Hy\)"


@dataclass(frozen=True)
class Dialect:
    """How a Lisp writes what the toolkit's messages write as Python does."""

    notation: dict[str, str]  # For the parts of a repr.
    phrases: dict[str, str]  # Patterns in the words around the reprs, and what replaces each.
    keyword: str  # What the name of an option begins with.


_EITHER_LISP = {
    r",? or (trace|steps)\(f, 3\)": "",
    r"the call f\(3\)": "the call (f 3)",
    r"\bwhy\(selector, tree\)": "(why selector tree)",
    r"\btuple\(\.\.\.\)": "(tuple ...)",
    "the (int|float|Fraction) ": "the number ",
    r"\bis_(null|pair|text|element|document)\b": r"\1?",
    r"(?<=test with )is_(\w+)": r"\1?",
    r"^has[_-]tag\b": "tag?",
}
_NO_COMMAS = {"...": "…", ",": "", ", ": " ", ": ": " "}
_HY = Dialect(
    _NO_COMMAS,
    {_SPLICE: "with ~@ after a backquote, or with #*", r"\bor in Hy '": "or '", **_EITHER_LISP},
    ":",
)
_SCHEME = Dialect(
    {"True": "#t", "False": "#f", "None": "#<unspecified>"}
    | {"[": "(", "]": ")", "{": "((", "}": "))"}
    | _NO_COMMAS,
    {
        r"\[\] to delete": "'() to delete",
        _SPLICE: "with ,@ after a backquote",
        _QUOTED_IN_HY: "",
        "a tuple that starts with a name": "a list that starts with a symbol",
        r"\b(got|gave|returned) None": r"\1 no value",
        r"^None\b": "#<unspecified>",
        r"(the bool )?\bTrue\b": "#t",
        r"(the bool )?\bFalse\b": "#f",
        **_EITHER_LISP,
    },
    "#:",
)
_PYTHON_PHRASES = {_SPLICE: "with *", _QUOTED_IN_HY: "", r"\((trace|steps) f 3\) or ": ""}


def in_python(message: str) -> str:
    """The message without what it says for the readers of a Lisp."""
    return _rephrased(message, _PYTHON_PHRASES)


def in_hy(message: str) -> str:
    """The message in Hy's words.

    >>> print(in_hy("3 in ('p', 3, ['a']) is bad; test with is_pair, or pass max_bytes="))
    3 in (p 3 ["a"]) is bad; test with pair?, or pass :max-bytes
    """
    return _in_dialect(message, _HY)


def in_scheme(message: str) -> str:
    """The message in Scheme's words.

    >>> print(in_scheme("3 in ('p', 3, ['a']) is bad; test with is_pair, or pass max_bytes="))
    3 in (p 3 ("a")) is bad; test with pair?, or pass #:max-bytes
    """
    return _in_dialect(re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", message), _SCHEME)


def _in_dialect(message: str, dialect: Dialect) -> str:
    pieces = []
    done = 0
    while found := _BEGINS_REPR.search(message, done):
        pieces.append(_words(message[done : found.start()], dialect))
        value, done = _value(message, found.start(), dialect)
        pieces.append(value)
    return "".join([*pieces, _words(message[done:], dialect)])


def _value(message: str, start: int, dialect: Dialect) -> tuple[str, int]:
    """The repr that begins at an offset, as a Lisp would write it, and the offset after it."""
    if text := _DOUBLE_QUOTED.match(message, start):  # A Lisp writes it so too.
        return text[0], text.end()
    pieces = []
    depth = 0
    previous = ""
    for found in _PART_OF_REPR.finditer(message, start):
        part = found[0]
        if len(part) > 1 and part[0] in "'\"":
            write = write_symbol if previous == "(" else write_string
            pieces.append(write(_text(part)))
        else:
            pieces.append(dialect.notation.get(part, part))
        if part in ("(", "[", "{"):
            depth += 1
        elif part in (")", "]", "}"):
            depth -= 1
        if depth <= 0:
            return "".join(pieces), found.end()
        previous = part
    return message[start:], len(message)


def _text(literal: str) -> str:
    try:
        return str(ast.literal_eval(literal))
    except (ValueError, SyntaxError):  # It was shortened in the middle of an escape.
        return literal[1:-1]


def _words(words: str, dialect: Dialect) -> str:
    """Return the prose of a message with its phrases, options and names as a Lisp has them."""

    def function(found: re.Match[str]) -> str:
        name = found[0].replace("_", "-")
        return name if name in toolkit() else found[0]

    def option(found: re.Match[str]) -> str:
        return dialect.keyword + found[1].replace("_", "-")

    words = _rephrased(words, dialect.phrases)
    words = re.sub(r"(?<= )([a-z_]+)=(?![^ ,;])", option, words)
    return re.sub(r"(?<![\w/.-])[a-z]+(?:_[a-z]+)+(?![\w/-]|\.\w)", function, words)


def _rephrased(words: str, phrases: dict[str, str]) -> str:
    for pattern, replacement in phrases.items():
        words = re.sub(pattern, replacement, words)
    return words
