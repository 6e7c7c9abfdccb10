"""How far a student has got with each lab, as of its last check, and the language they chose."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from shtml.errors import ShtmlError
from shtml.writers.files import state_file, write_file

_FAILED = "labs.json"
_HINTS = "hints.json"
_CHOICES = "choices.json"


def progress() -> dict[str, list[str]]:
    """For each lab that has been checked, the tasks that failed. The latest check comes last."""
    return _read(_FAILED)


class LastCheck(NamedTuple):
    """What the hints need to know of a lab's last check."""

    suffix: str | None  # That of the answer's language, if there has been a check.
    repairs: dict[str, str]  # For each task that a small change repairs, the hint that gives it.


def last_check(lab: str) -> LastCheck:
    return LastCheck(*_read(_HINTS).get(lab, [None, {}]))


def note_progress(lab: str, failed: list[str], hints: LastCheck) -> None:
    """Keep what a check found, in place of what the one before it found."""
    _keep(_FAILED, lab, failed)
    _keep(_HINTS, lab, hints)


def chosen_language() -> str | None:
    """The suffix of the language that was chosen last, if any was."""
    suffix = _read(_CHOICES).get("language")
    return suffix if suffix in ("py", "hy", "scm") else None


def note_language(suffix: str) -> None:
    _keep(_CHOICES, "language", suffix)


def _keep(name: str, key: str, value: object) -> None:
    """Store a value in the state file `name`, as its last entry. A failed write is ignored."""
    entries = _read(name)
    entries.pop(key, None)
    entries[key] = value
    with suppress(OSError, RuntimeError, ShtmlError):  # The labs work without a home folder too.
        write_file(state_file(name), json.dumps(entries).encode())


def _read(name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError, RuntimeError):
        return dict(json.loads(state_file(name).read_text(encoding="utf-8")))
    return {}
