import subprocess
import sys
from pathlib import Path

import pytest

from shtml.labs.format.catalog import find_lab
from tests.support.course import changed, verdicts_on
from tests.support.data import PROJECT, call_command, command
from tests.support.sampling import sample

SOLUTION = find_lab("i-to-b").solution("py")
SHALLOW = SOLUTION.replace('cons("b", i_to_b_each(cdr(node)))', 'cons("b", cdr(node))')


def checked(source, name="lab_i_to_b.py", encoding="utf-8"):
    Path(name).write_text(source, encoding=encoding, newline="\r\n")
    return command("lab", "check", name)


def test_a_students_round():
    assert call_command("lab", "start", "queue", "--python").returncode == 0
    assert command("lab", "check", "lab_queue.py").returncode == 1
    assert "Hint 2 of" in call_command("lab", "hint", "queue", "2").stdout
    Path("lab_queue.py").write_text(mine := call_command("lab", "solution", "queue").stdout)
    assert call_command("lab", "start", "queue", "--python").returncode == 2
    assert Path("lab_queue.py").read_text() == mine
    assert command("lab", "check", "lab_queue.py").returncode == 0
    assert [path.name for path in Path().iterdir() if path.name != "state"] == ["lab_queue.py"]
    assert f"{find_lab('queue').title}  ✓" in command("lab", "list").stdout


def test_the_smallest_failing_tree():
    assert checked(SHALLOW, "any name.PY", "utf-16").stdout.splitlines()[:7] == [
        "✗ i_to_b on ('i', ('i',))",
        "  expected ('b', ('b',))",
        "  got      ('b', ('i',))",
        '  line 10: return cons("b", cdr(node))',
        "                            ^^^^^^^^^",
        "  With node = ('i', ('i',)), this is (('i',),), but (('b',),) is needed here.",
        "  This node was renamed, but its children were not visited.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def i_to_b(n):\n    while True: pass", "on line 2 after 4 seconds"),
        ("def i_to_b(n)\n    pass", "line 1: def i_to_b(n)"),
        ("def i_to_b(n): exit()", "calls exit()"),
        ("import os\nos._exit(0)", "ended its process"),
        ("input()", "waits for input"),
        ("def i_to_b(n): return '\\x1b[2J'", "\\x1b[2J"),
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
    assert len(run.stdout.splitlines()) < 10
    assert run.stderr == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stuck", "seconds"),
    [
        ("import queue; queue.Queue().get()", 10),
        ("sum(iter(int, 1))", 4),
        ("while 1:\n  try:\n   while 1: pass\n  except: pass", 4),
    ],
)
def test_a_stuck_task_costs_only_itself(stuck, seconds):
    source = find_lab("pairs").solution("py") + f"def length(items):\n {stuck}"
    printed = checked(source, "a.py").stdout
    assert f"after {seconds} seconds" in printed
    assert "✓ factorial\n3 of 4 passed" in printed


def test_a_stray_print_is_remarked_on_and_passes():
    run = checked(SOLUTION + "print('x' * 10_000)")
    assert run.returncode == 0
    assert "Your code prints" in run.stdout
    assert len(run.stdout) < 200


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_instructors_own_lab():
    path = PROJECT / "tests" / "stored" / "lab.py"
    call_command("lab", "start", path)
    starter = Path("lab_leaves.py").read_text(encoding="utf-8")
    wrong = starter.replace("todo()", "[node]", 1).replace(
        "todo()", "leaves(node[1]) if node[1:] else []"
    )
    assert "Only the first child" in checked(wrong, "lab_leaves.py").stdout
    assert checked(call_command("lab", "solution", path).stdout, "lab_leaves.py").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("nodes()", "nodes", "is broken"),
        ('"node[1:2]"', '"node[1:"', "is broken"),
        ("recursive=True", "loops=False", "own solution does not pass"),
    ],
)
def test_a_broken_lab_is_not_blamed_on_the_class(old, new, cause):
    Path("lab.py").write_text(
        (PROJECT / "tests" / "stored" / "lab.py").read_text().replace(old, new)
    )
    run = command("lab", "grade", "lab.py", ".")
    assert run.returncode == 2
    assert cause in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(eq? (car node) 'i)", "(= (car node) 'i)", "Write (eq? x 'i)"),
        ("(null? nodes)", "(= (tuple nodes) '())", "(null? x)"),
        ("(text? node)", "(text?\xa0node)", "no-break space"),
        ("          node))", "          node)", "line 13: node)"),
    ],
)
def test_scheme_habits_get_their_hints(old, new, message):
    verdicts = verdicts_on("i-to-b", changed("i-to-b", "hy", old, new), "hy")
    assert message in "\n".join(line for verdict in verdicts for line in verdict.lines)


@pytest.mark.slow
def test_hints_go_by_the_task_that_fails_and_a_pass_names_the_next_lab():
    right = find_lab("pairs").solution("scm")
    checked(right.replace("(* n", "(+ n"), "a.scm")
    assert "for factorial" in call_command("lab", "hint", "pairs").stdout
    assert "lesson map-filter-fold" in checked(right, "a.scm").stdout


@pytest.mark.slow
def test_passing_the_last_lab_ends_the_course():
    printed = checked(find_lab("interpreter").solution("py"), "a.py").stdout
    assert "you have finished the course" in printed


OWN = """
from hypothesis import strategies as st
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes

LAB = Lab("hw3", "Leaves", "Write:\\n\\n- leaf?\\n- count\\n\\n    (count  x)", scheme='''
(define (leaf? node) <<(not (pair? node))>>)
(define (count node) <<(if (leaf? node) 1 (apply + (map count (cdr node))))>>)
''', tasks=[
    Task("leaf?", [("x",), (("p",),)], points=0.5),
    Task("count", [("x",)], st.tuples(nodes()),
         [Mistake("Add them.", "apply +", "apply max 0")], points=2),
])
"""
LEAF = "(define (leaf? node) (string? node))\n"
COUNT = "(define (count node)\n  (if (leaf? node) 1 (apply + (map count (cdr node)))))\n"


@pytest.mark.slow
def test_a_packed_lab_checks_as_its_source_does():
    Path("hw3.py").write_text(OWN)
    assert command("lab", "pack", "hw3.py", "-o", "hw3.lab").returncode == 0
    assert "apply" not in Path("hw3.lab").read_text()
    call_command("lab", "start", "hw3.lab")
    assert ";; - leaf?\n;; - count\n;;\n;;     (count  x)" in Path("lab_hw3.scm").read_text()
    Path("a.scm").write_text(LEAF + COUNT.replace("+", "max 0"))
    told = [command("lab", "check", "a.scm", "--lab", lab).stdout for lab in ("hw3.lab", "hw3.py")]
    assert all(
        "Add them." in each and "0.5 of 2.5 points" in each and "line 3" in each for each in told
    )
    assert "no model answer" in call_command("lab", "solution", "hw3.lab").stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", sample(["queue", "map-filter-fold", "crawl"], 1))
def test_a_built_in_lab_can_be_packed(name):
    command("lab", "pack", name, "-o", "a.lab")
    assert checked(find_lab(name).solution("py", "a.lab"), "a.py").returncode == 0
