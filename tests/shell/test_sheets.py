"""Reading a sheet's file, and running it at a terminal."""

from base64 import b64encode
from pathlib import Path

import pytest

import shtml
from shtml.shell.sheets.reader import DEFAULT_PAGE, PastedPage, read_sheet
from shtml.shell.workbench.tour import practice_pages
from tests.support.data import PROJECT, command


def block(label, *lines):
    return "\n".join([f"```{label}", *lines, "```\n"])


def cells(text):
    found = read_sheet(text, "a.md").cells
    return [(cell.language.suffix, cell.line, cell.code) for cell in found]


def run(*blocks):
    Path("a.md").write_text("".join(blocks), encoding="utf-8")
    return command("run", "a.md")


def test_a_session_gives_a_cell_for_each_input():
    text = block("pycon", "", ">>> def f():", "...     a", "...", "...     b", ">>> f()", "...")
    text += block("hy", "=> (f", "..  1)", "2", ".. output")
    text += block("scheme", "> 1", "1", ">")
    assert cells(text) == [
        ("py", 3, "def f():\n    a\n\n    b"),
        ("py", 7, "f()"),
        ("hy", 11, "(f\n 1)"),
        ("scm", 17, "1"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<!--\n```python\n1\n```\n-->",
        "> ```python\n> 1\n> ```",
        "- a\n\n  ```python\n  1\n  ```",
        "    ```python\n    1\n    ```",
        "````text\n```python\n1\n```\n````",
        "```python draft\n1\n```",
        "```\n1\n```",
    ],
    ids=["comment", "quote", "list", "indented", "quoted", "draft", "unmarked"],
)
def test_what_is_not_a_cell(text):
    assert cells(text) == []


def test_a_block_as_people_write_it():
    assert cells('Try:\n ~~~ Python title="a.py"\n if 1:\n     2\n ~~~~') == [
        ("py", 3, "if 1:\n    2")
    ]


def test_the_page():
    assert read_sheet("", "a.md").page == DEFAULT_PAGE == practice_pages()[0]
    assert read_sheet(block("url page", " http://a.test/ "), "a.md").page == "http://a.test/"
    pasted = read_sheet(block("html page my page.html", "<p>"), "a.md").page
    assert pasted == PastedPage("my page.html", "<p>")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- shtml sheet 2 -->\n", "a.md is a sheet of format 2"),
        ("\n```python\n1\n", "a.md, line 2: this block is never closed"),
        ("```html page\n<p>", "line 1: this block is never closed"),
        (block("url page", "a") * 2, "line 4: a sheet has one page"),
        (block("base64 page", "é"), "base64 is damaged"),
        (block("base64 file", "AAAA"), "this file has no name"),
        (block("python escaped", "1"), "expected a JSON string"),
    ],
    ids=["newer", "cut", "cut-in-a-line", "two-pages", "base64", "nameless", "escaped"],
)
def test_a_file_that_cannot_be_read(text, message):
    with pytest.raises(shtml.ShtmlError, match=message):
        read_sheet(text, "a.md")


def test_every_page_of_the_manual_is_a_sheet():
    for page in PROJECT.glob("docs/*.md"):
        text = page.read_text(encoding="utf-8")
        for cell in read_sheet(text, page.name).cells:
            assert text.split("\n")[cell.line - 1].endswith(cell.code.partition("\n")[0])


def test_an_error_names_its_line_and_ends_only_its_cell():
    done = run(
        block("scheme", "(define (f x) (+ 1 (car x)))"),
        block("hy", "=> (f 5)", "=> (+ 1 nope)"),
        block("python", "1 / 0", "print('skipped')"),
        block("python", "'last'"),
    )
    assert (done.returncode, done.stdout) == (1, "'last'\n")
    assert [line for line in done.stderr.splitlines() if line.startswith(" ")] == [
        "  in f, a.md, line 2: (define (f x) (+ 1 (car x)))",
        "                                         ^^^^^^^",
        "  while running the cell at a.md, line 5",
        "  a.md, line 6: (+ 1 nope)",
        "                     ^^^^",
        "  a.md, line 9: 1 / 0",
    ]


def test_the_workbenchs_names():
    done = run(
        block("html page", "<p>é"),
        block("python", "browse(css_one('p', doc))", "text(shown)", "more()"),
        block("scheme", "(tag shown)", '(watch (crawl "http://shtml.test/" #:depth 1))'),
    )
    assert (done.returncode, done.stderr) == (0, "")
    *lines, ending = done.stdout.splitlines()
    assert lines == ['p  "é"', "'é'", "'é'", "p", "http://shtml.test/ at depth 1"]
    assert ending == "The crawl reached its limit, with links left to follow."


def test_a_held_file_is_found_by_its_name_and_overwrites_none():
    Path("shop.html").write_text("<p>local")
    done = run(
        block("python", "text(load('shop.html'))"),
        block("base64 page ../shop.html", b64encode(b"<p>held").decode()),
    )
    assert (done.stdout, Path("shop.html").read_text()) == ("'held'\n", "<p>local")


def test_what_a_sheet_saves_under_its_pages_name_is_what_it_then_loads():
    done = run(
        block("python", "save('shop.html', parse('<p>new'))", "text(load('shop.html'))"),
        block("base64 page shop.html", b64encode(b"<p>held").decode()),
    )
    assert done.stdout == "'new'\n"


def test_a_bom_and_crlf_change_nothing():
    text = "\ufeff<!-- shtml sheet 1 -->\n" + block("pycon", ">>> (1 +", "... 2)")
    Path("a.md").write_text(text, encoding="utf-8", newline="\r\n")
    assert command("run", "a.md").stdout == "3\n"


@pytest.mark.parametrize(
    ("label", "fault", "asking"),
    [
        ("python", "1/0", "traceback()"),
        ("hy", "(/ 1 0)", "(traceback)"),
        ("scheme", "(car 1)", "(traceback)"),
    ],
)
def test_a_traceback_names_the_sheet(label, fault, asking):
    printed = run(block(label, fault), block(label, asking)).stdout
    assert "line 2" in printed
    assert "a.md#" not in printed


def test_a_sheet_holds_other_files():
    done = run(
        block("python", "text([load('a.html'), load('b.html'), load('c.html'), doc])"),
        block("base64 page c.html", b64encode(b"<p>C").decode()),
        block("base64 file a.html", b64encode(b"<p>A").decode()),
        block('base64 file "b.html"', b64encode(b"<p>B").decode()),
    )
    assert done.stdout == "'ABCC'\n"
    assert not Path("a.html").exists()
