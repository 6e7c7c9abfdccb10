"""What the machine promises: identity, tail calls, deep recursion, places, and the bridge."""

import pytest

import shtml
from shtml.interpreter import memory
from shtml.interpreter.environment import LIBRARY
from shtml.interpreter.errors import OutOfSteps, SchemeError, TooDeep
from shtml.interpreter.index import definitions
from shtml.interpreter.machine import Machine
from shtml.interpreter.primitive import PRIMITIVES
from shtml.interpreter.printer import written
from shtml.interpreter.program import run
from shtml.interpreter.scopes import Syntax
from shtml.interpreter.states import frames_of
from shtml.interpreter.values import UNBOUND
from tests.support.data import command, python


def value(program):
    return [*run(program)][-1]


def watched(program):
    with Machine(observer=lambda *state: None):
        return value(program)


@pytest.mark.parametrize("evaluate", [value, watched])
@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("(define a (list 1)) (eq? a (cdr (cons 0 a)))", "#t"),
        ('(eq? (string-copy "ab") (string-copy "ab"))', "#f"),
        ("(define my-list 1) (define my_list 2) (list my-list my_list)", "(1 2)"),
        ("(define x (list 1 2)) (set-cdr! (cdr x) x) x", "#0=(1 2 . #0#)"),
        # A program's own definition wins, wherever it stands, and the library does not see it.
        ("(define (f) (+ 1 2)) (f) (define + *) (f)", "2"),
        ("(define (f) (car '(1 2))) (define a (f)) (set! car cdr) (list a (f))", "(1 (2))"),
        ("(define (cons a b) 'mine) (define (reverse x) x) (map - '(1 2))", "(-1 -2)"),
        ("(define (f) (match 1 2)) (define (match a b) (+ a b)) (f)", "3"),
        ("(define old-apply apply) (define (apply f x) 0) (old-apply + '(1 2))", "3"),
        ("(define (list . x) 0) (let-values (((a . b) (values 1 2))) `(,a ,@b))", "(1 2)"),
        ("(import (rnrs)) (define (f) (error 1)) (define (error x) 'mine) (f)", "mine"),
        # Hygiene.
        ("(define-syntax m (syntax-rules () ((_ e) (let ((t 1)) e)))) (let ((t 2)) (m t))", "2"),
        ("(define-syntax m (syntax-rules () ((_) (if #t 1 2)))) (let ((if list)) (m))", "1"),
        ("(let ((else #f)) (cond (else 1) (#t 2)))", "2"),
        # A continuation can be entered again, also through map.
        (
            "(let ((k #f) (n 0))"
            " (let ((r (map (lambda (x) (call/cc (lambda (c) (if (= x 2) (set! k c)) x))) '(1 2))))"
            " (set! n (+ n 1)) (if (< n 3) (k (* n 10)) r)))",
            "(1 20)",
        ),
        ("(guard (e (#t (error-object? e))) (vector-ref (vector) 0))", "#t"),
        ("(define-library (l) (export (rename a b)) (begin (define a 1))) (import (l)) b", "1"),
        ("(import (prefix (only (scheme base) car) s:)) (s:car '(1))", "1"),
        ("(define-macro (twice e) `(list ,e ,e)) (twice (+ 1 2))", "(3 3)"),
    ],
)
def test_it_means_the_same_watched_or_not(program, expected, evaluate):
    assert written(evaluate(program)) == expected


@pytest.mark.parametrize(
    "call",
    [
        "(f (- n 1))",
        "(apply f (list (- n 1)))",
        "(call/cc (lambda (k) (f (- n 1))))",
        "(call-with-values (lambda () (- n 1)) f)",
        "(cond (#f 1) ((- n 1) => f))",
        "(and #t (or #f (when #t (case 1 ((1) (let* () (f (- n 1))))))))",
        "(eval `(f ,(- n 1)) (interaction-environment))",
    ],
)
def test_a_tail_call_does_not_grow_the_continuation(call):
    depths = []
    with Machine(observer=lambda step, register, k: depths.append(len([*frames_of(k)]))):
        assert value(f"(define (f n) (if (= n 0) 0 {call})) (f 50)") == 0
    assert max(depths) < 10


def test_recursion_is_not_bounded_by_pythons_stack():
    through_map = "(define (f n) (if (= n 0) 0 (+ 1 (car (map f (list (- n 1))))))) (f 50000)"
    assert value(through_map) == 50_000
    nested = "(do ((i 0 (+ i 1)) (x '() (list x))) ((= i 50000) x))"
    assert value(f"(equal? {nested} {nested})") is True
    assert len(written(value(nested))) == 100_002


