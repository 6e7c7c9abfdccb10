"""Strings. An optional start and end choose a part: from the start up to, but without, the end."""

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import described, wrong_type
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.primitives.bounds import bad_index, check_length, destination, part
from shtml.interpreter.primitives.characters import define_comparisons, text_of
from shtml.interpreter.values import Char, String, Value, make_list


def text_between(caller: str, string: String, start: int, end: int | None) -> str:
    return string.text[part(caller, len(string.text), start, end)]


def _overwrite(caller: str, string: String, at: int, text: str) -> None:
    if string.is_constant:
        problem = f"{caller}: {described(string)} is a constant; change a string-copy of it"
        raise SchemeError(problem, "wrong type", culprit=string)
    place = destination(caller, len(string.text), at, len(text))
    string.text = string.text[: place.start] + text + string.text[place.stop :]


@primitive("string?")
def is_string(value: Value) -> bool:
    """Is this a string?"""
    return isinstance(value, String)


@primitive("string")
def string_of(*characters: Char) -> String:
    """A string of these characters."""
    return String(text_of("string", characters))


@primitive("make-string")
def make_string(length: int, fill: Char | None = None) -> String:
    """A string of one character, repeated."""
    check_length("make-string", length)
    letter = "\0" if fill is None else fill.text
    return String(letter * length)


@primitive("string-length")
def string_length(string: String) -> int:
    """The number of characters."""
    return len(string.text)


@primitive("string-ref")
def string_ref(string: Value, index: Value) -> Char:
    """The character at an index. The first is at 0."""
    if not isinstance(string, String):
        raise wrong_type("string-ref", "a string", string)
    if type(index) is not int or not 0 <= index < len(string.text):
        raise bad_index("string-ref", index, len(string.text), "string")
    return Char(string.text[index])


@primitive("string-set!")
def string_set(string: String, index: int, character: Char) -> None:
    """Change the character at an index."""
    if not 0 <= index < len(string.text):
        raise bad_index("string-set!", index, len(string.text), "string")
    _overwrite("string-set!", string, index, character.text)


@primitive("substring")
def substring(string: String, start: int, end: int | None = None) -> String:
    """The characters from the start up to, but without, the end."""
    return String(text_between("substring", string, start, end))


@primitive("string-copy")
def string_copy(string: String, start: int = 0, end: int | None = None) -> String:
    """A new string with the same characters, or with those from a start up to an end."""
    return String(text_between("string-copy", string, start, end))


@primitive("string-copy!")
def copy_into(
    target: String, at: int, source: String, start: int = 0, end: int | None = None
) -> None:
    """Copy the characters of the second string into the first, beginning at an index."""
    _overwrite("string-copy!", target, at, text_between("string-copy!", source, start, end))


@primitive("string-fill!")
def string_fill(string: String, fill: Char, start: int = 0, end: int | None = None) -> None:
    """Change every character to this one, or those from a start up to an end."""
    count = len(text_between("string-fill!", string, start, end))
    _overwrite("string-fill!", string, start, fill.text * count)


@primitive("string-append")
def string_append(*strings: String) -> String:
    """The strings, joined into a new one."""
    return String("".join(string.text for string in strings))


@primitive("string->list")
def string_to_list(string: String, start: int = 0, end: int | None = None) -> Value:
    """A list of the string's characters."""
    return make_list(map(Char, text_between("string->list", string, start, end)))


@primitive("list->string")
def list_to_string(characters: Value) -> String:
    """A string of the characters in a list."""
    return String(text_of("list->string", items("list->string", characters)))


@primitive("string-upcase")
def string_upcase(string: String) -> String:
    """The string in capitals."""
    return String(string.text.upper())


@primitive("string-downcase")
def string_downcase(string: String) -> String:
    """The string in small letters."""
    return String(string.text.lower())


@primitive("string-foldcase")
def string_foldcase(string: String) -> String:
    """The form of the string that comparisons use when they ignore case."""
    return String(string.text.casefold())


define_comparisons(String, string_foldcase)
