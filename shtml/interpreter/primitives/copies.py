"""Making and copying whole lists."""

from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import primitive
from shtml.interpreter.primitives.bounds import check_length
from shtml.interpreter.values import NIL, Pair, Value, make_list, split_list


@primitive("make-list")
def repeated(length: int, fill: Value = NIL) -> Value:
    """A list of one value, repeated."""
    check_length("make-list", length)
    return make_list([fill] * length)


@primitive("list-copy")
def list_copy(value: Value) -> Value:
    """A list of new pairs, with the same items."""
    found, end = split_list(value)
    if isinstance(end, Pair):
        raise wrong_type("list-copy", "a list that has an end", value)
    return make_list(found, end)
