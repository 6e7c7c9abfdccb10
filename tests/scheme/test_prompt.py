"""Scheme's vocabulary at the Hy prompt."""

from types import ModuleType

import pytest

from shtml.language import HY
from shtml.shell.repl.session import Session
from shtml.writers.layout import flat
from tests.support.data import command


def run(source, language):
    return [None, *Session(ModuleType("test"), language, print).run(source)][-1]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ('(cons "a" (cons "b" \'()))', '("a" "b")'),
        ('(text (cons "a" (cons "b" \'())))', '"ab"'),
        ('(text \'("a" "b"))', '"ab"'),
        ("(foldl + 0 '(1 2))", "3"),
        ("(cdr '(a b c))", "(b c)"),
        ('(append \'("a") \'("b"))', '("a" "b")'),
        ("(append '(li))", "(li)"),
        ("(apply append ['((p))])", "((p))"),
        ("(edit \"ul\" (shtml.append '(li)) '(ul))", "(ul (li))"),
        ('(null? (filter pair? \'("a")))', "True"),
        ("(let [m (map abs [-1 2])] [(car m) (car m) (cdr m)])", "[1 1 (2)]"),
        ("[(text? 'p) (text? (car #(\"p\"))) (symbol? (tag '(p)))]", "[False False True]"),
        ('(to-html (cdr \'(x p "hi")))', '"<p>hi</p>"'),
        ("(foldr cons '() '(1 a \"s\"))", '(1 a "s")'),
        (
            "(pre-post-order '(p \"x\") {'p (fn [n #* kids] (cons n (map str [(car kids)])))})",
            '(p "x")',
        ),
    ],
)
def test_lists_in_hy(source, printed):
    assert flat(HY.form(run(source, HY))) == printed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("(n - 1)", "(- n 1)"),
        ("car(x)", "(car x)"),
        ("xs[1]", "(get xs 1)"),
        ("(0)", "Parentheses make a call"),
        ('(car (p "x"))', "needs a quote"),
        ("(define x 1)", "--scheme"),
        ("(help cond)", "(cond test result"),
        ("(help lfor)", "(lfor x items"),
    ],
)
def test_hints_in_hy(source, advice):
    done = command(given=source)
    assert advice in done.stdout + done.stderr
