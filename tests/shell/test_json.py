"""`--to json` prints one JSON value, however many matches and files there are."""

import json
from pathlib import Path

import pytest

from tests.support.data import command

PAGES = {
    "none.html": "<p>x<table></table>",
    "one.html": "<li>a</li><table><tr><td>1<td>2</table>",
    "two.html": "<li>b<li>\x1bé</li><table><tr><td>3<td>4<tr><td>5<td>6</table>",
}


@pytest.fixture(autouse=True)
def _pages():
    for name, markup in PAGES.items():
        Path(name).write_text(markup, encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "value", "status"),
    [
        ("css li none.html", [], 1),
        ("css li one.html", [["li", "a"]], 0),
        ("css li one.html none.html two.html", [["li", "a"], ["li", "b"], ["li", "\x1bé"]], 0),
        ("css li missing.html one.html", [["li", "a"]], 2),
        ("xpath //li/text() one.html two.html", ["a", "b", "\x1bé"], 0),
        ("xpath count(//li) two.html", 2, 0),
        ("xpath count(//li) one.html two.html", [1, 2], 0),
        ("table none.html", [], 1),
        ("table one.html two.html", [["1", "2"], ["3", "4"], ["5", "6"]], 0),
        ("extract none.html --each li n=", [], 1),
        ("extract one.html one.html --each li n=", [{"n": "a"}, {"n": "a"}], 0),
        ("extract one.html missing.html --each li n=", [{"n": "a"}], 2),
    ],
)
def test_one_value(words, value, status):
    run = command(*words.split(), "--to", "json")
    assert json.loads(run.stdout) == value
    assert run.returncode == status


def test_a_failure_is_not_an_empty_answer():
    run = command("css", "li", "missing.html", "--to", "json")
    assert (run.stdout, run.returncode) == ("", 2)


def test_jsonl_is_a_line_for_each_match():
    run = command("css", "li", "one.html", "one.html", "--to", "jsonl")
    assert run.stdout == '["li", "a"]\n["li", "a"]\n'
