"""Every line of a Scheme call's steps is a true expression. Guile is the judge."""

import random

import pytest

import shtml
from shtml.interpreter.environment import Environment
from shtml.interpreter.program import run
from shtml.stepper.rewrites import Steps
from shtml.stepper.trace import Trace
from tests.support.data import guile
from tests.support.sampling import rounds

HELPERS = """
(define (compose f g) (lambda (x) (f (g x))))
(define (adder n) (lambda (x) (+ x n)))
(define (twice f) (compose f f))
(define y 100)
(define (plus-y x) (+ x y))
"""
# A capital stands for a number (N), a list (L), a procedure (F) or a test (T). V and W are names,
# and B is a number that may use them. The names are few, so that they often shadow each other.
FORMS = {
    "N": [
        "(+ N N)",
        "(F N)",
        "(if T N N)",
        "(cond (T N) (T N) (else N))",
        "(cond (T N) ((memv N L) => car) (else N))",
        "(case N ((0 1) N) (else N))",
        "(let ((V N) (W N)) B)",
        "(let* ((V N) (W N)) B)",
        "((lambda (V W) B) N N)",
        "(let () (define (f V W) B) (define z (f 1 2)) (f z 3))",
        "(let ((k N)) (let loop ((V 2) (W k)) (if (= V 0) B (loop (- V 1) (+ W V)))))",
        "(do ((i 0 (+ i 1)) (s N (+ s i))) ((= i 2) s))",
        "(apply + L)",
        "((car (list F F)) N)",
    ],
    "L": ["(list N N)", "(cons N L)", "`(,N ,@L)", "(map F L)", "(filter (lambda (V) #t) L)"],
    "F": ["(adder N)", "(compose F F)", "(twice F)", "(let ((W N)) (lambda (V) B))"],
    "T": ["(< N N)", "(and T T)", "(or T T)", "(not T)", "(null? L)"],
}
LEAVES = {"N": ["0", "1", "y"], "L": ["'()", "'(1 2)"], "F": ["plus-y", "abs"], "T": ["#t", "#f"]}


def expression(chance, kind, names, depth):
    if depth == 0:
        return chance.choice(LEAVES[kind] + (names if kind == "N" else []))
    first, second = chance.sample(["x", "y", "n", "abs2", "g"], 2)
    pieces = []
    for letter in chance.choice(FORMS[kind]):
        deeper = chance.randrange(depth)
        if letter in "VW":
            pieces.append(first if letter == "V" else second)
        elif letter == "B":
            pieces.append(expression(chance, "N", [*names, first, second] * 2, deeper))
        else:
            pieces.append(expression(chance, letter, names, deeper) if letter in FORMS else letter)
    return "".join(pieces)


def steps_of(program, call="main"):
    *_, found = run(f"{program} (steps {call})", environment=Environment())
    return found


@pytest.mark.parametrize("seed", range(rounds(1, 3)))
def test_every_line_has_the_value_of_the_call(seed):
    chance = random.Random(seed)
    script = [HELPERS]
    lines = []
    for _ in range(40):
        main = f"(define (main) {expression(chance, chance.choice('NNL'), [], 4)})"
        steps = steps_of(HELPERS + main)
        assert isinstance(steps, Steps), (main, steps.preface)
        script.append(main)
        for index, line in enumerate(steps):
            if index in steps.definitions:
                script.append(line)
            elif not line.startswith("…"):
                script.append(f"(write (equal? {line} (main))) (newline)")
                lines.append(line)
    verdicts = guile("(let loop () (let ((form (read))) (unless (eof-object? form)"
                     " (primitive-eval form) (loop))))", "\n".join(script))  # fmt: skip
    judged = zip(lines, verdicts.decode().split(), strict=True)
    assert [line for line, verdict in judged if verdict != "#t"] == []
    assert len(lines) > 300


def test_a_cond_clause_fails_and_a_let_is_substituted():
    program = "(define (f n) (cond ((= n 0) 'none) (else (let ((m (* n 2))) (+ m n)))))"
    assert list(steps_of(program, "f 3")) == [
        "(f 3)",
        "(cond ((= 3 0) 'none) (else (let ((m (* 3 2))) (+ m 3))))",
        "(cond (#f 'none) (else (let ((m (* 3 2))) (+ m 3))))",
        "(let ((m (* 3 2))) (+ m 3))",
        "(let ((m 6)) (+ m 3))",
        "(+ 6 3)",
        "9",
    ]


def test_a_closure_is_written_with_its_values():
    steps = steps_of(HELPERS, "(compose (adder 1) (adder 2)) 5")
    assert steps[1] == "((lambda (x) (+ x 1)) ((lambda (x) (+ x 2)) 5))"


def test_a_local_procedure_is_defined_once_under_a_free_name():
    program = "(define loop 0) (define (f k) (let loop ((n 1)) (if (= n 0) k (loop (- n 1)))))"
    steps = steps_of(program, "f 'done")
    assert list(steps) == [
        "(f 'done)",
        "(define (loop_1 n) (if (= n 0) 'done (loop_1 (- n 1))))",
        "(loop_1 1)",
        "(loop_1 0)",
        "'done",
    ]
    assert steps.definitions == {1}


def test_a_parameter_is_renamed_where_it_would_capture():
    program = "(define (hold f) (lambda (car) (f car))) (define (main) ((hold car) '(1)))"
    assert "((lambda (car_1) (car car_1)) '(1))" in steps_of(program)


