"""Values as Scheme writes and displays them. It keeps a stack, so any depth will do.

The printers in `writers/` take tuples. This one takes pairs, which may be dotted, shared or
circular, and a program's output must be Guile's to the character.
"""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from shtml.interpreter.bridge import scheme_name
from shtml.interpreter.conversion import ConstantPair, to_scheme
from shtml.interpreter.errors import Condition
from shtml.interpreter.guile_notation import PARAMETERS, braced_if_odd
from shtml.interpreter.values import (
    NIL,
    Char,
    Keyword,
    Opaque,
    Pair,
    Procedure,
    Promise,
    Record,
    RecordType,
    String,
    Symbol,
    Unique,
    Value,
    Values,
    Vector,
    is_number,
    make_list,
)
from shtml.queue import Queue
from shtml.sexp.notation import write_character, write_string, write_symbol
from shtml.sexp.numbers import format_number

Labels: TypeAlias = Literal["cycles", "shared", "none"]

_LONGEST_WHOLE_ATOM = 40  # A name or a number is of little use once it is cut.
_SHORTEST_CUT_ATOM = 20
_EXHAUSTED = object()  # What `next` gives in place of an item, at the end of an iterator.
_MARKS = {"quasiquote": "`", "unquote": ",", "unquote-splicing": ",@"}


class _Punctuation(str):
    """What stands between the values of a list, vector or record."""


def written(value: Value, labels: Labels = "cycles") -> str:
    """Text that reads back as this value, where there is any."""
    return "".join(_pieces(value, _written_atom, _labelled(value, labels)))


def as_typed(value: Value) -> str:
    """Return the text of `written`, with ` and , in place of quasiquote and unquote."""
    return "".join(_pieces(value, _written_atom, _labelled(value, "cycles"), with_marks=True))


def output_of_write(value: Value, labels: Labels = "cycles") -> str:
    """Return what `write` prints: as `written`, but with Guile's braces on odd symbols."""
    return "".join(_pieces(value, _output_atom, _labelled(value, labels)))


def displayed(value: Value) -> str:
    """What `display` prints: strings and characters as they are, and the rest as Guile does."""
    if isinstance(value, String):
        return value.text
    if is_circular(value):
        return "".join(_CycleDisplay().pieces(value))
    return "".join(_pieces(value, _displayed_atom, set()))


def is_circular(value: Value) -> bool:
    return bool(_labelled(value, "cycles"))


class _CycleDisplay:
    """Displays a circular value as Guile does, by how far out it points: (1 2 3 . #-2#)."""

    def __init__(self) -> None:
        self._path: list[Value] = []  # The values that we are inside. Each pair of a list counts.
        self._depths: dict[int, int] = {}  # For the identity of each, its index in the path.

    def pieces(self, top: Value) -> Iterator[str]:
        waiting = [(iter([top]), 0)]
        while waiting:
            value = next(waiting[-1][0], _EXHAUSTED)
            if value is _EXHAUSTED:
                _, depth = waiting.pop()
                while len(self._path) > depth:
                    del self._depths[id(self._path.pop())]
            elif isinstance(value, _Punctuation):
                yield value
            elif id(value) in self._depths:
                yield f"#{self._depths[id(value)] - self._own_depth()}#"
            elif (parts := _with_punctuation(value, self._is_met_again)) is None:
                yield _displayed_atom(value)
            else:
                waiting.append((parts, len(self._path)))
                self._is_met_again(value)

    def _is_met_again(self, value: Value) -> bool:
        """Is this value on the path already? If not, add it."""
        if id(value) in self._depths:
            return True
        self._depths[id(value)] = len(self._path)
        self._path.append(value)
        return False

    def _own_depth(self) -> int:
        """Return the depth from which Guile counts: the outermost of the last pairs of one cdr."""
        depth = len(self._path) - 1
        while depth > 0:
            outer, inner = self._path[depth - 1 : depth + 1]
            if not (isinstance(outer, Pair) and isinstance(inner, Pair) and outer.cdr is inner.cdr):
                break
            depth -= 1
        return depth


