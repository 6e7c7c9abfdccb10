"""Reading a program. A literal that we leave out is refused only when its form is reached."""

from shtml.errors import ParseError
from shtml.interpreter.errors import SchemeError, refused
from shtml.sexp.forms import Atom, Form
from shtml.sexp.numbers import is_complex
from shtml.sexp.reader import Reader, Unfinished
from shtml.sexp.tokens import Token


class ProgramReader(Reader):
    """A Reader that reads an unsupported literal as an atom holding the error to raise."""

    def word(self, token: Token) -> Form:
        try:
            return super().word(token)
        except ParseError as error:
            if not is_complex(token.text):
                raise
            span = self.span(token)
            return Atom("value", SchemeError(error.problem, "refused", span), span)

    def open(self, token: Token) -> None:
        self.stack.append(Unfinished(token, []))

    def close(self, token: Token) -> Form:
        is_bytevector = bool(self.stack) and self.stack[-1].token.text.endswith("u8(")
        form = super().close(token)
        if is_bytevector:
            return Atom("value", refused("bytevectors", form.span), form.span)
        return form
