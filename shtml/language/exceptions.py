"""Python's common exceptions in plain words.

The prompt and the checker both use this. A Hy reader gets `problem` in place of Python's message,
and a Python reader gets it as a hint. A Scheme reader meets these only where a lab's own code is
given a wrong value. Only the message is read, so no code is run a second time.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from shtml.errors import counted
from shtml.language.base import Language


@dataclass(frozen=True)
class Plain:
    """What went wrong, as a clause, and what to do about it, as sentences."""

    problem: str
    advice: str = ""

    def as_sentences(self) -> str:
        """Both parts. A name at the start keeps its small letter."""
        problem = re.sub(r"^(an?|the|there) ", lambda word: word[0].capitalize(), self.problem)
        if re.match(r"[-+*/%<>=]+ ", problem):  # A sign alone would pass for a bullet.
            problem = f"The operator {problem}"
        return f"{problem}. {self.advice}".strip()


NUMBER = "a number"
TEXT = "a text"
TUPLE = "a tuple"
FUNCTION = "a function"
LIST = "a list"
LAZY = "an iterator"
NONE = "None"
_TYPES = {
    NUMBER: "int float Fraction Decimal Integer Float",
    TEXT: "str String",
    TUPLE: "tuple Tail Expression Tuple",
    FUNCTION: "function builtin_function_or_method method",
    LAZY: "map filter zip reversed generator enumerate",
    NONE: "NoneType",
    "a truth value": "bool",
    "a symbol": "Symbol",
    LIST: "list List",
    "a dict": "dict",
    "a set": "set frozenset",
    "a queue": "Queue",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_KINDS_IN_SCHEME: dict[str | None, str] = {
    TUPLE: "a list",
    FUNCTION: "a procedure",
    NONE: "#<unspecified>",
    "a dict": "an association list",
}
_KEY_WIDTH = 60
_CHANGES_A_LIST = {"append", "extend", "insert", "pop", "remove", "sort", "reverse"}


def in_plain_words(error: BaseException, language: Language) -> Plain | None:
    """Return what one of Python's own errors means. None if it is not one that we know.

    >>> from shtml.language import HY
    >>> in_plain_words(TypeError("size_of() missing 1 required positional argument: 'a_b'"), HY)
    Plain(problem='size-of was given too few arguments: nothing for a-b', advice='')
    """
    if type(error) is KeyError and len(error.args) == 1:
        return Plain(f"there is no key {language.excerpt(error.args[0], _KEY_WIDTH)}")
    for kind, pattern, reword in _MESSAGES:
        if type(error) is kind and (found := re.fullmatch(pattern, str(error))):
            return reword(language, *found.groups())
    return None


def hints_for_name(error: BaseException, language: Language) -> list[str]:
    """Return advice if a name that is not defined is a known misspelling."""
    if type(error) is not NameError or not error.name:
        return []
    name = language.show_name(error.name)
    if name in ("true", "false", "none"):
        return [f"Write {name.capitalize()}, with a capital letter."]
    if name == "==":
        return ["To ask whether two values are equal, write one =, as in (= x 1)."]
    return []


def about_no_value(language: Language) -> str:
    """Say where a missing value usually comes from."""
    if language.has_own_names:
        return "An if or a cond gives no value if none of its cases applies."
    if language.has_blocks:
        return "A function gives None if it ends without a return."
    return "None comes from print, from setv, and from a cond or when with no true test."


def _kind(language: Language, type_name: str) -> str:
    """Return the reader's words for a Python type, such as "a text" for str."""
    kind = _KINDS.get(type_name)
    if language.has_own_names:
        return _KINDS_IN_SCHEME.get(kind, kind or "this value")
    return kind or f"a value of the type {type_name}"


def _function(language: Language, qualified_name: str) -> str:
    """Return the reader's name for the function that a Python message mentions."""
    name = qualified_name.rpartition(".")[2]
    if name == "<lambda>" or name.startswith("_hy_anon"):
        return "a function with no name"
    if name in ("__init__", "__new__"):
        name = qualified_name.split(".")[-2]
    return language.translate(language.show_name(name))


def _about_kinds(language: Language, *kinds: str) -> str:
    """Return advice on where an unintended value of one of these kinds comes from, or ""."""
    if NONE in kinds:
        return about_no_value(language)
    if FUNCTION in kinds:
        return f"To get a function's result, call it, as in {language.call('f', 'x')}."
    if LAZY in kinds:
        return f"To get its items, write {language.call('tuple', '...')} around it."
    return ""


def _cannot(problem: str) -> Callable[[Language, str], Plain]:
    """A rewording for a message that names one type. `problem` has {} in its place."""

    def reword(language: Language, type_name: str) -> Plain:
        kind = _kind(language, type_name)
        if type_name == "float":  # Some of the problems ask for a whole number.
            kind = "a number with a decimal point"
        return Plain(problem.format(kind), _about_kinds(language, kind))

    return reword


