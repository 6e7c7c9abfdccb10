"""What can be told from the text of an XPath, without libxml2."""

import re
from dataclasses import dataclass

from shtml.errors import QueryError

LITERAL = r""""[^"]*"|'[^']*'"""  # A pattern for a string in either kind of quotes.

_INNERMOST_PREDICATE = re.compile(r"\[[^][]*\]")
_BETWEEN_PATHS = re.compile(r"[(|,=<>+]|\s(?:and|or|div|mod|-|\*)\s")
_ABSOLUTE_PATH = re.compile(r"(^|[(|])\s*/")
_OUTWARD_START = re.compile(
    r"\s*((\.\)?|self::[^/]+)\s*/\s*)*"  # Any steps that stay where they are.
    r"(\.\.|(parent|ancestor|ancestor-or-self|(following|preceding)(-sibling)?)\s*::)"
)
_MAY_SELECT_DOCUMENT = re.compile(r"\.|node\s*\(|/\s*($|[|)])")
_READS_UNNAMED_ATTRIBUTES = re.compile(r"@(?![^\W\d])|@node\s*\(|attribute\s*::|\bid\s*\(")
_AFTER_AT_SIGN = re.compile(r"@([\w.-]+)")

# A path that reads no text: its steps go to children and attributes, and its predicates test only
# attributes and positions. Strings must have been emptied first.
_PREDICATE = r"""\[ (?: @[\w-]++ | \$\w++ | '' | [\s\d=!<>,()] | (?:and|or)(?=\s)
                      | (?:contains|starts-with|not|last|position)(?=\() )*+ \]"""
_STEP = rf"@? (?: \* | [A-Za-z_][\w-]*+ ) (?:{_PREDICATE})*+"
_PATH_WITHOUT_TEXT = re.compile(rf"(?:\.?//?)? {_STEP} (?://? {_STEP})*+", re.VERBOSE)


@dataclass(frozen=True, slots=True)
class Needs:
    """What an expression may read of a tree, besides its elements and its prefixed attributes."""

    attributes: frozenset[str] | None = None  # Their names, or None for all.
    text: bool = True  # That of comments and instructions too.


EVERYTHING = Needs()


def invalid_xpath(expr: str, problem: str) -> QueryError:
    """Return the error for an expression that cannot be used."""
    return QueryError(f"cannot use the XPath {expr!r}: {problem[:1].lower()}{problem[1:]}")


def starts_outward(expr: str) -> bool:
    """Does one of its paths begin by going to the context's parent, ancestors or siblings?

    >>> starts_outward("../p"), starts_outward("p[../@id]")
    (True, False)
    """
    paths = _BETWEEN_PATHS.split(_outline(expr))
    return any(_OUTWARD_START.match(path) for path in paths)


def has_absolute_path(expr: str) -> bool:
    """Does one of its paths, outside the predicates, begin at the document?"""
    return bool(_ABSOLUTE_PATH.search(_outline(expr)))


def may_select_document(expr: str) -> bool:
    """Could the document itself be among its nodes? Only `.`, `..`, `node()` and `/` lead there."""
    return bool(_MAY_SELECT_DOCUMENT.search(re.sub(LITERAL, "''", expr)))


def needs_of(expr: str) -> Needs:
    """Return what the expression may read. Where there is doubt, it needs everything.

    >>> needs_of("//a[1]/@href")
    Needs(attributes=frozenset({'href'}), text=False)
    >>> needs_of("//a[. = 'next']/@*")
    Needs(attributes=None, text=True)
    """
    code = re.sub(LITERAL, "''", expr)
    if not code.isascii():
        return EVERYTHING
    attributes = None
    if not _READS_UNNAMED_ATTRIBUTES.search(code):
        attributes = frozenset(_AFTER_AT_SIGN.findall(code))
    paths = [path.strip() for path in code.split("|")]
    return Needs(attributes, text=not all(map(_PATH_WITHOUT_TEXT.fullmatch, paths)))


def _outline(expr: str) -> str:
    """Return the expression without its strings and predicates."""
    outline = re.sub(LITERAL, "", expr)
    while _INNERMOST_PREDICATE.search(outline):
        outline = _INNERMOST_PREDICATE.sub("", outline)
    return outline
