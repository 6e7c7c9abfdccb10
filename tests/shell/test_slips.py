"""A slip at the prompt is an error that says what to write, in the prompt's language."""

import ast

import hy
import pytest

from shtml.language import HY
from shtml.language.hy.from_python import in_hy
from shtml.language.hy.python_habits import hint_for_program
from tests.support.data import command


@pytest.mark.parametrize(
    ("python", "written"),
    [
        ('css("a", doc)', '(css "a" doc)'),
        ("text(css_one('a[href=\"x, y\"]', doc))", '(text (css-one "a[href=\\"x, y\\"]" doc))'),
        ("doc = load('a.html', max_bytes=9)", '(setv doc (load "a.html" :max-bytes 9))'),
        ("shtml.text(doc).upper()", "(.upper (shtml.text doc))"),
        ("[text(a) for a in links if a]", "(lfor a links :if a (text a))"),
        ("edit('b', lambda n: [], ('p', 'x'))", '(edit "b" (fn [n] []) #("p" "x"))'),
        ('css ("a", doc)', '(css "a" doc)'),
        ('text(css-one("nth-child(2)", doc))', '(text (css-one "nth-child(2)" doc))'),
        ("doc[1][2:]", "(cut (get doc 1) 2 None)"),
        ("from shtml import *", "(import shtml *)"),
        ("for a in links(doc):", "(for [a (links doc)] ...)"),
    ],
)
def test_python_is_shown_in_hy(python, written):
    assert hint_for_program(python) == f"In Hy, write {written}."


@pytest.mark.parametrize(
    "python",
    [
        "dict(**{'a': -1, **{'b': None}}, c={1})",
        "max(*[1, 2], 7 // 2) if 1 < 2 <= 2 and not 0 else 0",
        "{k: v for k, v in zip('ab', range(9)[::2])}",
        "f'{{{len(\"ab\"):>3}\\n{1!r}'",
        "(lambda *xs: xs[-1])(1, b'x')",
    ],
)
def test_the_hy_means_what_the_python_did(python):
    assert hy.eval(hy.read(in_hy(ast.parse(python))), {}) == eval(python)


@pytest.mark.parametrize(
    "source", ["doc", "(f (g))", "(f [1])", "[f (g)]", "'(a) '(b)", '"f(x)"', "x :key", "#(f(x))"]
)
def test_hy_is_not_taken_for_python(source):
    assert hint_for_program(source) is None


def test_python_is_not_run():
    run = command("repl", given='css("a", doc)\n(+ 1 1)')
    assert (run.stdout, run.returncode) == ("2\n", 1)
    assert '(css "a" doc)' in run.stderr
    assert "shtml repl --python" in run.stderr


def test_a_python_call_inside_hy():
    hints = HY.hints('(print css("a, b", root(doc)))')
    assert 'In Hy, css("a, b", root(doc)) is written (css "a, b" (root doc)).' in hints


IN_HY = "(edit \"b\" RULE '(p (b)))\n(pre-post-order '(p (b)) {'b RULE})"
IN_SCHEME = "(edit \"b\" RULE '(p (b)))\n(pre-post-order '(p (b)) `((b ,RULE)))"


@pytest.mark.parametrize(
    ("flags", "source", "forgetful", "deleting", "advice"),
    [
        ([], IN_HY, "(fn [#* node] None)", "(fn [#* node] [])", "or [] to delete"),
        (
            ["--scheme"],
            IN_SCHEME,
            "(lambda (x) (if #f #f))",
            "(lambda (x) '())",
            "or '() to delete",
        ),
    ],
)
def test_a_rule_must_give_a_result(flags, source, forgetful, deleting, advice):
    refused = command("repl", *flags, given=source.replace("RULE", forgetful))
    assert refused.stderr.count(advice) == 2
    assert command("repl", *flags, given=source.replace("RULE", deleting)).stdout == "(p)\n(p)\n"
