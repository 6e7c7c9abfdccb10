"""Which cause a wrong answer is given, and that no fault of ours takes its verdict away."""

import pytest

from shtml.labs.check.checker import Result
from shtml.labs.check.judge import Judge
from shtml.labs.feedback.repair import RepairSearch
from shtml.labs.form import Lab, Task
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel
from shtml.labs.run.program import Program

LISTS = [((),), ((4,),), ((1, 2),), ((3, 1, 2, 9),)]
PAGES = [("x",), (("p", "a", ("b", "c")),), (("p", ("*COMMENT*", "x"), "a"),)]
LAB = Lab(
    name="own",
    title="Own",
    brief="",
    python="""
    def second(items):
        <<return items[1]>>

    def total(items):
        <<return sum(items)>>

    def begins_odd(items):
        <<return bool(items) and items[0] % 2 == 1>>

    def bold(text):
        <<return ("b", text)>>

    def words(node):
        if isinstance(node, str):
            return node
        <<return "" if node[0] == "*COMMENT*" else "".join(map(words, node[1:]))>>
    """,
    tasks=[
        Task("second", LISTS[2:]),
        Task("total", LISTS),
        Task("begins_odd", LISTS),
        Task("bold", [("a",), ("bc",)]),
        Task("words", PAGES),
    ],
)
IMPORT = "(import shtml.scheme *)\n"


@pytest.fixture(autouse=True)
def no_fault_of_ours(caplog):
    yield
    assert not caplog.get_records("call")


def verdict_on(task, source, suffix):
    model = LiveModel(LAB)
    tasks = [each for each in model.tasks if each.name == task]
    verdicts = Judge(model, read_answer(source, f"answer.{suffix}"), Runner()).verdicts(tasks)
    return next(verdict for verdict in verdicts if verdict.task)


@pytest.mark.slow
def test_an_error_beside_a_slice_of_hys_is_explained():
    source = """(defn add-up [acc xs]
      (if (= (len xs) 0) acc (add-up (cut xs 1 None) (+ acc (get xs 0)))))
    (defn total [xs] (add-up 0 xs))"""
    assert "wrong order" in verdict_on("total", source, "hy").reason


@pytest.mark.parametrize(
    ("owner", "method", "facts"), [(RepairSearch, "likeliest", 2), (Program, "crash", 1)]
)
def test_a_fault_of_ours_leaves_the_counterexample(monkeypatch, caplog, owner, method, facts):
    def broken(*args):
        raise TypeError("ours")

    monkeypatch.setattr(owner, method, broken)
    verdict = verdict_on("second", "(define (second l) (cdr (car l)))", "scm")
    assert verdict.heading == "✗ second on '(1 2)"
    assert verdict.facts[0] == "expected 2"
    assert len(verdict.facts) == facts
    assert "TypeError: ours" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (
            "scm",
            """(define (words n)
              (cond ((string? n) n)
                    ((pair? n) (apply string-append (map words (cdr n))))
                    ((not (element? n)) "")))""",
        ),
        (
            "hy",
            IMPORT + """(defn words [n]
              (cond (text? n) n
                    (pair? n) (.join "" (map words (cdr n)))
                    (not (element? n)) ""))
            (defn unused [n] (children n))""",
        ),
    ],
)  # fmt: skip
def test_a_clause_that_is_never_reached_is_the_likelier_fault(suffix, source):
    verdict = verdict_on("words", source, suffix)
    assert "comes too late" in verdict.reason
    assert "(not (element? n))" in verdict.finding.span.text


def test_a_spare_clause_is_not_blamed_for_another_slip():
    source = """(define (total l)
      (cond ((null? l) 1) ((pair? l) (+ (car l) (total (cdr l)))) ((number? l) l)))"""
    assert verdict_on("total", source, "scm").finding.span.text == "1"


@pytest.mark.parametrize(
    ("suffix", "source", "repair"),
    [
        ("scm", "(define (second l) (cdr (car l)))", "(car (cdr l))"),
        ("hy", IMPORT + "(defn second [l] (cdr (car l)))", "(car (cdr l))"),
        ("py", "from shtml import car, cdr\ndef second(l):\n    return cdr(car(l))", "car(cdr(l))"),
    ],
)
def test_nested_calls_are_swapped_and_no_guess_is_passed_on(suffix, source, repair):
    verdict = verdict_on("second", source, suffix)
    told = "\n".join(verdict.lines)
    assert repair in verdict.repair
    assert "nested the wrong way round" in told
    assert "expected a pair" in told
    assert "test with" not in told


def test_a_hint_says_that_the_indentation_changes():
    source = "def total(l):\n    n = 0\n    for x in l:\n        n += x\n        return n\n"
    verdict = verdict_on("total", source, "py")
    assert "should run only once the loop is over" in verdict.reason
    hint = Result([verdict], LAB.tasks).last_hints()["total"]
    assert hint == "At your last check, line 5 needed to be indented by 4 spaces, and not 8."


@pytest.mark.parametrize(
    ("suffix", "source"), [("scm", "(define (bold t) '(b ,t))"), ("hy", "(defn bold [t] '(b ~t))")]
)
def test_a_quote_for_a_backquote_is_named(suffix, source):
    verdict = verdict_on("bold", source, suffix)
    assert "backquote" in verdict.reason
    assert "`(b " in verdict.repair


def test_tests_in_the_wrong_order_are_called_tests():
    source = "(define (begins-odd l) (and (odd? (car l)) (pair? l)))"
    assert "These tests are in the wrong order." in verdict_on("begins_odd", source, "scm").reason


def test_a_misspelt_true_is_not_told_to_take_a_quote():
    source = "(defn total [l] (cond (null? l) 0 true (+ (car l) (total (cdr l)))))"
    reason = verdict_on("total", IMPORT + source, "hy").reason
    assert "Write True, with a capital" in reason
    assert "quote" not in reason


def test_a_comparison_with_a_symbol_is_told_to_use_eq():
    source = """(defn words [n]
      (cond (text? n) n (= (car n) '*COMMENT*) "" True (.join "" (map words (cdr n)))))"""
    reason = verdict_on("words", IMPORT + source, "hy").reason
    assert "use eq?, and not =" in reason
    assert '"*COMMENT*" is needed' not in reason


def test_the_function_that_joins_texts_is_named():
    source = """(define (words n)
      (cond ((text? n) n) ((eq? (car n) '*COMMENT*) "") (else (each (cdr n)))))
    (define (each l) (if (null? l) "" (append (words (car l)) (each (cdr l)))))"""
    assert "use string-append" in verdict_on("words", source, "scm").reason


def test_a_function_that_is_not_imported_is_said_to_be_so():
    source = "def bold(text):\n    return cons('b', (text,))"
    assert "import line" in verdict_on("bold", source, "py").reason


def test_an_error_in_an_expansion_points_to_the_macro():
    source = "(define-macro (tagged x) `(list b ,x))\n(define (bold text) (tagged text))"
    assert "Look at the macro, on line 1." in verdict_on("bold", source, "scm").reason
