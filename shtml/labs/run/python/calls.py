"""Running a statement or a task in a module."""

import __future__

import ast
import copy
import warnings
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from shtml.labs.form import Task, Wrong
from shtml.labs.run.program import CHANGED_IN_PLACE, Arguments
from shtml.labs.run.values import as_data


def run_statement(statement: ast.stmt, module: ModuleType, filename: str) -> None:
    """Run one top-level statement as it would run in its file, after any `__future__` import."""
    flags = 0
    for name in __future__.all_feature_names:
        feature = getattr(__future__, name)
        if name in vars(module) and vars(module)[name] is feature:
            flags |= feature.compiler_flag
    with warnings.catch_warnings(action="ignore"):  # Or they would count as printing.
        code = compile(ast.Module([statement], []), filename, "exec", flags)
    exec(code, vars(module))


def invoke(task: Task, module: ModuleType, args: Arguments) -> Any:
    """Run a task on a copy of `args`, and return the result in the lab's form.

    Raise Wrong if the answer changes its arguments.
    """
    given = copy.deepcopy(args)
    value = task.run(module, *given) if task.run else getattr(module, task.identifier)(*given)
    if isinstance(value, Iterator):
        value = list(value)
    if given != copy.deepcopy(args):
        raise Wrong(CHANGED_IN_PLACE)
    return as_data(value)
