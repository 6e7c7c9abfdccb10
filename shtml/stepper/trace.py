"""Showing a function's calls, and its recursion drawn on the tree that it walks."""

from collections.abc import Callable, Iterator
from functools import cached_property
from textwrap import wrap
from typing import Any

from shtml.errors import printable
from shtml.language import language_of, language_of_value
from shtml.language.code import as_tree, underlying
from shtml.language.recording import Call, Recording, unfinished
from shtml.language.summary import headline
from shtml.pictures.boxes import Box, cut, every_box
from shtml.pictures.display import Illustrated, Picture
from shtml.pictures.draw import LIMIT, tree_box
from shtml.stepper.visits import distinct, is_list_of_symbols, visits
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, Forest, Node, is_forest
from shtml.tree.lists import as_item
from shtml.writers.terminal import clipped

_MAX_LINES = 80
_FIRST = 5  # The calls shown at the start of a long path to an error,
_LAST = 3  # and at its end.
_CALL_WIDTH = 28  # Of a call in a picture,
_RESULT_WIDTH = 22  # and of its result.
_SMALL_ARGUMENT = 16  # One of up to this width does not share in the cuts.
_LEAST_ARGUMENT = 12  # No argument is cut shorter than this.
_CALL_MARGIN = 5  # For the parentheses and ellipses of a call.
_LONGEST_FAILURE = 500
_LONGEST_PATH = 50  # Only the nearest callers are of use, and a recursion may be very deep.


def trace(function: Callable[..., Any], *args: Any) -> "Trace":
    """Call a function, and show the calls that it makes and what each returns.

    An exception is shown rather than raised. It is kept as `.error`, and the value as `.result`.

    >>> def factorial(n):
    ...     return 1 if n == 0 else n * factorial(n - 1)
    >>> trace(factorial, 2)
    factorial(2)
    │ factorial(1)
    │ │ factorial(0) → 1
    │ └ 1
    └ 2
    """
    language = language_of(underlying(function))
    args = arguments_for(function, args)
    return Trace(function, language.record(function, told_apart(tuple(map(as_item, args)))))


trace.takes_scheme_values = True  # type: ignore[attr-defined]


