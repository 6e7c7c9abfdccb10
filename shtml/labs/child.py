"""The process in which a student's code runs: `python -m shtml.labs.child LAB FILE RESULTS`."""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from shtml.labs.catalog import find_lab, read_code
from shtml.labs.judging import Verdict, judge

_MAX_MEMORY = 1536 * 2**20  # Of address space, of which `deep_recursion` reserves 640 MB.


def main(reference: str, filename: str, results: str) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The limit is lower already, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # The time limit relies on it.
    sys.path.append(str(Path(filename).parent))  # Last, so that no student's file hides a module.
    with open(results, "w", encoding="utf-8", buffering=1) as out:
        try:
            for verdict in judge(find_lab(reference), read_code(Path(filename)), filename):
                out.write(json.dumps(verdict) + "\n")
        except Exception as error:  # The student's own errors never get this far.
            out.write(
                json.dumps(
                    Verdict(
                        "", False, [f"✗ The check cannot be run: {error}"], "It cannot be checked."
                    )
                )
                + "\n"
            )
    os._exit(0)  # Without waiting for any thread that the student's code has started.


if __name__ == "__main__":
    main(*sys.argv[1:])
