"""Where the `shtml` command and `python -m shtml` begin."""

import os
import sys

from shtml.errors import STACK_BYTES


def main() -> None:
    if sys.argv[1:2] in ([], ["repl"], ["run"]):
        _restart_with_large_stack()
    from shtml.shell import cli

    cli.main()


def _restart_with_large_stack() -> None:
    """The REPL's threads, the main one too, get their stack size as the process starts."""
    if sys.platform != "linux":
        return
    import resource

    size, most = resource.getrlimit(resource.RLIMIT_STACK)
    wanted = STACK_BYTES if most == resource.RLIM_INFINITY else min(most, STACK_BYTES)
    if 0 <= size < wanted:
        resource.setrlimit(resource.RLIMIT_STACK, (wanted, most))
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


if __name__ == "__main__":
    main()
