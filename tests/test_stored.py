"""Files as users keep them. They must open in every release, so they are never regenerated."""

from pathlib import Path

import pytest

import shtml
from shtml.labs.check.answers import Answer
from shtml.labs.check.checker import check
from shtml.labs.check.judge import judge
from shtml.labs.format.catalog import find_lab, open_lab
from tests.support.data import command
from tests.support.servers import Mock

STORED = Path(__file__).parent / "stored"


def test_an_s_expression():
    notes = (
        ("*URL*", "http://shop.test/"),
        ("*ENCODING*", "koi8-r"),
        ("*NAMESPACES*", ("a", "urn:a", "p")),
    )
    assert shtml.load(STORED / "tree.sexp") == (
        "*TOP*",
        ("@", *notes),
        ("*DECL*", "DOCTYPE", "html", "PUBLIC", "p", "s"),
        ("*PI*", "go", "now"),
        ("a:b", ("@", ("1 x", "é"), ("checked",)), '\x1b\n"\\', ("*COMMENT*", "c")),
    )


def test_an_archive():
    _, moved, film, cut = shtml.crawl(
        "http://shop.test/", archive=STORED / "site.warc.gz", offline=True
    )
    assert (moved.url, shtml.text(moved.tree)) == ("http://shop.test/here", "é")
    assert (film.status, film.tree, cut.error) == (200, None, "the connection failed: reset")


def test_a_recipe():
    def shop(price):
        row = f'<li class="p"><a href="/axe">Axe</a> <b class="price">{price}</b> <i>tool</i>'
        pages = {"/list": f"<ul>{row}</ul>", "/axe": '<p class="stock">4 left</p>'}
        return Mock({f"http://shop.test{path}": markup for path, markup in pages.items()})

    recipe = shtml.Recipe.load(STORED / "recipe.toml")
    assert (recipe.rows[0]["price"], recipe.profile.pages) == ("$6.50", 2)
    assert recipe.run(transport=shop("$1,200.00"), delay=0) == [
        {"name": "Axe", "price": 1200, "was": None, "tags": ["tool"], "more": {"stock": 4}}
    ]
    with pytest.raises(shtml.RecipeError, match="'price' reads '5%'"):
        recipe.run(transport=shop("5%"), delay=0)


def test_a_lab():
    lab = find_lab(str(STORED / "lab.py"))
    assert [verdict.passed for verdict in judge(lab, lab.solution("py"), "answer.py")] == [True]


def test_a_packed_lab():
    answer = Answer(find_lab(str(STORED / "lab.py")).solution("py"), "answer.py")
    packed = str(STORED / "packed.lab")
    assert check(packed, open_lab(packed).tasks, [answer]).score == 1


def test_a_lab_of_one_file_and_its_packed_form():
    lab = find_lab(str(STORED / "homework.scm"))
    answer = Answer(lab.solution("scm"), "answer.scm")
    packed = str(STORED / "homework.lab")
    assert [(task.label, task.points) for task in lab.tasks] == [("total", 1), ("backwards", 2)]
    assert check(packed, open_lab(packed).tasks, [answer]).score == 3


def test_a_labs_folder():
    lab = find_lab(str(STORED / "leaves"))
    verdicts = judge(lab, lab.solution("py"), "answer.py")
    assert [verdict.passed for verdict in verdicts] == [True] * len(lab.tasks)


def test_a_sheet():
    done = command("run", STORED / "sheet.md")
    assert (done.returncode, done.stderr) == (0, "")
    count, mixed, length, procedure, escaped = done.stdout.splitlines()
    assert (count, mixed, length, escaped) == ("2", '("Café" 2 #t)', "5", "'carriage'")
    assert procedure.startswith("#<procedure >")
