"""Reading text as forms. Open lists wait on a stack, so any depth can be read."""

from collections.abc import Iterator
from dataclasses import dataclass

from shtml.errors import ParseError
from shtml.sexp.atoms import read_barred, read_character, read_string, read_word
from shtml.sexp.forms import Atom, Form, Labelled, List, Name, Vector
from shtml.sexp.quotes import unclosed_string
from shtml.sexp.tokens import CLOSERS, SCHEME, Token, tokenize
from shtml.spans import SourceText, Span

ABBREVIATIONS = {
    "'": "quote",
    "`": "quasiquote",
    ",": "unquote",
    ",@": "unquote-splicing",
    "#'": "syntax",
    "#`": "quasisyntax",
    "#,": "unsyntax",
    "#,@": "unsyntax-splicing",
}
_UNCLOSED = {'"': "string", "|": "|symbol|", "#{": "#{symbol}#", "#|": "#| comment"}


def read_forms(source: SourceText) -> Iterator[Form]:
    """Each top-level form, read when it is asked for. Bad text raises a ParseError with a span.

    >>> [form.span.text for form in read_forms(SourceText("(car x) ; why\\n'y"))]
    ['(car x)', "'y"]
    """
    return Reader(source).forms()


def read_form(source: SourceText, start: int) -> tuple[Form | None, int]:
    """The first form from an offset on, and the offset after it. At the end, the form is None."""
    form = next(Reader(source, start).forms(), None)
    if form is None:
        return None, len(source.text)
    return form, form.span.end


@dataclass(slots=True)
class Unfinished:
    """An open list, or a prefix such as ' or #; that waits for its form."""

    token: Token
    items: list[Form]
    dot: Span | None = None
    items_before_dot: int = 0