def _says(problem: str, advice: str = "") -> Callable[[Language], Plain]:
    """Return a rewording that always gives this problem and advice."""
    return lambda language: Plain(problem, advice)


# Operators.


def _mismatch(language: Language, sign: str, left_type: str, right_type: str) -> Plain:
    left = _kind(language, left_type)
    right = _kind(language, right_type)
    advice = _about_kinds(language, left, right)
    if sign == "+" and {left, right} == {NUMBER, TEXT}:
        to_text = language.call("str", "3")
        to_number = language.call("int", '"3"')
        advice = f"{to_text} makes a text of a number, and {to_number} a number of a text."
    elif sign == "+" and TUPLE in (left, right) and {left, right} & {NUMBER, TEXT}:
        one_item = "(x,), with a comma" if language.has_blocks else "#(x)"
        advice = f"A tuple joins only to a tuple. A tuple of one item is written {one_item}."
    elif sign == "+" and {left, right} == {LIST, TUPLE}:
        advice = _about_two_kinds_of_list(language)
    return Plain(f"{sign} cannot combine {left} with {right}", advice)


def _about_two_kinds_of_list(language: Language) -> str:
    if language.has_blocks:
        return "Make both of one kind: list(...) gives [1, 2], and tuple(...) gives (1, 2)."
    return "To join lists of any kind, write (append one other)."


def _bad_join(language: Language, left_type: str, right_type: str) -> Plain:
    return _mismatch(language, "+", left_type, right_type)


def _bad_comparison(language: Language, sign: str, left_type: str, right_type: str) -> Plain:
    left = _kind(language, left_type)
    right = _kind(language, right_type)
    return Plain(f"{sign} cannot compare {left} with {right}", _about_kinds(language, left, right))


def _not_a_number(language: Language, operator: str, type_name: str) -> Plain:
    kind = _kind(language, type_name)
    return Plain(f"{operator} needs a number, and was given {kind}", _about_kinds(language, kind))


def _unreadable_number(language: Language, literal: str) -> Plain:
    return Plain(f"the text {language.translate(literal)} cannot be read as that kind of number")


# Calls.


def _not_callable(language: Language, type_name: str) -> Plain:
    problem = f"{_kind(language, type_name)} is not a function, and cannot be called"
    if language.has_blocks:
        return Plain(problem, "Parentheses call what stands just before them.")
    return Plain(problem, "Parentheses call the first thing inside them.")


def _too_few(language: Language, function: str, missing: str) -> Plain:
    names = " and ".join(map(language.show_name, re.findall(r"'(\w+)'", missing)))
    name = _function(language, function)
    return Plain(f"{name} was given too few arguments: nothing for {names}")


def _wrong_count(language: Language, function: str, takes: str, given: str) -> Plain:
    takes = {"one": "1", "no": "0"}.get(takes, takes)
    wanted = counted(int(takes), "argument") if takes.isdigit() else f"{takes} arguments"
    return Plain(f"{_function(language, function)} takes {wanted}, and was given {given}")


def _unknown_keyword(language: Language, function: str, keyword: str) -> Plain:
    name = _function(language, function)
    return Plain(f"{name} has no parameter called {language.show_name(keyword)}")


def _nothing_to_choose(language: Language, function: str) -> Plain:
    default = "default=0" if language.has_blocks else ":default 0"
    advice = f"Say what it gives for an empty list, as in {language.call(function, 'xs', default)}."
    return Plain(f"{function} was given nothing to choose from", advice)


# Parts of values.


def _no_attribute(language: Language, type_name: str, attribute: str) -> Plain:
    kind = _kind(language, type_name)
    if kind == TUPLE and attribute in _CHANGES_A_LIST:
        problem = f"a tuple cannot be changed, so it has no {attribute}"
        return Plain(problem, "Build a new one, as cons does.")
    return Plain(f"{kind} has no .{language.show_name(attribute)}", _about_kinds(language, kind))


def _unchangeable(language: Language, type_name: str) -> Plain:
    return Plain(
        f"{_kind(language, type_name)} cannot be changed", "Build a new one from its parts."
    )


def _out_of_range(language: Language, type_name: str) -> Plain:
    kind = TEXT if type_name == "string" else _kind(language, type_name)
    return Plain(f"the index is beyond the end of {kind}", "The first index is 0.")


def _too_many_items(language: Language, names: str) -> Plain:
    return Plain(f"there are more items than the {counted(int(names), 'name')} for them")


def _too_few_items(language: Language, names: str, items: str) -> Plain:
    return Plain(f"{counted(int(items), 'item')} cannot be shared among {names} names")


