"""Finding a lab: by its name, by the path of its file, or from a student's file."""

import re
import runpy
from importlib import import_module
from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.form import HEADER, Lab
from shtml.language import PYTHON
from shtml.markup.files import plain_text

COURSE = (
    "pairs", "size-and-depth", "i-to-b", "links", "second-list", "queue",
    "crawl", "collage", "prices", "feed", "fold", "expressions",
)  # fmt: skip


def resolved(reference: str, folder: Path = Path()) -> str:
    """A built-in lab's name, or the absolute path of a lab's file."""
    if reference.replace("_", "-") in COURSE:
        return reference.replace("_", "-")
    if reference in [str(number) for number in range(1, len(COURSE) + 1)]:
        return COURSE[int(reference) - 1]
    if (folder / reference).is_file():
        return str((folder / reference).absolute())
    raise ShtmlError(f"there is no lab called {reference}; see shtml lab list, or check --help")


def find_lab(reference: str) -> Lab:
    reference = resolved(reference)
    if reference in COURSE:
        lab = import_module(f"shtml.labs.course.{reference.replace('-', '_')}").LAB
    else:
        try:
            lab = runpy.run_path(reference).get("LAB")
        except Exception as error:
            from shtml.language.summary import summary

            raise ShtmlError(
                f"the lab {reference} is broken: {summary(error, PYTHON, [])}"
            ) from None
    if not isinstance(lab, Lab):
        raise ShtmlError(f"{reference} is not a lab: it must set LAB = Lab(...)")
    return lab


def read_code(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return plain_text(file)
    except OSError as error:
        raise ShtmlError(f"{path}: {error.strerror}") from None


def declared_lab(path: Path) -> str | None:
    """The lab that a student's file names in its header, or else by its own name."""
    if found := re.search(rf"^[#;]+ *{HEADER} *(.*\S)", read_code(path), re.MULTILINE):
        return found[1]
    name = path.stem.lower().removeprefix("lab_").replace("_", "-")
    return name if name in COURSE else None
