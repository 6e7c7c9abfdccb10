import json
import subprocess
import sys
from pathlib import Path

import pytest

from shtml.labs import checking
from shtml.labs.catalog import find_lab
from tests.support.data import PROJECT, command

SOLUTION = find_lab("i-to-b").solution("py")
SHALLOW = SOLUTION.replace('cons("b", i_to_b_each(cdr(node)))', 'cons("b", cdr(node))')


def checked(source, name="lab_i_to_b.py", encoding="utf-8"):
    Path(name).write_text(source, encoding=encoding, newline="\r\n")
    return command("lab", "check", name)


def test_a_students_round():
    assert len(command("lab", "list").stdout.splitlines()) == 14
    assert command("lab", "start", "queue", "--python").returncode == 0
    assert command("lab", "check", "lab_queue.py").returncode == 1
    assert "Hint 2 of" in command("lab", "hint", "queue", "2").stdout
    Path("lab_queue.py").write_text(mine := command("lab", "solution", "queue").stdout)
    assert command("lab", "start", "queue", "--python").returncode == 2
    assert Path("lab_queue.py").read_text() == mine
    assert command("lab", "check", "lab_queue.py").returncode == 0
    assert [path.name for path in Path().iterdir()] == ["lab_queue.py"]


def test_the_smallest_failing_tree():
    assert checked(SHALLOW, "any name.PY", "utf-16").stdout.splitlines()[:4] == [
        "✗ i-to-b on (i (i))",
        "  expected (b (b))",
        "  got      (b (i))",
        "  This node was renamed, but its children were not visited.",
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def i_to_b(n):\n    while True: pass", "on line 2 after 4 seconds"),
        ("def i_to_b(n)\n    pass", "line 1: def i_to_b(n)"),
        ("def i_to_b(n): exit()", "calls exit()"),
        ("import os\nos._exit(0)", "ended its process"),
        ("input()", "waits for input"),
        ("def i_to_b(n): return '\\x1b[2J'", "\\u001b[2J"),
        pytest.param(
            "def i_to_b(n): return bytearray(2**32)",
            "out of memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory"),
        ),
    ],
)
def test_trouble_gets_a_short_message(source, message):
    run = checked(source)
    assert run.returncode == 1
    assert message in run.stdout
    assert len(run.stdout.splitlines()) < 8
    assert run.stderr == ""


def test_code_that_will_not_be_interrupted_is_stopped(monkeypatch):
    monkeypatch.setattr(checking, "SECONDS_PER_FILE", 2)
    Path("a.py").write_text("sum(iter(int, 1))")
    assert "stopped after 2 seconds" in str(checking.check("i-to-b", Path("a.py")))


def test_a_stray_print_is_remarked_on_and_passes():
    run = checked(SOLUTION + "print('x' * 10_000)")
    assert run.returncode == 0
    assert "Your code prints" in run.stdout
    assert len(run.stdout) < 200


def test_watching():
    Path("a.py").write_text(SHALLOW)
    arguments = [sys.executable, "-m", "shtml", "lab", "check", "a.py", "--watch"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as child:
        scores = (line for line in child.stdout if "passed" in line)
        first = next(scores)
        Path("a.py").write_text(SOLUTION)
        second = next(scores)
        child.kill()
    assert (first, second) == ("0 of 1 passed.\n", "1 of 1 passed.\n")


def test_grading():
    Path("class/d").mkdir(parents=True)
    submissions = {
        "a.py": "import shtml, os\nshtml.cons = None\nos.abort()",
        "b.py": SHALLOW,
        "c.hy": find_lab("i-to-b").solution("hy"),
        "d/lab.py": SHALLOW,
        "other.py": find_lab("pairs").solution("py"),
    }
    for name, source in submissions.items():
        Path("class", name).write_text(source)
    printed = command("lab", "grade", "i-to-b", "class", "--gradescope", "results.json").stdout
    assert printed.startswith("0/1  a.py\n0/1  b.py\n1/1  c.hy\n0/1  d/lab.py\n  -  other.py")
    assert "  2  i-to-b: This node was renamed" in printed
    results = json.loads(Path("results.json").read_text())
    assert [test["score"] for test in results["tests"]] == [1]
    assert results["score"] == 1


def test_an_instructors_own_lab():
    path = PROJECT / "examples" / "own_lab.py"
    command("lab", "start", path)
    starter = Path("lab_leaves.py").read_text(encoding="utf-8")
    wrong = starter.replace("todo()", "[node]", 1).replace(
        "todo()", "leaves(node[1]) if node[1:] else []"
    )
    assert "Only the first child" in checked(wrong, "lab_leaves.py").stdout
    assert checked(command("lab", "solution", path).stdout, "lab_leaves.py").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("recursive=True", 'banned=["css"]', "not their names"),
        ("nodes()", "nodes", "is broken"),
        ('"node[1:2]"', '"node[1:"', "is broken"),
        ("recursive=True", "loops=False", "own solution does not pass"),
    ],
)
def test_a_broken_lab_is_not_blamed_on_the_class(old, new, cause):
    Path("lab.py").write_text((PROJECT / "examples" / "own_lab.py").read_text().replace(old, new))
    run = command("lab", "grade", "lab.py", ".")
    assert run.returncode == 2
    assert cause in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(eq? (car node) 'i)", "(= (car node) 'i)", "write (eq? x 'i)"),
        ("(null? nodes)", "(= (tuple nodes) '())", "(null? x)"),
        ("(text? node)", "(text?\xa0node)", "no-break space"),
        ("          node))", "          node)", "line 4: (defn i-to-b [node]"),
    ],
)
def test_scheme_habits_get_their_hints(old, new, message):
    assert message in checked(find_lab("i-to-b").solution("hy").replace(old, new), "a.hy").stdout
