"""The commands, from an export to what they write."""

import csv
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from shtml.errors import ShtmlError
from shtml.labs import Task
from shtml.labs.check.checker import Result
from shtml.labs.feedback.findings import CHECK_FAILED, Finding, Verdict, failure
from shtml.labs.format.catalog import find_lab
from shtml.labs.grading.attempts import Attempt, Submission
from shtml.labs.grading.marks import Mark
from shtml.labs.grading.platforms import Student
from shtml.labs.grading.summary import summary
from shtml.shell.commands.lab import lab

LAB = """from shtml.labs import Lab, Task
LAB = Lab('hw', 'T', 'B', 'def total(x): return <<x>>\\ndef neg(x): return <<-x>>',
          [Task('total', [(1,)]), Task('neg', [(1,)])])
"""
TOTAL = "def total(x): return x\n"
NEG = "def neg(x): return -x\n"
ONLY_TOTAL = TOTAL + "def neg(x): return 7\n"
ONLY_NEG = NEG + "def total(x): return 7\n"


def write(files):
    for name, content in {"hw.py": LAB, **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")


def run(*arguments):
    result = CliRunner().invoke(lab, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(name="marks.csv"):
    lines = Path(name).read_text("utf-8-sig").splitlines()
    return {row["student"]: row for row in csv.DictReader(lines)}


def test_from_canvas_to_its_gradebook():
    helped = "from util import same\nimport os\ndef total(x): return same(x)\n"
    helped += "def neg(x): return int(open('sign.txt').read()) * x + ('hw.py' in os.listdir())\n"
    book = "Student,ID,Section,Trees (7)\n    Points Possible,,,10\nA,1,s,{}\nB,2,s,{}\nC,3,s,\n"
    write(
        {
            "class/=al_1_10_hw.py": ONLY_TOTAL,
            "class/=al_LATE_1_11_hw-1.py": ONLY_NEG,
            "class/bo_2_12_mine-2.py": helped,
            "class/bo_2_13_util-1.py": "def same(x): return x",
            "class/bo_2_14_sign-1.txt": "-1",
            "book.csv": book.format("", ""),
        }
    )
    options = ["--gradebook", "book.csv", "--column", "Trees", "--csv", "upload.csv"]
    printed = run("grade", "hw.py", "class", *options, "--marks", "marks.csv", "--feedback", "out")
    assert Path("upload.csv").read_text() == book.format(5, 10)
    assert "Students without work:\n  C (3)\n" in printed
    al = rows()["'=al_1"]
    assert (al["neg"], al["total"], al["attempt"], al["late"]) == ("1", "1", "2 of 2", "yes")
    assert "✗ total on 1" in Path("out/=al_1.txt").read_text(encoding="utf-8")


def test_split_work_counts_and_versions_are_not_pooled():
    write(
        {
            "class/jo/a.py": TOTAL,
            "class/jo/b.py": NEG,
            "class/jo/c.txt": "Hello",
            "class/ky/final.py": ONLY_NEG,
            "class/ky/hw.py": ONLY_TOTAL,
            "class/lu.docx": "PK\0",
        }
    )
    run("grade", "hw.py", "class", "--csv", "marks.csv", "--depth", "1")
    jo, ky, lu = rows().values()
    assert [jo["total (task)"], jo["total"], ky["total"], lu["total"]] == ["1", "2", "1", "0"]
    assert (jo["file"], jo["passed over"], jo["late"]) == ("jo/a.py, jo/b.py", "jo/c.txt", "")
    assert ky["notes"] == "ky/hw.py answers the same tasks, and was not counted."
    assert "holds no Python" in lu["reason"]


@pytest.mark.slow
def test_untidy_files_in_three_languages():
    model = find_lab("i-to-b").solution
    write(
        {
            "class/a.py": "import shtml, os\nshtml.cons = None\nos.abort()",
            "class/bo/hw": "input()\nassert 0\n" + model("py") + "def later(:\n pass",
            "class/di.rkt": "#lang racket\n(require rackunit)\n" + model("scm"),
        }
    )
    Path("class/ed.hy.txt").write_bytes(("; José\n" + model("hy")).encode("cp1252"))
    printed = run("grade", "i-to-b", "class")
    assert printed.startswith("0/1  a.py\n1/1  bo\n1/1  di.rkt\n1/1  ed.hy.txt\n")


def test_the_best_attempt():
    write({"class/al_1_1_hw.py": TOTAL + NEG, "class/al_1_2_hw-1.py": ONLY_NEG})
    printed = run("grade", "hw.py", "class", "--attempt", "best")
    assert printed.startswith("2/2  al_1  (Attempt 1 of 2.)")


def test_a_better_earlier_attempt_is_named():
    write({"class/al_1_1_hw.py": TOTAL + NEG, "class/al_1_2_hw-1.py": ONLY_NEG})
    printed = run("grade", "hw.py", "class")
    assert printed.startswith("1/2  al_1  (Attempt 2 of 2. Attempt 1 would have earned 2.)")


def test_an_answer_in_another_attempt_is_named():
    write({"class/al_1_1_hw.py": TOTAL, "class/al_1_2_hw-1.py": NEG})
    assert "Attempt 1 answers total, and was not counted." in run("grade", "hw.py", "class")


def test_a_scratch_file_costs_nothing_and_is_named():
    folder = "class/Di_4_assignsubmission_file"
    write({f"{folder}/hw.py": TOTAL + NEG, f"{folder}/hw-1.py": "def neg(x): pass"})
    printed = run("grade", "hw.py", "class")
    assert printed.startswith("2/2  Di_4  (Di_4_assignsubmission_file/hw-1.py answers the same")
    assert run("grade", "hw.py", folder, "--gradescope", "results.json").startswith("2/2")


@pytest.mark.parametrize("answers", [(ONLY_TOTAL, ONLY_NEG), (TOTAL + NEG, TOTAL + NEG)])
def test_a_tie_goes_to_the_later_upload(answers):
    write({"class/al_1_501_hw.py": answers[0], "class/al_1_601_hw_fixed.py": answers[1]})
    run("grade", "hw.py", "class", "--csv", "marks.csv")
    assert rows()["al_1"]["file"] == "al_1_601_hw_fixed.py"
    assert rows()["al_1"]["notes"].startswith("al_1_501_hw.py answers the same tasks")


@pytest.fixture
def failing_check(monkeypatch):
    """The checker passes total. It then fails on work that says so, and otherwise fails neg."""

    def check(reference, tasks, answers, seed):
        last = Verdict("neg", False)
        if "# breaks" in answers[0].source:
            last = failure("", "error", f"{CHECK_FAILED}: no disk")
        return Result([Verdict("total", True), last], tasks)

    monkeypatch.setattr("shtml.labs.grading.marks.check", check)


@pytest.mark.parametrize("name", ["al_1_1_hw-1.py", "al_1_1_hw_old.py"])
def test_a_mark_is_withheld_if_the_check_fails(failing_check, name):
    write({f"class/{name}": TOTAL + NEG + "# breaks", "class/al_1_2_hw.py": ONLY_TOTAL})
    options = ["--attempt", "best", "--csv", "marks.csv", "--feedback", "out"]
    printed = run("grade", "hw.py", "class", *options)
    al = rows()["al_1"]
    assert (al["total (task)"], al["neg"], al["total"]) == ("1", "", "")
    assert "mark this by hand" in al["notes"]
    assert printed.startswith("?/2  al_1")
    assert "neg: 0 of 0 passed, and 1 could not be checked" in printed
    assert "of 2 passed" not in Path("out/al_1.txt").read_text(encoding="utf-8")


def test_gradescope_gets_no_score_if_the_check_fails(failing_check):
    write({"submission/hw.py": TOTAL + NEG + "# breaks"})
    run("grade", "hw.py", "submission", "--gradescope", "results.json")
    text = Path("results.json").read_text()
    assert '"score"' not in text
    assert "no mark yet" in json.loads(text)["output"]


def test_a_notebook_in_a_zip_in_a_zip():
    cell = {"cell_type": "code", "source": ["%%hy\n", find_lab("i-to-b").solution("hy")]}
    with zipfile.ZipFile("own.zip", "w") as archive:
        archive.writestr("work/cy.ipynb", json.dumps({"cells": [cell]}))
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.write("own.zip", "../cy_1_2_own.zip")
        archive.writestr("__MACOSX/._cy", "\0")
    assert run("grade", "i-to-b", "class.zip").startswith("1/1  cy_1\n\n")


@pytest.mark.parametrize(
    "options",
    [
        ["--csv", "hw.py"],
        ["--csv", "class/al/hw.py"],
        ["--feedback", "class/al"],
        ["--gradebook", "book.csv", "--csv", "./book.csv"],
    ],
)
def test_inputs_are_never_overwritten(options):
    write({"class/al/hw.py": TOTAL, "book.csv": "Student,ID"})
    with pytest.raises(ShtmlError, match="among the inputs"):
        run("grade", "hw.py", "class", *options)


def test_gradescope_hides_what_is_graded():
    write({"submission/a.py": TOTAL, "submission/b.py": "def neg(x): return +x"})
    run("grade", "hw.py", "submission", "--gradescope", "results.json")
    results = json.loads(Path("results.json").read_text())
    assert results["score"] == 1
    assert [test["visibility"] for test in results["tests"]] == ["after_published"] * 2
    assert "✗ neg on 1" in results["output"]
    assert "-x" not in json.dumps(results)


def test_the_autograder_holds_all_that_it_needs():
    write({"hw.py": LAB + "DATA = 'words.txt'", "words.txt": "a", "private.txt": "b"})
    run("gradescope", "hw.py")
    with zipfile.ZipFile("autograder.zip") as archive:
        names = set(archive.namelist())
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert b"lab grade ./hw.py " in archive.read("run_autograder")
        assert b"\nhypothesis==" in archive.read("requirements.txt")
    assert {"setup.sh", "lab/hw.py", "lab/words.txt", "package/shtml/__main__.py"} <= names
    assert "lab/private.txt" not in names


def test_a_groups_heading_is_true_of_all_its_members():
    tasks = [Task("f", [(1,)])]
    verdicts = {
        "al": Verdict("f", False, "1", ["got 2"], Finding("value", "One."), behaviour="x"),
        "bo": Verdict("f", False, "1", ["got 2"], Finding("value", "Two."), behaviour="x"),
        "cy": Verdict("f", False, finding=Finding("rule", "It loops.")),
        "di": Verdict("f", True, stand_ins=["g"]),
    }
    attempt = Attempt(1, [])
    marks = [
        Mark(Submission(Student(name, name), [], [], []), attempt, Result([verdict], tasks), [], [])
        for name, verdict in verdicts.items()
    ]
    assert list(summary(tasks, marks)) == [
        "f: 1 of 4 passed (25%)",
        "  2  These go wrong in the same way.",
        "     Who: al, bo",
        "     Example: al, on 1",
        "       got 2",
        "       One.",
        "  1  It loops.",
        "     Who: cy",
    ]
    assert marks[-1].remarks == ["In f, the model's g stood in."]
