"""A task's rules are decided from the code and what it runs, in each language."""

import math
import re
from dataclasses import replace

import pytest
from hypothesis import strategies as st

from shtml.labs import Lab, Task
from shtml.labs.check.judge import Judge, judge
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner

TOTAL = "def f(xs, n=0): return <<f(xs[1:], n + xs[0]) if xs else n>>"
LISTS = [(tuple(range(size, 0, -1)),) for size in range(5)]
HY = "(import shtml.scheme *)\n"
ON = "f(xs[1:], n + xs[0])"
HY_ON = "(f (cdr xs) (+ n (car xs)))"


def lab_with(**rules):
    return Lab("own", "Own", "Write f.", TOTAL, [Task("f", LISTS, **rules)])


def offence(suffix, source, **rules):
    """The text that breaks a rule, or else the message; None if the answer passes."""
    source = HY + source if suffix == "hy" else source
    [verdict] = [each for each in judge(lab_with(**rules), source, f"a.{suffix}") if each.task]
    if verdict.passed:
        return None
    assert verdict.finding.kind == "rule", verdict.lines
    return verdict.finding.span.text if verdict.finding.span else verdict.reason


def python(body, before=""):
    return f"{before}\ndef f(xs, n=0):\n if not xs: return n\n {body}\n"


def hy(body, before=""):
    return f"{before}\n(defn f [xs [n 0]] (if (null? xs) n {body}))"


def scheme(body, before=""):
    return f"{before}\n(define (g xs n) (if (null? xs) n {body}))\n(define (f xs) (g xs 0))"


SCHEME_ON = "(g (cdr xs) (+ n (car xs)))"


@pytest.mark.parametrize(
    ("suffix", "source", "culprit"),
    [
        ("py", python(f"return {ON}"), None),
        ("py", python(f"return 0 + {ON}"), ON),
        ("py", python(f"x = {ON}\n return x"), ON),
        ("py", python(f"return {ON} or 0"), ON),
        ("py", python(f"return xs and (0 or {ON})"), None),
        ("py", python(f"return 0 if not xs else {ON}"), None),
        ("py", python(f"return int({ON})"), ON),
        ("py", python(f"try: return {ON}\n except KeyError: pass"), ON),
        ("py", python(f"try: xs[99]\n except IndexError: return {ON}"), None),
        ("py", python(f"with nullcontext(): return {ON}", "from contextlib import *"), ON),
        ("py", python(f"return [{ON} for _ in 'x'][0]"), ON),
        ("py", python("return sum(map(f, [xs[1:]], [n + xs[0]]))"), "sum(map(f, [xs[1:]], [n + xs[0]]))"),
        ("py", python("return g(xs, n)", f"def g(xs, n): return {ON}"), None),
        ("py", python("return g(xs, n)", f"def g(xs, n): return 1 * {ON}"), ON),
        ("py", python("return 0 + g(xs, n)", f"def g(xs, n): return {ON}"), "g(xs, n)"),
        ("py", python(f"return (lambda: {ON})()"), None),
        ("py", python(f"match xs:\n  case [*_]: return {ON}"), None),
        ("py", python("return f(\n  xs[1:],\n  n + xs[0],\n )"), None),
        ("py", python(f"return {ON}", "import shtml\n@shtml.deep_recursion"), None),
        ("py", "def f(xs, k=abs): return f(xs[1:], lambda v: k(v + xs[0])) if xs else k(0)", None),
        ("py", f"def g(xs, n): return 0 + f(xs[1:], n + xs[0]) if len(xs) == 2 else {ON}\n" + python("return g(xs, n)"), ON),
        ("py", "class T:\n def count(s, xs, n): return s.count(xs[1:], n + xs[0]) if xs else n\ndef f(xs): return T().count(xs, 0)", None),
        ("hy", hy(HY_ON), None),
        ("hy", hy(f"(+ 0 {HY_ON})"), HY_ON),
        ("hy", hy(f"(let [a 1] (cond (= a 0) 0 True (let [b 2] (when b {HY_ON}))))"), None),
        ("hy", hy(f"(let [x {HY_ON}] x)"), HY_ON),
        ("hy", hy(f"(or 0 (let [a 1] {HY_ON}))"), None),
        ("hy", hy(f"(or (let [a 1] {HY_ON}) (let [b 0] b))"), HY_ON),
        ("hy", hy(f"(+ 0 (if xs (let [a 1] {HY_ON}) 0))"), HY_ON),
        ("hy", hy(f"(match n _ {HY_ON})"), None),
        ("hy", hy(f"(try {HY_ON} (except [KeyError] 0))"), HY_ON),
        ("hy", hy("(apply f [(cdr xs) (+ n (car xs))])"), None),
        ("scm", scheme(SCHEME_ON), None),
        ("scm", scheme(f"(+ 0 {SCHEME_ON})"), SCHEME_ON),
        ("scm", scheme(f"(or {SCHEME_ON} 0)"), SCHEME_ON),
    ],
)  # fmt: skip
def test_tail_calls(suffix, source, culprit):
    assert offence(suffix, source, tail=True) == culprit


