"""Prose for three languages, as the reader of each one is shown it."""

import pytest

from shtml.labs.prose import in_language, with_choices_made
from shtml.language import HY, PYTHON, SCHEME

CASES = [  # What is written, and what is shown in Python, Hy and Scheme.
    ("A {Python, Hy: tuple; Scheme: list}.", "A tuple.", "A tuple.", "A list."),
    ("One{Hy: , quoted}.", "One.", "One, quoted.", "One."),
    ("{Python: `{}`; Hy and\nScheme: `; x`}", "`{}`", "`; x`", "`; x`"),
    ("{name: 1} and {{a | b}}", *["{name: 1} and {{a | b}}"] * 3),
    ("`is_null` gives `True`", "`is_null` gives `True`", "`null?` gives `True`", "`null?` gives `#t`"),
    ("size_each, in my_notes.txt", "size_each, in my_notes.txt", *["size-each, in my_notes.txt"] * 2),
    ("a\n\n**In Hy and Scheme:** b\n- c\n\nd\n", "a\n\nd\n", *["a\n\nb\n- c\n\nd\n"] * 2),
    ("```hy\n(a_b)\n```\n\nc\n", "c\n", "```hy\n(a_b)\n```\n\nc\n", "c\n"),
    ("```text scheme\nx\n```\n", "", "", "```text scheme\nx\n```\n"),
    ("```text\n{Hy: a_b}\n```\n", *["```text\n{Hy: a_b}\n```\n"] * 3),
]  # fmt: skip


@pytest.mark.parametrize(("written", "python", "hy", "scheme"), CASES)
def test_each_reader_is_shown_their_own(written, python, hy, scheme):
    assert [in_language(each, written) for each in (PYTHON, HY, SCHEME)] == [python, hy, scheme]


def test_a_message_with_values_in_it_keeps_them():
    assert with_choices_made(SCHEME, 'Not "a_b" {Scheme: here}') == 'Not "a_b" here'
