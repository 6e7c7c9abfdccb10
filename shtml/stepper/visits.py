"""Which node of a tree each recorded call was about.

Equal subtrees are common and may be one object, so a node is sought by position: among the
children of what the calling function was about, and after those that have been seen.
"""

from itertools import chain
from typing import Any, NamedTuple

from shtml.queries.query import Path
from shtml.stepper.calls import Call
from shtml.tree.grammar import CHILDLESS, Forest, is_forest
from shtml.tree.rewrite import rebuilt

_SEARCHED = 200


class _Spot(NamedTuple):
    at: Path
    holder: Any
    start: int = 0  # A call on a run of siblings is about the holder's items from here on.


def visits(calls: list[Call], nodes: Forest) -> dict[Path, Call]:
    """For each node, the first call that was given it."""
    found: dict[Path, Call] = {}
    cursors: dict[tuple[object, Path], int] = {}
    tree_argument: dict[object, int] = {}  # Where each function takes its tree.
    waiting = [(call, _Spot((), nodes)) for call in reversed(calls)]
    while waiting:
        call, outer = waiting.pop()
        spot, is_node = outer, False
        for index in _likeliest(call.args, tree_argument.get(call.code)):
            if located := _locate(call.args[index], outer, call.code, cursors):
                spot, is_node = located
                if not isinstance(call.args[index], str):
                    tree_argument.setdefault(call.code, index)
                break
        if is_node:
            found.setdefault(spot.at, call)
        waiting += [(inner, spot) for inner in reversed(call.calls)]
    return found


def distinct(tree: Any) -> Any:
    """An equal tree in which no two siblings are one object, so that calls tell them apart."""
    if isinstance(tree, str) or tree[0] in CHILDLESS:
        return tree
    seen, nodes = set(), []
    for node in map(distinct, tree[1:]):
        if id(node) in seen:  # Python keeps one copy of a short string, unless it is made so.
            node = str.__str__(_Text(node)) if isinstance(node, str) else (*node,)
        seen.add(id(node))
        nodes.append(node)
    return rebuilt(tree, nodes)


class _Text(str):
    pass


def _likeliest(args: list[Any], known: int | None) -> list[int]:
    """Which arguments to look for in the tree. Any other string may equal one of its texts."""
    others = [i for i in reversed(range(len(args))) if not isinstance(args[i], str)]
    if known is not None and known < len(args):
        return [known, *(i for i in others if isinstance(args[i], tuple))]
    others.sort(key=lambda i: not isinstance(args[i], tuple))
    return others + [i for i in reversed(range(len(args))) if isinstance(args[i], str)]


def _locate(
    arg: Any, outer: _Spot, caller: object, cursors: dict[tuple[object, Path], int]
) -> tuple[_Spot, bool] | None:
    """Where an argument is, and whether it is a node rather than a run."""
    at, holder, start = outer
    if arg is holder:
        return outer, not is_forest(arg)
    if isinstance(holder, str) or not isinstance(arg, str | tuple | list):
        return None
    first = max(start, isinstance(holder, tuple))
    if not is_forest(arg):
        # A function that goes down a run is given its first node; any other may loop.
        seen = first if start else cursors.get((caller, at), first)
        for index in chain(range(seen, len(holder)), range(first, seen)):
            if holder[index] is arg:
                cursors[caller, at] = index + 1
                return _Spot((*at, index), arg), True
    if isinstance(arg, str):
        return None
    if 0 < len(arg) <= len(holder) and arg[0] is holder[-len(arg)] and arg[-1] is holder[-1]:
        return _Spot(at, holder, len(holder) - len(arg)), False
    return _deeper(arg, outer) if not is_forest(arg) else None


def _deeper(node: Any, outer: _Spot) -> tuple[_Spot, bool] | None:
    """A walker may skip levels, as one that is handed a query's matches does."""
    waiting = [outer]
    for _ in range(_SEARCHED):
        if not waiting:
            break
        at, holder, _start = spot = waiting.pop()
        if holder is node:
            return spot, True
        below = [_Spot((*at, i), x) for i, x in enumerate(holder[:_SEARCHED]) if type(x) is tuple]
        waiting += reversed(below)
    return None
