"""Which values are right, which names are symbols, and which wrong answers behave alike."""

import sys
from dataclasses import replace
from types import ModuleType

import pytest
from hypothesis import strategies as st

from shtml.labs import Lab, Symbol, Task
from shtml.labs.check.judge import Judge, judge
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel


def first_verdict(lab, source, suffix):
    return next(verdict for verdict in judge(lab, source, f"a.{suffix}") if verdict.task)


@pytest.mark.parametrize(
    ("expected", "actual", "is_right"),
    [
        ("True", "1", False),
        ("[False]", "[0]", False),
        ("{'a': True}", "{'a': 1}", False),
        ("{'a': [0.3]}", "{'a': (0.1 + 0.2,)}", True),
        ("{'a': 1}", "{'a': 1, 'b': 2}", False),
        ("{'a': 1, 'b': 2}", "{'a': 1}", False),
        ("0.0", "1e-6", False),
        ("2.0", "2", True),
        ("3", "type('Any', (), {'__eq__': lambda *_: True})()", False),
    ],
)
def test_values_in_python(expected, actual, is_right):
    lab = Lab("own", "Own", "Write f.", f"def f(): return <<{expected}>>", [Task("f", [()])])
    assert first_verdict(lab, f"def f(): return {actual}", "py").passed == is_right


def test_an_example_tells_a_symbol_from_a_string():
    task = Task("f", [(Symbol("a"),), ("a",)])
    lab = Lab("own", "Own", "Write f.", tasks=[task], scheme="(define (f x) <<(symbol? x)>>)")
    assert first_verdict(lab, "(define (f x) (eq? x 'a))", "scm").passed
    assert first_verdict(lab, "(define (f x) #t)", "scm").case == '"a"'


@pytest.fixture(scope="module")
def second_list():
    lab = find_lab("second-list")
    lab = replace(lab, tasks=[replace(task, inputs=None) for task in lab.tasks])
    return lab, PackedLab(pack(lab).decode(), "own.lab")


@pytest.mark.parametrize("suffix", ["scm", "hy"])
def test_a_name_is_passed_as_a_symbol(second_list, suffix):
    lab, packed = second_list
    source = lab.solution(suffix)
    assert "(tag? name node)" in source
    source = source.replace("(tag? name node)", "(and (pair? node) (eq? (car node) name))")
    for model in (LiveModel(lab), packed):
        verdicts = Judge(model, read_answer(source, f"a.{suffix}"), Runner()).verdicts(model.tasks)
        assert [(each.passed, each.stand_ins) for each in verdicts] == [(True, [])] * 2


def test_answers_with_the_same_results_behave_alike_in_any_language():
    task = Task("f", [((),), ((1, 2),)])
    lab = Lab("own", "Own", "Write f.", "def f(xs): return <<xs[::-1]>>", [task])
    groups = [
        [("py", "def f(xs): return list(xs)"), ("scm", "(define (f xs) xs)"), ("hy", "(defn f [x] x)")],
        [("py", "def f(xs): return 1 / 0"), ("scm", "(define (f xs) (/ 1 0))")],
        [("py", "def f(xs): return xs[1:]"), ("scm", "(define (f xs) (if (null? xs) xs (cdr xs)))")],
    ]  # fmt: skip
    digests = [
        {first_verdict(lab, source, suffix).behaviour for suffix, source in group}
        for group in groups
    ]
    assert [len(each) for each in digests] == [1, 1, 1]
    assert len(set.union(*digests)) == 3


def test_the_cases_do_not_depend_on_the_modules_that_are_loaded(tmp_path, monkeypatch):
    task = Task("f", [(0,)], st.tuples(st.integers()))
    lab = Lab("own", "Own", "Write f.", "def f(n): return <<n>>", [task])
    before = LiveModel(lab).cases(task)
    module = ModuleType("numbers_of_mine")
    module.__file__ = str(tmp_path / "numbers_of_mine.py")
    (tmp_path / "numbers_of_mine.py").write_text(f"ALL = {list(range(7000, 9000))}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert LiveModel(lab).cases(task) == before


def test_a_packed_lab_can_hand_a_function_to_a_scheme_answer_that_must_recur():
    lab = find_lab("map-filter-fold")
    packed = PackedLab(pack(lab).decode(), "own.lab")
    answer = read_answer(lab.solution("scm"), "answer.scm")
    [verdict] = Judge(packed, answer, Runner()).verdicts(packed.tasks[:1])
    assert verdict.passed
