"""No starter and no packed lab holds an answer."""

import json

import pytest

from shtml.errors import ShtmlError
from shtml.labs import Lab, Mistake, Task
from shtml.labs.format.catalog import open_lab
from shtml.labs.format.leaks import doubts
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.format.starters import starter_file
from shtml.labs.format.student_parts import ModelAnswer
from tests.support.data import PROJECT

TASKS = [Task("first", [(1,)]), Task("second", [(1,)])]
MODELS = {
    "python": """
        def shared(n):
            return n + 100

        def first(n):
            return <<shared(n)>>

        # The SECRET is to multiply.
        def SECRET_helper(n):
            return n * 77

        def second(n):
            "What it is for."
            # SECRET plan
            return SECRET_helper(first(shared(n)))  # SECRET
            # SECRET afterthought
    """,
    "hy": """
        (defn shared [n] (+ n 100))
        (defn first [n] <<(shared n)>>)
        ;; The SECRET is to multiply.
        (defn SECRET-helper [n] (* n 77))
        (defn second [n]
          "What it is for."
          ;; SECRET plan
        (SECRET-helper (first (shared n))))  ; SECRET
    """,
    "scheme": """
        (define (shared n) (+ n 100))
        (define (first n) <<(shared n)>>)
        ;; The SECRET is to multiply.
        (define SECRET-helper (lambda (n) (* n 77)))
        ;; What it is for.
        (define second
          (lambda (n)  ; SECRET plan
        (SECRET-helper (first (shared n)))))  ; SECRET
    """,
}


@pytest.mark.parametrize("language", MODELS)
def test_a_task_with_no_blank_loses_its_body_and_its_own_helpers(language):
    packed = pack(Lab("hw", "", "", tasks=TASKS, **{language: MODELS[language]})).decode()
    assert "SECRET" not in packed
    [starters] = json.loads(packed)["starters"].values()
    for starter in starters:
        assert "77" not in starter
        assert "100" in starter
        assert "What it is for." in starter


def test_a_task_is_given_if_its_own_helper_has_the_blanks():
    model = "def first(n):\n    return onto(n, 0)\n\ndef onto(n, m):\n    return <<n + m>>\n"
    assert "return onto(n, 0)" in starter_file(Lab("hw", "", "", model, TASKS[:1]), "py", "hw")


def by_method(code, n):
    return code.Box().get(n)


@pytest.mark.parametrize(
    "model",
    [
        {"python": "class Box:\n  def get(self, n): return n * 77\nfirst = lambda n: <<n>>"},
        {"hy": "(defclass Box []\n  (defn get [self n] (* n 77)))\n(defn first [n] <<n>>)"},
    ],
)
def test_what_a_run_calls_is_withheld(model):
    lab = Lab("hw", "", "", tasks=[TASKS[0], Task("boxes", [(1,)], run=by_method)], **model)
    starter = starter_file(lab, lab.suffixes[0], "hw")
    assert "get" in starter
    assert "77" not in starter


BODY = "return n * (n + 1) // 2"
MODEL = f"def first(n):\n    return <<{BODY.removeprefix('return ')}>>\n"


def triangle(n):
    return n * (n + 1) // 2


def against_a_copy(code, n):
    return code.first(n) == triangle(n)


def against_the_text(code, n):
    return code.first(n), len(MODEL)


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ({"run": against_a_copy}, "the run of first"),
        ({"run": against_the_text}, "the run of first"),
        ({"mistakes": [Mistake(f"Write {BODY}.", "+", "-")]}, "a mistake of first"),
        ({"hints": [BODY]}, "the hints of first"),
    ],
)
def test_a_copy_of_the_answer_is_not_packed(options, place):
    with pytest.raises(ShtmlError, match=f"model answer for first in .*{place}"):
        pack(Lab("hw", "", "", MODEL, [Task("first", [(1,)], **options)]))


def test_a_copy_in_a_comment_is_not_handed_out():
    lab = Lab("hw", "", "", f"# def first(n):\n#     {BODY}\n{MODEL}", TASKS[:1])
    with pytest.raises(ShtmlError, match="in the starter"):
        starter_file(lab, "py", "hw")


@pytest.mark.parametrize(
    ("extra", "doubt"),
    [
        ("#;(define (first n) (old n))", "a definition of first in a comment"),
        ("(define two 2)  ; blank this", 'the comment "; blank this"'),
    ],
)
def test_what_may_give_the_answer_away_is_pointed_out(extra, doubt):
    lab = Lab("hw", "", "", tasks=TASKS[:1], scheme=f"{extra}\n(define (first n) <<n>>)")
    [found] = doubts(ModelAnswer(lab, "scm"))
    assert doubt in found


def test_repairs_are_given_only_if_asked_for():
    lab = Lab("hw", "", "", MODEL, TASKS[:1])
    assert lab.gives_repairs
    assert json.loads(pack(lab))["version"] == 2
    assert not PackedLab(pack(lab).decode(), "hw.lab").gives_repairs
    assert PackedLab(pack(lab, repairs=True).decode(), "hw.lab").gives_repairs
    assert not open_lab(str(PROJECT / "tests" / "stored" / "packed.lab")).gives_repairs
