"""Pairs and lists, and telling values apart."""

from collections.abc import Callable
from itertools import product

from shtml.interpreter.equivalence import is_eq, is_equal, is_eqv
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.printer import displayed
from shtml.interpreter.values import NIL, Pair, String, Symbol, Value, make_list, split_list
from shtml.tree.pairs import needed_by_accessor

Sameness = Callable[[Value, Value], bool]


def _not_a_pair(caller: str, value: Value) -> SchemeError:
    advice = "test with null? first" if value is NIL else ""
    return wrong_type(caller, "a pair", value, advice)


@primitive("cons")
def cons(first: Value, rest: Value) -> Pair:
    """A new pair. If the rest is a list, that is the list with one more item in front."""
    return Pair(first, rest)


@primitive("car")
def car(pair: Value) -> Value:
    """The first part of a pair: of a list, its first item."""
    if isinstance(pair, Pair):
        return pair.car
    raise _not_a_pair("car", pair)


@primitive("cdr")
def cdr(pair: Value) -> Value:
    """The second part of a pair: of a list, all but its first item."""
    if isinstance(pair, Pair):
        return pair.cdr
    raise _not_a_pair("cdr", pair)


def _accessor(path: str) -> Callable[[Value], Value]:
    """The function for a path such as "ad": cadr, the car of the cdr."""

    def access(pair: Value) -> Value:
        part = pair
        for letter in reversed(path):
            if not isinstance(part, Pair):
                raise wrong_type(f"c{path}r", needed_by_accessor(path), pair)
            part = part.car if letter == "a" else part.cdr
        return part

    access.__doc__ = "The " + " of the ".join(f"c{letter}r" for letter in path) + "."
    return access


for _length in (2, 3, 4):
    for _path in map("".join, product("ad", repeat=_length)):
        primitive(f"c{_path}r")(_accessor(_path))


@primitive("set-car!")
def set_car(pair: Pair, value: Value) -> None:
    """Change the first part of a pair."""
    pair.car = value


@primitive("set-cdr!")
def set_cdr(pair: Pair, value: Value) -> None:
    """Change the second part of a pair."""
    pair.cdr = value


@primitive("pair?")
def is_pair(value: Value) -> bool:
    """Does this have a car and a cdr?"""
    return isinstance(value, Pair)


@primitive("null?")
def is_null(value: Value) -> bool:
    """Is this the empty list?"""
    return value is NIL


@primitive("list?")
def is_list(value: Value) -> bool:
    """Is this a list that ends with the empty one?"""
    return split_list(value)[1] is NIL


@primitive("list")
def list_of(*values: Value) -> Value:
    """The list of these items."""
    return make_list(values)


@primitive("length")
def length(values: Value) -> int:
    """The number of items in a list."""
    return len(items("length", values))


@primitive("append")
def append(*lists: Value) -> Value:
    """One list of the items of all these. It shares the last of them."""
    if not lists:
        return NIL
    return make_list([item for each in lists[:-1] for item in items("append", each)], lists[-1])


@primitive("reverse")
def reverse(values: Value) -> Value:
    """The items from last to first."""
    return make_list(reversed(items("reverse", values)))


def _after(caller: str, values: Value, count: int, needed: int) -> Value:
    """What is left of a list after `count` items. It must have `needed` items."""
    if count < 0:
        raise wrong_type(caller, "an index from 0", count)
    rest = values
    for passed in range(needed):
        if not isinstance(rest, Pair):
            error = wrong_type(caller, f"a list of at least {needed}", values)
            if rest is NIL and needed > count:  # An item is wanted, at an index past the end.
                error.kind = "range"
            raise error
        if passed < count:
            rest = rest.cdr
    return rest


@primitive("list-tail")
def list_tail(values: Value, count: int) -> Value:
    """What is left of a list after so many items."""
    return _after("list-tail", values, count, count)


@primitive("list-ref")
def list_ref(values: Value, index: int) -> Value:
    """The item at this index, counting from 0."""
    return _after("list-ref", values, index, index + 1).car


@primitive("last-pair")
def last_pair(values: Value) -> Value:
    """The pair that holds the last item of a list."""
    found, end = split_list(values)
    if isinstance(end, Pair):
        raise wrong_type("last-pair", "a list that ends", values)
    return list_tail(values, max(len(found) - 1, 0))


@primitive("tree-copy")
def tree_copy(value: Value) -> Value:
    """A copy in which every pair and string is new, and so can be changed."""
    holder = Pair(value, NIL)
    waiting = [holder]
    while waiting:
        pair = waiting.pop()
        pair.car = _fresh(pair.car, waiting)
        pair.cdr = _fresh(pair.cdr, waiting)
    return holder.car


def _fresh(value: Value, waiting: list[Pair]) -> Value:
    """Return a shallow copy of a pair or string. A new pair joins `waiting`, to be filled in."""
    if isinstance(value, Pair):
        waiting.append(Pair(value.car, value.cdr))
        return waiting[-1]
    return String(value.text) if isinstance(value, String) else value


def _member(caller: str, is_same: Sameness) -> Callable[[Value, Value], Value]:
    def member(wanted: Value, values: Value) -> Value:
        """The rest of the list from the first item that is the one wanted, or #f."""
        rest = values
        while isinstance(rest, Pair):
            if is_same(wanted, rest.car):
                return rest
            rest = rest.cdr
        if rest is not NIL:
            raise wrong_type(caller, "a list", values)
        return False

    return member


def _assoc(caller: str, is_same: Sameness) -> Callable[[Value, Value], Value]:
    def assoc(key: Value, entries: Value) -> Value:
        """The first entry whose car is the key, or #f."""
        rest = entries
        while isinstance(rest, Pair) and isinstance(rest.car, Pair):
            if is_same(key, rest.car.car):
                return rest.car
            rest = rest.cdr
        if rest is not NIL:
            raise wrong_type(caller, "a list of pairs", entries)
        return False

    return assoc


for _name, _is_same in {"memq": is_eq, "memv": is_eqv, "%member": is_equal}.items():
    primitive(_name)(_member(_name.lstrip("%"), _is_same))
for _name, _is_same in {"assq": is_eq, "assv": is_eqv, "%assoc": is_equal}.items():
    primitive(_name)(_assoc(_name.lstrip("%"), _is_same))

primitive("eq?")(is_eq)
primitive("eqv?")(is_eqv)
primitive("equal?")(is_equal)


@primitive("not")
def negation(value: Value) -> bool:
    """Is this #f? Every other value counts as true."""
    return value is False


@primitive("boolean?")
def is_boolean(value: Value) -> bool:
    """Is this #t or #f?"""
    return isinstance(value, bool)


@primitive("symbol?")
def is_symbol(value: Value) -> bool:
    """Is this a name, such as 'p or the car of an element?"""
    return isinstance(value, Symbol)


@primitive("procedure?")
def is_procedure(value: Value) -> bool:
    """Can this be called?"""
    return callable(value)


@primitive("void")
def void(*_: Value) -> None:
    """The unspecified value."""


@primitive("void?")
def is_void(value: Value) -> bool:
    """Is this the unspecified value? The toolkit gives it where it has nothing to give."""
    return value is None


@primitive("%items")
def as_proper_list(caller: Value, value: Value) -> Value:
    found = items(displayed(caller), value)
    return value if isinstance(value, Pair) else make_list(found)


@primitive("%wrong-type")
def raise_wrong_type(caller: Value, expected: Value, value: Value) -> None:
    raise wrong_type(displayed(caller), displayed(expected), value)
