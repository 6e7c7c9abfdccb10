"""Just enough of each language's syntax to colour it, and to tell when an input is whole."""

import codeop
import re
import warnings
from collections.abc import Iterator

_STRING = r'"(?:[^"\\]|\\.)*+(?P<closed>"?)'
_HY = re.compile(
    rf"(?P<string>{_STRING}|#\[(?P<fence>[^\[\]\s]*)\[.*?(?:\](?P=fence)\](?P<fenced>)|\Z))"
    r"|(?P<comment>;[^\n]*)|(?P<bracket>[()\[\]{}])|(?P<head>(?<=\()[^\s()\[\]{}\";]+)",
    re.DOTALL,
)
_PYTHON = re.compile(
    r"(?P<head>(?<=\()'[^'\s]+'(?=,)|\b(?:def|return|if|elif|else|for|in|while|lambda|import|from)\b)"
    rf"|(?P<string>{_STRING}|'(?:[^'\\\n]|\\.)*+'?)|(?P<comment>#[^\n]*)|(?P<bracket>[()\[\]{{}}])",
    re.DOTALL,
)
COLOURS = {"string": ("32", "ansigreen"), "head": ("1;34", "ansiblue bold")}
COLOURS |= dict.fromkeys(["comment", "bracket"], ("90", "ansibrightblack"))


def call(is_hy: bool, name: str, *arguments: str) -> str:
    """The code for a call."""
    return f"({' '.join([name, *arguments])})" if is_hy else f"{name}({', '.join(arguments)})"


def tokens(source: str, is_hy: bool) -> Iterator[re.Match[str]]:
    """The parts that get a colour. Each one's `lastgroup` is its kind."""
    return (_HY if is_hy else _PYTHON).finditer(source)


def coloured(source: str, is_hy: bool) -> str:
    pattern = _HY if is_hy else _PYTHON
    return pattern.sub(lambda m: f"\x1b[{COLOURS[m.lastgroup or ''][0]}m{m[0]}\x1b[0m", source)


def open_brackets(source: str, is_hy: bool) -> list[int]:
    """The offsets of the brackets that are still open, and last of a string if one is."""
    found: list[int] = []
    for token in tokens(source, is_hy):
        if token[0] in "([{" or (is_hy and is_open_string(token)):
            found.append(token.start())
        elif token[0] in ")]}":
            del found[-1:]
    return found


def is_open_string(token: re.Match[str]) -> bool:
    if token.lastgroup != "string":
        return False
    if token[0][0] == "'":
        return len(token[0]) == 1 or token[0][-1] != "'"
    return not token["closed"] and token.groupdict().get("fenced") is None


def is_whole(source: str, is_hy: bool) -> bool:
    """Is there nothing more to wait for? A Python block ends with an empty line."""
    if is_hy:
        return not open_brackets(source, True)
    with warnings.catch_warnings(action="ignore"):
        for mode in ("single", "exec"):  # Several statements, pasted at once, are no "single".
            try:
                return codeop.compile_command(source, symbol=mode) is not None
            except (SyntaxError, ValueError, OverflowError):
                continue
    return True


def indentation(before: str, is_hy: bool) -> int:
    """The column at which the line after this text begins."""
    if opened := open_brackets(before, is_hy):
        column = opened[-1] - before.rfind("\n", 0, opened[-1]) - 1
        return {"(": column + 1 + is_hy, "[": column + 1, "{": column + 1}.get(
            before[opened[-1]], 0
        )
    line = before.rpartition("\n")[2]
    ends_block = bool(re.match(r"\s*(return|raise|pass|break|continue)\b", line))
    return max(0, len(line) - len(line.lstrip()) + 4 * (line.rstrip().endswith(":") - ends_block))
