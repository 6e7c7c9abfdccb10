"""Running the examples of a lesson, a brief or a reference page, in one language.

    python -m tests.support.lessons FILE...          say which outputs are not as shown
    python -m tests.support.lessons --write FILE...  put each such output in its place

A block with prompts is a session, in which `...` stands for any output. A block without them is
run, and must raise no error. A brief's examples run after the model answer beside it.
"""

import doctest
import io
import os
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import shtml
from shtml.labs.prose import language_of_block
from shtml.labs.run.scheme.instance import fetch
from shtml.language import HY, PYTHON, SCHEME
from shtml.shell.repl.printer import rendered
from shtml.shell.repl.session import Guest
from shtml.shell.sheets.reader import DEFAULT_PAGE

COLUMNS = 80
BLOCK = re.compile(r"^```(?P<label>.*)\n(?P<body>(?:.*\n)*?)```$", re.MULTILINE)
PROMPTS = {PYTHON: (">>>", "..."), HY: ("=>", ".."), SCHEME: (">", "..")}


@dataclass(frozen=True)
class Difference:
    """What some code printed, and where in the file the output that is shown for it stands."""

    code: str
    shown: str
    actual: str
    start: int
    end: int

    def __str__(self):
        return f"{self.code}\n--- is shown to give\n{self.shown}\n--- but gives\n{self.actual}\n"


class Reader:
    """Someone who types each example at one language's prompt."""

    def __init__(self, language, page):
        self.session = Guest({"doc": shtml.load(page)}, language, self._hint)
        sys.modules[self.session.module.__name__] = self.session.module
        self.failed = False

    def _hint(self, advice):
        print(f"Hint: {advice}")

    def enter(self, code, filename=None):
        """What is printed, an error's explanation included."""
        self.failed = False
        with redirect_stdout(io.StringIO()) as printed:
            try:
                for value in self.session.run(code, filename):
                    if value is not None:
                        print(rendered(value, self.session.language, COLUMNS))
            except Exception as error:
                self.failed = True
                print(self.session.explain(error))
        lines = printed.getvalue().rstrip().split("\n")
        return "\n".join(line.rstrip() for line in lines)


def differences(path, language):
    """Each example of this language whose output is not the one that the file shows."""
    content = path.read_text(encoding="utf-8")
    page = re.search(r"^```url page\n(.*)", content, re.MULTILINE)
    reader = Reader(language, page[1] if page else DEFAULT_PAGE)
    if path.name == "brief.md":
        _load_model_answer(reader, path.with_name(f"solution.{language.suffix}"))
    for block in BLOCK.finditer(content):
        if block["label"].startswith("text") or language_of_block(block["label"]) is not language:
            continue
        if block["body"].startswith(PROMPTS[language][0] + " "):
            yield from _differences_in_session(reader, block)
        else:
            printed = reader.enter(block["body"])
            assert not reader.failed, f"{path}:\n{block['body']}\n{printed}"


def _load_model_answer(reader, solution):
    if reader.session.language is SCHEME:
        reader.session.give({"fetch": fetch})
    printed = reader.enter(solution.read_text(encoding="utf-8"))
    assert not reader.failed, printed


def _differences_in_session(reader, block):
    first, further = map(re.escape, PROMPTS[reader.session.language])
    exchange = rf"^({first} .*\n(?:{further} .*\n)*)((?:(?!{first} ).*\n)*)"
    for found in re.finditer(exchange, block["body"], re.MULTILINE):
        code = re.sub(rf"(?m)^({first}|{further}) ", "", found[1])
        shown = found[2].rstrip()
        actual = reader.enter(code)
        if not doctest.OutputChecker().check_output(shown, actual, doctest.ELLIPSIS):
            offset = block.start("body")
            yield Difference(code, shown, actual, offset + found.start(2), offset + found.end(2))


def write_outputs(path, found):
    content = path.read_text(encoding="utf-8")
    for each in sorted(found, key=lambda each: each.start, reverse=True):
        output = each.actual + "\n" if each.actual else ""
        content = content[: each.start] + output + content[each.end :]
    path.write_text(content, encoding="utf-8")


def main():
    os.environ["COLUMNS"] = str(COLUMNS)
    for path in [Path(word) for word in sys.argv[1:] if word != "--write"]:
        found = [each for language in PROMPTS for each in differences(path, language)]
        for each in found:
            print(f"{path}:\n{each}")
        if "--write" in sys.argv:
            write_outputs(path, found)


if __name__ == "__main__":
    main()
