"""The time until the prompt appears on a terminal, beside bare Hy's. Needs Unix."""

import os
import pty
import signal
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 15


def seconds_to_prompt(name):
    start = time.monotonic()
    seen = b""
    process, terminal = pty.fork()
    if not process:
        os.execv(Path(sys.executable).with_name(name), [name])
    while b"=>" not in seen:
        seen += os.read(terminal, 4096)
    taken = time.monotonic() - start
    os.kill(process, signal.SIGKILL)
    os.waitpid(process, 0)
    os.close(terminal)
    return taken


with tempfile.TemporaryDirectory() as state:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    os.environ |= {"XDG_STATE_HOME": state, "HY_HISTORY": f"{state}/hy"}
    rounds = [[seconds_to_prompt(name) for name in ("shtml", "hy")] for _ in range(ROUNDS)]
with_shtml, bare = map(min, zip(*rounds, strict=True))
print(f"shtml {with_shtml * 1000:.0f} ms, hy {bare * 1000:.0f} ms: {with_shtml / bare:.1f} times")
