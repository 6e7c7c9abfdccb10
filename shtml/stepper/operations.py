"""The operations that take one step, and what each means for the truth of the lines.

A line has copies of values, where the run has the values themselves. So an operation is refused if
it changes a value, uses one up twice, or can tell a copy from the original.
"""

import ast
import builtins
import inspect
import operator
from collections import deque
from collections.abc import Iterator, Mapping
from copy import copy
from enum import Enum
from itertools import pairwise
from typing import Any

from shtml.language import HY
from shtml.stepper.likeness import Likeness
from shtml.stepper.rewrites import Unsteppable
from shtml.stepper.terms import Value, mapped, parts_of, value

_EFFECTS = (print, input, open, setattr, delattr, exec, eval, operator.setitem)
_MUTATORS = {
    "append", "extend", "insert", "pop", "popleft", "appendleft", "popitem", "remove", "clear",
    "sort", "reverse", "add", "discard", "update", "setdefault", "write", "read", "readline",
}  # fmt: skip
_MUTABLE = (list, dict, set, deque, bytearray)
_CONSTANTS = (tuple, str, bytes, int, float)  # Python may keep one copy of two equal ones.
_SHARED_INTEGERS = range(-5, 257)
_BY_IDENTITY = "it asks whether two values are the same object, which a written value cannot show"


class Operations:
    """Does the primitive operations of one run, and notes what the writer must know of them.

    `home` has the globals that the lines can use.
    """

    def __init__(self, home: Mapping[str, Any]) -> None:
        self.origins: dict[int, tuple[Any, ast.expr]] = {}  # By a value's id: it, and what made it.
        self.kept_by_name: set[int] = set()  # The ids of globals whose identity was tested.
        self.likeness = Likeness()
        self._home = home
        self._used_up: set[int] = set()

    def compute(self, term: ast.expr) -> Value:
        """Have Python do an operation whose operands are values."""
        operands: dict[str, Any] = {}

        def named(part: Value) -> ast.Name:
            name = f"_{len(operands)}"
            operands[name] = part.content
            return ast.Name(name, ast.Load())

        code = ast.unparse(mapped(term, named))
        contents = list(operands.values())
        _refuse_effect(term)
        self._check_identity(term, contents)
        self.likeness.note(term, contents)
        only_stores_operands = isinstance(term, ast.List | ast.Tuple) and "*" not in code
        if not only_stores_operands:
            for content in contents:
                self._use(content)
        mutable = [content for content in contents if isinstance(content, _MUTABLE)]
        before = [copy(content) for content in mutable] if isinstance(term, ast.Call) else None
        result = eval(code, operands)
        if before:
            _undo_changes(mutable, before)
        if not any(result is content for content in contents):
            self.origins.setdefault(id(result), (result, term))
        return value(result, _dotted_name(term))

    def take_apart(self, content: Any) -> None:
        """Note that a loop or a pattern takes the items of a value."""
        self._use(content)
        self.likeness.note_items(content)

    def _use(self, content: Any) -> None:
        """Note a value's use. Raise Unsteppable for an outside iterator, or one used before."""
        if not isinstance(content, Iterator):
            return
        if id(content) not in self.origins:
            raise Unsteppable("it takes items from an iterator, which changes the iterator")
        if id(content) in self._used_up:
            raise Unsteppable("it uses an iterator twice, and the first use changes the iterator")
        self._used_up.add(id(content))

    def _check_identity(self, term: ast.expr, contents: list[Any]) -> None:
        """Raise Unsteppable if the result depends on which operands are the same object."""
        match term:
            case ast.Compare(_, tests):
                for test, (left, right) in zip(tests, pairwise(contents), strict=True):
                    self._check_comparison(test, left, right)
            case ast.Call(Value(content=operator.is_ | operator.is_not), [_, _]):
                self._check_pair(*contents[1:])
            case ast.Call(Value(content=builtins.id)):
                raise Unsteppable(_BY_IDENTITY)
            case ast.Call(Value(content=function), [_, _]) if _is_hys_eq(function):
                if all(isinstance(content, tuple | list) and content for content in contents[1:]):
                    self._check_pair(*contents[1:])

    def _check_comparison(self, test: ast.cmpop, left: Any, right: Any) -> None:
        if isinstance(test, ast.Is | ast.IsNot):
            self._check_pair(left, right)
        elif inspect.isfunction(left):  # A function equals only itself.
            others = right if isinstance(right, tuple | list | set | dict) else [right]
            for other in others:
                self._check_pair(left, other)

    def _check_pair(self, left: Any, right: Any) -> None:
        """Raise Unsteppable unless `left is right` has the same answer once both are written."""
        if left is not right:
            if type(left) is type(right) and type(left) in _CONSTANTS and left == right:
                raise Unsteppable(_BY_IDENTITY)
        elif not _is_unique(left):
            if not any(left is each for each in self._home.values()):
                raise Unsteppable(_BY_IDENTITY)
            self.kept_by_name.add(id(left))


def _is_unique(content: Any) -> bool:
    """Is it the same object however often it is written?"""
    if type(content) is int:
        return content in _SHARED_INTEGERS
    return content is None or content is ... or isinstance(content, bool | type | Enum)


def _is_hys_eq(function: Any) -> bool:
    is_toolkits = (getattr(function, "__module__", None) or "").startswith("shtml.scheme")
    return is_toolkits and HY.show_name(function.__name__) == "eq?"


def _refuse_effect(term: ast.expr) -> None:
    """Raise Unsteppable if the term calls a function that is known to have an effect."""
    match term:
        case ast.Call(Value(content=function)):
            owner = getattr(function, "__self__", builtins)
            is_method = not inspect.ismodule(owner) and not isinstance(owner, str)
            is_mutator = is_method and getattr(function, "__name__", "") in _MUTATORS
            if is_mutator or any(function is each for each in _EFFECTS):
                raise Unsteppable(f"it calls {function.__name__}, which has an effect")


def _undo_changes(values: list[Any], copies: list[Any]) -> None:
    """If a call changed its arguments, restore them for the trace and raise Unsteppable."""
    changed = [(now, old) for now, old in zip(values, copies, strict=True) if now != old]
    for now, old in changed:
        now.clear()
        if isinstance(now, dict | set):
            now.update(old)
        else:
            now.extend(old)
    if changed:
        raise Unsteppable("it calls a function that changes its argument")


def _dotted_name(term: ast.expr) -> str | None:
    """The name of a module's attribute, as the source has it."""
    if isinstance(term, ast.Attribute):
        [owner] = parts_of(term)
        if isinstance(owner, Value) and owner.name:
            return f"{owner.name}.{term.attr}"
    return None
