"""Cutting a CSS selector into tokens, so that its names can be put in a mirror's terms."""

import re
from collections.abc import Iterator

from shtml.errors import QueryError

_ESCAPE = r"\\[0-9a-fA-F]{1,6}[ \t\n\r\f]?|\\[^\n\r\f]"
_START = rf"[a-zA-Z_]|[^\0-\x7f]|{_ESCAPE}"
_NAME = rf"(?:--|-?(?:{_START}))(?:{_START}|[0-9-])*+"
_STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' """
_STEP = r"[-+\dnN\s]*+ (?i:even|odd)? \s*+"
_TOKEN = re.compile(
    rf"""(?P<comment> /\*.*?\*/ )
       | (?P<attribute> \[ \s* (?:(?P<key_prefix>{_NAME}|\*|)\|(?!=))? (?P<key>{_NAME})
                        (?P<test> (?:{_STRING}|\\.|[^\]"'\\])*+ ) (?:\]|\Z) )
       | (?P<label> [.\#]{_NAME} )
       | (?P<whole_pseudo> :(?i:lang)\( (?:{_STRING}|[^)"'])*+ \)
                         | :(?i:nth-(?:last-)?(?:child|of-type))\( {_STEP} \) )
       | (?P<open_pseudo> :(?i:nth-(?:last-)?child)\( {_STEP} (?i:of)\b
                        | :(?i:is|where|not|has)\( )
       | (?P<pseudo> ::?{_NAME}\(? )
       | (?P<type> (?:(?P<prefix>{_NAME}|\*|)\|)? (?P<name>{_NAME}|\*) )
       | (?P<combinator> \s*[>+~]\s* | \s+(?=[^\s,)]) )
       | (?P<comma> \s*,\s* )
       | (?P<close> \s*\) )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
# What a saved page can answer. The engine knows more, but gets some of them wrong.
_PSEUDO_CLASSES = re.compile(
    r":(root|scope|empty|(first|last|only)-(child|of-type)|link|any-link|checked|default|enabled"
    r"|disabled|required|optional|open"
    r"|visited|hover|active|focus|focus-within|focus-visible|target)",
    re.IGNORECASE,
)
_PSEUDO_ELEMENTS = re.compile(r"::|:(before|after|first-line|first-letter)$", re.IGNORECASE)
_BEFORE_A_TYPE = (None, "open_pseudo", "combinator", "comma")


def tokens(selector: str) -> Iterator[re.Match[str]]:
    """The selector's tokens. Each one's `lastgroup` is its kind."""
    source = selector.strip(" \t\n\r\f")
    position, previous = 0, None
    while position < len(source):
        token = _TOKEN.match(source, position)
        if not token or (token.lastgroup == "type" and previous not in _BEFORE_A_TYPE):
            advice = "; for XPath use xpath" if source.startswith(("/", "./", "(")) else ""
            raise invalid(
                selector, f"{source[position]!r} is out of place at column {position + 1}{advice}"
            )
        if token.lastgroup == "pseudo" and not _PSEUDO_CLASSES.fullmatch(token[0]):
            if _PSEUDO_ELEMENTS.match(token[0]):
                raise invalid(
                    selector,
                    f"{token[0]} is a pseudo-element, which no tree holds; "
                    "use text or attr on the matches",
                )
            raise invalid(selector, f"{token[0]} is malformed, or not a pseudo-class that we match")
        position = token.end()
        if token.lastgroup != "comment":
            previous = token.lastgroup
            yield token


def unescape(name: str) -> str:
    def character(escape: re.Match[str]) -> str:
        body = escape[0][1:]
        if not re.match("[0-9a-fA-F]", body):
            return body
        return chr(number) if 0 < (number := int(body, 16)) < 0x110000 else "\ufffd"

    return re.sub(_ESCAPE, character, name)


def invalid(selector: str, problem: str) -> QueryError:
    return QueryError(f"cannot use the selector {selector!r}: {problem}")
