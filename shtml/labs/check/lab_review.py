"""Checking a lab itself, before it is handed out or used for marks."""

from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.check.answers import Answer
from shtml.labs.check.checker import check
from shtml.labs.check.judge import judge
from shtml.labs.form import Lab
from shtml.labs.format.catalog import model_file
from shtml.labs.format.course import COURSE
from shtml.labs.format.starters import starter_file
from shtml.language import LANGUAGES


def check_own_solution(reference: str, lab: Lab, seed: int = 1) -> None:
    """Raise unless every model answer passes, so that no fault of the lab's is blamed on a class.

    `reference` is as `resolved` gives it. The built-in labs are known to pass.
    """
    if reference in COURSE:
        return
    for suffix in lab.suffixes:
        path = model_file(reference, suffix).with_suffix(f".{suffix}")
        model = Answer(lab.code(suffix), str(path))
        result = check(reference, lab.tasks, [model], seed)
        if result.failed:
            language = LANGUAGES[suffix].name
            raise ShtmlError(f"the lab's own solution does not pass it, in {language}:\n{result}")


def check_starters(lab: Lab) -> None:
    """Raise if a student could earn a mark by handing in a starter as it is."""
    worth = {task.label: task.points for task in lab.tasks}
    folder = lab.home.file.parent if lab.home.file else Path.cwd()
    for suffix in lab.suffixes:
        starters = [starter_file(lab, suffix, lab.name, bare) for bare in (False, True)]
        for starter in dict.fromkeys(starters):
            verdicts = judge(lab, starter, str(folder / lab.filename(suffix)))
            earned = [each.task for each in verdicts if each.passed and worth.get(each.task)]
            if earned:
                raise ShtmlError(
                    f"the {LANGUAGES[suffix].name} starter already earns the marks for "
                    f"{', '.join(earned)}: no case reaches a blank. "
                    "Add a case that does, or blank more of the answer"
                )
