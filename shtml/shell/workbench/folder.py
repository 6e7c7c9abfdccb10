"""The files in the current folder: those that come with a sheet, and those that its code saves."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_MODULE_SUFFIXES = (".py", ".pyc", ".hy", ".so")


class Folder:
    """A file that could be imported is put here only when an input names it.

    Libraries try to import others that a browser lacks. A sheet's file with the name of one of
    those would otherwise be run unasked.
    """

    def __init__(self) -> None:
        self._withheld: dict[Path, bytes] = {}
        self._saved: set[Path] = set()

    def keep(self, name: str, data: bytes) -> Path | None:
        """Take in one of the user's files. Give its path, unless it is withheld."""
        path = Path(Path(name).name)
        self._saved.discard(path.absolute())
        if path.suffix in _MODULE_SUFFIXES:
            self._withheld[path] = data
            return None
        path.write_bytes(data)
        return path

    def release(self, source: str) -> None:
        """Put in place the withheld files that this code names, and those that they name."""
        words = source.replace("-", "_")  # Hy has hyphens in a module's name.
        for path in list(self._withheld):
            if path in self._withheld and path.stem.replace("-", "_") in words:
                data = self._withheld.pop(path)
                path.write_bytes(data)
                self.release(data.decode(errors="replace"))

    def note_saved(self, paths: Iterable[Path]) -> None:
        """These files were made by `save`, and so have been downloaded."""
        self._saved.update(path.expanduser().absolute() for path in paths)

    def drop_saved(self) -> None:
        """Delete the files that `save` made."""
        for path in self._saved:
            with suppress(OSError):  # Code may have moved it.
                path.unlink()
        self._saved.clear()