@pytest.mark.parametrize(
    ("suffix", "source", "message"),
    [
        ("py", "def f(xs):\n if xs: f(xs[1:])\n return sum(xs)", "value is not used"),
        ("py", "def g(n): return n and g(n - 1)\ndef f(xs):\n _ = g(3)\n return sum(xs)", "value is not used"),
        ("py", "def f(xs):\n out = []\n def go(r):\n  if r:\n   go(r[1:])\n   out.append(r[0])\n go(xs)\n return sum(out)", None),
        ("py", "import functools\n@functools.cache\ndef f(xs): return xs[0] + f(xs[1:]) if xs else 0", None),
        ("hy", "(defn f [xs] (when xs (f (cdr xs))) (sum xs))", "value is not used"),
        ("scm", "(define (f xs) (if (pair? xs) (f (cdr xs))) (apply + xs))", "value is not used"),
        ("scm", "(define (f xs) (define n 0) (let go ((r xs)) (when (pair? r) (set! n (+ n (car r))) (go (cdr r)))) n)", None),
    ],
)  # fmt: skip
def test_an_idle_call_is_no_recursion(suffix, source, message):
    found = offence(suffix, source, recursive=True)
    assert message in found if message else found is None


def test_recursion_must_grow_with_the_input_where_the_models_does():
    lab = lab_with(tail=True, inputs=st.tuples(st.lists(st.integers(1, 9), max_size=8).map(tuple)))
    once = "def f(xs, again=True): return f(xs, False) if again else sum(xs)"
    packed = PackedLab(pack(lab).decode(), "own.lab")
    [live] = judge(lab, once, "a.py")
    [recorded] = Judge(packed, read_answer(once, "a.py"), Runner()).verdicts(packed.tasks)
    assert "does not go through the input" in live.reason
    assert recorded.reason == live.reason
    unless_empty = "def f(xs, again=True): return f(xs, False) if xs and again else sum(xs)"
    [verdict] = judge(lab, unless_empty, "a.py")
    assert "does not go through the input" in verdict.reason


@pytest.mark.parametrize(
    ("ban", "suffix", "source", "culprit"),
    [
        ("sort", "py", "def f(xs): return sum(sorted(xs))", "sorted"),
        ("sort", "py", "def f(xs):\n ys = list(xs)\n ys.sort()\n return sum(ys)", "ys.sort()"),
        (list.sort, "py", "s = sorted\ndef f(xs): return sum(*map(s, [xs]))", "s"),
        (sorted, "py", "def sort(xs): return xs\ndef f(xs): return sum(sort(xs))", None),
        (sorted, "py", "def f(xs):\n sorted = xs\n return sum(sorted)", None),
        ("reverse", "py", "def f(xs): return sum(reversed(xs))", "reversed"),
        (math.fsum, "py", "def f(xs):\n from math import fsum as a\n return int(*map(a, [xs]))", "a"),
        (sum, "py", "f = sum", "The answers are right, but this task is to do without sum."),
        (len, "py", "import shtml\ndef f(xs): return 0 if shtml.is_null(xs) else sum(xs)", None),
        (re.split, "py", "def f(xs): return sum(xs, len(''.split()))", None),
        (list, "py", "def f(xs: list): return 0 if isinstance(xs, list) else sum(xs)", None),
        ("sort", "hy", "(defn f [xs] (sum (sorted xs)))", "sorted"),
        (reversed, "hy", "(defn f [xs] (sum (reverse xs)))", "reverse"),
        (sorted, "scm", "(define (f xs) (apply + (list-sort < xs)))", "list-sort"),
        ("sort", "scm", "(define s sort) (define (f xs) (apply + (s xs <)))", "s"),
        ("reverse", "scm", "(define (f xs) (apply + (car (map reverse (list xs)))))", "reverse"),
        ("sort", "scm", "(define (sort xs) xs) (define (f xs) (apply + (sort xs)))", None),
        ("reverse", "scm", "(define (f xs) (fold-right + 0 (map abs xs)))", None),
    ],
)  # fmt: skip
def test_banned_functions(ban, suffix, source, culprit):
    assert offence(suffix, source, banned=[ban]) == culprit


def test_the_rules_hold_in_a_module_of_the_students(tmp_path, monkeypatch):
    (tmp_path / "own_sums.py").write_text("def add(xs): return sum(x for x in xs)\n")
    monkeypatch.syspath_prepend(tmp_path)
    source = "from own_sums import add\ndef f(xs): return add(xs)"
    assert "without loops" in offence("py", source, loops=False)
    assert "without sum" in offence("py", source, banned=["sum"])
    later = "def f(xs):\n import own_sums\n return own_sums.add(xs)"
    assert "without loops" in offence("py", later, loops=False)


