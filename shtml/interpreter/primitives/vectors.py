"""Vectors. An optional start and end choose a part, as they do of a string."""

from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.primitives.bounds import bad_index, check_length, destination, part
from shtml.interpreter.primitives.characters import text_of
from shtml.interpreter.primitives.strings import text_between
from shtml.interpreter.values import Char, String, Value, Vector, make_list


def _items_between(caller: str, vector: Vector, start: int, end: int | None) -> list[Value]:
    return vector.items[part(caller, len(vector.items), start, end)]


@primitive("vector?")
def is_vector(value: Value) -> bool:
    """Is this a vector?"""
    return isinstance(value, Vector)


@primitive("vector")
def vector_of(*values: Value) -> Vector:
    """A vector of these values."""
    return Vector(list(values))


@primitive("make-vector")
def make_vector(length: int, fill: Value = None) -> Vector:
    """A vector of one value, repeated."""
    check_length("make-vector", length)
    return Vector([fill] * length)


@primitive("vector-length")
def vector_length(vector: Value) -> int:
    """The number of items."""
    if not isinstance(vector, Vector):
        raise wrong_type("vector-length", "a vector", vector)
    return len(vector.items)


@primitive("vector-ref")
def vector_ref(vector: Value, index: Value) -> Value:
    """The item at an index. The first is at 0."""
    if not isinstance(vector, Vector):
        raise wrong_type("vector-ref", "a vector", vector)
    if type(index) is not int or not 0 <= index < len(vector.items):
        raise bad_index("vector-ref", index, len(vector.items), "vector")
    return vector.items[index]


@primitive("vector-set!")
def vector_set(vector: Value, index: Value, value: Value) -> None:
    """Change the item at an index."""
    if not isinstance(vector, Vector):
        raise wrong_type("vector-set!", "a vector", vector)
    if type(index) is not int or not 0 <= index < len(vector.items):
        raise bad_index("vector-set!", index, len(vector.items), "vector")
    vector.items[index] = value


@primitive("vector-copy")
def vector_copy(vector: Vector, start: int = 0, end: int | None = None) -> Vector:
    """A new vector with the same items, or with those from a start up to an end."""
    return Vector(_items_between("vector-copy", vector, start, end))


@primitive("vector-copy!")
def copy_into(
    target: Vector, at: int, source: Vector, start: int = 0, end: int | None = None
) -> None:
    """Copy the items of the second vector into the first, beginning at an index."""
    copied = _items_between("vector-copy!", source, start, end)
    target.items[destination("vector-copy!", len(target.items), at, len(copied))] = copied


@primitive("vector-fill!")
def vector_fill(vector: Vector, fill: Value, start: int = 0, end: int | None = None) -> None:
    """Change every item to this value, or those from a start up to an end."""
    place = part("vector-fill!", len(vector.items), start, end)
    vector.items[place] = [fill] * (place.stop - place.start)


@primitive("vector-append")
def vector_append(*vectors: Vector) -> Vector:
    """The vectors, joined into a new one."""
    return Vector([item for vector in vectors for item in vector.items])


@primitive("vector->list")
def vector_to_list(vector: Vector, start: int = 0, end: int | None = None) -> Value:
    """A list of the vector's items."""
    return make_list(_items_between("vector->list", vector, start, end))


@primitive("list->vector")
def list_to_vector(values: Value) -> Vector:
    """A vector of the list's items."""
    return Vector(items("list->vector", values))


@primitive("vector->string")
def vector_to_string(vector: Vector, start: int = 0, end: int | None = None) -> String:
    """A string of the characters in a vector."""
    return String(text_of("vector->string", _items_between("vector->string", vector, start, end)))


@primitive("string->vector")
def string_to_vector(string: String, start: int = 0, end: int | None = None) -> Vector:
    """A vector of the string's characters."""
    return Vector([Char(letter) for letter in text_between("string->vector", string, start, end)])
