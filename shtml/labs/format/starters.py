"""The file that a student begins with."""

import re
from collections.abc import Iterable, Sequence
from textwrap import dedent, fill, indent

from shtml.labs.form import Lab, Task, header
from shtml.labs.format.course import COURSE, is_built_in
from shtml.labs.format.leaks import refuse_leaks
from shtml.labs.format.notes import notes
from shtml.labs.format.student_parts import ModelAnswer
from shtml.labs.prose import in_language
from shtml.language import LANGUAGES, Language
from shtml.pictures.draw import draw

LAID_OUT = re.compile(r"^([ \t]+\S|[-*+] |\d+[.)] |```|>>> |\|)", re.MULTILINE)
_FUTURE_IMPORT = re.compile(r"^from __future__ import (\([^)]*\))?.*\n", re.MULTILINE)
_IMPORTS = {"py": "from shtml.labs import todo\n", "hy": "(import shtml.labs [todo])\n", "scm": ""}
_COLUMNS = 86  # With the marks of a comment, a line fits in 90.


def starter_file(lab: Lab, suffix: str, reference: str, bare: bool = False) -> str:
    """Return the student's file. `reference` is how `check` will find this lab again."""
    return header(suffix, reference) + starter(lab, suffix, bare)


def starter(lab: Lab, suffix: str, bare: bool) -> str:
    """Return all but its first line. If `bare`, each function that has a blank is one blank."""
    language = LANGUAGES[suffix]
    parts = [lab.title, *paragraphs(lab.brief, language)]
    if lab.picture is not None:
        parts.append(draw(lab.picture).render(_COLUMNS))
    parts += map(_filled, notes(lab, language))
    parts.append(_how_to_work(lab, language))
    lines = "\n\n".join(filter(None, parts)).split("\n")
    comment = "".join(f"{language.comment} {line}".rstrip() + "\n" for line in ["", *lines])
    model = ModelAnswer(lab, suffix)
    stubs = model.starter_code(bare)
    refuse_leaks(model, {"the starter's code or comments": stubs})
    return f"{comment}\n{_with_todo_imported(stubs, suffix)}"


def _how_to_work(lab: Lab, language: Language) -> str:
    filename = lab.filename(language.suffix)
    loading = language.call("use", f'"{filename}"')
    lines = [
        f"To try your functions, run:  shtml repl --{language.name.lower()}",
        f"and at its prompt, after each change, type:  {loading}",
        f"Replace each todo, then run:  shtml lab check {filename}",
    ]
    if is_built_in(lab) and lab.name == COURSE[0]:
        lines.insert(0, "Open this file in a text editor, and save it after each change.")
    return "\n".join(lines)


def _with_todo_imported(code: str, suffix: str) -> str:
    start = max((found.end() for found in _FUTURE_IMPORT.finditer(code)), default=0)
    line = _IMPORTS[suffix]
    if line and not code[start:].startswith(("import ", "from ", "(import ", "(require ", "\n")):
        line += "\n"
    return code[:start] + line + code[start:]


def brief_in(language: Language, brief: str) -> str:
    """Return a brief's Markdown as a reader of one language is shown it."""
    return in_language(language, dedent(brief).strip("\n")).rstrip()


def hints_in(language: Language, tasks: Iterable[Task], general: Sequence[str]) -> list[list[str]]:
    """Each task's own hints and then the lab's general ones, in this language."""
    return [[in_language(language, hint) for hint in [*task.hints, *general]] for task in tasks]


def paragraphs(brief: str, language: Language) -> list[str]:
    """A brief's parts in one language. Prose is filled, and lists and code keep their lines."""
    own = brief_in(language, brief)
    parts = re.findall(r"(?s)```.*?```|(?:(?!\n\n|```).)+", own)
    return [_as_comment(part.strip("\n").rstrip()) for part in parts if part.strip()]


def _as_comment(part: str) -> str:
    if part.startswith("```") and "\n" in part:
        code = part.split("\n")[1:-1]
        return indent("\n".join(code), "    ")
    if LAID_OUT.search(part):
        return part
    return _filled(part)


def _filled(prose: str) -> str:
    """A name is not broken at its hyphens."""
    return fill(" ".join(prose.split()), _COLUMNS, break_on_hyphens=False, break_long_words=False)
