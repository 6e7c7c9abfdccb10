"""What a one-file lab tries, what it hands out, and what it tells the teacher."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from shtml.labs.check.judge import Judge
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel
from shtml.shell.commands.lab import author

SUM = "(check-expect (sum '(1 2)) 3)\n(define (sum l) (apply + l))\n"


def lab_of(text, suffix="scm"):
    Path(f"hw.{suffix}").write_text(text)
    return find_lab(str(Path(f"hw.{suffix}").resolve()))


def python(head, call, result, body):
    return f'def {head}:\n    """\n    >>> {call}\n    {result}\n    """\n    return {body}\n'


def verdicts(lab, answer):
    packed = PackedLab(pack(lab).decode(), "hw.lab")
    program = read_answer(answer, f"answer.{lab.suffixes[0]}")
    return list(Judge(packed, program, Runner()).verdicts(packed.tasks))


def passes(lab, answer):
    return all(verdict.passed for verdict in verdicts(lab, answer))


def packing(text):
    Path("hw.scm").write_text(text)
    return CliRunner().invoke(author.pack, ["hw.scm"]).output


@pytest.mark.parametrize(
    ("head", "call", "right", "wrong"),
    [
        ("f(a: str)", "f('racecar')", "a == a[::-1]", "a[:1] == a[-1:]"),
        ("f(a: list[int])", "f([1])", "a == a[::-1]", "a[:2] == a[::-1][:2]"),
        ("f(a: str, b: str)", "f('on', 'no')", "sorted(a) == sorted(b)", "set(a) == set(b)"),
        (
            "f(a: str, b: str)",
            "f('on', 'no')",
            "sorted(a) == sorted(b)",
            "set(a) == set(b) and len(a) == len(b)",
        ),
        ("f(a: str, b: str)", "f('a', 'ab')", "a in b", "set(a) <= set(b)"),
    ],
)
def test_near_misses_catch_the_classic_wrong_answers(head, call, right, wrong):
    lab = lab_of(python(head, call, True, right), "py")
    differ = eval(f"lambda a, b=None: ({right}) != ({wrong})")
    for seed in range(2):
        assert any(differ(*args) for args in LiveModel(lab, seed).cases(lab.tasks[0]))


@pytest.mark.parametrize(
    ("suffix", "model", "old", "new"),
    [
        (
            "scm",
            ";; adder : Number -> (Number -> Number)\n(check-expect ((adder 2) 1) 3)\n"
            "(define (adder n) (lambda (x) (+ x n)))",
            "(+ x n)",
            "(+ x 2)",
        ),
        (
            "py",
            "from collections.abc import Callable\n"
            + python("adder(n: int) -> Callable[[int], int]", "adder(2)(1)", 3, "lambda x: x + n"),
            "x + n",
            "x + 2",
        ),
    ],
)
def test_a_returned_function_is_applied(suffix, model, old, new):
    lab = lab_of(model, suffix)
    assert passes(lab, model)
    assert not passes(lab, model.replace(old, new))


def test_pack_says_what_is_tried():
    told = packing(
        ";; f : Number -> Function\n(check-expect ((f 2)) 2)\n(define (f n) (lambda () n))\n"
        ";; g : Number -> Number\n(check-expect (g 2) 4)\n(define (g n) (+ n n))\n;; Or (* 2 n)\n"
    )
    assert "Only the examples count for f, since no other input gave a result" in told
    assert (
        "g is tried on 20 more inputs, from whole numbers from -10 to 10 (write Natural if" in told
    )
    assert "line 7: ;; Or (* 2 n)" in told


@pytest.mark.parametrize(("argument", "has_negatives"), [(3, False), (-3, True)])
def test_an_int_is_negative_only_if_an_example_is(argument, has_negatives):
    lab = lab_of(python("f(n: int)", f"f({argument})", 9, "n * n"), "py")
    generated = LiveModel(lab).cases(lab.tasks[0])[1:]
    assert (min(generated) < (0,)) == has_negatives


@pytest.mark.parametrize(
    ("suffix", "model", "suggested"),
    [
        (
            "scm",
            '(define (f s xs g) #t)\n(check-expect (f "a" \'(b) add1) #t)',
            "f : String (listof Symbol) (Number -> Number) -> Boolean",
        ),
        ("hy", "(defn f [a b] [a b])\n(check-expect (f 1 2) [1 2])", "Number -> (listof Number)"),
        ("py", python("f(d, x)", "f({'a': 1}, 0.5)", 1, "1"), "f(d: dict[str, int], x: float)"),
    ],
)
def test_the_suggested_signature_fits_the_examples(suffix, model, suggested):
    assert lab_of(model, suffix).tasks[0].why_no_inputs.endswith(suggested)


@pytest.mark.parametrize(
    ("check", "in_starter"),
    [
        ("(check-expect (f 2) (slow 2))", "(check-expect (f 2) 4)"),
        ("(check-within (f 2) (slow 2) 0.1)", "(check-within (f 2) 4 0.1)"),
        ("(check-expect (f 4) (f (slow 2)))", "(check-expect (f 4) 8)"),
        ("(define FOUR (slow 2))\n(check-expect (f 2) FOUR)", "(check-expect (f 2) 4)"),
    ],
)
def test_a_function_for_the_expected_value_is_no_task_and_is_kept_back(check, in_starter):
    lab = lab_of(f"(define (f n) (* 2 n))\n(define (slow n) (+ n n))\n{check}")
    assert [task.name for task in lab.tasks] == ["f"]
    assert in_starter in lab.stubs
    assert b"slow" not in pack(lab)
    assert passes(lab, lab.stubs.replace("(todo)", "(+ n n)"))


@pytest.mark.parametrize(
    ("suffix", "model"),
    [
        (
            "scm",
            "(define-struct box (n))\n(define N 7)\n(define B (make-box N))\n"
            "(check-expect (f B) N)\n(define (f b) (box-n b))",
        ),
        ("hy", "(setv N 7)\n(check-expect (+ 1 (f N)) 8)\n(defn f [n] n)"),
        ("py", "N = 7\n" + python("f(n)", "1 + f(N)", 8, "n")),
    ],
)
def test_the_examples_use_the_teachers_constants(suffix, model):
    assert passes(lab_of(model, suffix), model.replace("7", "100"))


@pytest.mark.parametrize(
    ("comment", "is_kept"),
    [
        (
            ";; Another way:\n;; (cond [(empty? l) 0]\n;;   [else (+ (first l) (sum (rest l)))])",
            False,
        ),
        ("#| Solution 2:\n(foldr + 0 l) |#", False),
        (";; or (if (null? xs) 0 (+ (car xs) (sum (cdr xs))))", False),
        (";; (sum l) adds the numbers (if l has any) in O(l)", True),
        (";; (sum (list 1 2)) is 3, and (sum '(a (b))) is an error", True),
        (";; (cond [(empty? l) ...] [else (... (first l))])", True),
        (";; A list is (cons Number List-of-numbers)", True),
    ],
)
def test_an_answer_in_a_comment_is_left_out(comment, is_kept):
    stubs = lab_of(f";; Homework\n\n{SUM}{comment}\n").stubs
    assert {line in stubs for line in comment.split("\n")} == {is_kept}


@pytest.mark.parametrize(
    ("comment", "is_kept"),
    [
        ("# Or simply sum(xs)", False),
        ("# Slower:\n# t = 0\n# for x in xs:\n#     t += x\n# return t", False),
        ("# total(xs) takes time O(xs), and total([1, 2]) is 3", True),
        ("# xs: list[int]", True),
    ],
)
def test_an_answer_in_a_python_comment_is_left_out(comment, is_kept):
    stubs = lab_of(python("total(xs)", "total([1])", 1, "sum(xs)") + comment, "py").stubs
    assert {line in stubs for line in comment.split("\n")} == {is_kept}


@pytest.mark.parametrize(
    "opening",
    [
        "#lang htdp/isl+",
        "#lang racket\n(provide (all-defined-out))",
        ";; The first three lines of this file were inserted by DrRacket.\n;; about the language\n"
        '#reader(lib "htdp-intermediate-reader.ss" "lang")((modname hw) (htdp-settings #(#t)))',
    ],
)
def test_an_answer_from_drracket_draws_no_remark(opening):
    answer = f"{opening}\n(define (sum l) (local [(define z 0)] (foldr + z l)))"
    [verdict] = verdicts(lab_of(SUM), answer)
    assert verdict.passed


def test_rackets_patterns_draw_advice():
    answer = "(define (sum l) (match l [(list) 0] [(cons a b) (+ a (sum b))]))"
    told = "\n".join(line for verdict in verdicts(lab_of(SUM), answer) for line in verdict.lines)
    assert "write () for (list), and (a . b) for (cons a b)" in told
