"""Writing files whole or not at all."""

import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

from shtml.errors import ShtmlError
from shtml.host import IN_BROWSER

AnyPath: TypeAlias = str | os.PathLike[str]


class Writes:
    """The files that have been written: the `latest` in full, and a digest of every one."""

    def __init__(self) -> None:
        self.latest: dict[Path, bytes] = {}
        self._digests: set[int] = set()

    def add(self, path: AnyPath, data: bytes) -> None:
        self.latest[Path(path)] = data
        self._digests.add(hash(data))

    def __contains__(self, data: bytes) -> bool:
        return hash(data) in self._digests


_writes: ContextVar[Writes | None] = ContextVar("writes", default=None)


@contextmanager
def noting_writes(writes: Writes) -> Iterator[None]:
    """Note each file that is written in this block, in place of the `latest` so far."""
    writes.latest.clear()
    token = _writes.set(writes)
    try:
        yield
    finally:
        _writes.reset(token)


def was_written_here(data: bytes) -> bool:
    """Are writes being noted, and was this one of them?"""
    writes = _writes.get()
    return writes is not None and data in writes


def write_file(path: AnyPath, data: bytes) -> None:
    """Write a file, so that a failure leaves the old one as it was."""
    write_files({path: data})


def write_files(contents: Mapping[AnyPath, bytes]) -> None:
    """Write all of the files, or none. Each keeps its owner, permissions and hard links.

    A draft of each is written first, which is where nearly every failure shows. If one still
    cannot be put in place, those that were are put back.
    """
    devices = {path: data for path, data in contents.items() if _is_device(path)}
    for path, data in devices.items():
        with _naming(path):
            Path(path).expanduser().write_bytes(data)
    with _uninterrupted(), ExitStack() as drafts, ExitStack() as undo:
        ready = []
        for path, data in contents.items():
            if path in devices:
                continue
            with _naming(path):
                draft = _Draft(Path(path).expanduser().resolve(), data)
                drafts.callback(draft.discard)
                draft.write()
            ready.append((path, draft))
        for path, draft in ready:
            with _naming(path):
                draft.put_in_place()
            undo.callback(draft.put_back)
        undo.pop_all()
    writes = _writes.get()
    if writes is not None:
        for path, data in contents.items():
            writes.add(path, data)


class _Draft:
    """The new content of a file, in a temporary file beside it."""

    def __init__(self, target: Path, data: bytes) -> None:
        self._target = target
        self._data = data
        self._path = target.with_name(f".shtml-{os.urandom(6).hex()}.tmp")
        self._old: bytes | None = None
        self._can_swap = True

    def write(self) -> None:
        with self._path.open("xb") as file:
            if self._target.exists():
                with self._target.open("r+b") as old:  # Fails if the user has made it read-only.
                    self._old = old.read()
                self._can_swap = self._pass_for_target()
            file.write(self._data)
            file.flush()
            os.fsync(file.fileno())

    def put_in_place(self) -> None:
        if self._can_swap:
            self._path.replace(self._target)
            return
        try:
            _overwrite(self._target, self._data)
        except OSError:
            self.put_back()
            raise

    def put_back(self) -> None:
        with suppress(OSError):
            if self._old is None:
                self._target.unlink()
            else:
                _overwrite(self._target, self._old)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _pass_for_target(self) -> bool:
        """Take on the target's owner and permissions. False if only the target itself will do."""
        target = self._target.stat()
        own = self._path.stat()
        if (own.st_uid, own.st_gid) != (target.st_uid, target.st_gid):
            try:
                os.chown(self._path, target.st_uid, target.st_gid)
            except PermissionError:
                self._path.chmod(0o600)
                return False
        shutil.copystat(self._target, self._path)
        os.utime(self._path)
        return target.st_nlink == 1


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


def _is_device(path: AnyPath) -> bool:
    """Is this a pipe or a device, which cannot be replaced? A folder counts, and then fails."""
    with _naming(path):
        file = Path(path).expanduser()
        return file.exists() and not file.is_file()


@contextmanager
def _naming(path: AnyPath) -> Iterator[None]:
    """Turn a failure in this block into an error that names the path."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise ShtmlError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal to stop waits until the block ends, so that it leaves no draft and no half."""
    if not hasattr(signal, "pthread_sigmask") or IN_BROWSER:
        yield
        return
    stops = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def state_file(name: str) -> Path:
    """Where we keep something between sessions. Its folder is made if need be."""
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(state or Path.home() / ".local" / "state") / "shtml"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / name
