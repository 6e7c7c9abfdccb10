"""Seeing from Scheme shows nothing of Python's, and draws no list as what it is not."""

from pathlib import Path

import pytest

import shtml
from shtml.interpreter.program import run
from tests.support.data import command

HY = """(import shtml.scheme [car])
(defn hy-even? [n?] (= 0 (% n? 2)))
(defn hy-first [xs] (if xs (get xs 0) 0))
(defn hy-car [x] (car x))
"""
LEAVES = """(define (leaves t)
  (cond ((null? t) 0) ((pair? t) (+ (leaves (car t)) (leaves (cdr t)))) (else 1)))"""


def scheme(code):
    return list(run(code))[-1]


def test_messages_are_in_scheme():
    expected = {
        "(display hy-even?)": "#<procedure hy-even?>",
        "(hy-even? 1 2)": "to hy-even?: write (hy-even? n?)",
        "(trace hy-first '())": "(hy-first ()) → 0",
        "(hy-car '(1 . 2))": "only Scheme can take apart the dotted or circular (1 . 2)",
        "(define (inf n) (+ 1 (inf n))) (trace inf 1)": "✗ stopped 25,000 calls deep",
        "(define (bye) (exit 3)) (trace bye)": "✗ the program called exit, with the status 3",
        "(draw (if #f #f))": "#<unspecified> is not a node",
        "(text '(p 1/2))": "1/2 in (p 1/2) is not a node",
        "(text '(1 2))": "1 in (1 2) is not a node",
        "(steps (+ 1 2))": "for the call (f 3), write (steps f 3)\n",
    }
    Path("lib.hy").write_text(HY)
    session = command("repl", "--scheme", given="\n".join(['(use "lib.hy")', *expected]))
    shown = session.stdout + session.stderr
    assert [each for each in expected.values() if each not in shown] == []


@pytest.mark.parametrize("value", ["'(1 2)", "'(a b)", "(cons 1 2)", "(lambda (x) x)"])
def test_saving_what_is_no_tree_saves_its_picture(value):
    scheme(f'(define it {value}) (save "a.svg" it) (save "b.svg" (draw it))')
    assert Path("a.svg").read_text() == Path("b.svg").read_text()


def test_saving_markup_still_saves_markup():
    scheme('(save "a.svg" \'(svg (g "x")))')
    assert shtml.text(shtml.css_one("g", shtml.load("a.svg"))) == "x"


def test_different_lists_have_different_pictures():
    lists = ["(list 1 2)", "(1 2)", "(1 a)", "(1 (a))", "()"]
    pictures = [repr(scheme(f"(draw '{each})")) for each in lists]
    assert len(set(pictures)) == len(lists)
    assert pictures[-1] == "()"


def test_a_list_of_symbols_is_not_drawn_as_an_element():
    assert scheme(f"{LEAVES} (trace leaves '(a (b)))").picture is None
    assert scheme(f'{LEAVES} (trace leaves \'(p (b "x")))').picture is not None
    size = "(define (size t) (apply + 1 (map size (children t))))"
    assert scheme(f"{size} (trace size '(p (b) (i)))").picture is not None


def test_python_can_trace_a_list_that_holds_itself():
    def length(items):
        return len(items)

    ring = []
    ring.append(ring)
    assert repr(shtml.trace(length, ring)).endswith("→ 1")


def test_a_cond_in_hy_is_stepped_as_a_cond():
    source = "(defn h [n] (cond (= n 0) 1 (= (h 0) 2) 5 True 7))\n(steps h 1)\n"
    assert "(cond (= (h 0) 2) 5 True 7)" in command("repl", given=source).stdout
