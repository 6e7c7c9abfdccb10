"""Watching how Python or Hy code goes about its work, through Python's profiler."""

import ast
import inspect
import pkgutil
import sys
import threading
from collections import ChainMap
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from shtml.labs.run.conduct import Conduct, PendingWork, Use
from shtml.labs.run.names import FunctionName
from shtml.labs.run.program import Arguments, stands_in_for
from shtml.labs.run.python.mutation import CHANGES_VALUE, MUTATING_METHODS, is_mutator
from shtml.labs.run.python.static_analysis import Definition, SourceFile, unwrapped, value_of
from shtml.language.code import calls_itself, is_generated_name
from shtml.spans import Span

_APPLY = FunctionName("apply", "shtml")  # As in Scheme, its call of its argument is a tail call.
_RECUR = FunctionName("recur", "hyrule")


class _Active(NamedTuple):
    """A call of the student's that has yet to return."""

    frame: FrameType
    is_discarded: bool  # Is its value thrown away, or that of a call which it is part of?
    last_waiting: int  # The depth of the innermost call around it that has work left, or -1.


class Watcher:
    """Records in `conduct` what the student's code, which is that of `files`, does in a call.

    A function recurs if it is entered while an earlier call of it has yet to return. That is by
    tail calls if each call between the two is in tail position.
    """

    def __init__(self, files: Mapping[str, SourceFile], args: Arguments, is_tail: bool) -> None:
        self.conduct = Conduct()
        self._files = files
        self._given = {id(arg) for arg in args}  # To call what the lab gives breaks no rule.
        self._is_tail = is_tail
        self._stack: list[_Active] = []
        self._depths: dict[CodeType, list[int]] = {}  # Where each function is on the stack.
        self._library_ran: set[CodeType] = set()
        self._named: list[Any] = []  # The library's functions that the code names.

    def watch(self, job: Callable[[], Any]) -> Any:
        """Do a job, and give its value."""
        try:
            threading.setprofile(self._note)  # `deep_recursion` moves to another thread.
            sys.setprofile(self._note)
            return job()
        finally:
            sys.setprofile(None)
            threading.setprofile(None)
            for function in self._named:
                self._borrow_if_run(function)

    def mention(self, value: Any, span: Span | None = None) -> None:
        """Note a value that the code names, if it is a function of the library's."""
        if isinstance(value, partial):
            for argument in [value.func, *value.args, *value.keywords.values()]:
                self.mention(argument, span)
            return
        if not callable(value) or id(value) in self._given or self._is_own(value):
            return
        self._named.append(value)
        self._use(FunctionName.of(value), span)

    def _note(self, frame: FrameType, event: str, argument: Any) -> None:
        """Handle one event from Python's profiler."""
        if frame.f_code.co_filename not in self._files:
            if event == "call":
                self._enter_library(frame)
        elif event == "call":
            self._enter(frame)
        elif event == "return":
            self._return(frame, argument)
        elif event == "c_call" and id(argument) not in self._given:
            self._call_library(FunctionName.of(argument), frame)

    # The student's own functions.

    def _enter(self, frame: FrameType) -> None:
        code = frame.f_code
        is_known = code in self._depths
        if not is_known:
            self._read(frame)
        depths = self._depths.setdefault(code, [])
        active = self._activation(frame)
        if depths:
            self._recur(active.is_discarded)
            if active.last_waiting >= depths[-1]:
                self._note_work_left(self._stack[active.last_waiting].frame, code)
        elif is_known and not self._stack and calls_itself(code) and not _is_generator(code):
            self._recur(is_discarded=False)  # It returned a lazy `map` of itself.
        depths.append(len(self._stack))
        self._stack.append(active)

    def _activation(self, frame: FrameType) -> _Active:
        """Return the stack entry for a frame that has just been entered."""
        if not self._stack:
            return _Active(frame, is_discarded=False, last_waiting=-1)
        caller = self._stack[-1]
        file, call = self._call_in(caller.frame)
        is_discarded = caller.is_discarded or call in file.discarded_calls
        if self._is_tail and not self._is_tail_call(caller.frame):
            return _Active(frame, is_discarded, len(self._stack) - 1)
        return _Active(frame, is_discarded, caller.last_waiting)

    def _return(self, frame: FrameType, value: Any) -> None:
        code = frame.f_code
        if self._stack and self._stack[-1].frame is frame:
            self._stack.pop()
            self._depths[code].pop()

    def _recur(self, is_discarded: bool) -> None:
        self.conduct.recursive_calls += 1
        if is_discarded:
            self.conduct.discarded_calls += 1

    def _call_in(self, frame: FrameType) -> tuple[SourceFile, ast.Call | None]:
        """The file of one of the student's frames, and the call that it is making."""
        file = self._files[frame.f_code.co_filename]
        return file, file.call_at(frame.f_code, frame.f_lasti)

    def _is_tail_call(self, frame: FrameType) -> bool:
        """Return whether a frame is making a tail call of the student's own code.

        In `return sum(map(f, xs))`, the calls of `f` are not tail calls.
        """
        file, call = self._call_in(frame)
        if call is None or call not in file.tail_calls:
            return False
        variables = ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins)
        callee = unwrapped(value_of(call.func, variables))
        if callee is None:  # It is computed, or is a method, such as the `join` of a string.
            return not isinstance(call.func, ast.Attribute) or file.defines_attribute(call.func)
        return self._is_own(callee) or FunctionName.of(callee) == _APPLY

    def _note_work_left(self, waiting: FrameType, entered: CodeType) -> None:
        """Record that the frame `waiting` has work left after a recursive call."""
        if self.conduct.pending_work:
            return
        file, call = self._call_in(waiting)
        names = waiting.f_code.co_qualname.split(".")
        written = [name for name in names if name.isidentifier() and not _is_generated_by_hy(name)]
        name = file.language.show_name(written[-1]) if written else "a lambda"
        is_direct = written[-1:] == [entered.co_name]
        self.conduct.pending_work = PendingWork(name, file.span_of(call), is_direct)

    def _is_own(self, function: Any) -> bool:
        """Did the student write it? A stand-in counts as theirs."""
        if stands_in_for(function):
            return True
        inner = inspect.unwrap(function) if hasattr(function, "__wrapped__") else function
        if code := getattr(inner, "__code__", None):
            return code.co_filename in self._files
        module = sys.modules.get(getattr(inner, "__module__", None) or "")
        return getattr(module, "__file__", None) in self._files

    # What the text of a function says.

    def _read(self, frame: FrameType) -> None:
        """Note what is written in a function that is entered for the first time."""
        conduct = self.conduct
        conduct.ran.add(frame.f_code.co_name)
        file = self._files[frame.f_code.co_filename]
        for definition in file.definitions_of(frame.f_code):
            conduct.loop = conduct.loop or definition.loop
            conduct.mutation = conduct.mutation or definition.mutation
            if definition.has_effect:
                conduct.has_effect = True
            variables = _outer_variables(definition, frame)
            for node in definition.references:
                self._read_reference(node, value_of(node, variables), file)
        for value in list(frame.f_locals.values()):  # A default, or a variable of a closure.
            if not isinstance(value, type) or value.__module__ != "builtins":
                self.mention(value)

    def _read_reference(self, node: ast.expr, value: Any, file: SourceFile) -> None:
        if callable(value):
            self.mention(value, file.span_of(node))
        elif type(value) in (dict, list, tuple):  # It may be a table of functions.
            for item in value.values() if isinstance(value, dict) else value:
                if callable(item):
                    self.mention(item, file.span_of(node))
        elif isinstance(node, ast.Attribute) and value is None:
            if node.attr == "__len__":
                self._use(FunctionName(node.attr), file.span_of(node))
            elif node.attr in MUTATING_METHODS and file.is_hidden_method(node):
                self._use(FunctionName(node.attr, "list"), file.span_of(node))

    # The library's functions.

    def _enter_library(self, frame: FrameType) -> None:
        code = frame.f_code
        self._library_ran.add(code)
        caller = frame.f_back
        if caller is None or caller.f_code.co_filename not in self._files:
            return
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if FunctionName(code.co_qualname.partition(".")[0], package) == _RECUR:
            self._recur(is_discarded=False)
            file, call = self._call_in(caller)
            if call not in file.tail_calls:
                self._note_work_left(caller, code)
        elif code.co_name.startswith(("_", "<")) or _is_generator(code):
            pass  # An operator or a loop entered it, and no call that is written there.
        elif "." in code.co_qualname and "<locals>" not in code.co_qualname:
            self._call_library(FunctionName(code.co_name, package), caller)
        else:
            self._note_effect(caller)

    def _call_library(self, name: FunctionName, caller: FrameType) -> None:
        self._note_effect(caller)
        if name not in self.conduct.borrowed:
            file, call = self._call_in(caller)
            self.conduct.borrowed.add(name)
            self._use(name, file.span_of(call))

    def _note_effect(self, caller: FrameType) -> None:
        """Record a side effect if `caller` discards the value of its call of the library."""
        file, call = self._call_in(caller)
        if call in file.discarded_calls:
            self.conduct.has_effect = True

    def _use(self, name: FunctionName, span: Span | None) -> None:
        """Record that the code names a library function, and any mutation that this implies."""
        conduct = self.conduct
        known = conduct.mentioned.get(name)
        if known is None or (span and not known.span):
            language = next(iter(self._files.values())).language
            conduct.mentioned[name] = Use(language.show_name(name.name), span)
        if is_mutator(name):
            conduct.has_effect = True
            conduct.mutation = conduct.mutation or Use(CHANGES_VALUE, span)

    def _borrow_if_run(self, function: Any) -> None:
        """Add a library function that the code names to `borrowed`, if it may have run.

        The profiler misses a function written in C that is called by `map`, so those always count.
        """
        code = getattr(unwrapped(function), "__code__", None)
        if code is None or code in self._library_ran or _is_generator(code):
            self.conduct.borrowed.add(FunctionName.of(function))


def _outer_variables(definition: Definition, frame: FrameType) -> Mapping[str, Any]:
    """The variables that a function can read, with None for those of its own."""
    inner: dict[str, Any] = dict.fromkeys(definition.local_names)
    for name, dotted in definition.imports.items():
        if dotted.partition(".")[0] in sys.modules:
            with suppress(ImportError, AttributeError, ValueError):
                inner[name] = pkgutil.resolve_name(dotted)
    return ChainMap(inner, frame.f_globals, frame.f_builtins)


def _is_generator(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_GENERATOR)


def _is_generated_by_hy(name: str) -> bool:
    """Return whether Hy's compiler made up this name."""
    return is_generated_name(name) or name.startswith("_hy_gensym")