@pytest.mark.parametrize(
    ("suffix", "source", "culprit"),
    [
        ("py", python(f"a = 1\n a = 2\n return {ON}"), "a = 2"),
        ("py", python("n = n + xs[0]\n return f(xs[1:], n)"), "n = n + xs[0]"),
        ("py", python("n += xs[0]\n return f(xs[1:], n)"), "n += xs[0]"),
        ("py", python(f"if n: a = 1\n else: a = 2\n return {ON}"), None),
        ("py", python(f"if n:\n  a = {ON}\n  return a\n a = {ON}\n return a"), None),
        ("py", python(f"a = [0]\n a[0] = 1\n return {ON}"), "a[0]"),
        ("py", python(f"a = [0]\n del a[0]\n return {ON}"), "del a[0]"),
        ("py", python(f"global a\n return {ON}"), "global a"),
        ("py", python(f"[].append(1)\n return {ON}"), "[].append(1)"),
        ("py", python(f"list(map(set().add, xs))\n return {ON}"), "set().add"),
        ("py", python(f"heapq.heappush([], 1)\n return {ON}", "import heapq"), "heapq.heappush"),
        ("py", "import operator, functools\ndef f(xs): return functools.reduce(operator.add, xs, 0)", None),
        ("py", "class B:\n def __init__(self, v): self.v = v\ndef f(xs): return B(sum(xs)).v", None),
        ("hy", hy(f"(let [a 1] (let [a 2 b (append xs xs)] {HY_ON}))"), None),
        ("hy", hy(f"(let [a (or n (let [b 1] b)) c (match n 1 2 _ 3)] {HY_ON})"), None),
        ("hy", hy(f"(do (setv a (and (let [b 1] b) (let [b 2] b)) c (try 1 (except [KeyError] 2))) {HY_ON})"), None),
        ("hy", hy(f"(let [a 1] (setv a 2) {HY_ON})"), "a"),
        ("hy", hy(f"(do (.append [] 1) {HY_ON})"), "(.append [] 1)"),
        ("scm", scheme(f"(let ((a 1)) (set! a 2) {SCHEME_ON})"), "(set! a 2)"),
        ("scm", scheme(f"(begin (set-car! (list 1) 2) {SCHEME_ON})"), "set-car!"),
        ("scm", scheme(f"(begin (put (vector 1) 0 2) {SCHEME_ON})", "(define put vector-set!)"), "put"),
        ("scm", scheme(f"(begin (put (box 1) 2) {SCHEME_ON})", "(define-record-type b (box v) b? (v get put))"), "put"),
        ("scm", scheme(f"(letrec ((a 1)) (define-values (b c) (values 1 2)) (go! {SCHEME_ON}))", "(define (go! x) x)"), None),
    ],
)  # fmt: skip
def test_mutation(suffix, source, culprit):
    assert offence(suffix, source, mutation=False) == culprit


@pytest.mark.parametrize(
    ("suffix", "source", "culprit"),
    [
        ("py", "def f(xs): return sum([x for x in xs])", "[x for x in xs]"),
        ("py", "def f(xs): return sum(xs)\ndef g(xs): return [x for x in xs]", None),
        ("py", "f = lambda xs: sum(xs)\ng = lambda xs: [x for x in xs]", None),
        ("hy", "(defn f [xs] (sum (lfor x xs x)))", "(lfor x xs x)"),
        ("scm", "(define (f xs) (do () (#t)) (apply + xs))", "(do () (#t))"),
        ("scm", "(define (f xs) (let ((n 0)) (do () (#t (set! n 1)))) (apply + xs))", "(do () (#t (set! n 1)))"),
    ],
)  # fmt: skip
def test_loops(suffix, source, culprit):
    assert offence(suffix, source, loops=False) == culprit


@pytest.mark.parametrize(
    ("suffix", "source", "is_right"),
    [
        ("py", "def f(xs): return sum(map(abs, xs))", True),
        ("py", "def f(xs): return sum(xs)", False),
        ("scm", "(define (f xs) (apply + (map abs xs)))", True),
        ("scm", "(define (f xs) (apply + xs))", False),
    ],
)
def test_a_library_function_can_be_required_by_name(suffix, source, is_right):
    assert (offence(suffix, source, uses="map") is None) == is_right


def test_the_starter_states_the_rules_and_the_packed_lab_keeps_them():
    lab = lab_with(banned=["sort", math.fsum], mutation=False)
    lab = replace(lab, scheme="(define (f xs) <<(apply + xs)>>)")
    packed = PackedLab(pack(lab).decode(), "own.lab")
    assert (packed.tasks[0].banned, packed.tasks[0].mutation) == (["sort", math.fsum], False)
    starter = " ".join(packed.starter("py", "own").replace("#", "").split())
    assert "no value once it is made; do not use a ready-made sorted, list.sort or fsum." in starter