def arguments_for(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments as a call would pass them: those of another language are converted."""
    converted = []
    for arg in args:
        language = language_of_value(arg)
        is_native = language is language_of_value(function)
        converted.append(arg if is_native else language.to_python(arg))
    return tuple(converted)


def told_apart(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return arguments equal to these, with the siblings of a tree made distinct objects.

    This is done only if exactly one argument is a tree. A call can then be matched to its node.
    """
    trees = [arg for arg in args if as_tree(arg)]
    if len(trees) == 1 and type(trees[0]) is tuple and not is_forest(trees[0]):
        return tuple(distinct(arg) if arg is trees[0] else arg for arg in args)
    return args


class Trace(Illustrated):
    """The `calls` of one run, with its `result` or `error`. It prints as words or a picture."""

    preface = ""

    def __init__(self, function: Callable[..., Any], recording: Recording) -> None:
        own = underlying(function)
        self.language = language_of(own)
        self._args = recording.args
        self.calls = recording.calls
        self.count = recording.count
        self.result = recording.result
        self.error = recording.error
        definition = self.language.function_of(function)
        if definition:
            self.name = self.language.callee(definition)
        else:
            self.name = self.language.show_name(getattr(own, "__name__", "function"))
        self._is_outermost = len(self.calls) == 1 and self.calls[0].function == definition

    def words(self, width: int) -> str:
        lines = self._path_to_error(width) if self.error else self._all_calls(width)
        return "\n".join(clipped(line, width) for line in [*wrap(self.preface, width), *lines])

    @cached_property
    def picture(self) -> Picture | None:
        return self.marking(None)

    def marking(self, culprit: Call | None) -> Picture | None:
        """The picture, with a cross at the node that one of the `calls` was about."""
        nodes = self.walked()
        if not nodes or isinstance(self.error, RecursionError):
            return None
        start = Cursor(nodes)
        visited = visits(self.calls, start)
        if not visited:
            return None
        is_recursion_on_tree = self.calls[0].function.calls_itself and any(
            map(_has_elements, nodes)
        )
        if len(visited) == 1 and not is_recursion_on_tree:
            return None  # It is about a list or a value, and walks no tree.

        path = [*reversed(path_to(culprit, self.calls))] if culprit else []
        blamed = next((call for call in path if call in visited.values()), None)

        def decorate(box: Box, at: Cursor) -> None:
            if call := visited.get(at):
                box.note = f"→ {self.outcome(call, _RESULT_WIDTH)}" if call.returned else ""
                box.mark = "" if call.returned and call is not blamed else "failed"
            elif all(child.mark == "skipped" for child in box.children):
                box.mark = "skipped"
            is_attribute_list = box.label == ATTRS and box.kind == "attribute"
            if is_attribute_list and not _has_notes_within(box):
                box.children.clear()  # To pass attributes by is right, not careless.

        top = cut(tree_box([start], False, decorate), LIMIT, ("failed",))
        is_partial = any(box.mark == "skipped" for box in every_box(top))
        caption = "→ the value returned"
        if is_partial:
            caption += "   ∅ never visited"
        return Picture(top, caption)

    def _plain_picture(self) -> Picture:
        """The calls, as a tree."""
        top = Box(self._applied(self.name, self._args, _CALL_WIDTH))
        waiting = [(top, self.calls)]
        while waiting:
            box, calls = waiting.pop()
            for call in calls:
                inner = Box(clipped(self._heading(call, _CALL_WIDTH)))
                inner.note = f"→ {self.outcome(call, _RESULT_WIDTH)}"
                box.children.append(inner)
                waiting.append((inner, call.calls))
        return Picture(cut(top.children[0] if self._is_outermost else top, LIMIT, ()))

    def walked(self) -> Forest:
        """The last argument that is a tree of more than texts, or else the last that is a tree."""
        trees = [tree for tree in map(as_tree, self._args) if tree]
        tree = max(reversed(trees), key=_has_elements, default=[])
        if is_list_of_symbols(tree, self.calls):
            return []
        return tree if isinstance(tree, list) else [tree]

    def _all_calls(self, width: int) -> list[str]:
        """Every call if they fit on a screen or two, and otherwise the upper levels."""
        widest = width // 4  # Each level indents by two columns, and half the line is for the call.
        levels = max(2, min(_levels_that_fit(self.calls), widest))
        if self._is_outermost:
            return list(self._lines(self.calls, "", levels, width))
        heading = self._applied(self.name, self._args, width)
        result = self.language.excerpt(self.result, width - 4)
        inner = list(self._lines(self.calls, "│ ", levels, width))
        return [heading, *inner, f"└ {result}"] if inner else [f"{heading} → {result}"]

    def _lines(self, calls: list[Call], rail: str, levels: int, width: int) -> Iterator[str]:
        """Yield lines for these calls, down to so many `levels`. Each begins with `rail`."""
        limit = width - len(rail)
        for call in calls[: _MAX_LINES // 2]:
            if call.calls and levels > 1:
                yield rail + self._heading(call, limit)
                yield from self._lines(call.calls, f"{rail}│ ", levels - 1, width)
                yield f"{rail}└ {self.outcome(call, limit - 3)}"
            else:
                within = f"   (… {_count(call.calls):,} more within)" if call.calls else ""
                result = f" → {self.outcome(call, limit // 3)}{within}"
                yield (rail + self._heading(call, limit - len(result)) + result)
        if rest := calls[_MAX_LINES // 2 :]:
            yield f"{rail}… {_count(rest):,} more calls"

    def _path_to_error(self, width: int) -> list[str]:
        """Return lines for the calls that the error cut short, and then for the error."""
        path = unfinished(self.calls)
        left_out = max(0, len(path) - _FIRST - _LAST)
        lines = []
        for index, call in enumerate(path[:_FIRST] + path[_FIRST + left_out :]):
            if left_out and index == _FIRST:
                lines.append(f"{'│ ' * index}… {left_out:,} more calls")
            lines.append("│ " * index + self._heading(call, width - 2 * index))
        for call in path[-1].calls[-2:] if path else ():  # Their results may be the cause.
            rail = "│ " * min(len(path), _FIRST + _LAST)
            result = f" → {self.outcome(call, width // 3)}"
            lines.append(rail + self._heading(call, width - len(rail + result)) + result)
        lines = lines or [self._applied(self.name, self._args, width)]
        return lines + wrap(self.failure(), width)

    def failure(self) -> str:
        """The error, in words."""
        if self.error is None:
            return ""
        told = headline(self.error, self.language).removeprefix("Error: ")
        if isinstance(self.error, RecursionError) and not self.language.describe(self.error):
            told = f"RecursionError: {self.error}"  # A trace has a limit of its own, and says so.
        return printable(f"✗ {told}")[:_LONGEST_FAILURE]

    def _heading(self, call: Call, limit: int) -> str:
        """A call with its arguments, in about so many characters."""
        return self._applied(self.language.callee(call.function), call.args, limit)

    def _applied(self, name: str, args: Any, limit: int) -> str:
        """The code for a call. The large arguments share the width that the small ones leave."""
        gap = len(f"{self.language.comma} ")
        sizes = [len(self.language.excerpt(arg, limit)) + gap for arg in args]
        small = [size for size in sizes if size <= _SMALL_ARGUMENT]
        large_count = len(sizes) - len(small)
        spare = limit - len(name) - _CALL_MARGIN - sum(small)
        share = max(_LEAST_ARGUMENT, spare // max(1, large_count))
        return self.language.call(name, *(self.language.excerpt(arg, share) for arg in args))

    def outcome(self, call: Call, limit: int) -> str:
        """What a call gave, in about so many characters."""
        if not call.returned and not isinstance(call.result, list):
            return "raised"
        return self.language.excerpt(call.result, limit, run=_returns_run(call))


def path_to(wanted: Call, calls: list[Call]) -> list[Call]:
    """Return the nearest callers of `wanted`, the outermost first, and then `wanted` itself."""
    path: list[Call] = []
    waiting = [[call] for call in calls]
    while waiting:
        path = waiting.pop()
        if path[-1] is wanted:
            break
        waiting += [[*path[-_LONGEST_PATH:], call] for call in path[-1].calls]
    return path


def _levels_that_fit(calls: list[Call]) -> int:
    """Return how many levels of a tree of calls can be shown in _MAX_LINES lines."""
    levels = 0
    line_count = 0
    while calls:
        # A call that makes others has a second line, for its result.
        line_count += sum(2 if call.calls else 1 for call in calls)
        if line_count > _MAX_LINES:
            break
        levels += 1
        calls = [inner for call in calls for inner in call.calls]
    return levels


def _has_elements(node: Any) -> bool:
    return any(type(child) is tuple for child in node)


def _has_notes_within(box: Box) -> bool:
    return any(inner.note for inner in every_box(box) if inner is not box)


def _returns_run(call: Call) -> bool:
    """Is this call's result a run of sibling nodes, rather than one element?

    A tuple that starts with a string could be either, so we go by how it was made.

    A function that takes a run and recurs down it builds a run; but a search returns a node that
    it found, which is then one of the tree's own.
    """
    runs = [arg for arg in call.args if is_forest(arg)]
    if not runs or type(call.result) is not tuple:
        return False
    if not (call.function.calls_itself or len(call.result) == len(runs[-1])):
        return False
    return not _holds(runs[-1], call.result)


def _holds(run: Any, wanted: Node) -> bool:
    waiting = list(run)
    while waiting:
        if (item := waiting.pop()) is wanted:
            return True
        if type(item) is tuple:
            waiting += item
    return False


def _count(calls: list[Call]) -> int:
    """Return the number of these calls and of all the calls within them."""
    total = 0
    waiting = list(calls)
    while waiting:
        total += 1
        waiting += waiting.pop().calls
    return total
