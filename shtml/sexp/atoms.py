"""The form that a single token stands for: a name, a number, a string and so on."""

import re

from shtml.errors import ParseError
from shtml.sexp.forms import Atom, Name
from shtml.sexp.notation import parse_character, unescape
from shtml.sexp.numbers import is_complex, parse_number
from shtml.spans import Span

_BOOLEANS = {"#t": True, "#true": True, "#f": False, "#false": False}
_REFERENCE = re.compile(r"#([0-9]{1,18})#")
_NUMERIC_VECTOR = re.compile(r"#[suf](?:8|16|32|64)")


def read_word(word: str, span: Span) -> Name | Atom:
    """A name, a number, a boolean, a keyword, or a reference to a label."""
    check_for_nul(word, span)
    if word[0] not in "#+-.0123456789":
        return Name(word, span)
    number = parse_number(word)
    if number is not None:
        return Atom("number", number, span)
    if is_complex(word):
        raise ParseError.at(span, f"complex numbers, such as {word}, are left out of this Scheme")
    if word[0] == "#":
        return _read_hash_word(word, span)
    return Name(word, span)


def check_for_nul(word: str, span: Span) -> None:
    """Raise a ParseError if a word has a NUL, which is a sign of a UTF-16 file."""
    if "\0" in word:
        raise ParseError.at(
            span,
            "a NUL character; if the file is UTF-16, save it with a byte order mark or as UTF-8",
        )


def _read_hash_word(word: str, span: Span) -> Atom:
    if word.lower() in _BOOLEANS:
        return Atom("boolean", _BOOLEANS[word.lower()], span)
    if word.startswith("#:") and word != "#:":
        return Atom("keyword", word[2:], span)
    if reference := _REFERENCE.fullmatch(word):
        return Atom("reference", int(reference[1]), span)
    if _NUMERIC_VECTOR.fullmatch(word):
        raise ParseError.at(span, "bytevectors and their like are left out of this Scheme")
    raise ParseError.at(span, f"{word[:40]} has no meaning in Scheme")


def read_string(written: str, span: Span) -> Atom:
    if "\\" not in written:
        return Atom("string", written[1:-1], span)
    return Atom("string", unescape(_inside(span, 1)), span)


def read_barred(written: str, span: Span) -> Name:
    """A name written as |a b|, or as Guile's #{a b}#."""
    width = 1 if written[0] == "|" else 2
    return Name(unescape(_inside(span, width)), span)


def read_character(written: str, span: Span) -> Atom:
    character = parse_character(written[2:])
    if character is None:
        raise ParseError.at(span, f"there is no character {written[:40]}")
    return Atom("character", character, span)


def _inside(span: Span, width: int) -> Span:
    return Span(span.source, span.start + width, span.end - width)
