"""Reading s-expressions as data. Nothing is evaluated."""

from typing import Any

from shtml.errors import MAX_BYTES, MAX_DEPTH, ParseError, TreeError, too_deep
from shtml.markup.files import Source, errors_in, origin, plain_text
from shtml.sexp.atoms import check_for_nul
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.sexp.reader import Reader
from shtml.sexp.tokens import Token
from shtml.spans import SourceText, Span
from shtml.tree.grammar import Forest, Node
from shtml.tree.validation import validate

# A forest, a document and an attribute list nest beyond the elements. `validate` counts exactly.
_MAX_NESTING = MAX_DEPTH + 5


def read_sexp(
    text: Source, *, encoding: str | None = None, max_bytes: int = MAX_BYTES
) -> Node | Forest:
    """The tree that an s-expression writes: the inverse of `to_sexp`.

    Symbols and numbers read as strings. A list that does not start with a symbol is a forest,
    and so are several expressions in a row.

    >>> read_sexp('(a (@ (href "/x")) "link") ; a comment')
    ('a', ('@', ('href', '/x')), 'link')
    """
    with errors_in(origin(text).name):
        return _DataReader(SourceText(plain_text(text, encoding, max_bytes))).tree()


class _DataReader(Reader):
    """The reader, less what a tree cannot hold. A number is a name, so 007 keeps its zeros."""

    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        self.starts: list[tuple[Node, int]] = []  # Where each list began, for error messages.

    def tree(self) -> Node | Forest:
        items = [_item(form) for form in self.forms()]
        if not items:
            raise ParseError("there is no s-expression here: the text is empty or all comments")
        try:
            return validate(items[0] if len(items) == 1 else items)
        except TreeError as error:
            start = next((start for node, start in self.starts if node is error.within), 0)
            raise ParseError.at(Span(self.source, start, start + 1), str(error)) from None

    def close(self, token: Token) -> Form:
        """A list becomes a value at once, since the forms of a large file would fill the memory."""
        form = super().close(token)
        assert isinstance(form, List)
        items = list(map(_item, form.items))
        is_named = bool(items) and isinstance(form.items[0], Name)
        if not is_named and not self.is_in_list():
            return Atom("value", items, form.span)
        node = tuple(items)
        self.starts.append((node, form.span.start))
        return Atom("value", node, form.span)

    def word(self, token: Token) -> Form:
        span = self.span(token)
        check_for_nul(token.text, span)
        if token.text[0] == "#":
            raise self.refusal(token)
        return Name(token.text, span)

    def literal(self, token: Token) -> Form:
        if token.kind == "character":
            raise self.refusal(token)
        return super().literal(token)

    def open(self, token: Token) -> None:
        if token.text[0] == "#":
            raise self.refusal(token)
        if len(self.stack) >= _MAX_NESTING:
            raise too_deep()
        super().open(token)

    def dot(self, token: Token) -> None:
        raise ParseError.at(self.span(token), "a dotted pair is not a tree; write (name value)")

    def prefix(self, token: Token) -> None:
        """A quote before a whole tree, as in code, is passed over."""
        if token.kind == "skip":
            super().prefix(token)
        elif token.text != "'" or self.is_in_list():
            raise self.refusal(token)

    def directive(self, token: Token) -> None:
        if token.text not in ("#!r6rs", "#!r7rs"):
            raise self.refusal(token)

    def refusal(self, token: Token) -> ParseError:
        if token.text[0] == "#":
            problem = "a tree holds only lists, symbols and strings, and no # syntax"
        else:
            problem = f"{token.text} has no meaning here: data is never evaluated"
        return ParseError.at(self.span(token), problem)


def _item(form: Form) -> Any:
    if isinstance(form, Name):
        return form.name
    assert isinstance(form, Atom)
    return form.value
