import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import shtml
from shtml.shell.cli import cli
from tests.support.data import command

HELLO = "http://shtml.test/hello.html"


@pytest.mark.parametrize(
    ("arguments", "given", "printed"),
    [
        (["parse", "-"], "<p>é", '(*TOP* (html (head) (body (p "é"))))\n'),
        (["parse", "-", "--parser", "written", "--to", "json"], "<p>é", '["*TOP*", ["p", "é"]]\n'),
        (["parse", "-", "--to", "html"], '(p "x")', "<p>x</p>"),
        (["parse", HELLO, "--to", "text"], "", "Hello, world\n"),
        (["parse", "-", "--to", "text"], "<p>\x1b[2J\x9b", "\\u001b[2J\\u009b\n"),
        (["links", "http://shtml.test/links.html"], "", f"{HELLO}\nhttp://shtml.test/\n"),
        (["links", "-", "--base", HELLO], "<a href=x>", "http://shtml.test/x\n"),
        (["--version"], "", f"shtml, version {shtml.__version__}\n"),
    ],
)
def test_output_is_utf8_under_any_locale(arguments, given, printed):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = command(*arguments, given=given, env=ascii_only)
    assert (run.stdout, run.stderr, run.returncode) == (printed, "", 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["parse", "missing.html"], "missing.html: No such file"),
        (["parse", HELLO, "--to", "pdf"], "'pdf' is not one of"),
        (["links", "http://shtml.test/lost.html"], "404 Not Found"),
        (["crawl", "shtml.test"], "must start with http"),
        (["crawl", "http://shtml.test/lost.html"], "404 Not Found"),
        (["crawl", HELLO, "--depth", "-1"], "depth must be"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    run = command(*arguments)
    assert run.returncode == 2
    assert cause in run.stderr
    assert run.stderr.count("\n") == 1


def test_parse_converts_to_a_file():
    assert command("parse", HELLO, "-o", "hello.sexp").returncode == 0
    assert shtml.load("hello.sexp") == shtml.load(HELLO)


def test_crawl_as_json():
    run = command("crawl", "http://shtml.test/ring/1.html", "--json", "--max-pages", "2")
    first, second = map(json.loads, run.stdout.splitlines())
    assert first["referrer"] is None
    assert second == {
        "url": "http://shtml.test/ring/2.html",
        "status": 200,
        "depth": 2,
        "referrer": "http://shtml.test/ring/1.html",
        "links": ["http://shtml.test/ring/3.html"],
        "error": None,
    }
    assert run.stderr == "Stopped at the limit of --max-pages 2: 2 pages, 0 broken, 1 URL left.\n"


def test_crawl_lists_broken_links_with_their_pages():
    assert command("crawl", "http://shtml.test/", "--depth", "9").stderr.splitlines()[1:] == [
        "Broken: http://shtml.test/lost.html (404 Not Found)",
        "  linked from http://shtml.test/odd-corners.html",
    ]


def test_a_closed_pipe_is_quiet():
    Path("long.html").write_text("<p>x" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "shtml", "parse", "long.html"], **pipes) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def all_commands(command):
    yield command
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from all_commands(command.get_command(None, name))


def test_every_help_has_an_example():
    assert [c.name for c in all_commands(cli) if "Example:" not in (c.epilog or "")] == []


PAGE = '<a href=/x title="two\nlines"> One  <b>1</b></a><a>Two</a>'


@pytest.mark.parametrize(
    ("arguments", "printed", "status"),
    [
        (["css", "b"], '(b "1")\n', 0),
        (["css", "b", "--to", "html"], "<b>1</b>\n", 0),
        (["css", "a", "--text"], "One 1\nTwo\n", 0),
        (["css", "a", "--attr", "href", "--attr", "title"], "/x\ttwo lines\n", 0),
        (["css", "table"], "", 1),
        (["css", "a["], "", 2),
        (["xpath", "//a/@href"], "/x\n", 0),
        (["xpath", "count(//a)"], "2\n", 0),
        (["xpath", "boolean(//table)"], "false\n", 1),
        (["xpath", "//a["], "", 2),
    ],
)
def test_searching(arguments, printed, status):
    run = command(*arguments, "-", given=PAGE)
    assert (run.stdout, run.returncode, bool(run.stderr)) == (printed, status, status == 2)


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["css", "svg", "--attr", "VIEWBOX"], "0 1"),
        (["xpath", "1 div 10000000"], "0.0000001"),
        (["xpath", "1 div 0"], "Infinity"),
        (["xpath", "0 div 0", "--to", "json"], "null"),
        (["xpath", "string(//@viewBox)", "--to", "json"], '"0 1"'),
    ],
)
def test_values_are_spelt_for_their_readers(arguments, printed):
    Path("a.html").write_text('<svg viewBox="0 1"/>')
    assert command(*arguments[:2], "a.html", *arguments[2:]).stdout == f"{printed}\n"
