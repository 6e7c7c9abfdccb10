from pathlib import Path

import pytest

from shtml import parse
from shtml.language import HY
from shtml.shell.repl.printer import on_one_screen
from tests.support.data import command

SPADE = "http://shtml.test/shops/spade/1.html"


@pytest.mark.parametrize(
    ("arguments", "given", "printed"),
    [
        (
            ["extract", "--each", "li", "n=b", "t[]=i"],
            "<li><b>=1+1</b><i>a</i><i>b",
            "n,t\n'=1+1,a; b\n",
        ),
        (["extract", "--each", "li", "n=", "--to", "jsonl"], "<li>=é", '{"n": "=é"}\n'),
        (["table"], "<table><tr><th>@a<th>b<tr><td>-5<td>-5+cmd", "'@a,b\n-5,'-5+cmd\n"),
        (["table", "--to", "jsonl"], "<table><tr><td>a<td>b", '["a", "b"]\n'),
        (["where", "x"], "<h1>x", '"x"\n  this one:     h1\n'),
        (["outline"], "<h1>x", 'body > h1  "x"\n'),
        (["css", "b", "--text"], "<b>x", "x\n"),
    ],
)
def test_a_pipe(arguments, given, printed):
    run = command(*arguments, given=given)
    assert (run.returncode, run.stdout) == (0, printed)


def test_extract_follows_pages():
    run = command("extract", SPADE, "--like", "name=Rake", "--next", "a[rel=next]")
    assert run.stdout.split("\n")[::8] == ["name", "Dibber"]
    assert run.stderr.endswith("8 rows from 3 pages.\n")


def test_many_files_go_on_past_a_bad_one():
    Path("a.html").write_text("<b>a")
    run = command("css", "b", "a.html", "gone.html", "a.html", "--text")
    assert (run.returncode, run.stdout) == (2, "a\na\n")
    assert "gone.html" in run.stderr


def test_a_header_goes_to_the_url_given_and_is_not_shown(serve):
    other = serve({"/": "<b>x"})
    site = serve({"/": (302, {"Location": other.url}, "")})
    run = command("extract", site.url, "--each", "b", "n=", "-H", "X-Key: s3cret", "-v")
    assert (run.stdout, "s3cret" in run.stderr) == ("n\nx\n", False)
    assert [each.requests[-1][1]["X-Key"] for each in (site, other)] == ["s3cret", None]


def test_the_prompt_outlines_a_large_tree():
    shown = on_one_screen(parse("<ul>" + "<li>x" * 99), HY, 80, 24, "(more)")
    assert shown == 'body > ul > li ×99  "x"\n… an outline of 202 nodes; (more) shows it all'
