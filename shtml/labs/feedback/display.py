"""Writing values and calls as the student would."""

import re
from itertools import takewhile
from os.path import commonprefix
from typing import Any

from shtml.labs.feedback.blame import every_call
from shtml.labs.run.program import Program
from shtml.language.recording import Call
from shtml.stepper.trace import Trace, path_to
from shtml.writers.terminal import clipped

WIDTH = 84
_CONTEXT = 16  # What is kept before the place where two long values differ.
_MAX_TRACE_LINES = 24
_CALLERS_SHOWN = 4
_CALLEES_SHOWN = 6
_LAZY = re.compile(
    r"<(map|filter|zip|reversed|generator|\w*iterator) object[^>]*?(>[^>]*?)*? at 0x\w+>"
)
_FUNCTION = re.compile(r"<(?:built-in )?function (?:\S*\.)?(\S+?)(?: at 0x\w+)?>(?!\S* at 0x)")
_ADDRESS = re.compile(r"(?: object)? at 0x[0-9a-fA-F]+(?=>)")


def without_addresses(text: str) -> str:
    """The text, with words for the objects that Python prints by their address.

    >>> without_addresses("('p', <map object at 0x7f3a>)")
    "('p', <an iterator>)"
    """
    text = _LAZY.sub("<an iterator>", text)
    text = _FUNCTION.sub(r"<the function \1>", text)
    text = re.sub(r"<the function (<lambda>|_hy_anon\w*)>", "<a function>", text)
    return _ADDRESS.sub("", text)


def shortened(text: str, width: int = WIDTH) -> str:
    return clipped(without_addresses(text), width)


def contrasted(one: str, other: str) -> tuple[str, str]:
    """Two texts, shortened so that the first difference between them still shows."""
    same = len(commonprefix([one, other]))
    if same < WIDTH - _CONTEXT or max(len(one), len(other)) <= WIDTH:
        return shortened(one), shortened(other)
    start = same - _CONTEXT
    return shortened("…" + one[start:], WIDTH // 2), shortened("…" + other[start:], WIDTH // 2)


def show_value(program: Program, value: Any, width: int = WIDTH) -> str:
    """A value in the lab's form, as code in the program's language."""
    return shortened(program.code_for(value), width)


def show_call(program: Program, call: Call) -> str:
    arguments = [show_value(program, program.as_data(each), WIDTH // 2) for each in call.args]
    return program.language.call(program.language.callee(call.function), *arguments)


def trace_lines(program: Program, trace: Trace, culprit: Call | None) -> list[str]:
    """The trace as a picture or in words. Of a long one, only the calls around the culprit."""
    picture = trace.marking(culprit)
    lines = (picture.render(WIDTH) if picture else trace.words(WIDTH)).split("\n")
    if trace.error and not picture:  # The verdict has already said what the error is.
        lines = [*takewhile(lambda line: not line.startswith("✗"), lines), "✗ the error"]
    if len(lines) > _MAX_TRACE_LINES and culprit:
        lines = _around(program, trace, culprit)
    elif len(lines) > _MAX_TRACE_LINES:
        half = _MAX_TRACE_LINES // 2
        lines = [*lines[:half], "…", *lines[-half:]]
    return [without_addresses(line) for line in lines]


def _around(program: Program, trace: Trace, culprit: Call) -> list[str]:
    """The nearest callers of a call, the call itself, and the calls that it made."""

    def line(depth: int, call: Call, mark: str = "") -> str:
        result = f" → {trace.outcome(call, WIDTH // 3)}{mark}"
        return clipped("│ " * depth + show_call(program, call), WIDTH - len(result)) + result

    callers = path_to(culprit, trace.calls)[:-1][-_CALLERS_SHOWN:]
    first = callers[0] if callers else culprit
    earlier = next(n for n, call in enumerate(every_call(trace.calls)) if call is first)
    lines = [f"… {earlier:,} earlier calls"] if earlier else []
    lines += [line(depth, call) for depth, call in enumerate(callers)]
    lines.append(line(len(callers), culprit, "  ✗"))
    lines += [line(len(callers) + 1, call) for call in culprit.calls[:_CALLEES_SHOWN]]
    if len(culprit.calls) > _CALLEES_SHOWN:
        lines.append("│ " * (len(callers) + 1) + "…")
    return lines
