"""What the benchmarks share: their inputs, and the way that they are timed."""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from shtml.markup.files import markup_of

ROUNDS = 7


def read_pages(folder: Path) -> list[str]:
    """Return the text of each HTML file in a folder. Exit with a message if it has none."""
    paths = sorted(folder.glob("*.htm*"))
    if not paths:
        sys.exit(f"{folder} has no .html files; give a folder of pages with PAGES=")
    return [markup_of(path.read_bytes()) for path in paths]


def cpu_seconds(function: Callable[[Any], object], inputs: Iterable[object]) -> float:
    """Return the CPU time that it takes to call the function on each input."""
    gc.collect()
    start = time.process_time()
    for each in inputs:
        function(each)
    return time.process_time() - start


def best_times(
    functions: Mapping[str, Callable[[Any], object]], inputs: list[Any]
) -> dict[str, float]:
    """Return the least CPU time that each function takes over all the inputs.

    The functions take turns, so that a busy moment on the machine slows them all alike.
    """
    times: dict[str, list[float]] = {name: [] for name in functions}
    for _ in range(ROUNDS):
        for name, function in functions.items():
            times[name].append(cpu_seconds(function, inputs))
    return {name: min(taken) for name, taken in times.items()}