class Reader:
    """Reads one source, from an offset."""

    def __init__(self, source: SourceText, start: int = 0) -> None:
        self.source = source
        self.start = start
        self.stack: list[Unfinished] = []
        self.folds_case = False
        self.labels: set[int] = set()

    def forms(self) -> Iterator[Form]:
        """Yield each top-level form. If an unclosed string caused an error, report the string."""
        try:
            yield from self.each_form()
        except ParseError as error:
            # After a string that is not closed, code is read as text and text as code.
            cause = unclosed_string(self.source, SCHEME, self.start)
            if cause and cause.span and error.span and cause.span.start < error.span.start:
                raise cause from None
            raise

    def each_form(self) -> Iterator[Form]:
        stack = self.stack
        for token in tokenize(self.source.text, SCHEME, self.start):
            form = self.take(token)
            while form is not None and stack and stack[-1].token.kind != "open":
                form = self.prefixed(stack.pop().token, form)
            if form is None:
                continue
            if stack:
                stack[-1].items.append(form)
            else:
                self.labels.clear()
                yield form
        if self.is_in_list():
            raise self.unbalanced()
        if stack:
            raise self.nothing_after(stack[-1].token)

    def take(self, token: Token) -> Form | None:
        """Act on a token, and return the form that it finishes, if any."""
        match token.kind:
            case "open":
                self.open(token)
            case "close":
                return self.close(token)
            case "word" if token.text == ".":
                self.dot(token)
            case "word":
                return self.word(token)
            case "string" | "barred" | "character" | "unclosed":
                return self.literal(token)
            case "prefix" | "skip":
                self.prefix(token)
            case "directive":
                return self.directive(token)
        return None

    def word(self, token: Token) -> Form:
        word = token.text.casefold() if self.folds_case else token.text
        form = read_word(word, self.span(token))
        if isinstance(form, Atom) and form.kind == "reference" and form.value not in self.labels:
            raise ParseError.at(form.span, f"{word} comes before any label #{form.value}=")
        return form

    def literal(self, token: Token) -> Form:
        if token.kind == "string":
            return read_string(token.text, self.span(token))
        if token.kind == "barred":
            return read_barred(token.text, self.span(token))
        if token.kind == "character":
            return read_character(token.text, self.span(token))
        opener = token.text[:2] if token.text[0] == "#" else token.text[0]
        span = Span(self.source, token.start, token.start + len(opener))
        raise ParseError.at(span, f"this {_UNCLOSED[opener]} is never closed")

    def open(self, token: Token) -> None:
        if token.text.endswith("u8("):
            raise ParseError.at(self.span(token), "bytevectors are left out of this Scheme")
        self.stack.append(Unfinished(token, []))

    def close(self, token: Token) -> Form:
        """End the innermost open list at this bracket, and return it."""
        if not self.stack:
            raise self.unbalanced()
        opened = self.stack.pop()
        if opened.token.kind != "open":
            raise self.nothing_after(opened.token)
        if CLOSERS[opened.token.text[-1]] != token.text:
            raise self.unbalanced()
        span = Span(self.source, opened.token.start, token.start + 1)
        if opened.token.text == "#(":
            return Vector(opened.items, span)
        if opened.dot is None:
            return List(opened.items, span)
        if len(opened.items) != opened.items_before_dot + 1:
            raise ParseError.at(opened.dot, "exactly one item must follow a dot, as in (a . b)")
        tail = opened.items.pop()
        if isinstance(tail, List):
            return List(opened.items + tail.items, span, tail.tail)
        return List(opened.items, span, tail)

    def dot(self, token: Token) -> None:
        """Note the dot of a dotted list. Raise a ParseError if it is out of place."""
        if self.stack and self.stack[-1].token.text in CLOSERS:
            opened = self.stack[-1]
            if opened.items and opened.dot is None:
                opened.dot = self.span(token)
                opened.items_before_dot = len(opened.items)
                return
        problem = "a dot belongs only before the last item of a list, as in (a . b)"
        raise ParseError.at(self.span(token), problem)

    def prefix(self, token: Token) -> None:
        if token.text.endswith("="):
            self.labels.add(int(token.text[1:-1]))
        self.stack.append(Unfinished(token, []))

    def prefixed(self, prefix: Token, form: Form) -> Form | None:
        """Return the form that a prefix and the form after it make, or None for #;."""
        if prefix.kind == "skip":
            return None
        span = Span(self.source, prefix.start, form.span.end)
        if prefix.text in ABBREVIATIONS:
            return List([Name(ABBREVIATIONS[prefix.text], self.span(prefix)), form], span)
        if isinstance(form, Atom) and form.kind == "reference":
            raise ParseError.at(span, "a label must be on a value, and not on another label")
        return Labelled(int(prefix.text[1:-1]), form, span)

    def directive(self, token: Token) -> Form | None:
        """Act on #!fold-case or its like. For #lang, return the form that stands for it."""
        span = self.span(token)
        if token.text.startswith("#lang"):
            language = token.text.removeprefix("#lang").strip()
            return List([Name("%lang", span), Name(language, span)], span)
        if token.text in ("#!fold-case", "#!no-fold-case"):
            self.folds_case = token.text == "#!fold-case"
        elif token.text not in ("#!r6rs", "#!r7rs"):
            raise ParseError.at(span, f"{token.text} has no meaning in this Scheme")
        return None

    def is_in_list(self) -> bool:
        return any(waiting.token.kind == "open" for waiting in self.stack)

    def unbalanced(self) -> ParseError:
        """Return the error that says which bracket is missing or extra."""
        from shtml.sexp.indentation import imbalance  # Only a text that is wrong needs it.

        found = imbalance(self.source, SCHEME, self.start)
        assert found is not None
        return found.error

    def nothing_after(self, prefix: Token) -> ParseError:
        if prefix.kind == "skip":
            return ParseError.at(self.span(prefix), "#; has nothing after it to comment out")
        return ParseError.at(self.span(prefix), f"{prefix.text} has nothing after it")

    def span(self, token: Token) -> Span:
        return Span(self.source, token.start, token.start + len(token.text))
