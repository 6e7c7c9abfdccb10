"""What a starter says after its brief: the tasks' rules, and reminders of the language."""

import re
from dataclasses import dataclass

from shtml.labs.form import Lab, Task
from shtml.labs.prose import in_language, name_in
from shtml.labs.run.names import FunctionName
from shtml.language import Language


@dataclass(frozen=True)
class Reminder:
    """A note that is given only where `sign`, a pattern, is found."""

    sign: str
    words: str


# For what the model answer uses, since the student is likely to need it too.
_FOR_THE_CODE = {
    "py": [Reminder(r",\)", "A tuple of one item needs its comma: ('br',).")],
    "hy": [
        Reminder(r"\(null\? ", "To test for the empty list, use null? and not =."),
        Reminder(r"\(eq\? ", "To compare two names, use eq? and not =."),
    ],
    "scm": [Reminder(r"\(eq\? .*'[\w@*]", 'A name is a symbol: write \'p, and not "p".')],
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
    for task in lab.tasks:
        if asked := "; ".join(_asked_of(task, language)):
            tasks_under.setdefault(asked, []).append(language.show_name(task.identifier))
    return [f"In {_listed(names, 'and')}: {asked}." for asked, names in tasks_under.items()]


def _asked_of(task: Task, language: Language) -> list[str]:
    """Return what the checker asks of a task besides right answers."""
    asked = []
    if task.tail:
        asked.append("use recursion, with tail calls only")
    elif task.recursive:
        asked.append("use recursion")
    if not task.loops:
        asked.append("use no loop of any kind")
    if not task.mutation:
        asked.append("change no variable and no value once it is made")
    if task.uses:
        asked.append(f"use {name_in(language, FunctionName.of(task.uses).name)}")
    if task.banned:
        names = [FunctionName.of(each) for each in task.banned]
        spelt = [each for name in names for each in name.spellings(language.suffix)]
        banned = dict.fromkeys(name_in(language, each.replace("-", "_")) for each in spelt)
        asked.append(f"do not use a ready-made {_listed(list(banned), 'or')}")
    return asked


def _reminders(lab: Lab, language: Language) -> list[str]:
    """Return them as one paragraph, if there are any."""
    searches = [
        (_FOR_THE_CODE, lab.code(language.suffix)),
        (_FOR_THE_BRIEF, in_language(language, lab.brief)),
    ]
    found = []
    for reminders, text in searches:
        for reminder in reminders.get(language.suffix, []):
            if re.search(reminder.sign, text):
                found.append(reminder.words)
    return [" ".join(found)] if found else []


def _listed(words: list[str], conjunction: str) -> str:
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
