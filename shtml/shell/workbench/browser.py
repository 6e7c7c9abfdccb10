"""Starting in Pyodide."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

from shtml.shell.workbench.bench import Workbench
from shtml.shell.workbench.waits import make_waits_interruptible

_C_STACK_BYTES = 100_000  # In Chromium's workers, the browser's stack ends at 125,000 of these.


def start(emit: Callable[[str], object], alarm: Any) -> Workbench:
    sys.path.append(sys.path.pop(0))  # The user's files can be imported, but cannot hide shtml's.
    _guard_stack()
    make_waits_interruptible()
    return Workbench(emit, alarm)


def _guard_stack() -> None:
    """Have recursion through C, as by `map`, raise RecursionError instead of ending the runtime.

    It uses up the browser's stack, which Python cannot see, along with Python's own C stack.
    """
    api = ctypes.pythonapi
    lowest = api.emscripten_stack_get_current() - _C_STACK_BYTES
    api.PyUnstable_ThreadState_SetStackProtection(api.PyThreadState_Get(), lowest, _C_STACK_BYTES)
