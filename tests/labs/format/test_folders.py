"""A lab as a folder, and the comments that mark its blanks."""

import runpy
from pathlib import Path

import pytest

from shtml.errors import ShtmlError
from shtml.labs.format.blanks import read_blanks
from shtml.labs.format.catalog import find_lab, resolved
from shtml.labs.format.course import COURSE, COURSE_FOLDER
from shtml.labs.format.starters import starter_file
from shtml.spans import SourceText
from tests.support.data import PROJECT

TASKS = "from shtml.labs import Task\nTASKS = [Task('double', [(1,), (2,)])]\n"
DOUBLE = "def double(n):\n    return n << 1 >> 0  # blank\n"


def folder(**files):
    Path("hw").mkdir()
    for name, text in files.items():
        Path("hw", name.replace("_", ".")).write_text(text, encoding="utf-8", newline="")
    return "hw"


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("py", "def f(n):\n    return n + 1  # blank\n", ["n + 1"]),
        ("py", "if n == 0:  # the base case  # blank\n    pass\n", ["n == 0"]),
        ("py", "x = f('é', 0)  # blank: 0\n", ["0"]),
        ("py", "# blank: 1\n# blank: 1\nx = f(1, 1)\n", ["1", "1"]),
        ("py", "x = f(g(1,\n        2))\ny = f(g(3))  # blank: g(...\n", ["g(3)"]),
        ("py", "x = '# blank'\ny = 1  # blank lines are skipped\n", []),
        ("scm", "(if (null? x)\n    '()  ; blank\n    x)\n", ["'()"]),
        ("scm", "(f (g 1  ; blank: (g ...\n      2))\n", ["(g 1\n      2)"]),
        ("scm", '(f #\\; "; blank")\n', []),
        ("hy", "(f\n  #(1 2))  ; blank\n", ["#(1 2)"]),
    ],
)
def test_what_a_mark_blanks(suffix, text, expected):
    code, blanks = read_blanks(SourceText(text), suffix)
    assert [code[start:end] for start, end in blanks] == expected


def test_a_mark_that_finds_nothing_is_refused():
    with pytest.raises(ShtmlError, match="a.scm:2: this blank finds no expression 3"):
        read_blanks(SourceText("\n(f 1 2)  ; blank: 3\n", "a.scm"), "scm")


def test_a_folder_saved_on_windows():
    solution = "\ufeff" + DOUBLE.replace("\n", "\r\n")
    folder(brief_md="# Twice\r\n\r\nDouble it.\r\n", solution_py=solution, lab_py=TASKS)
    lab = find_lab("hw/")
    assert (lab.name, lab.title, lab.brief) == ("hw", "Twice", "Double it.")
    assert lab.code("py") == "def double(n):\n    return n << 1 >> 0\n"
    assert starter_file(lab, "py", "hw").endswith("def double(n):\n    return todo()\n")
    assert resolved("hw/") == resolved("hw")


def test_a_folder_with_no_lab_file_has_the_tasks_of_its_examples():
    python = 'def double(n):\n    """\n    >>> double(2)\n    4\n    """\n    return 2 * n\n'
    scheme = "(define (double n)\n  (* 2 n))  ; blank: 2\n"
    lab = find_lab(folder(brief_md="# Twice\n\nDo it.", solution_py=python, solution_scm=scheme))
    assert (lab.name, lab.title, lab.brief) == ("hw", "Twice", "Do it.")
    assert [task.name for task in lab.tasks] == ["double"]
    assert "2 * n" not in starter_file(lab, "py", "hw")
    assert starter_file(lab, "scm", "hw").endswith("(define (double n)\n  (* (todo) n))\n")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"brief_md": "x"}, "it has no solution.py"),
        ({"solution_py": DOUBLE, "lab_py": TASKS}, "brief.md"),
        ({"brief_md": "x", "solution_py": DOUBLE, "lab_py": ""}, "must set TASKS"),
        ({"brief_md": "x", "solution_py": "\ndef f(:", "lab_py": TASKS}, "solution.py:2"),
        ({"brief_md": "x", "solution_scm": "\n(define (f", "lab_py": TASKS}, "solution.scm:2"),
    ],
)
def test_a_broken_folder(files, message):
    with pytest.raises(ShtmlError, match=message):
        find_lab(folder(**files))


@pytest.mark.parametrize("name", COURSE)
def test_a_built_in_solution_is_a_program(name):
    assert runpy.run_path(str(COURSE_FOLDER / name / "solution.py"))
    assert find_lab(name).suffixes == ["py", "hy", "scm"]


def test_the_example_starts_as_its_released_form_does():
    example = find_lab(str(PROJECT / "examples" / "leaves"))
    released = find_lab(str(PROJECT / "tests" / "stored" / "lab.py"))
    assert starter_file(example, "py", "leaves") == starter_file(released, "py", "leaves")