@pytest.mark.slow
@pytest.mark.parametrize("argument", ["x", "(* x 1000)", "(iota 100)"])
def test_a_runaway_recursion_says_so(argument, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 10_000_000)
    with pytest.raises(TooDeep, match="base case") as caught:
        value(f"(define (f x) (list (f {argument}))) (guard (e (#t 'caught)) (f 1))")
    assert caught.value.span.text == f"(list (f {argument}))"


def test_a_large_value_that_every_call_shares_is_counted_once(monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 10_000_000)
    program = "(define (f s n) (if (= n 0) 0 (+ 1 (f s (- n 1))))) (f (make-string 1000000) 9000)"
    assert value(program) == 9000


def test_a_budget_of_steps_is_exact_and_cannot_be_caught():
    with Machine(step_limit=5000) as machine, pytest.raises(OutOfSteps):
        value("(let loop () (guard (e (#t 0)) (let spin () (spin))) (loop))")
    assert machine.steps == 5000


@pytest.mark.parametrize(
    ("program", "place"),
    [
        ("(define (f x) (cond (#f 1) (else (+ 1 (car x))))) (f 5)", "(car x)"),
        ("(define (f x) (+ 1 (filter odd? x))) (f 5)", "(filter odd? x)"),
        ("(define (f x) (map (lambda (y) (cdr y)) x)) (f '(1))", "(cdr y)"),
        ("(define (f) (error 'bad)) (list (f))", "(error 'bad)"),
        ("(define (f x) x) (list (f 1 2))", "(f 1 2)"),
        ("(let ((a 1)) (+ a nope))", "nope"),
        ("(define (f) (define a b) (define b 1) a) (f)", "b"),
        ("(guard (e (#f 0)) (list (car 5)))", "(car 5)"),
        ("(let ((x 1) y) x)", "y"),
    ],
)
@pytest.mark.parametrize("evaluate", [value, watched])
def test_an_error_is_placed_at_the_expression(program, place, evaluate):
    with pytest.raises(SchemeError) as caught:
        evaluate(program)
    assert caught.value.span.text == place


PAGE = shtml.parse("<ul><li>a</li><li>b</li></ul>")


def test_a_page_crosses_the_bridge_without_being_copied():
    same = value("(lambda (page) page)")
    assert same(PAGE) is PAGE
    assert value('(lambda (page) (cadr (css "li" page)))')(PAGE) is shtml.css("li", PAGE)[1]
    assert value('(lambda (p) (eq? (cadr (css-one "ul" p)) (css-one "li" p)))')(PAGE) is True


def test_a_copy_of_a_page_can_be_changed():
    change = value("(lambda (node) (let ((copy (tree-copy node))) (set-car! copy 'b) copy))")
    assert change(("i", ("br",), "x")) == ("b", ("br",), "x")


def test_control_passes_through_a_function_of_the_toolkits():
    leave = value('(lambda (page) (call/cc (lambda (k) (edit "li" k page))))')
    assert leave(PAGE) == ("li", "a")
    catch = value("""(lambda (page) (guard (e (#t e)) (edit "li" (lambda (n) (raise 7)) page)))""")
    assert catch(PAGE) == 7
    assert value("""(guard (e (#t 'none)) (load "http://shtml.test/missing"))""").name == "none"


def test_the_toolkit_takes_keywords_and_gives_lists():
    crawled = '(map (lambda (page) page.url) (crawl "http://shtml.test/ring/1.html" #:depth 2))'
    assert written(value(crawled)).count("/ring/") == 2
    rows = """(records "li" (dict '(("name" "b"))) (parse "<li><b>x</b>"))"""
    assert written(value(f'(assoc "name" (car {rows}))')) == '("name" "x")'


def test_every_name_of_the_library_loads_and_is_defined_once():
    assert not definitions().keys() & PRIMITIVES.keys()
    for name, definition in definitions().items():
        if definition.is_syntax:
            assert isinstance(LIBRARY.syntax(name), Syntax), name
        else:
            assert LIBRARY.cell(name).get() is not UNBOUND, name


def test_a_program_does_not_load_hy(tmp_path):
    (tmp_path / "a.scm").write_text('(define (leaf? x) (text? x)) (display (leaf? "a")) (car 1)')
    done = python("-X", "importtime", "-m", "shtml", "run", "a.scm")
    assert done.stdout == "#t"
    assert "car: expected a pair" in done.stderr
    assert " hy\n" not in done.stderr


def test_the_last_result_is_the_very_value():
    done = command("repl", "--scheme", given="(define x (list 1))\nx\n(eq? $1 x)\n(values 1 2)")
    assert done.stdout.split() == ["(1)", "#t", "1", "2"]
