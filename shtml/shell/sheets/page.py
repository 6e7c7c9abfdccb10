"""A sheet's page as a tree, and as a file that `load` can find."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from shtml.errors import ShtmlError, brief
from shtml.readers.syntaxes import read_any
from shtml.shell.sheets.reader import Page, PageFile, PastedPage
from shtml.sources import load, stand_in
from shtml.tree.grammar import Tree


@contextmanager
def opened_page(page: Page, files: list[PageFile]) -> Iterator[Tree]:
    """A page's tree. Within the block, `load` finds its file and the other files by their names."""
    with ExitStack() as stack:
        for file in files:
            stack.enter_context(_held(file))
        if isinstance(page, str):
            yield load(page)
        elif isinstance(page, PastedPage):
            yield read_any(BytesIO(page.markup.encode(errors="replace")), encoding="utf-8")
        else:
            yield load(stack.enter_context(_held(page)))


@contextmanager
def _held(file: PageFile) -> Iterator[Path]:
    """The path of a file's copy, which `load` finds by the file's name."""
    with TemporaryDirectory(prefix="shtml-") as folder:
        copy = _write_copy(file, Path(folder))
        with _standing_in(copy):
            yield copy


def _write_copy(page: PageFile, folder: Path) -> Path:
    """The name keeps its suffix, which gives the syntax, but cannot lead out of the folder."""
    copy = folder / (PureWindowsPath(page.name).name or "page")
    try:
        copy.write_bytes(page.data)
    except (OSError, ValueError):
        raise ShtmlError(f"a sheet cannot hold a file called {brief(page.name)}") from None
    return copy


@contextmanager
def _standing_in(copy: Path) -> Iterator[None]:
    """Have the copy's name mean the copy, until the sheet saves a file of that name."""
    namesake = Path(copy.name).absolute()
    saved_before = _last_saved(namesake)
    other_copy_for = stand_in.get()

    def copy_for(path: Path) -> Path | None:
        if path.absolute() == namesake and _last_saved(namesake) == saved_before:
            return copy
        return other_copy_for(path)

    token = stand_in.set(copy_for)
    try:
        yield
    finally:
        stand_in.reset(token)


def _last_saved(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
