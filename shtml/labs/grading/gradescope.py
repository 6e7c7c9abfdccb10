"""Gradescope: the zip from which it builds an autograder, and the results that it reads."""

import io
import json
import re
import shlex
import stat
import zipfile
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from shtml.errors import ShtmlError, printable
from shtml.labs.form import Lab
from shtml.labs.format import packed_labs
from shtml.labs.format.course import COURSE
from shtml.labs.grading.attempts import Submission
from shtml.labs.grading.contents import refers_to
from shtml.labs.grading.marks import STUDENTS_SEED, Mark, Marker
from shtml.labs.grading.reports import WITHHELD, feedback
from shtml.language.files import read_code

_SCRIPTS = Path(__file__).parent / "autograder"
_PACKAGE = Path(__file__).parents[2]
_UNTIL_PUBLISHED = (
    "This is what `shtml lab check` says of your work. Your mark is worked out on further "
    "inputs, and is shown when grades are published."
)


def own_check(marker: Marker, lab: Lab, submission: Submission, scratch: Path) -> Mark:
    """Return the mark that the student's own check gives, with their lab and inputs."""
    reference = marker.reference
    if reference not in COURSE:
        packed = scratch / f"{lab.name}.lab"
        packed.write_bytes(packed_labs.pack(lab))
        reference = str(packed)
    return replace(marker, reference=reference, seed=STUDENTS_SEED).mark(submission)


def results(mark: Mark, shown_at_once: Mark) -> bytes:
    """Return results.json: `mark` for when grades are published, and feedback for now.

    While any test is hidden, Gradescope hides the total too.
    """
    if not mark.is_established:
        return _withheld(mark)
    tests = [
        {
            "name": task.label,
            "score": mark.result.points(task),
            "max_score": task.points,
            "status": "failed" if task in mark.result.failed else "passed",
            "output": printable("\n  ".join(mark.result.verdict_on(task).lines)),
            "output_format": "text",
            "visibility": "after_published",
        }
        for task in mark.result.tasks
    ]
    whole = {
        "score": mark.result.score,
        "output": f"{_UNTIL_PUBLISHED}\n\n{feedback(shown_at_once)}",
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(whole, indent=2).encode()


def _withheld(mark: Mark) -> bytes:
    """Return results.json with no score, for work on which the check itself failed.

    No test has a score either, as Gradescope would add those up. Only staff see the cause.
    """
    cause = {
        "name": "The check itself failed",
        "output": printable(feedback(mark)),
        "output_format": "text",
        "visibility": "hidden",
    }
    whole = {
        "output": WITHHELD,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [cause],
    }
    return json.dumps(whole, indent=2).encode()


def no_results() -> bytes:
    """results.json for a submission with no file in it."""
    return json.dumps({"score": 0, "output": "No file was submitted."}).encode()


def autograder(reference: str) -> bytes:
    """The zip for the lab that `reference` names. It holds the lab, and this copy of shtml."""
    argument = reference if reference in COURSE else f"./{Path(reference).name}"
    scripts = {
        name: (_SCRIPTS / name).read_text(encoding="utf-8").replace("@LAB@", shlex.quote(argument))
        for name in ("setup.sh", "run_autograder")
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, script in scripts.items():
            _add(archive, name, script.encode(), 0o755)
        _add(archive, "requirements.txt", _requirements().encode())
        _add(archive, "lab/.keep", b"")
        for path in lab_files(reference):
            name = path.relative_to(Path(reference).parent).as_posix()
            _add(archive, f"lab/{name}", path.read_bytes())
        for path in _files_under(_PACKAGE):
            name = path.relative_to(_PACKAGE).as_posix()
            _add(archive, f"package/shtml/{name}", path.read_bytes())
    return output.getvalue()


def lab_files(reference: str) -> list[Path]:
    """A lab's folder, or its file with those beside it that it imports or opens."""
    if reference in COURSE:
        return []
    lab = Path(reference)
    if lab.is_dir():
        return [path for path in _files_under(lab) if path.suffix not in (".zip", ".lab")]
    files = [lab]
    beside = sorted(lab.parent.iterdir())
    for file in files:  # The list grows as helpers name further files.
        if file != lab and file.suffix not in (".py", ".hy", ".scm"):
            continue
        code = read_code(file)
        for path in beside:
            if refers_to(code, path.name):
                found = _files_under(path) if path.is_dir() else [path]
                files += [each for each in found if each not in files]
    return files


def _files_under(folder: Path) -> list[Path]:
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_dir():
            files += _files_under(path)
        elif path.is_file():
            files.append(path)
    return files


def _requirements() -> str:
    """Return a requirements.txt that pins shtml's dependencies to the installed versions.

    Another version of Hypothesis could generate other inputs.
    """
    try:
        needed = [each for each in metadata.requires("shtml") or [] if "extra ==" not in each]
        names = [re.split(r"[^\w.-]", each)[0] for each in needed]
        return "".join(f"{name}=={metadata.version(name)}\n" for name in names)
    except metadata.PackageNotFoundError as error:
        raise ShtmlError(f"{error.name} must be installed with pip to make an autograder") from None


def _add(archive: zipfile.ZipFile, name: str, data: bytes, mode: int = 0o644) -> None:
    member = zipfile.ZipInfo(name)
    member.create_system = 3  # Unix, so that the mode counts even if the zip is made on Windows.
    member.external_attr = (stat.S_IFREG | mode) << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)
