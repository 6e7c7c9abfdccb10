"""Checking, before any marking, that the results can be written and will replace no input."""

import os
import re
from itertools import combinations
from pathlib import Path

from shtml.errors import ShtmlError

# What we write may be replaced by a later run, even inside the export.
_OUR_TABLE = re.compile(rb"\xef\xbb\xbfstudent,.*,total,reason,file,")
_OUR_RESULTS = re.compile(rb'\{\s*"score": ')
_OUR_FEEDBACK = re.compile(rb"(?s).*\n\d+ of \d+ passed[^\n]*\n\Z")


def check_outputs(files: list[Path], folder: Path | None, inputs: list[Path]) -> None:
    """Raise if an output cannot be written, is named twice, or would replace an input.

    `files` are to be written, and feedback is to go in `folder`. An input may be a folder.
    """
    outputs = [*files, folder] if folder else files
    for one, other in combinations(outputs, 2):
        if _is_same(one, other):
            raise ShtmlError(f"{one} is given for two outputs")
    for file in files:
        _check_file(file)
    if folder:
        _check_folder(folder)
    for output in outputs:
        for source in inputs:
            is_inside = source.resolve() in output.resolve().parents
            if _is_same(output, source) or (is_inside and not _is_earlier_output(output)):
                raise ShtmlError(f"{output} is among the inputs, so give another name to write to")


def _check_file(file: Path) -> None:
    if not file.absolute().parent.is_dir():
        raise ShtmlError(f"cannot write {file}: there is no such folder")
    if file.is_dir():
        raise ShtmlError(f"cannot write {file}: it is a folder")
    if not os.access(file if file.exists() else file.absolute().parent, os.W_OK):
        raise ShtmlError(f"cannot write {file}: permission denied")


def _check_folder(folder: Path) -> None:
    nearest = next(each for each in [folder, *folder.absolute().parents] if each.exists())
    if not nearest.is_dir():
        raise ShtmlError(f"cannot write in {folder}: {nearest} is a file")
    if not os.access(nearest, os.W_OK):
        raise ShtmlError(f"cannot write in {folder}: permission denied")


def _is_same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


def _is_earlier_output(output: Path) -> bool:
    """Whether nothing is there but what an earlier run wrote."""
    if not output.exists():
        return True
    if output.is_dir():
        return all(
            each.is_file() and _OUR_FEEDBACK.match(each.read_bytes()) for each in output.iterdir()
        )
    content = output.read_bytes()
    return bool(_OUR_TABLE.match(content) or _OUR_RESULTS.match(content))