def test_map_is_followed():
    steps = steps_of("(define (f x) (* x x)) (define (main) (map f '(2 3)))")
    assert "(cons 4 (cons (f 3) (map f (cdr '(3)))))" in steps


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("(let ((n 0)) (set! n 1) n)", "set!"),
        ("(let ((p (list 1))) (set-car! p 2) p)", "set-car!"),
        ("(for-each display '(1))", "display"),
        ("(let ((p (list 1))) (eq? p p))", "eq?"),
        ("(call/cc (lambda (k) (k 1)))", "continuations"),
        ("(force (delay 1))", "promise"),
    ],
)
def test_what_substitution_cannot_show_is_traced(body, reason, capsys):
    found = steps_of(f"(define (main) {body})")
    assert isinstance(found, Trace)
    assert reason in found.preface
    assert capsys.readouterr().out == ("1" if "display" in body else "")


def test_a_long_run_skips_to_its_result():
    steps = steps_of("(define (f n) (if (= n 0) 'end (f (- n 1))))", "f 100000")
    assert steps[-2:] == ["… (more than 300 steps)", "'end"]


def test_an_error_is_the_last_line():
    steps = steps_of("(define (f x) (+ 1 (car x)))", "f 5")
    assert steps[-1] == "✗ car: expected a pair, got 5"


def test_python_can_step_a_scheme_procedure():
    *_, square = run("(define (square x) (* x x)) square")
    shtml.steps(square, 3).save("steps.svg")
    assert [*map(shtml.text, shtml.css("text", shtml.load("steps.svg")))] == [
        "(square 3)",
        "(* 3 3)",
        "9",
    ]


def calls_of(program, call):
    *_, trace = run(f"{program} (trace {call})")
    waiting = list(reversed(trace.calls))
    while waiting:
        yield (found := waiting.pop())
        waiting += reversed(found.calls)


def test_a_place_is_the_expression_itself():
    program = """(define (f xs)
      (let loop ((xs xs) (n 0))
        (cond ((null? xs) (or #f n)) (else (loop (cdr xs) (+ n 1))))))"""
    _, first, second = calls_of(program, "f '(a)")
    assert (second.site.text, second.site.line, second.site.column) == (
        "(loop (cdr xs) (+ n 1))",
        3,
        44,
    )
    assert first.exit == second.site
    assert (second.exit.text, second.exit.column) == ("n", 34)


def test_the_place_of_a_callback_is_the_call_of_the_library():
    program = "(define (g x) (h x)) (define (h x) x) (define (f) (list (map g '(1 2))))"
    sites = [call.site.text for call in calls_of(program, "f") if call.function.name == "g"]
    assert sites == ["(map g '(1 2))"] * 2


def test_a_trace_shows_a_list_as_it_was_and_survives_an_escape():
    program = """(define (change! p k) (set-car! p 'new) (k p) 'never)
      (define (f p) (list (call/cc (lambda (k) (list (change! p k))))))"""
    outer, _, inner = calls_of(program, "f (list 'old)")
    assert (inner.args[0], inner.returned) == (("old",), False)
    assert (outer.result, outer.returned) == ((("new",),), True)


@pytest.mark.parametrize(
    "body",
    [
        "(let ((p (list 1))) (apply eq? (list p p)))",
        "(let ((p (list 1))) (apply apply eqv? p (list (list p))))",
        "(let ((p (list 1))) (map eq? (list p) (list p)))",
        "(let ((p (list 1))) (apply memq p (list (list p))))",
        "(let ((p (list 1))) (assv p (list (list p))))",
        "((lambda (f) (equal? (vector f) (vector f))) (car (list (lambda (x) x))))",
        "(let ((x (/ 1. 2))) (eq? x x))",
        "((lambda (f) (equal? (list f) (list f))) (car (list (lambda (x) x))))",
        "((lambda (f) (member f (list f))) (car (list (lambda (x) x))))",
    ],
)
def test_identity_is_noticed_however_it_is_asked_about(body):
    assert "tells a value from a copy" in steps_of(f"(define (main) {body})").preface


@pytest.mark.parametrize("mark", ["unquote", "unquote-splicing", "quasiquote"])
def test_a_mark_of_quasiquote_stays_a_symbol(mark):
    program = f"(define (main) (length (list 1 '{mark} car)))"
    lines = list(steps_of(program))
    assert lines[1] == f"(length `(1 ,'{mark} ,car))"
    assert guile(f"(display {lines[1]})") == b"3"


def test_the_lines_go_down_to_the_call_that_fails():
    steps = steps_of("(define (bad x) (+ 1 (* 2 (car (cdr x)))))", "bad '(1)")
    assert steps[1:-1] == ["(+ 1 (* 2 (car (cdr '(1)))))", "(+ 1 (* 2 (car '())))"]
    steps = steps_of("(define (bad x) (+ 1 (if (> x 0) zork 0)))", "bad 1")
    assert steps[-2:] == ["(+ 1 zork)", "✗ zork is not defined"]


@pytest.mark.parametrize(
    ("program", "keyword"),
    [
        ("(define (main) (guard (e (#t 1)) (+ 1 2)))", "guard"),
        ("(define* (main #:optional (y 2)) (+ 1 y))", "define*"),
        ("(define (main) (let-values (((a b) (floor/ 7 2))) a))", "let-values"),
    ],
)
def test_a_refusal_names_the_form_that_was_written(program, keyword):
    assert f"it uses {keyword}, so" in steps_of(program).preface
