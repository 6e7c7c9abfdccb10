"""Every example in the README, the manual and the Hy docstrings prints what it is shown to.

A block marked pycon, hy, scheme or console is a session, in which `...` stands for any output.
A block marked python is run. Blocks of one language on a page share their variables.
"""

import doctest
import inspect
import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

import shtml
from shtml.language import HY, SCHEME
from shtml.shell.repl.printer import rendered
from shtml.shell.repl.session import Session
from tests.support.data import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# The first prompt and the further ones. A shell command has one line.
PROMPTS = {"pycon": (">>> ", "... "), "hy": ("=> ", ".. "), "console": ("$ ", "\0")}
PROMPTS["scheme"] = ("> ", ".. ")


def exchanges(language, block):
    """Each input as it is shown, as code, and with the output that is shown for it."""
    first, further = map(re.escape, PROMPTS[language])
    pattern = rf"^({first}.*\n(?:{further}.*\n)*)((?:(?!{first}).*\n)*)"
    for shown, output in re.findall(pattern, block, re.MULTILINE):
        yield shown, re.sub(f"(?m)^({first}|{further})", "", shown), output


class Runner:
    def __init__(self):
        self.names = {}
        self.session = Session(ModuleType("manual"), HY, print)

    def output(self, language, code):
        with redirect_stdout(io.StringIO()) as printed:
            try:
                getattr(self, language)(code)
            except shtml.ShtmlError as error:
                print(f"{type(error).__name__ if language == 'pycon' else 'Error'}: {error}")
        return printed.getvalue()

    def pycon(self, code):
        exec(compile(code, "<manual>", "single"), self.names)

    def hy(self, code, session=None):
        session = session or self.session
        for value in session.run(code):
            if value is not None:
                session.remember(value)
                print(rendered(value, session.language, 80))

    def scheme(self, code):
        self.hy(code, self.scheme_session)

    @cached_property
    def scheme_session(self):
        return Session(ModuleType("manual"), SCHEME, print)

    def console(self, code):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        print(
            subprocess.run(code, shell=True, env=os.environ | {"PATH": path}, **merged).stdout,
            end="",
        )

    def check(self, language, block):
        found = list(exchanges(language, block))
        assert found, f"no prompt in {block}"
        for shown, code, expected in found:
            got = self.output(language, code).rstrip("\n")
            is_same = doctest.OutputChecker().check_output(
                expected.rstrip("\n"), got, doctest.ELLIPSIS
            )
            assert is_same, f"{shown}{got}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    runner = Runner()
    content = page.read_text(encoding="utf-8")
    for language, block in BLOCK.findall(content):
        assert language in (*PROMPTS, "python", "sh", "text")
        if language == "python":
            exec(block, runner.names)
        elif language in PROMPTS:
            runner.check(language, block)
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", BLOCK.sub("", content)):
        assert (page.parent / target).exists(), target


def test_the_examples_in_hy_docstrings():
    scheme = import_module("shtml.scheme")
    own = [getattr(scheme, name) for name in scheme.__all__] + list(scheme._hy_macros.values())
    for function in own:
        if "=> " in (inspect.getdoc(function) or ""):
            Runner().check("hy", inspect.getdoc(function) + "\n")


def test_every_public_function_has_an_example():
    functions = filter(inspect.isfunction, (getattr(shtml, name) for name in shtml.__all__))
    assert [function.__name__ for function in functions if ">>>" not in function.__doc__] == []


def test_the_manuals_picture_is_what_draw_gives():
    paragraph = shtml.css_one("p", shtml.load("http://shtml.test/links.html"))
    drawn = shtml.draw(paragraph, highlight="a")._repr_svg_()
    assert (PROJECT / "docs" / "tree.svg").read_text(encoding="utf-8").strip() == drawn


def test_every_name_in_the_stub_is_there_and_a_star_gives_no_module():
    assert all(hasattr(shtml, name) for name in dir(shtml))
    assert [name for name in shtml.__all__ if inspect.ismodule(getattr(shtml, name))] == []
