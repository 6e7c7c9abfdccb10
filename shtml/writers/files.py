"""Writing a file whole or not at all."""

import os
import stat
from pathlib import Path

from shtml.errors import ShtmlError


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the target and then swap, so that a failure leaves the old file as it was."""
    given = Path(path).expanduser()
    try:
        if given.exists() and not given.is_file():  # A pipe or device cannot be swapped.
            given.write_bytes(data)
        else:
            _swap(given.resolve(), data)
    except (OSError, ValueError) as error:
        raise ShtmlError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None


def _swap(target: Path, data: bytes) -> None:
    draft = target.with_name(f".shtml-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # Fails if the user has made it read-only.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def state_file(name: str) -> Path:
    """Where we keep something between sessions. Its folder is made if need be."""
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(state or Path.home() / ".local" / "state") / "shtml"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / name
