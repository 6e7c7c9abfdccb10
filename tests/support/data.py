"""The public test sets beside the checkout, and programs that some tests need."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

import shtml
from shtml.shell import cli
from tests.support.sampling import sample

PROJECT = Path(__file__).parents[2]
DATA = PROJECT.parent / "shared" / "data"


def _missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not here")


def data(name):
    if not DATA.is_dir():
        _missing("../shared/data")
    return DATA / name


def data_json(name):
    return json.loads(data(name).read_text(encoding="utf-8"))


def _names_matching(pattern):
    names = sorted(path.relative_to(DATA).as_posix() for path in DATA.glob(pattern))
    return names or ["missing"]


def each_file(pattern):
    """Parametrize `name` over some data files. With none, one case skips, or fails in CI."""
    return pytest.mark.parametrize("name", _names_matching(pattern))


def some_files(pattern, count=5):
    """Like `each_file`, but `make test` takes a sample, and another one for each test."""

    def parametrize(test):
        names = sample(_names_matching(pattern), count, seed=test.__name__)
        return pytest.mark.parametrize("name", names)(test)

    return parametrize


@cache
def page(name):
    return shtml.parse(data(name).read_bytes())


def digest(value):
    return hashlib.sha256(json.dumps(value, separators=(",", ":")).encode()).hexdigest()[:16]


def program(name):
    return shutil.which(name) or _missing(name)


def guile(code, given=""):
    setup = """(read-enable 'r7rs-symbols) (print-enable 'r7rs-symbols)
        (set-port-encoding! (current-input-port) "UTF-8")
        (set-port-encoding! (current-output-port) "UTF-8")"""
    command = [program("guile"), "--no-auto-compile", "-c", setup + code]
    return subprocess.run(command, input=given.encode(), capture_output=True, check=True).stdout


def python(*arguments, given="", **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=given,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )


def command(*arguments, **options):
    return python("-m", "shtml", *arguments, **options)


def call_command(*arguments, given=""):
    """Like `command`, but in this process, which has read the course's labs already."""
    with (
        patch.object(sys, "argv", ["shtml", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO(given)),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        pytest.raises(SystemExit) as ending,
    ):
        cli.main()
    status = ending.value.code or 0
    return subprocess.CompletedProcess(arguments, status, stdout.getvalue(), stderr.getvalue())