def excerpt(value: Value, limit: int) -> str:
    """What `write` prints, cut to about `limit` characters.

    >>> excerpt(make_list(range(100)), 12)
    '(0 1 2 3 4 …)'
    """

    def atom(leaf: Value) -> str:
        if isinstance(leaf, String) and len(leaf.text) > limit:
            return write_string(leaf.text[: max(1, limit - 3)] + "…")
        text = _written_atom(leaf)
        if len(text) <= max(limit + len('""'), _LONGEST_WHOLE_ATOM):
            return text
        return text[: max(limit, _SHORTEST_CUT_ATOM)] + "…"

    text = ""
    closers: list[str] = []
    labelled = _labelled(value, "cycles", most=4 * limit)
    for piece in _pieces(value, atom, labelled, with_marks=True):
        is_punctuation = isinstance(piece, _Punctuation)
        is_too_long = len(text + piece) + len(closers) > limit
        has_an_atom = len(text) > len(closers)
        if is_punctuation and piece in (")", ">"):
            closers.pop()
        elif piece != " " and is_too_long and has_an_atom:
            return f"{text}…{''.join(reversed(closers))}"
        elif is_punctuation and piece.endswith("("):
            closers.append(")")
        elif is_punctuation and piece.startswith("#<"):
            closers.append(">")
        text += piece
    return text


def _pieces(
    top: Value, atom: Callable[[Value], str], labelled: set[int], with_marks: bool = False
) -> Iterator[str]:
    """Yield a value's text in pieces. `atom` writes a leaf, and `labelled` ids get #0= labels."""
    numbers: dict[int, int] = {}
    waiting: list[Iterator[Value]] = [iter([top])]
    while waiting:
        value = next(waiting[-1], _EXHAUSTED)
        if value is _EXHAUSTED:
            waiting.pop()
        elif isinstance(value, _Punctuation):
            yield value
        elif id(value) in numbers:
            yield f"#{numbers[id(value)]}#"
        elif with_marks and not labelled and (marked := _with_mark(value)):
            waiting.append(iter(marked))
        elif (parts := _with_punctuation(value, lambda pair: id(pair) in labelled)) is None:
            yield atom(value)
        else:
            if id(value) in labelled:
                numbers[id(value)] = len(numbers)
                yield f"#{numbers[id(value)]}="
            waiting.append(parts)


def _with_mark(value: Value) -> list[Value]:
    """The mark and the operand of a form such as (unquote x). Nothing for any other value."""
    if not (isinstance(value, Pair) and isinstance(value.car, Symbol)):
        return []
    rest = value.cdr
    if value.car.name not in _MARKS or not isinstance(rest, Pair) or rest.cdr is not NIL:
        return []
    if isinstance(rest.car, Symbol) and rest.car.name.startswith("@"):  # It would read as ,@.
        return []
    return [_Punctuation(_MARKS[value.car.name]), rest.car]


def _with_punctuation(value: Value, needs_dot: Callable[[Pair], bool]) -> Iterator[Value] | None:
    """The parts of a compound value, with what stands around them. None for an atom.

    `needs_dot` is asked about each further pair of a list, when its turn comes.
    """
    if isinstance(value, Pair):
        return _list_parts(value, needs_dot)
    if isinstance(value, Vector):
        return _spaced("#(", value.items, ")")
    if isinstance(value, Values):
        return _spaced("", value.items, "")
    if isinstance(value, Record) and not value.type.text_of:
        parts = []
        for name, field in zip(value.type.fields, value.values, strict=True):
            parts += [_Punctuation(f" {name}: "), field]
        opening = _Punctuation(f"#<{value.type.name}")
        return iter([opening, *parts, _Punctuation(">")])
    if isinstance(value, Queue):
        return _spaced("#<queue ", [make_list(map(to_scheme, value))], ">")
    if isinstance(value, Condition):
        return _spaced("#<error ", [Pair(value.message, value.irritants)], ">")
    return None


