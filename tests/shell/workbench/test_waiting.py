import sys

import pytest

from shtml import css, text
from shtml.shell.workbench import waits


@pytest.mark.parametrize(
    ("suffix", "code", "advice"),
    [
        ("py", "input('Name? ')", 'name = "Ada"'),
        ("py", "import sys; sys.stdin.read()", 'name = "Ada"'),
        ("py", "import sys; list(sys.stdin)", 'name = "Ada"'),
        ("py", "import sys; sys.stdin.buffer.read()", 'name = "Ada"'),
        ("py", "breakpoint()", "trace(f, x)"),
        ("hy", "(input)", '(setv name "Ada")'),
        ("hy", "(breakpoint)", "(trace f x)"),
        ("scm", "(read)", "open-input-string"),
        ("scm", "(read-line)", "open-input-string"),
        ("scm", "(read-char)", "open-input-string"),
    ],
)
def test_code_that_wants_the_keyboard_is_told_what_to_do(shell, suffix, code, advice):
    usual = sys.stdin
    error = text(css("pre.wrong", shell.run(code, suffix)))
    assert "in a browser" in error
    assert advice in error
    assert sys.stdin is usual


def test_the_advice_for_scheme_works(shell):
    assert text(shell.run('(read (open-input-string "(1 2)"))', "scm")).startswith("(1 2)")


@pytest.mark.parametrize(
    ("seconds", "error"), [(-1, ValueError), (float("nan"), ValueError), ("1", TypeError)]
)
def test_sleep_refuses_what_pythons_own_does(seconds, error):
    with pytest.raises(error):
        waits.sleep(seconds)
