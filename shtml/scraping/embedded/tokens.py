"""JavaScript as a tree of tokens, in which each pair of brackets is one token that holds others.

This is enough to tell code from comments, strings and regular expressions, and to see where an
expression ends. It needs no grammar, so new syntax does not stop it.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

MAX_NESTING = 200  # Far more than data needs, and few enough for a recursive reader.
_JSON_TRIES = 100  # A try that fails takes time in proportion to the script, so they are few.

_SCRIPT_GAP = r"\s+ | \ufeff | //.* | /\*[\s\S]*?\*/ | <!--.* | (?<=\n)-->.*"
_SCRIPT_STRING = r""" "(?:[^"\\\n]++|\\[\s\S])*+" | '(?:[^'\\\n]++|\\[\s\S])*+' """
# Old templates wrap a block of data in these marks, which they may put inside comments.
_WRAPPER = r"(?:(?://|/\*)\s*)? (?:<!--|-->|<!\[CDATA\[|\]\]>|\]\]&gt;) (?:\s*\*/)?"
_BLOCK_GAP = rf"\s+ | \ufeff | {_WRAPPER} | //.* | /\*[\s\S]*?\*/"
_BLOCK_STRING = r""" "(?:[^"\\]++|\\[\s\S])*+" | '(?:[^'\\]++|\\[\s\S])*+' """


def _token_pattern(gap: str, string: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?P<gap> {gap} )
        | (?P<string> {string} )
        | (?P<number> \.?\d (?:[eE][-+]\d|[\w.])* )
        | (?P<word> [\w$]+ )
        | (?P<open> [(\[{{] )
        | (?P<close> [)\]}}] )
        | (?P<backtick> ` )
        | (?P<unclosed> ["'] | /\* )
        | (?P<operator> \.\.\. | => | \+\+ | -- | [-+*/%&|^<>!?=]?=+ | . )
        """,
        re.VERBOSE,
    )


_SCRIPT_TOKEN = _token_pattern(_SCRIPT_GAP, _SCRIPT_STRING)
_BLOCK_TOKEN = _token_pattern(_BLOCK_GAP, _BLOCK_STRING)
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\])++/\w*")
_TEMPLATE_TEXT = re.compile(r"(?:[^`\\$]|\\[\s\S]|\$(?!\{))*+(?P<end>`|\$\{)")
_LIKE_JSON = re.compile(r'(?:\[\s*){0,3}\{\s*"')
_CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}

KEYWORDS = frozenset(
    {"await", "case", "catch", "const", "default", "delete", "do", "else", "for", "function"}
    | {"if", "in", "instanceof", "let", "new", "of", "return", "switch", "throw", "typeof"}
    | {"var", "void", "while", "with", "yield"}
)


@dataclass(slots=True)
class Token:
    """One token, or a pair of brackets with the tokens `inside` them.

    kind       text
    word       a name or a keyword
    number     as it is written
    string     with its quotes, which may be backticks
    operator   as it is written
    brackets   the opening bracket
    json       empty. It is an object or array in strict JSON, which is already read as `value`
    code       empty. It is a regular expression, or a template string with code in it
    """

    kind: str
    text: str = ""
    starts_line: bool = False
    inside: list["Token"] = field(default_factory=list)
    value: Any = None


def script_tokens(source: str) -> list[Token]:
    """The tokens of a script. If it has a mistake, they end there with a token of "code".

    >>> [token.text for token in script_tokens("x = f('}', 2) // done")]
    ['x', '=', 'f', '(']
    """
    reader = _Reader(source, _SCRIPT_TOKEN)
    tokens: list[Token] = []
    try:
        reader.read_into(tokens, opener=None, depth=0)
    except ValueError:
        tokens.append(Token("code"))
    return tokens


def block_tokens(source: str) -> list[Token]:
    """The tokens of a block of data, whose strings may hold line breaks. Raises ValueError."""
    tokens: list[Token] = []
    _Reader(source, _BLOCK_TOKEN).read_into(tokens, opener=None, depth=0)
    return tokens


def is_keyword(tokens: list[Token], index: int) -> bool:
    """Is the token at this index a keyword? After a dot, as in `promise.catch`, it is a name."""
    follows_dot = index > 0 and tokens[index - 1].text == "."
    return tokens[index].text in KEYWORDS and not follows_dot


class _Reader:
    def __init__(self, source: str, pattern: re.Pattern[str]) -> None:
        self.source = source
        self.pattern = pattern
        self.position = 0
        self.json_tries = _JSON_TRIES

    def read_into(self, tokens: list[Token], opener: str | None, depth: int) -> None:
        """Add tokens up to the bracket that closes `opener`, or with None to the end."""
        if depth > MAX_NESTING:
            raise ValueError(f"brackets are nested deeper than {MAX_NESTING}")
        starts_line = False
        while found := self.pattern.match(self.source, self.position):
            self.position = found.end()
            if found.lastgroup == "gap":
                starts_line = starts_line or "\n" in found[0]
            elif found.lastgroup != "close":
                token = self._token(found, tokens, depth)
                token.starts_line = starts_line
                tokens.append(token)
                starts_line = False
            elif opener and found[0] == _CLOSERS[opener]:
                return
            else:
                raise ValueError(f"a {found[0]} closes nothing")
        if opener:
            raise ValueError(f"a {opener} is not closed")

    def _token(self, found: re.Match[str], before: list[Token], depth: int) -> Token:
        """The whole token that begins with this match."""
        kind = str(found.lastgroup)
        if kind == "unclosed":
            raise ValueError(f"a {found[0]} is not closed")
        if kind == "open":
            return self._json(found.start()) or self._brackets(found[0], depth)
        if kind == "backtick":
            return self._template(depth)
        if found[0].startswith("/") and _expects_value(before):
            return self._regex(found.start())
        return Token(kind, found[0])

    def _json(self, start: int) -> Token | None:
        """Read strict JSON from here as one token, or return None if it is not that.

        Most large literals are, and `json` reads them many times faster.
        """
        if self.json_tries == 0 or not _LIKE_JSON.match(self.source, start):
            return None
        try:
            value, self.position = json.JSONDecoder().raw_decode(self.source, start)
        except (ValueError, RecursionError):
            self.json_tries -= 1
            return None
        return Token("json", value=value)

    def _brackets(self, opener: str, depth: int) -> Token:
        token = Token("brackets", opener)
        self.read_into(token.inside, opener, depth + 1)
        return token

    def _template(self, depth: int) -> Token:
        has_code = False
        while part := _TEMPLATE_TEXT.match(self.source, self.position):
            self.position = part.end()
            if part["end"] == "`":
                return Token("code") if has_code else Token("string", f"`{part[0]}")
            has_code = True
            self.read_into([], "${", depth + 1)
        raise ValueError("a ` is not closed")

    def _regex(self, start: int) -> Token:
        found = _REGEX.match(self.source, start)
        if not found:
            raise ValueError("a / is not closed")
        self.position = found.end()
        return Token("code")


def _expects_value(before: list[Token]) -> bool:
    """After these tokens, does a slash begin a regular expression? If not, it divides."""
    if not before:
        return True
    last = before[-1]
    if last.kind == "operator":
        return last.text not in ("++", "--")
    if last.text == "(":
        return len(before) > 1 and before[-2].text in ("if", "for", "while", "with")
    return last.text == "{" or is_keyword(before, len(before) - 1)
