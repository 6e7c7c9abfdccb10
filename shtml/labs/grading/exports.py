"""The files in an export: the students' work, as an instructor downloads it from a platform.

An export is a folder, a zip or a single file. Zips in it are opened too.
"""

import lzma
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from shtml.errors import ShtmlError

MAX_FILES = 20_000
MAX_BYTES = 2_000_000_000
MAX_OWN_BYTES = 50_000_000  # For a zip that a student handed in.
MAX_NESTING = 3
_MAX_NAME_BYTES = 200
_UTF8_FLAG = 0x800
_NOISE = re.compile(r"[.].*|__MACOSX|__pycache__|venv|node_modules|Thumbs\.db|desktop\.ini")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)


@dataclass(frozen=True, eq=False)
class File:
    """A file's path in the export, in which a zip counts as a folder, and where its bytes are.

    An empty folder has no bytes, and neither has a file that cannot be read. `problem` says why.
    """

    path: tuple[str, ...]
    stored: Path | None
    problem: str = ""

    @property
    def shown(self) -> str:
        return "/".join(self.path)


def read_export(export: Path, scratch: Path, excluded: Container[Path] = ()) -> list[File]:
    """Return each file of an export, but for the `excluded`.

    Zips are unpacked into the folder `scratch`. Two files with one path are both returned.
    """
    if export.is_dir():
        files = list(_in_folder(export, (), excluded))
    elif not export.exists():
        raise ShtmlError(f"there is no file or folder called {export}")
    elif _is_zip(export.name) or (not export.suffix and zipfile.is_zipfile(export)):
        files = _in_zip(export, (), scratch, MAX_BYTES)
    else:
        files = [File((export.name,), export)]
    # A zip that is alone may hold the whole class's work. One among others is a student's.
    max_bytes = MAX_BYTES if len(files) == 1 else MAX_OWN_BYTES
    opened: list[File] = []
    for file in _with_unique_zip_names(files):
        opened += _opened(file, scratch, max_bytes, MAX_NESTING)
    return opened


def name_on_disk(name: str) -> str:
    """Return a name that any file system accepts: shortened, with _ for bad characters."""
    allowed = re.sub(r'[\0-\x1f<>:"|?*/\\]', "_", name)
    return allowed.encode(errors="replace")[-_MAX_NAME_BYTES:].decode(errors="ignore")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _with_unique_zip_names(files: list[File]) -> Iterator[File]:
    """Yield the files, numbering zips with the same name so that each opens separately."""
    seen = Counter[tuple[str, ...]]()
    for file in files:
        *folders, name = file.path
        copies = seen[file.path]
        seen[file.path] += 1
        if copies and _is_zip(name):
            yield File((*folders, f"{Path(name).stem} ({copies}).zip"), file.stored)
        else:
            yield file


def _in_folder(folder: Path, path: tuple[str, ...], excluded: Container[Path]) -> Iterator[File]:
    """Yield the files in a folder, which is at `path` in the export.

    A link to a folder is followed only at the top of the export, where `path` is empty.
    """
    entries = [entry for entry in sorted(folder.iterdir()) if not _NOISE.fullmatch(entry.name)]
    if path and not entries:
        yield File(path, None)
    for entry in entries:
        inner = (*path, unicodedata.normalize("NFC", entry.name))
        try:
            if entry.resolve() in excluded:
                continue
            if entry.is_file():
                yield File(inner, entry)
            elif entry.is_dir() and not (path and entry.is_symlink()):
                yield from _in_folder(entry, inner, excluded)
            else:
                yield File(inner, None, f"{entry.name} is a link or a device")
        except (OSError, RuntimeError):
            yield File(inner, None, f"{entry.name} cannot be read")


def _opened(file: File, scratch: Path, max_bytes: int, nesting: int) -> Iterator[File]:
    """Yield the files in a zip, opening up to `nesting` levels. Yield any other file as it is."""
    if not (file.stored and _is_zip(file.path[-1]) and nesting):
        yield file
        return
    try:
        members = _in_zip(file.stored, file.path, scratch, max_bytes)
    except ShtmlError as error:
        yield File(file.path, None, str(error))
        return
    if not members:
        yield File(file.path, None, f"{file.path[-1]} is empty")
    for member in members:
        yield from _opened(member, scratch, MAX_OWN_BYTES, nesting - 1)


def _in_zip(stored: Path, path: tuple[str, ...], scratch: Path, max_bytes: int) -> list[File]:
    """Unpack a zip into `scratch` and return its files. Raise if it is damaged or too big."""
    try:
        with zipfile.ZipFile(stored) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > max_bytes:
                limits = f"{MAX_FILES:,} files or {max_bytes // 10**6:,} MB"
                raise ShtmlError(f"{stored.name} holds more than the limit of {limits}")
            files = list(_extracted(archive, path, scratch))
    except (*_ZIP_ERRORS, UnicodeDecodeError) as error:
        raise ShtmlError(f"{stored.name} cannot be unzipped: {error}") from None
    # A zip may list its folders too. Only the empty ones are kept.
    filled_folders = {file.path[:end] for file in files for end in range(len(file.path))}
    return [file for file in files if file.stored or file.path not in filled_folders]


def _extracted(archive: zipfile.ZipFile, path: tuple[str, ...], scratch: Path) -> Iterator[File]:
    """Unpack each member of an archive into `scratch`, and yield it.

    Each member goes in a folder of its own, so no name can replace another or lead outside.
    """
    for member in archive.infolist():
        name = _member_name(member)
        parts = [part for part in name.split("/") if part not in ("", ".", "..")]
        if not parts or any(map(_NOISE.fullmatch, parts)):
            continue
        if name.endswith("/"):
            yield File((*path, *parts), None)
            continue
        target = Path(tempfile.mkdtemp(dir=scratch), name_on_disk(parts[-1]))
        with archive.open(member) as packed, target.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        yield File((*path, *parts), target)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's path, correctly decoded and with forward slashes.

    Many programs write UTF-8 without the flag that says so, and zipfile then reads cp437.
    """
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name).replace("\\", "/")
