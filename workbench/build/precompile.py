"""The half of the build that runs in Pyodide, since only that can make its bytecode.

To compile at each visit would take longer than Pyodide takes to start. Most libraries go in one zip
with the standard library, and are imported from there. shtml and Hy read their own files, so they
go in another, which is unpacked.
"""

import json
import py_compile
import sys
import sysconfig
import warnings
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

STAGE = Path("/stage")
OUT = Path("/out")
SCRATCH = Path("/tmp/module.pyc")
STANDARD = next(path for path in sys.path if path.endswith(".zip"))
PACKAGES = sysconfig.get_path("purelib")
UNPACKED = ("shtml/", "hy/")


def used_files() -> set[str]:
    """What is imported by the time everything has been tried, each as a zip would name it."""
    sys.path.append(str(STAGE))
    import shtml.shell.workbench.browser
    import shtml.shell.workbench.labs  # noqa: F401
    from shtml.shell.workbench.bench import Workbench
    from shtml.shell.workbench.tour import practice_pages, tries

    bench = Workbench(len)
    bench.open({"url": practice_pages()[0]})
    for row in tries():
        for suffix in ("py", "hy", "scm"):
            bench(json.dumps(["run", row[suffix], suffix, 80]))
    paths = (getattr(module, "__file__", None) or "" for module in [*sys.modules.values()])
    return {path.removeprefix(f"{STANDARD}/").removeprefix(f"{STAGE}/") for path in paths}


def bytecode(name: str, home: str) -> bytes:
    """It is never checked against its source, whose time of change a zip does not keep."""
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(f"{STAGE}/{name}", str(SCRATCH), f"{home}/{name}", True, -1, mode)
    return SCRATCH.read_bytes()


def main() -> None:
    used = used_files()
    warnings.simplefilter("ignore")  # Hy warns that its core macros are defined a second time.
    with ZipFile(STANDARD) as standard:
        standard.extractall(STAGE)
    files = (path for path in STAGE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    with (
        ZipFile(OUT / "library.zip", "w", ZIP_DEFLATED) as library,
        ZipFile(OUT / "shtml.zip", "w") as unpacked,  # The browser gunzips faster than Python.
    ):
        for name in sorted(path.relative_to(STAGE).as_posix() for path in files):
            if name.startswith(UNPACKED):
                unpacked.write(STAGE / name, name)
                if name.endswith(".py") or name in used:
                    unpacked.writestr(cache_from_source(name), bytecode(name, PACKAGES))
            elif name in used:
                library.writestr(f"{name}c", bytecode(name, STANDARD))
            else:
                library.write(STAGE / name, name)


main()
