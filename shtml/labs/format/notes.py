"""What a starter says after its brief: the tasks' rules, and reminders of the language."""

import re
from dataclasses import dataclass

from shtml.labs.form import Lab, Task
from shtml.labs.format.course import COURSE, COURSE_FOLDER, is_built_in
from shtml.labs.prose import in_language, name_in
from shtml.labs.run.names import FunctionName
from shtml.language import PYTHON, SCHEME, Language


@dataclass(frozen=True)
class Reminder:
    """A note that is given only where `sign`, a pattern, is found."""

    sign: str
    words: str


# For what the model answer uses in its blanks, since the student is likely to need it too.
_FOR_THE_CODE = {
    "py": [Reminder(r"""\(["'][\w-]+["'],\)""", "A tuple of one item needs its comma: ('br',).")],
    "hy": [
        Reminder(r"\(null\? ", "To test for the empty list, use null? and not =."),
        Reminder(r"\(eq\? ", "To compare two names, use eq? and not =."),
    ],
    "scm": [Reminder(r"\(eq\? .*'\*?[\w@]", 'A name is a symbol: write \'p, and not "p".')],
}
# For what the brief asks for, where the language has no such thing.
_FOR_THE_BRIEF = {
    "scm": [
        Reminder(r"\b[Aa] set\b", "For a set, give a list in which no item comes twice."),
        Reminder(r"\bdict(ionary)?\b", "For a dictionary, give a list of (key value) entries."),
    ]
}


def notes(lab: Lab, language: Language) -> list[str]:
    """Return the paragraphs that follow a brief: the rules, and then any reminders."""
    return _rules(lab, language) + _reminders(lab, language)


def _rules(lab: Lab, language: Language) -> list[str]:
    """Tasks that have the same rules share a sentence."""
    tasks_under: dict[str, list[str]] = {}
    for_the_lab: dict[str, None] = {}
    for task in lab.tasks:
        asked = "; ".join(_asked_of(task, lab, language))
        name = language.show_name(task.identifier)
        if asked and task.run and not _is_defined(name, lab.code(language.suffix)):
            for_the_lab[f"In this lab: {asked}."] = None
        elif asked:
            tasks_under.setdefault(asked, []).append(name)
    rules = [f"In {_listed(names, 'and')}: {asked}." for asked, names in tasks_under.items()]
    return [*rules, *for_the_lab]


def _is_defined(name: str, code: str) -> bool:
    """Does some code, in any of the languages, define this name at its top level?"""
    opening = r"(?:def |class |\((?:def|setv)[\w*-]*\s+\(*)?"
    return re.search(rf"^{opening}{re.escape(name)}[\s():]", code, re.MULTILINE) is not None


def _asked_of(task: Task, lab: Lab, language: Language) -> list[str]:
    """Return what the checker asks of a task besides right answers."""
    asked = []
    if task.tail:
        asked.append("use recursion, with tail calls only")
    elif task.recursive:
        asked.append("use recursion")
    if not task.loops:
        asked.append(_ban_on_loops(language))
    if not task.mutation:
        asked.append("change no variable and no value once it is made")
    if task.uses:
        asked.append(f"use {name_in(language, FunctionName.of(task.uses).name)}")
    if task.banned:
        asked.append(_ban(task, lab, language))
    return asked


def _ban_on_loops(language: Language) -> str:
    """A student of Scheme may never have seen a loop, so Scheme's own is named."""
    if language is SCHEME:
        return "do not use Scheme's `do` loop"
    return "use no loop of any kind"


def _ban(task: Task, lab: Lab, language: Language) -> str:
    """An instructor's list is given whole. The course names only what it has taught by then."""
    names = [FunctionName.of(each) for each in task.banned]
    usual = [each for name in names for each in name.usual_names(language.suffix)]
    banned = list(dict.fromkeys(name_in(language, each.replace("-", "_")) for each in usual))
    if not is_built_in(lab):
        return f"do not use a ready-made {_listed(banned, 'or')}"
    read = _read_so_far(lab, language)
    met = [f"`{name}`" for name in banned if _is_shown(name, read, language)]
    ban = "do not use a ready-made function that does the work for you"
    return f"{ban}, such as the library's {_listed(met, 'or')}" if met else ban


def _read_so_far(lab: Lab, language: Language) -> str:
    """The course's lessons up to this lab's own, in one language."""
    names = COURSE[: COURSE.index(lab.name) + 1]
    lessons = [(COURSE_FOLDER / name / "lesson.md").read_text(encoding="utf-8") for name in names]
    return in_language(language, "\n".join(lessons))


def _is_shown(name: str, lessons: str, language: Language) -> bool:
    """Do the lessons call a function of this name, which is not one that they define?"""
    name = re.escape(name)
    if re.search(rf"\b(?:def |defn |define \(){name}[\s()]", lessons):
        return False
    call = rf"(?<![\w.]){name}\(" if language is PYTHON else rf"\({name}\s"
    return re.search(call, lessons) is not None


def _reminders(lab: Lab, language: Language) -> list[str]:
    """Return them as one paragraph, if there are any."""
    searches = [
        (_FOR_THE_CODE, _students_part(lab, language)),
        (_FOR_THE_BRIEF, in_language(language, lab.brief)),
    ]
    found = []
    for reminders, text in searches:
        for reminder in reminders.get(language.suffix, []):
            if re.search(reminder.sign, text):
                found.append(reminder.words)
    return [" ".join(found)] if found else []


def _students_part(lab: Lab, language: Language) -> str:
    """What the model answer has in its blanks, or all of it if it has none."""
    code = lab.code(language.suffix)
    blanks = lab.blanks_in(language.suffix)
    return "\n".join(code[start:end] for start, end in blanks) if blanks else code


def _listed(words: list[str], conjunction: str) -> str:
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
