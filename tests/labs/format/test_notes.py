"""The rules and reminders that follow a brief."""

import pytest

import shtml
from shtml.labs.form import Lab, Task
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.notes import notes
from shtml.language import HY, PYTHON, SCHEME


def lab_of(*tasks, brief="", body="1"):
    models = {
        "python": "def f(): pass",
        "hy": f"(defn f [] {body})",
        "scheme": f"(define x {body})",
    }
    return Lab("own", "Own", brief, tasks=tasks or [Task("f", [()])], **models)


@pytest.mark.parametrize("language", [PYTHON, HY, SCHEME], ids=lambda language: language.name)
def test_a_lab_that_needs_no_note_gets_none(language):
    assert notes(lab_of(), language) == []


def test_rules_have_the_students_names_and_are_said_once():
    rules = {"uses": shtml.is_null, "banned": [len, shtml.is_text]}
    lab = lab_of(Task("f_g", [()], **rules), Task("h", [()], **rules))
    assert [notes(lab, language) for language in (PYTHON, HY, SCHEME)] == [
        ["In f_g and h: use is_null; do not use a ready-made len or is_text."],
        ["In f-g and h: use null?; do not use a ready-made length, len or text?."],
        ["In f-g and h: use null?; do not use a ready-made length or text?."],
    ]


def test_a_reminder_is_given_where_it_is_needed():
    assert notes(lab_of(body="(null? x)"), HY) == [
        "To test for the empty list, use null? and not =."
    ]
    assert "no item comes twice" in notes(lab_of(brief="Give a set."), SCHEME)[0]
    assert notes(lab_of(brief="Give a {Python: set; Scheme: list}."), SCHEME) == []


def test_a_rule_of_a_task_that_is_no_function_is_for_the_lab():
    def run(module):
        return 1

    lab = lab_of(Task("f", [()], run=run, loops=False), Task("all", [()], run=run, recursive=True))
    assert notes(lab, PYTHON) == ["In f: use no loop of any kind.", "In this lab: use recursion."]


def test_a_student_of_scheme_is_told_which_loop_is_banned():
    lab = lab_of(Task("f", [()], loops=False))
    assert notes(lab, SCHEME) == ["In f: do not use Scheme's `do` loop."]


def test_a_reminder_is_not_given_for_code_that_is_written_already():
    def lab_with(body):
        return Lab("own", "Own", "", f"def f():\n    return {body}", [Task("f", [()])])

    assert notes(lab_with('("br",) + <<g()>>'), PYTHON) == []
    assert "needs its comma" in notes(lab_with('<<("br",)>>'), PYTHON)[0]


def test_the_course_bans_by_name_only_what_it_has_taught():
    rules = " ".join(notes(find_lab("links"), PYTHON))
    assert "do not use a ready-made function" in rules
    assert "xpath" not in rules
