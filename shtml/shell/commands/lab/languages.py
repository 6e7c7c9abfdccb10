"""Which language a student is served in: the one that they ask for, or else their usual one."""

from pathlib import Path
from typing import TYPE_CHECKING

from shtml.errors import ShtmlError
from shtml.labs.check.progress import chosen_language, last_check, note_language
from shtml.labs.form import Lab, no_version

if TYPE_CHECKING:
    from shtml.labs.format.packed_labs import PackedLab

DEFAULT = "hy"
CHOOSE = "choose a language: add --python, --hy or --scheme. Your choice is remembered"


def language_to_start(lab: "Lab | PackedLab", asked: str | None) -> str:
    """Return the suffix that is asked for, or else the one chosen last, or else the default."""
    if asked:
        return _remembered(lab, asked)
    return _first_offered(lab, [chosen_language(), DEFAULT]) or lab.suffixes[0]


def language_to_read(lab: "Lab | PackedLab", asked: str | None) -> str:
    """Return the suffix for a lesson. A reader who has never chosen one is asked to."""
    if asked or len(lab.suffixes) == 1:
        return language_to_start(lab, asked)
    if suffix := _first_offered(lab, [chosen_language(), *begun(lab)]):
        return suffix
    raise ShtmlError(CHOOSE)


def language_of_work(lab: "Lab | PackedLab", asked: str | None) -> str:
    """Return the suffix for help with an answer. The student's file says most, if it is here."""
    if asked:
        return _remembered(lab, asked)
    here = begun(lab)
    if here and chosen_language() not in here:
        return here[0]
    usual = _first_offered(lab, [chosen_language(), last_check(lab.name).suffix])
    return usual or language_to_start(lab, None)


def begun(lab: "Lab | PackedLab") -> list[str]:
    """Return the suffixes of the lab's starters that are in this folder."""
    return [suffix for suffix in lab.suffixes if Path(lab.filename(suffix)).exists()]


def _remembered(lab: "Lab | PackedLab", asked: str) -> str:
    if asked not in lab.suffixes:
        raise no_version(lab.name, asked, lab.suffixes)
    note_language(asked)
    return asked


def _first_offered(lab: "Lab | PackedLab", suffixes: list[str | None]) -> str | None:
    return next((suffix for suffix in suffixes if suffix in lab.suffixes), None)
