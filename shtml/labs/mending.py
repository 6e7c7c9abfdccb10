"""Trying small edits of a student's own code, to find the one that mends it."""

import ast
import builtins
import inspect
import sys
import time
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NamedTuple

import shtml
from shtml.labs.edits import HELPERS, Definition, Edit
from shtml.labs.expression_edits import expression_edits
from shtml.labs.flow_edits import flow_edits
from shtml.labs.loading import Program
from shtml.labs.models import Arguments
from shtml.labs.running import Runner, TooSlow

SECONDS = 4  # For the whole search.
_MAX_LINES, _FIRST_STEPS, _MAX_DOUBT = 20_000, 4, 5


class Mend(NamedTuple):
    line: int
    words: str
    is_whole: bool  # Or else a second edit is needed too.


class Mender:
    """`passes(args)` tries the task on `module`, in which this redefines functions.

    Several edits may work, by chance. So one on a `trusted` line, which the lab itself has, comes
    late; and a far-fetched one counts only on the `suspect` line, where a call went wrong.
    """

    def __init__(
        self,
        program: Program,
        module: ModuleType,
        runner: Runner,
        passes: Callable[[Arguments], bool],
    ) -> None:
        self._program, self._module, self._runner, self._passes = program, module, runner, passes
        self._trusted: set[int] = set()
        self._idle: set[str] = set()  # The student's functions that this task did not call.
        self._deadline = time.monotonic() + SECONDS
        show, known = program.language.show_name, vars(builtins) | vars(module)
        self._names = {show(name): name for name in known if name.isidentifier()}
        self._functions = {
            name: own.__code__.co_argcount
            for name, value in vars(module).items()
            if inspect.isfunction(
                own := inspect.unwrap(value) if inspect.isfunction(value) else None
            )
            and own.__code__.co_filename == program.filename
        }
        vars(module).update(
            {f"_{name}": getattr(shtml, name) for name in HELPERS}, _builtins=builtins
        )
        vars(module).update(_is_zero=lambda n: n == 0, _is_other=_is_other)

    def search(
        self, ran: set[str], cases: list[Arguments], suspect: int, trusted: set[int]
    ) -> Mend | None:
        """An edit after which every case passes; or else the first of two. The first case fails."""
        self._trusted, self._idle = trusted, self._functions.keys() - ran
        tops = [top for top in self._program.as_written() if ran & _defined(top)]
        steps: list[tuple[int, Edit, list[Any]]] = []
        before = sum(map(self._is_right, cases[:25]))
        for edit, changed in self._mending(tops, cases[0], suspect):
            if all(map(self._is_right, cases)):
                return Mend(_line(edit), edit.words, True)
            if edit.rank <= 3 and (score := sum(map(self._is_right, cases[:25]))) > before:
                steps.append((score, edit, changed))
        for _, edit, changed in sorted(steps, key=lambda step: (step[1].rank > 2, -step[0]))[
            :_FIRST_STEPS
        ]:
            self._define(changed)
            failing = next((args for args in cases if not self._is_right(args)), cases[0])
            if any(all(map(self._is_right, cases)) for _ in self._mending(changed, failing, 0)):
                return Mend(_line(edit), edit.words, False)
        return None

    def _mending(
        self, tops: list[Any], args: Arguments, suspect: int
    ) -> Iterator[tuple[Edit, list[Any]]]:
        """Each edit that makes this case pass, the likeliest first. It is in force when yielded."""
        show = self._program.language.show_name
        definitions = [Definition(top, self._functions, self._names, show) for top in tops]
        kinds = (flow_edits, expression_edits)
        found = [(edit, each.top) for each in definitions for kind in kinds for edit in kind(each)]

        def doubt(edit: Edit) -> float:
            line, is_whole = _line(edit), isinstance(edit.old, ast.FunctionDef)
            rank = edit.rank + 2 * (getattr(edit.new, "id", "") in self._idle)
            return rank + (
                0 if is_whole else 1.5 * (line != suspect) + 2.5 * (line in self._trusted)
            )

        likely = [pair for pair in found if doubt(pair[0]) <= _MAX_DOUBT]
        for edit, top in sorted(likely, key=lambda pair: doubt(pair[0])):
            if time.monotonic() > self._deadline:
                return
            kept, edited = dict(vars(self._module)), _edited(top, edit)
            if self._define(edited if isinstance(edited, list) else [edited]) and self._is_right(
                args
            ):
                yield edit, [edited if each is top else each for each in tops]
            vars(self._module).update(kept)

    def _define(self, tops: list[Any]) -> bool:
        try:
            for top in tops:
                self._program.run(top, self._module)
        except Exception:  # The edit makes no sense here.
            return False
        return True

    def _is_right(self, args: Arguments) -> bool:
        return bool(
            self._runner.attempt(
                lambda: _within_lines(self._passes, args, self._program.filename), seconds=0.5
            ).value
        )


def _within_lines(job: Callable[[Arguments], bool], args: Arguments, filename: str) -> bool:
    """Many edits loop for ever, and counting lines stops them far sooner than a clock would."""
    left = _MAX_LINES

    def count(frame: Any, event: str, value: Any) -> Any:
        nonlocal left
        left -= 25 if event == "call" else 1
        if left < 0:
            raise TooSlow
        return count

    sys.settrace(
        lambda frame, *rest: count(frame, *rest) if frame.f_code.co_filename == filename else None
    )
    try:
        return job(args)
    finally:
        sys.settrace(None)


def _edited(node: Any, edit: Edit) -> Any:
    """The tree with an edit made. Only what is above the edit is copied."""
    if node is edit.old:
        for new in edit.new if isinstance(edit.new, list) else [edit.new]:
            _locate(new, node)
        return edit.new
    if isinstance(node, list):
        items = [_edited(item, edit) for item in node]
        is_same = all(new is old for new, old in zip(items, node, strict=True))
        return (
            node
            if is_same
            else [x for item in items for x in (item if isinstance(item, list) else [item])]
        )
    if not isinstance(node, ast.AST):
        return node
    fields = {name: _edited(value, edit) for name, value in ast.iter_fields(node)}
    if all(new is getattr(node, name) for name, new in fields.items()):
        return node
    return ast.copy_location(type(node)(**fields), node)


def _locate(new: ast.AST, old: ast.AST) -> None:
    """Give the new nodes the line of the old one."""
    own = set(ast.walk(old))
    for node in ast.walk(new):
        if node not in own:
            ast.copy_location(node, old)


def _line(edit: Edit) -> int:
    return int(edit.old.lineno)


def _defined(top: ast.stmt) -> set[str]:
    is_lambda = isinstance(top, ast.Assign) and isinstance(top.value, ast.Lambda)
    return (
        {"<lambda>"}
        if is_lambda
        else {n.name for n in ast.walk(top) if isinstance(n, ast.FunctionDef)}
    )


def _is_other(node: Any) -> bool:
    return isinstance(node, tuple) and node[:1] in (("@",), ("*COMMENT*",), ("*DECL*",))
