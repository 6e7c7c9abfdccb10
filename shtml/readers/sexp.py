"""Reading s-expressions as data. Nothing is evaluated."""

import re
from dataclasses import dataclass, field
from typing import Any

from shtml.errors import MAX_BYTES, MAX_DEPTH, ParseError, TreeError, line_and_column, too_deep
from shtml.markup.files import Source, errors_in, origin, plain_text
from shtml.tree.checking import validate
from shtml.tree.grammar import Forest, Node

_TOKEN = re.compile(
    r"""(?P<space>     \s+ | ;.* | \#!(?:r[67]rs)\b )
      | (?P<open>      [(\[] )
      | (?P<close>     [)\]] )
      | (?P<string>    " (?:[^"\\]++|\\[\s\S])*+ " )
      | (?P<barred>    \| (?:[^|\\]++|\\[\s\S])*+ \| )
      | (?P<braced>    \#\{ [\s\S]*? \}\# )
      | (?P<block>     \#\| )
      | (?P<skip>      \#; )
      | (?P<quote>     ' )
      | (?P<symbol>    [^\s()\[\]";|'`,\#\0] [^\s()\[\]";|\0]* )
      | (?P<bad>       [\s\S] )""",
    re.VERBOSE | re.ASCII,
)
_BLOCK_MARK = re.compile(r"#\||\|#")
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]+);|x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{6})"
    r"|[ \t]*\n[ \t]*|([\s\S]))"
)
_LETTERS = dict(zip("ntrabfv0\\\"|'", "\n\t\r\a\b\f\v\0\\\"|'", strict=True))
_BAD = {
    '"': "this string is never closed",
    "|": "this |symbol| is never closed",
    "#": "a tree holds only lists, symbols and strings, and no # syntax",
    "\0": "a NUL character; if the file is UTF-16, save it with a byte order mark or as UTF-8",
}
_CLOSER = {"(": ")", "[": "]"}


def read_sexp(
    text: Source, *, encoding: str | None = None, max_bytes: int = MAX_BYTES
) -> Node | Forest:
    """The tree that an s-expression spells: the inverse of `to_sexp`.

    Symbols and numbers read as strings. A list that does not start with a symbol is a forest,
    and so are several expressions in a row.

    >>> read_sexp('(a (@ (href "/x")) "link") ; a comment')
    ('a', ('@', ('href', '/x')), 'link')
    """
    with errors_in(origin(text).name):
        return _Reader(plain_text(text, encoding, max_bytes)).read()


@dataclass(slots=True)
class _List:
    """A list that is still open."""

    start: int
    column: int
    items: list[Any] = field(default_factory=list)
    named: bool = False
    skips: int = 0


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.open = [_List(0, -1)]
        self.lists: list[tuple[Node, int]] = []  # Where each list began, for error messages.
        self.line_start = 0
        self.suspect: _List | None = None  # The first list that the indentation says has ended.

    def read(self) -> Node | Forest:
        position = 0
        while token := _TOKEN.match(self.source, position):
            position = self.take(token)
        if len(self.open) > 1:
            raise self.unclosed()
        top = self.open[0]
        if top.skips:
            raise self.error("#; has nothing after it to comment out", position)
        if not top.items:
            raise ParseError("there is no s-expression here: the text is empty or all comments")
        try:
            return validate(top.items[0] if len(top.items) == 1 else top.items)
        except TreeError as error:
            start = next((at for node, at in self.lists if node is error.within), 0)
            raise self.error(str(error), start) from None

    def take(self, token: re.Match[str]) -> int:
        """Act on a token, and return where the next one starts."""
        kind, written, start = token.lastgroup, token[0], token.start()
        if kind == "space":
            if "\n" in written:
                self.line_start = start + written.rfind("\n") + 1
            return token.end()
        if kind not in ("close", "block") and start - self.line_start <= self.open[-1].column:
            self.suspect = self.suspect or self.open[-1]
        match kind:
            case "open":
                self.begin(start)
            case "close":
                self.close(written, start)
            case "string" | "barred" | "braced":
                body = written[2:-2] if kind == "braced" else written[1:-1]
                self.add(self.unescape(body, start), is_name=kind != "string")
            case "symbol" if written == ".":
                raise self.error("a dotted pair is not a tree; write (name value)", start)
            case "symbol":
                self.add(written, is_name=True)
            case "skip":
                self.open[-1].skips += 1
            case "block":
                return self.end_of_comment(start)
            case "quote" if len(self.open) == 1:
                pass
            case _:
                problem = _BAD.get(
                    written, f"{written} has no meaning here: data is never evaluated"
                )
                raise self.error(problem, start)
        return token.end()

    def begin(self, start: int) -> None:
        if len(self.open) > MAX_DEPTH + 5:
            raise too_deep()
        self.open.append(_List(start, start - self.line_start))

    def add(self, item: Any, is_name: bool = False) -> None:
        current = self.open[-1]
        if current.skips:
            current.skips -= 1
            return
        if not current.items:
            current.named = is_name
        current.items.append(item)

    def close(self, bracket: str, at: int) -> None:
        if len(self.open) == 1:
            raise self.error(f"this {bracket} closes nothing", at)
        done = self.open.pop()
        if _CLOSER[self.source[done.start]] != bracket:
            line, _ = line_and_column(self.source, done.start)
            raise self.error(f"{bracket} closes the {self.source[done.start]} of line {line}", at)
        if done.skips:
            raise self.error("#; has nothing after it to comment out", at)
        if len(self.open) == 1 and not done.named:
            self.add(done.items)
            return
        node = tuple(done.items)
        self.lists.append((node, done.start))
        self.add(node)

    def end_of_comment(self, start: int) -> int:
        depth = 0
        for mark in _BLOCK_MARK.finditer(self.source, start):
            depth += 1 if mark[0] == "#|" else -1
            if not depth:
                return mark.end()
        raise self.error("this #| comment is never closed", start)

    def unescape(self, body: str, at: int) -> str:
        def meaning(escape: re.Match[str]) -> str:
            *numbers, letter = escape.groups()
            digits = "".join(filter(None, numbers))
            if digits and int(digits, 16) < 0x110000:
                return chr(int(digits, 16))
            if digits or (letter and letter not in _LETTERS):
                raise self.error(f"unknown escape {escape[0][:12]}", at + 1 + escape.start())
            return _LETTERS[letter] if letter else ""

        return _ESCAPE.sub(meaning, body) if "\\" in body else body

    def unclosed(self) -> ParseError:
        culprit = self.suspect or self.open[-1]
        name = culprit.items[0] if culprit.named else ""
        problem = f"missing a closing parenthesis: ({name} ... is never closed"
        if self.suspect:
            problem += ", to judge by the indentation"
        return self.error(problem, culprit.start)

    def error(self, problem: str, at: int) -> ParseError:
        return ParseError(problem, *line_and_column(self.source, at))
