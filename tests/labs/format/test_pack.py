"""`pack` tests a lab before it writes it."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from shtml.labs import Lab, Task
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.survivors import survivors
from shtml.shell.commands.lab.author import pack

ODD = "(define (f ns) (filter odd? ns))"
SIGN = "def f(n):\n    if n < 0:\n        return -1\n    return 1\n"


def missed(examples, **model):
    [found] = survivors(Lab("hw", "", "", tasks=[Task("f", examples)], **model))
    return [str(mutation) for mutation in found.mutations]


def test_oddness_needs_a_negative_number():
    assert missed([((1, 2, 3),)], scheme=ODD) == [
        "(lambda (n) (= (remainder n 2) 1)) in place of odd?"
    ]
    assert missed([((-1, 2, 3),)], scheme=ODD) == []


def test_a_boundary_needs_its_case():
    assert missed([(-5,), (5,)], python=SIGN) == [
        "n <= 0 in place of n < 0",
        "1 in place of 0",
        "-1 in place of 0",
    ]
    assert missed([(-1,), (0,)], python=SIGN) == []


@pytest.mark.parametrize(
    "model",
    [
        {"python": "def f(a, b):\n    return a if a < b else b\n"},
        {"python": "def f(a, b):\n    while a < 9:\n        a += 1\n    return a * b\n"},
        {"scheme": "(define (f a b) (if (< a b) a b))"},
        {"scheme": '(define (f a b) (if (< a 0) (error "no" 1) (+ a b)))'},
        {"hy": '(defn f [a b] "Add." (+ a b))'},
    ],
)
def test_what_is_plainly_the_same_or_never_ends_is_not_listed(model):
    assert missed([(0, 2), (2, 1), (3, 3)], **model) == []


def test_map_filter_fold_catches_every_mutation():
    assert [found.mutations for found in survivors(find_lab("map-filter-fold"))] == [[], []]


def packing(*options, examples="[(5,), (-5,)]", **solutions):
    Path("hw").mkdir()
    Path("hw/brief.md").write_text("# Signs\n")
    Path("hw/lab.py").write_text(f"from shtml.labs import Task\nTASKS = [Task('f', {examples})]")
    for suffix, code in solutions.items():
        Path(f"hw/solution.{suffix}").write_text(code)
    return CliRunner().invoke(pack, ["hw/", *options])


def test_a_missed_mutation_is_listed_at_its_line_in_the_file():
    done = packing(py=SIGN.replace("    if", "    # blank\n    if"))
    assert "  solution.py:3: n <= 0 in place of n < 0\n" in done.stdout
    assert Path("hw.lab").exists()


def test_a_starter_that_earns_marks_is_refused():
    done = packing(examples="[(5,)]", py=SIGN.replace("-1", "-1  # blank"))
    assert "the Python starter already earns the marks for f" in str(done.exception)
    assert not Path("hw.lab").exists()


def test_the_model_in_each_language_must_pass():
    done = packing(py=SIGN, scm="(define (f n) 1)")
    assert "own solution does not pass it, in Scheme" in str(done.exception)
    assert not Path("hw.lab").exists()


def test_the_source_is_not_overwritten():
    Path("link.lab").symlink_to("hw/solution.py")
    done = packing("-o", "link.lab", py=SIGN)
    assert "the lab's own source" in str(done.exception)
    assert Path("hw/solution.py").read_text() == SIGN


def test_a_helper_that_only_a_blank_calls_is_pointed_out():
    done = packing(py=SIGN.replace("f(", "sign(") + "def f(n):\n    return sign(n)  # blank\n")
    assert "The Python starter gives all of sign." in done.stderr
