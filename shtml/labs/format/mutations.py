"""A mutation: one small change of a model answer, of the kind that a student makes by mistake.

Mutations break a right answer, to test a lab's cases. The edits of `run/slips.py` go the other way:
they repair a wrong answer, so they also guess at code that is missing, and each has a rank and a
message for the student. The two lists differ for that reason, but `run/edits.py` splices the text
for both.
"""

from typing import NamedTuple

from shtml.labs.run import edits
from shtml.spans import Span

_LIMIT = 60  # How many characters of code a message quotes.


class Mutation(NamedTuple):
    span: Span
    replacement: str
    description: str = ""  # If it says more than "this in place of that" would.

    @property
    def code(self) -> str:
        """The whole model answer, with the change made."""
        source, start, end = self.span
        return source.text[:start] + self.replacement + source.text[end:]

    def __str__(self) -> str:
        return self.description or contrast(self.replacement, self.span.text)


def contrast(new: str, old: str) -> str:
    """Say that one piece of code stands for another. Of long pieces, only what differs is quoted.

    >>> contrast("(cdr xs)", "(car xs)")
    '(cdr xs) in place of (car xs)'
    """
    new_words = new.split()
    old_words = old.split()
    if max(len(one_line(new)), len(one_line(old))) == _LIMIT:
        while len(new_words) > 1 and len(old_words) > 1 and new_words[0] == old_words[0]:
            del new_words[0], old_words[0]
        while len(new_words) > 1 and len(old_words) > 1 and new_words[-1] == old_words[-1]:
            del new_words[-1], old_words[-1]
    return f"{one_line(' '.join(new_words))} in place of {one_line(' '.join(old_words))}"


def one_line(code: str) -> str:
    """Code as it is quoted in a message."""
    line = " ".join(code.split())
    return line if len(line) <= _LIMIT else line[: _LIMIT - 3] + "..."


def rewritten(whole: Span, *changes: tuple[Span, str]) -> Mutation:
    """The mutation of an expression in which some parts are replaced."""
    return Mutation(whole, edits.replaced(whole, *changes))


def swapped(whole: Span, first: Span, second: Span) -> Mutation:
    """The mutation of an expression in which two parts are exchanged."""
    words = f"swapping {one_line(first.text)} and {one_line(second.text)}"
    return Mutation(whole, edits.swapped(whole, first, second), words)


def dropped(part: Span, replacement: str = "") -> Mutation:
    return Mutation(part, replacement, f"leaving out {one_line(part.text)}")
