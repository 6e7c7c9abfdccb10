"""The file that a student begins with."""

import re
from collections.abc import Iterable, Sequence
from textwrap import dedent, fill, indent

from shtml.labs.form import Lab, Task
from shtml.labs.format.leaks import refuse_leaks
from shtml.labs.format.withholding import ModelAnswer
from shtml.labs.prose import in_language
from shtml.labs.run.names import FunctionName
from shtml.language import LANGUAGES, Language
from shtml.pictures.draw import draw

LAID_OUT = re.compile(r"^([ \t]+\S|[-*+] |\d+[.)] |```|>>> |\|)", re.MULTILINE)
_FUTURE_IMPORT = re.compile(r"^from __future__ import (\([^)]*\))?.*\n", re.MULTILINE)
_IMPORTS = {"py": "from shtml.labs import todo\n", "hy": "(import shtml.labs [todo])\n", "scm": ""}
LEGENDS = {
    "py": "A tuple of one needs its comma: ('br',). Where a list is asked for, a tuple will do.",
    "hy": "#(1 2) is a tuple, and #() the empty one. Compare with null? and eq?, not with =.",
    "scm": "A name is a symbol, and a text is a string. For a set or a dict, use a list.",
}


def starter(lab: Lab, suffix: str, bare: bool) -> str:
    """All but its first line. If `bare`, each function that has a blank is one blank.

    The workbench takes the opening comment apart again, in `workbench/src/packed.ts`.
    """
    language = LANGUAGES[suffix]
    parts = [lab.title, *paragraphs(lab.brief, language)]
    if lab.picture is not None:
        parts += [language.code_for(lab.picture), draw(lab.picture).render(84)]
    parts += [fill(note, 86) for note in notes(lab, language)]
    parts.append(f"Replace each todo, then run:  shtml lab check {lab.filename(suffix)}")
    lines = "\n\n".join(filter(None, parts)).split("\n")
    comment = "".join(f"{language.comment} {line}".rstrip() + "\n" for line in ["", *lines])
    model = ModelAnswer(lab, suffix)
    stubs = model.starter_code(bare)
    refuse_leaks(model, {"the starter's code or comments": stubs})
    start = max((found.end() for found in _FUTURE_IMPORT.finditer(stubs)), default=0)
    return f"{comment}\n{stubs[:start]}{_IMPORTS[suffix]}{stubs[start:]}"


def notes(lab: Lab, language: Language) -> list[str]:
    """Return the paragraphs that follow a brief: each task's rules, and then any legend."""
    found = [rules(task, language) for task in lab.tasks]
    found.append(LEGENDS[language.suffix])
    return [note for note in found if note]


def brief_in(language: Language, brief: str) -> str:
    """Return a brief's Markdown as a reader of one language is shown it."""
    return in_language(language, dedent(brief).strip("\n")).rstrip()


def rules(task: Task, language: Language) -> str:
    """What the checker asks of a task besides right answers."""
    names = [FunctionName.of(each) for each in task.banned]
    banned = dict.fromkeys(each for name in names for each in name.spellings(language.suffix))
    used = language.show_name(getattr(task.uses, "__name__", str(task.uses)) or "_")
    found = {
        "use recursion": task.recursive and not task.tail,
        "recur only by tail calls": task.tail,
        "use no loop or comprehension": not task.loops,
        "assign no variable twice, and change no value in place": not task.mutation,
        f"use {used}": task.uses,
        f"do without the library's {', '.join(banned)}": banned,
    }
    asked = "; ".join(rule for rule, applies in found.items() if applies)
    return asked and f"In {language.show_name(task.identifier)}: {asked}."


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
    return fill(" ".join(part.split()), 86)
