"""The half of the build that needs an installed shtml: `python gather.py STAGE SITE`.

It copies the packages that the browser needs into STAGE, and writes the course and the first view
into SITE.
"""

import json
import shutil
import sys
from hashlib import sha256
from importlib.metadata import files
from pathlib import Path
from typing import Any

import shtml
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.course import COURSE_FOLDER, PARTS
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.language import HY, PYTHON, SCHEME
from shtml.shell.workbench.bench import Workbench
from shtml.shell.workbench.labs import extras
from shtml.shell.workbench.tour import practice_pages, tries

LIBRARIES = (
    "cssselect2", "funcparserlib", "h11", "html5lib", "httpcore2", "httpx2", "hy", "idna", "json5",
    "six", "tinycss2", "tomli_w", "truststore", "typing_extensions", "wcwidth", "webencodings",
)  # fmt: skip
# In a browser httpx2 imports its transports from this module. We fetch nothing, and so have none.
NO_FETCH = "class JavascriptFetchTransport: ...\nclass AsyncJavascriptFetchTransport: ...\n"
INDEX = "# Copy packed labs and lessons into this folder, and name each here on its own line.\n"
CONTENTS = """\
# To choose and order what your class sees, list it here. With no list, they see the whole course.
# A line is a heading that ends with a colon, a built-in lab's name, or a file in this folder.
# To begin from the whole course, take the # from each line below.

"""
# The fields of a packed lab that the page shows.
SHOWN_FIELDS = ("name", "title", "lesson", "briefs", "notes", "picture", "starters")


def stage_packages(stage: Path) -> None:
    """Each library comes with its licence, in its dist-info."""
    ignored = shutil.ignore_patterns("__pycache__", "course")
    shutil.copytree(Path(shtml.__file__).parent, stage / "shtml", ignore=ignored)
    for file in (file for name in LIBRARIES for file in files(name) or ()):
        if file.parts[0] != ".." and file.suffix not in (".pyc", ".so", ".pyd"):
            (stage / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(str(file.locate()), stage / file)
    (stage / "httpx2_jsfetch.py").write_text(NO_FETCH)


def index_entry(name: str, packed: bytes) -> dict[str, Any]:
    """A packed lab without its bulk, which is its cases. `src/course.ts` reads it."""
    lab = json.loads(packed)
    entry = {field: lab[field] for field in SHOWN_FIELDS}
    entry["tasks"] = [{"name": task["name"]} for task in lab["tasks"]]
    entry["digest"] = sha256(packed).hexdigest()
    entry["extras"] = extras(PackedLab(packed.decode(), name))
    return entry


def write_course(folder: Path) -> None:
    """Write each packed lab, the index of the parts, and each language's reference."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    parts = []
    for heading, names in PARTS.items():
        entries = []
        for name in names:
            packed = pack(find_lab(name), repairs=True)
            (folder / f"{name}.lab").write_bytes(packed)
            entries.append(index_entry(name, packed))
        parts.append({"heading": heading, "labs": entries})
    (folder / "index.json").write_text(json.dumps(parts))
    for language in (PYTHON, HY, SCHEME):
        reference = COURSE_FOLDER / "reference" / f"{language.name.lower()}.md"
        shutil.copy(reference, folder / f"reference-{language.suffix}.md")


def contents_template() -> str:
    """Return a contents.txt that lists the whole course, with every line a comment."""
    lines = []
    for heading, names in PARTS.items():
        lines.append(f"# {heading}:\n")
        lines.extend(f"#   {name}\n" for name in names)
    return CONTENTS + "".join(lines)


def write_instructors_folder(folder: Path) -> None:
    """Write the two lists that an instructor edits. What is there already is left as it is."""
    folder.mkdir(exist_ok=True)
    for name, text in (("index.txt", INDEX), ("contents.txt", contents_template())):
        if not (folder / name).exists():
            (folder / name).write_text(text)


def write_site(site: Path) -> None:
    write_course(site / "course")
    write_instructors_folder(site / "labs")
    pages = practice_pages()
    start = {"pages": pages, "tries": tries(), "panes": Workbench(print).open({"url": pages[0]})}
    (site / "start.json").write_text(json.dumps(start))


if __name__ == "__main__":
    stage_packages(Path(sys.argv[1]))
    write_site(Path(sys.argv[2]))
