"""Where the expressions and comments of a model answer lie, in any of the languages.

Scheme and Hy are split into tokens by `sexp/tokens.py`, and grouped here by their brackets. The
forms of `sexp/reader.py` would not do for cutting a file up: that reader knows only Scheme, drops
what is commented out, and makes one list of `(a . (b))`.
"""

import ast
import io
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from shtml.sexp import tokens
from shtml.spans import SourceText, Span

LISP_SYNTAX = {"hy": tokens.HY, "scm": tokens.SCHEME}


@dataclass
class WrittenForm:
    """A form of Scheme or Hy as it is written: one token, or a bracket or prefix with its items.

    Its `kind` is that of its first token: "open" for a list, "prefix" for a quotation, "word"...
    """

    first_token: tokens.Token
    span: Span
    items: list["WrittenForm"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.first_token.kind

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def is_list(self) -> bool:
        return self.kind == "open"

    @property
    def word(self) -> str:
        """Its text if it is a name or a number, or else the empty string."""
        return self.text if self.kind == "word" else ""

    @property
    def head(self) -> str:
        """The word that a list in parentheses begins with, or else the empty string."""
        if self.first_token.text == "(" and self.items:
            return self.items[0].word
        return ""

    def walk(self) -> list["WrittenForm"]:
        """This form and all that are inside it, in the order of the text."""
        return [self, *(inner for item in self.items for inner in item.walk())]


def lisp_expressions(source: SourceText, suffix: str) -> list[WrittenForm]:
    """Return the top-level expressions. Those that `#;` or `#_` comments out are left out.

    >>> [each.head for each in lisp_expressions(SourceText("(car x) #;(cdr x) 'y"), "scm")]
    ['car', '']
    """
    return [form for form in top_level(source, suffix) if form.kind not in ("comment", "skip")]


def top_level(source: SourceText, suffix: str) -> Iterator[WrittenForm]:
    """Yield each top-level expression, and each comment that stands between them.

    >>> [each.kind for each in top_level(SourceText("(car x) #;(cdr x) ; why"), "scm")]
    ['open', 'skip', 'comment']
    """
    unfinished: list[WrittenForm] = []  # Open lists, and prefixes that wait for their form.
    for token in tokens.tokenize(source.text, LISP_SYNTAX[suffix]):
        if token.kind == "directive" or (token.kind == "comment" and unfinished):
            continue
        form = WrittenForm(token, Span(source, token.start, token.end))
        if token.kind in ("open", "prefix", "skip"):
            unfinished.append(form)
            continue
        if token.kind == "close" and unfinished:
            form = _finished(unfinished.pop(), token.end)
        while unfinished and not unfinished[-1].is_list and form.kind != "skip":
            unfinished[-1].items.append(form)
            form = _finished(unfinished.pop(), token.end)
        if not unfinished:
            yield form
        elif form.kind != "skip":
            unfinished[-1].items.append(form)


def _finished(form: WrittenForm, end: int) -> WrittenForm:
    return replace(form, span=form.span._replace(end=end))


def python_span(source: SourceText, node: ast.expr | ast.stmt) -> Span:
    """Where a node lies. Python counts its columns in bytes, and we count characters."""

    def offset(line: int, column: int) -> int:
        before = source.line(line).encode()[:column].decode()
        return source.line_starts[line - 1] + len(before)

    start = offset(node.lineno, node.col_offset)
    return Span(source, start, offset(node.end_lineno or node.lineno, node.end_col_offset or 0))


def expression_spans(source: SourceText, suffix: str) -> list[Span]:
    """Every expression, in the order of the text, and each before those inside it."""
    if suffix in LISP_SYNTAX:
        return [each.span for top in lisp_expressions(source, suffix) for each in top.walk()]
    nodes = ast.walk(ast.parse(source.text))
    spans = [python_span(source, node) for node in nodes if isinstance(node, ast.expr)]
    return sorted(spans, key=lambda span: (span.start, -span.end))


def comment_spans(source: SourceText, suffix: str) -> list[Span]:
    """Every comment, in the order of the text."""
    if suffix in LISP_SYNTAX:
        found = tokens.tokenize(source.text, LISP_SYNTAX[suffix])
        return [Span(source, token.start, token.end) for token in found if token.kind == "comment"]
    spans = []
    for token in tokenize.generate_tokens(io.StringIO(source.text).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            start = source.line_starts[line - 1] + column
            spans.append(Span(source, start, start + len(token.string)))
    return spans