def _spaced(opening: str, items: list[Value] | tuple[Value, ...], closing: str) -> Iterator[Value]:
    yield _Punctuation(opening)
    for index, item in enumerate(items):
        if index:
            yield _Punctuation(" ")
        yield item
    yield _Punctuation(closing)


def _list_parts(pair: Pair, needs_dot: Callable[[Pair], bool]) -> Iterator[Value]:
    yield _Punctuation("(")
    yield pair.car
    rest = pair.cdr
    while isinstance(rest, Pair) and not needs_dot(rest):
        yield _Punctuation(" ")
        yield rest.car
        rest = rest.cdr
    if rest is not NIL:
        yield _Punctuation(" . ")
        yield rest
    yield _Punctuation(")")


def _labelled(top: Value, labels: Labels, most: int | None = None) -> set[int]:
    """The identities of the values that hold themselves, or with "shared" are reached twice."""
    found: set[int] = set()
    is_open: dict[int, bool] = {}  # For each value seen: are we still inside it?
    waiting = [(top, False)] if labels != "none" else []
    while waiting and len(is_open) != most:
        value, is_done = waiting.pop()
        if is_done:
            is_open[id(value)] = False
        elif id(value) in is_open:
            if labels == "shared" or is_open[id(value)]:
                found.add(id(value))
        elif parts := _changeable_parts(value):
            is_open[id(value)] = True
            waiting.append((value, True))
            waiting += [(part, False) for part in reversed(parts)]
    return found


def _changeable_parts(value: Value) -> list[Value]:
    if isinstance(value, Pair) and not isinstance(value, ConstantPair):
        return [value.car, value.cdr]
    if isinstance(value, Vector):
        return value.items
    return value.values if isinstance(value, Record) else []


def _displayed_atom(value: Value) -> str:
    if isinstance(value, String | Char):
        return value.text
    return braced_if_odd(value.name) if isinstance(value, Symbol) else _written_atom(value)


def _output_atom(value: Value) -> str:
    """Return an atom as `write` prints it. A symbol that has bars gets no braces as well."""
    text = _written_atom(value)
    return braced_if_odd(text) if isinstance(value, Symbol) and text == value.name else text


def _written_atom(value: Value) -> str:
    if isinstance(value, bool):
        return "#t" if value else "#f"
    if is_number(value):
        return format_number(value)
    match value:
        case Symbol():
            return write_symbol(value.name)
        case String():
            return write_string(value.text)
        case Char():
            return write_character(value.text)
        case Keyword():
            return f"#:{value.name}"
        case Unique():
            return value.notation
    return _unreadable(value)


def _unreadable(value: Value) -> str:
    match value:
        case None:
            return "#<unspecified>"
        case Promise():
            return "#<promise>"
        case Record() if value.type.text_of:
            return str(value.type.text_of(value))
        case RecordType():
            return f"#<record-type {value.name}>"
        case Opaque():
            return f"#<{value.kind}>"
    if callable(value) and hasattr(value, "__name__"):
        return f"#<procedure {_signature(value)}>"
    if hasattr(value, "render"):  # A picture or a report.
        return repr(value)
    kind = type(value).__name__.lower()
    detail = getattr(value, "url", None) or getattr(value, "path", None)
    return f"#<{kind} {detail}>" if isinstance(detail, str) else f"#<{kind}>"


def _signature(procedure: Value) -> str:
    """Its name, and its parameters if they are known."""
    name: str = procedure.__name__
    if not isinstance(procedure, Procedure):
        return name if hasattr(procedure, "name") else scheme_name(name)
    if name in PARAMETERS and procedure.is_built_in():
        return f"{name} {PARAMETERS[name]}"
    parameters = procedure.parameter_list()
    return f"{name} {parameters}" if parameters else name
