"""A beginner's errors are put in plain words, in the language of the prompt."""

from types import ModuleType

import pytest

from shtml.language import HY, LANGUAGES, PYTHON
from shtml.language.summary import headline
from shtml.shell.repl.session import Session


def told(language, source):
    session = Session(ModuleType("prompt"), language, lambda hint: None)
    with pytest.raises(Exception) as raised:  # noqa: PT011
        list(session.run(source))
    return session.explain(raised.value)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('(+ 1 "a")', "TypeError: + cannot combine a number with a text\nHint: (str 3) makes"),
        ('(< "3" 4)', "TypeError: < cannot compare a text with a number"),
        ("(defn my-f [a-b] 1) (my-f)", "my-f was given too few arguments: nothing for a-b"),
        ("((fn [x] x) 1 2)", "a function with no name takes 1 argument, and was given 2"),
        ("(tag? 1)", "tag? was given too few arguments"),
        ('("a" 1)', "a text is not a function"),
        ("(get None 0)", "None has no numbered items\nHint: None comes from print"),
        ('(get {} "b")', 'there is no key "b"'),
        ('(.foo-bar "a")', "a text has no .foo-bar"),
        ("(== 1 1)", "write one ="),
        ("(to-html '(p 3))", "3 in (p 3) is not a node"),
        ("(car \"say 'a_b' now\")", "\"say 'a_b' now\""),
        ('(raise (TypeError "my_own f() words"))', "TypeError: my_own f() words"),
    ],
)
def test_hy_has_its_own_words(source, words):
    assert words in told(HY, source)


@pytest.mark.parametrize(
    ("source", "kind", "hint"),
    [
        ('"a" + 1', "TypeError", "+ cannot combine a text with a number. str(3)"),
        ('("p",) + ("b")', "TypeError", "(x,), with a comma"),
        ("def f(x): x\nf(1) + 1", "TypeError", "ends without a return"),
        ("def f(x): x\nf()", "TypeError", "f was given too few arguments: nothing for x."),
        ("x = 3\nx(1)", "TypeError", "A number is not a function"),
        ("true", "NameError", "Write True"),
        ("if x = 3: pass", "SyntaxError", "write ==."),
        ("if x\n    pass", "SyntaxError", "begins with if ends with a colon"),
        ("def f(x):\nreturn x", "SyntaxError", "four spaces further right"),
        ("if x: pass\nelse if y: pass", "SyntaxError", "elif"),
    ],
)
def test_python_keeps_its_exception_and_gets_a_hint(source, kind, hint):
    error, _, hints = told(PYTHON, source).partition("\nHint: ")
    assert error.startswith(f"{kind}: ")
    assert hint in hints


def test_a_python_reader_is_told_nothing_of_hy():
    assert told(PYTHON, 'to_html(("p", (("b",),)))').endswith("splice a forest in with *")


def test_a_scheme_reader_is_told_nothing_of_tuples():
    error = TypeError("unsupported operand type(s) for +: 'int' and 'tuple'")
    assert headline(error, LANGUAGES["scm"]) == "Error: + cannot combine a number with a list"
