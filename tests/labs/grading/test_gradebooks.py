"""Filling one column of a platform's gradebook."""

from dataclasses import replace
from pathlib import Path

import pytest

from shtml.errors import ShtmlError
from shtml.labs import Task
from shtml.labs.check.checker import Result
from shtml.labs.feedback.findings import CHECK_FAILED, Verdict, failure
from shtml.labs.grading.attempts import Attempt, Submission
from shtml.labs.grading.gradebooks import read_gradebook
from shtml.labs.grading.mark_column import fill, match
from shtml.labs.grading.marks import Mark
from shtml.labs.grading.platforms import Student

TASKS = [Task(name, [(1,)]) for name in "abc"]
# In each of these, § stands for the cell that is to be filled.
CANVAS = (
    "Student,ID,SIS User ID,Section,Trees (71),Trees II (72),Current Score\r\n"
    ",,,,Manual Posting,,\r\n"
    "    Points Possible,,,,3.00,5.00,(read only)\r\n"
    '"Lée, Ann",1,2,"=A ""1""\nB",,-1,\n'
    '"Lée, Ann",2,9,A,§,4.00,80'
)
MOODLE = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"\n'
    '"Participant 2","Ann Lee",Submitted,"§",3.00,-\n'
    '"Participant 22","Ann Lee","No submission",,3.00,-\n\n'
)
GERMAN = (
    "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in2;Ann Lee;Abgegeben;§;1,00\n"
)
BRIGHTSPACE = (
    "OrgDefinedId,Last Name,First Name,Trees Points Grade <Numeric MaxPoints:10 Weight:5>,"
    "End-of-Line Indicator\r\n#50,Lee,Ann,§,#\r\n#2,Ray,Bo,,#\r\n"
)


def mark(student):
    """It earns 2 of 3."""
    result = Result([Verdict(task.label, task.name != "c") for task in TASKS], TASKS)
    attempt = Attempt(1, [])
    return Mark(Submission(student, [attempt], [attempt], []), attempt, result, ["hw.py"], [])


def ann(platform, number="2"):
    return Student(f"Ann Lee ({number})", "Ann Lee", platform, number)


def filled(text, students, column="Trees", given=None, encoding="utf-8", **options):
    Path("book.csv").write_bytes(text.replace("§", "").encode(encoding))
    gradebook = read_gradebook(Path("book.csv"), column)
    matching = match(gradebook, students, given or {})
    options = {"scale": True, "overwrite": False} | options
    data, report = fill(gradebook, matching, list(map(mark, students)), **options)
    return data.decode(encoding), "\n".join(report)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "platform", "column", "cell"),
    [
        (CANVAS, "Canvas", "Trees", "2"),
        (MOODLE.lstrip("\ufeff"), "Moodle", None, "2"),
        (GERMAN, "Moodle", "Bewertung", "0,67"),
        (BRIGHTSPACE, "Brightspace", "Trees", "6.67"),
    ],
)
def test_only_the_cell_changes(text, platform, column, cell, encoding):
    assert filled(text, [ann(platform)], column, encoding=encoding)[0] == text.replace("§", cell)


def test_a_byte_order_mark_stays():
    assert filled(MOODLE, [ann("Moodle")], "Grade")[0] == MOODLE.replace("§", "2")


def test_who_is_left_over():
    assert filled(CANVAS, [ann("Canvas"), ann("Canvas", "9")])[1].splitlines() == [
        "Filled 1 cell of Trees (71).",
        "Students without work:",
        "  Lée, Ann (1)",
        "Work without a student:",
        "  Ann Lee (9)",
    ]


def test_points_need_not_be_scaled():
    assert "#50,Lee,Ann,2,#" in filled(BRIGHTSPACE, [ann("Brightspace")], scale=False)[0]


def test_a_filled_cell_is_kept_unless_asked():
    excused = CANVAS.replace("§", "EX")
    text, report = filled(excused, [ann("Canvas")])
    assert text == excused
    assert "Lée, Ann (2) had EX, and earned 2" in report
    assert filled(excused, [ann("Canvas")], overwrite=True)[0] == CANVAS.replace("§", "2")


def test_a_fault_of_the_checker_is_no_mark():
    Path("book.csv").write_text(BRIGHTSPACE.replace("§", ""))
    gradebook = read_gradebook(Path("book.csv"), "Trees")
    student = ann("Brightspace")
    broken = replace(mark(student), result=Result([failure("", "error", CHECK_FAILED)], TASKS))
    data, report = fill(gradebook, match(gradebook, [student], {}), [broken], True, False)
    assert data == Path("book.csv").read_bytes()
    assert "Not filled, as the check itself failed:" in report


def test_the_order_of_names_tells_students_apart():
    book = BRIGHTSPACE.replace("Ray,Bo", "Ann,Lee")
    for name in ("Ann Lee", "Lee, Ann"):
        student = replace(ann("Brightspace"), name=name)
        assert filled(book, [student])[0] == book.replace("§", "6.67")


def test_the_order_of_names_is_not_trusted_where_it_may_be_reversed():
    book = BRIGHTSPACE + "#3,Ann,Lee,,#\r\n"
    last_name_first = Student("Ray Bo (8)", "Ray Bo", "Brightspace", "8")
    assert "Ann Lee (2) may be" in filled(book, [ann("Brightspace"), last_name_first])[1]
    assert "ann_lee.py may be" in filled(book, [Student("ann_lee.py", "ann_lee.py")])[1]


def test_a_tie_is_never_guessed():
    twins = BRIGHTSPACE.replace("Ray,Bo", "Lee,Ann")
    text, report = filled(twins, [ann("Brightspace")])
    assert text == twins.replace("§", "")
    assert "Ann Lee (2) may be Ann Lee (50) or Ann Lee (2)" in report
    text, _ = filled(BRIGHTSPACE, [ann("Brightspace"), ann("Brightspace", "3")])
    assert text == BRIGHTSPACE.replace("§", "")
    text, _ = filled(twins, [ann("Brightspace")], given={"Ann Lee (2)": "50"})
    assert text == twins.replace("§", "6.67")


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS, "Tree", "no column of marks called 'Tree'"),
        (CANVAS, "ID", "no column of marks"),
        (CANVAS, "Current Score", "takes no points"),
        (CANVAS.replace("Trees II", "Trees"), "Trees", r"'Trees \(71\)', 'Trees \(72\)'"),
        (CANVAS.replace(",2,9,", ",3,9,"), "Trees", "none of the work"),
        ("name,mark\nann,\n", "mark", "not a CSV gradebook"),
        ("", "Trees", "not a CSV gradebook"),
    ],
)
def test_refusals(text, column, message):
    with pytest.raises(ShtmlError, match=message):
        filled(text, [ann("Canvas")], column)
