"""Where the report is silent: printing, test suites, modules in files, and late refusals."""

import gc
import random
from pathlib import Path

import pytest

from shtml.errors import ShtmlError
from shtml.interpreter import memory
from shtml.interpreter.errors import TooDeep
from shtml.interpreter.printer import written
from shtml.interpreter.program import run
from tests.support.data import guile

SUITE = """(add-to-load-path (dirname (current-filename)))
(use-modules (srfi srfi-64) (greeting))
(test-begin "greeting")
(test-equal "right" "hi" (hello))
(test-equal "wrong" "ho" (hello))
(test-assert (car '()))
(test-skip 1)
(test-eqv "skipped" 1 2)
(test-expect-fail 2)
(test-eq "fails" 1 2)
(test-eq "passes" 1 1)
(test-error "raises" #t (car '()))
(test-error (private))
(test-error (bye))
(test-group "inner" (test-approximate "near" 1.0 1.05 0.1))
(test-end "greeting")
"""
MODULE = """(define-module (greeting) #:export (hello))
(define (private) "hi")
(define (hello) (private))
(define-public (bye) "bye")
"""
HEADS = "define lambda let let* letrec if cond case and or begin do set! when f list append quote"


def value(program):
    return written(list(run(program))[-1])


def assert_prints_as_guile(program, capsys):
    list(run(program))
    assert capsys.readouterr().out.splitlines() == guile(program).decode().splitlines()


def test_cycles_are_displayed_as_in_guile(capsys):
    chance = random.Random(1)
    lines = ["(define (at n) (vector-ref pairs n)) (define pairs #f)"]
    for _ in range(150):
        lines.append("(set! pairs (vector (list 0) (list 1) (list 2) (list 3)))")
        for _ in range(5):
            change = chance.choice(["set-car!", "set-cdr!", "set-cdr!"])
            lines.append(f"({change} (at {chance.randrange(4)}) (at {chance.randrange(4)}))")
        lines.append("(display (at 0)) (newline)")
    assert_prints_as_guile("\n".join(lines), capsys)


def test_odd_symbols_are_printed_as_in_guile(capsys):
    program = r"""(write '(1st 4+ 1+ -x a1 ... a#))
    (display (map string->symbol '("a b" "" "1" "." "a(b" "#a" "a'b" "'a" "a;b" "a\nb" "+i")))"""
    list(run(program))
    assert capsys.readouterr().out == guile(f"(print-disable 'r7rs-symbols) {program}").decode()


def code(chance, depth):
    if depth == 0 or chance.random() < 0.25:
        return chance.choice(["x", "12", '"some text"', "a-rather-long-name", "()", "'y"])
    parts = [code(chance, depth - 1) for _ in range(chance.randint(1, 4))]
    opening = chance.choice(["(", "(", "#(", *(f"({head} " for head in HEADS.split())])
    ending = " . z)" if opening == "(" and chance.random() < 0.2 else ")"
    return opening + " ".join(parts) + ending


def test_pretty_print_lays_out_as_guile_does(capsys):
    chance = random.Random(2)
    calls = [f"(pretty-print '{code(chance, 4)})" for _ in range(150)]
    calls.append("(pretty-print (iota 9) (current-output-port) #:width 10)")
    assert_prints_as_guile("(use-modules (ice-9 pretty-print))" + "\n".join(calls), capsys)


def test_a_suite_for_a_module_reports_as_in_guile(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("greeting.scm").write_text(MODULE)
    Path("suite.scm").write_text(SUITE)
    list(run(SUITE, "suite.scm"))
    assert 'FAIL wrong (expected "ho" actual "hi")' in Path("greeting.log").read_text()
    expected = guile(f'(load "{tmp_path.resolve()}/suite.scm")').decode()
    assert capsys.readouterr().out == expected


def test_amb_goes_back_and_each_program_has_its_own_choices():
    search = "(let* ((a (amb 1 2 3)) (b (amb 4 5))) (if (= (* a b) 10) (list a b) (amb)))"
    assert value(f"#lang sicp\n{search}") == "(2 5)"
    with pytest.raises(ShtmlError, match="amb tree exhausted"):
        value("#lang sicp\n(amb)")


@pytest.mark.parametrize("name", ["guard", "let-values", "define-record-type", "amb", "receive"])
def test_a_later_definition_wins_over_a_macro_of_the_library(name):
    assert value(f"#lang sicp\n(define (f) ({name} 1 2)) (define ({name} a b) b) (f)") == "2"


@pytest.mark.parametrize(
    ("literal", "feature"), [("1+2i", "complex numbers"), ("'(#u8(1 2))", "bytevectors")]
)
def test_a_literal_is_refused_when_its_form_is_reached(literal, feature, capsys):
    with pytest.raises(ShtmlError, match=f"{feature}.* left out"):
        list(run(f"(display 1) #;{literal} (display 2) (display {literal}) (display 3)"))
    assert capsys.readouterr().out == "12"


@pytest.mark.parametrize("name", ["string-pad", "string-pad-right"])
def test_padding_blames_itself(name):
    with pytest.raises(ShtmlError, match=f"^{name}: expected a string"):
        value(f"({name} 1 2)")


@pytest.mark.slow
def test_a_runaway_that_builds_lists_is_stopped_and_leaves_the_collector_as_it_was(monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 20_000_000)
    thresholds = gc.get_threshold()
    with pytest.raises(TooDeep):
        value("(define (f l) (cons 1 (f (append l (list 1))))) (f (list))")
    assert gc.get_threshold() == thresholds