def _no_value_yet(language: Language, name: str) -> Plain:
    return Plain(f"{language.show_name(name)} is used before it has a value here")


def _new_variable(language: Language, identifier: str) -> Plain:
    name = language.show_name(identifier)
    declaration = f"nonlocal {name}" if language.has_blocks else f"(nonlocal {name})"
    advice = (
        f"A function that assigns to {name} has a new {name} of its own. "
        f"If you mean that of the function around it, first write {declaration}."
    )
    return Plain(_no_value_yet(language, identifier).problem, advice)


_TYPE = r"""['"]?(?:\w+\.)*(\w+)['"]?"""
_NO_ITEMS = _cannot("{} has no items to go through")

# The class of an error, its whole message in any version of Python, and how to reword the groups.
_MESSAGES: list[tuple[type[Exception], str, Callable[..., Plain]]] = [
    (TypeError, rf"unsupported operand type\(s\) for ([^\s=:]+).*: {_TYPE} and {_TYPE}", _mismatch),
    (TypeError, rf"can only concatenate (\w+) \(not {_TYPE}\) to \w+", _bad_join),
    (
        TypeError,
        rf"can't multiply sequence by non-int of type {_TYPE}",
        _cannot("* repeats a text or a tuple only by a whole number, and was given {}"),
    ),
    (
        TypeError,
        rf"'(\S+)' not supported between instances of {_TYPE} and {_TYPE}",
        _bad_comparison,
    ),
    (TypeError, rf"bad operand type for (?:unary )?(\S+?)(?:\(\))?: {_TYPE}", _not_a_number),
    (
        TypeError,
        r"not all arguments converted during string formatting",
        _says("% was given a text, where a remainder needs a number"),
    ),
    (
        TypeError,
        rf"{_TYPE} object cannot be interpreted as an integer",
        _cannot("a whole number is needed here, not {}"),
    ),
    (ValueError, r"invalid literal for int\(\) with base 10: (.*)", _unreadable_number),
    (ValueError, r"could not convert string to float: (.*)", _unreadable_number),
    (TypeError, rf"{_TYPE} object is not callable", _not_callable),
    (TypeError, r"(\S+)\(\) missing \d+ required positional arguments?: (.*)", _too_few),
    (
        TypeError,
        r"(\S+)\(\) takes (\d+|from \d+ to \d+) positional arguments? but (\d+) \w+ given",
        _wrong_count,
    ),
    (TypeError, r"(\S+)\(\) takes (?:exactly )?(\w+) arguments? \((\d+) given\)", _wrong_count),
    (TypeError, r"(\S+)\(\) got an unexpected keyword argument '(\w+)'.*", _unknown_keyword),
    (ValueError, r"(max|min)\(\) (?:arg is an empty .*|iterable .* empty)", _nothing_to_choose),
    (TypeError, r"(max|min) expected at least 1 argument, got 0", _nothing_to_choose),
    (TypeError, rf"{_TYPE} object is not (?:iterable|reversible)", _NO_ITEMS),
    (TypeError, rf"argument of type {_TYPE} is not (?:a container or )?iterable", _NO_ITEMS),
    (TypeError, rf"Value after \* must be an iterable, not {_TYPE}", _NO_ITEMS),
    (TypeError, rf"cannot unpack non-iterable {_TYPE} object", _NO_ITEMS),
    (TypeError, rf"{_TYPE} object is not subscriptable", _cannot("{} has no numbered items")),
    (TypeError, rf"object of type {_TYPE} has no len\(\)", _cannot("{} has no length")),
    (
        TypeError,
        rf"\w+ indices must be integers(?: or slices)?, not {_TYPE}",
        _cannot("an index must be a whole number, not {}"),
    ),
    (
        TypeError,
        rf"sequence item \d+: expected str instance, {_TYPE} found",
        _cannot("join takes only texts, and one of the items is {}"),
    ),
    (TypeError, rf".*unhashable type: {_TYPE}\)?", _cannot("{} cannot go into a set, or be a key")),
    (TypeError, rf"{_TYPE} object do\S+ (?:not )?support item \w+", _unchangeable),
    (AttributeError, rf"{_TYPE} object has no attribute '(\w+)'", _no_attribute),
    (IndexError, r"(tuple|list|string) index out of range", _out_of_range),
    (ValueError, r"too many values to unpack \(expected (\d+).*\)", _too_many_items),
    (ValueError, r"not enough values to unpack \(expected (\d+), got (\d+)\)", _too_few_items),
    (UnboundLocalError, r".*local variable '(\w+)'.*", _new_variable),
    (NameError, r".*free variable '(\w+)'.*", _no_value_yet),
]
