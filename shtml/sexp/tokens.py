"""The tokens of Scheme and of Hy, for the reader, the check of parentheses and the prompt.

This is the package's one lexer of Lisp. Hy's own reader reads the Hy that is run, but it cannot
read unfinished code. The workbench's editor has a lexer in TypeScript, since it must answer each
key while Python is loading or busy.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Token(NamedTuple):
    """A token, and the offset at which it starts.

    kind        examples
    open        ( [ #(
    close       ) ]
    word        car 12 . #t #:key
    string      "text"
    barred      |a b| #{a b}#
    character   #\\a
    prefix      ' ` , ,@ #0=
    skip        #; which comments out the next form
    comment     ; and #| |# and a script's header
    directive   #!fold-case, #lang sicp
    unclosed    a string, a barred name or a comment that runs to the end of the text
    """

    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


# A pattern skips white space and takes one token. The name of its group is the token's kind.
SCHEME = re.compile(
    r"""\s*+ (?:
        (?P<open>      [(\[] | \#(?:v?u8)?\( )
      | (?P<close>     [)\]] )
      | (?P<string>    " (?:[^"\\]++|\\[\s\S])*+ " )
      | (?P<comment>   ;.* | \#![ /][\s\S]*?!\# | \#![ /].* )
      | (?P<prefix>    ['`] | ,@? | \#['`] | \#,@? | \#\d+= )
      | (?P<barred>    \| (?:[^|\\]++|\\[\s\S])*+ \| | \#\{ [\s\S]*? \}\# )
      | (?P<character> \#\\ (?:[^\s()\[\]";]+|[\s\S]) )
      | (?P<skip>      \#; )
      | (?P<block>     \#\| )
      | (?P<directive> \#![\w-]+ | \#lang[ ][^\n;]* )
      | (?P<unclosed>  (?:["|]|\#\{) [\s\S]* )
      | (?P<word>      [^\s()\[\]";]+ ))""",
    re.VERBOSE | re.ASCII,
)
HY = re.compile(
    r"""\s*+ (?:
        (?P<string>    [bfrt]{0,2} " (?:[^"\\]++|\\[\s\S])*+ "
                     | \#\[ (?P<fence>[^\[\]]*) \[ [\s\S]*? \] (?P=fence) \] )
      | (?P<open>      [(\[{] | \#[({] )
      | (?P<close>     [)\]}] )
      | (?P<comment>   ;.* | \A\#!.* )
      | (?P<prefix>    ['`] | ~@? | \#\*\*? | \#\^ )
      | (?P<skip>      \#_ )
      | (?P<unclosed>  (?:[bfrt]{0,2}"|\#\[) [\s\S]* )
      | (?P<word>      [^\s()\[\]{}";'`~]+ ))""",
    re.VERBOSE | re.ASCII,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BLOCK_MARK = re.compile(r"#\||\|#")


def tokenize(text: str, syntax: re.Pattern[str] = SCHEME, start: int = 0) -> Iterator[Token]:
    """The tokens of any text, without the white space between them. It never raises.

    >>> [token.kind for token in tokenize("(car 'x) ; why")]
    ['open', 'word', 'prefix', 'word', 'close', 'comment']
    """
    position = start
    while found := syntax.match(text, position):
        kind = found.lastgroup or ""
        if kind == "block":
            token = _block_comment(text, found.start(kind))
            position = token.end
        else:
            token = Token(kind, found[kind], found.start(kind))
            position = found.end()
        yield token


def _block_comment(text: str, start: int) -> Token:
    depth = 0
    for mark in _BLOCK_MARK.finditer(text, start):
        if mark[0] == "#|":
            depth += 1
        else:
            depth -= 1
        if depth == 0:
            return Token("comment", text[start : mark.end()], start)
    return Token("unclosed", text[start:], start)


def is_whole(text: str, syntax: re.Pattern[str] = SCHEME) -> bool:
    """Is the text ready to be read? It is not if more lines could finish its last form.

    >>> is_whole("(car"), is_whole("(car x)"), is_whole("(car x))"), is_whole("'")
    (False, True, True, False)
    """
    expected: list[str] = []
    needs_form = False
    for token in tokenize(text, syntax):
        if token.kind == "unclosed":
            return False
        if token.kind == "open":
            expected.append(CLOSERS[token.text[-1]])
        elif token.kind == "close" and (not expected or expected.pop() != token.text):
            return True  # Nothing can repair it, so the reader should say what is wrong.
        if token.kind != "comment":
            needs_form = token.kind in ("prefix", "skip")
    return not expected and not needs_form


def open_brackets(text: str, syntax: re.Pattern[str] = SCHEME) -> list[int]:
    """The offsets of the brackets that are still open at the end of a text."""
    offsets: list[int] = []
    for token in tokenize(text, syntax):
        if token.kind == "open":
            offsets.append(token.end - 1)
        elif token.kind == "close" and offsets:
            offsets.pop()
    return offsets


def open_string(text: str, syntax: re.Pattern[str] = SCHEME) -> int | None:
    """The offset of the mark that begins a string, if the text ends inside one."""
    for token in tokenize(text, syntax):
        if token.kind == "unclosed" and token.text.startswith("#["):
            return token.start
        if token.kind == "unclosed" and not token.text.startswith(("#", "|")):
            return token.start + token.text.index('"')
    return None


def coloured_parts(text: str, syntax: re.Pattern[str] = SCHEME) -> Iterator[Token]:
    """The tokens that get a colour. Each has the kind string, comment, bracket or head.

    >>> [(part.kind, part.text) for part in coloured_parts('(f x "y")')]
    [('bracket', '('), ('head', 'f'), ('string', '"y"'), ('bracket', ')')]
    """
    head_start = -1
    for token in tokenize(text, syntax):
        if token.kind in ("open", "close"):
            yield token._replace(kind="bracket")
        elif token.kind in ("comment", "skip", "directive") or token.text.startswith("#|"):
            yield token._replace(kind="comment")
        elif token.kind in ("string", "character", "unclosed"):
            yield token._replace(kind="string")
        elif token.kind == "word" and token.start == head_start:
            yield token._replace(kind="head")
        if token.text == "(":
            head_start = token.end
