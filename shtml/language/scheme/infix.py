"""Arithmetic as other languages write it, put into Scheme's order."""

import re

# From the operators that bind least to those that bind most, each with its name in Scheme.
_LEVELS = [
    {"or": "or"},
    {"and": "and", "&&": "and"},
    {"=": "=", "==": "=", "<": "<", ">": ">", "<=": "<=", ">=": ">="},
    {"+": "+", "-": "-"},
    {"*": "*", "/": "/", "%": "modulo"},
    {"^": "expt", "**": "expt"},
]
OPERATORS = {operator for level in _LEVELS for operator in level}
_GLUED_OPERATOR = re.compile(r"(\*\*|[<>=]=|[-+*/%^<>=])")
_MOST_WORDS = 15


def is_infix(words: list[str]) -> bool:
    """Do operands and operators take turns, as in a + b * c?"""
    if not 3 <= len(words) <= _MOST_WORDS or len(words) % 2 == 0:
        return False
    return OPERATORS.issuperset(words[1::2]) and OPERATORS.isdisjoint(words[::2])


def as_prefix(words: list[str]) -> str:
    """The Scheme for words that are infix.

    >>> as_prefix("a + b * 2".split())
    '(+ a (* b 2))'
    """
    for level in _LEVELS:
        places = [index for index in range(1, len(words), 2) if words[index] in level]
        if places:
            operator = level[words[places[-1]]]
            left = words[: places[-1]]
            right = words[places[-1] + 1 :]
            if all(words[place] == words[places[0]] for place in places) and operator != "modulo":
                return _chain(operator, words, places)
            return f"({operator} {as_prefix(left)} {as_prefix(right)})"
    return words[0]


def _chain(operator: str, words: list[str], places: list[int]) -> str:
    """Return one call for a repeated operator: a < b < c gives (< a b c)."""
    if operator == "expt":
        return f"(expt {words[0]} {as_prefix(words[2:])})"
    starts = [0, *(place + 1 for place in places)]
    ends = [*places, len(words)]
    operands = [as_prefix(words[start:end]) for start, end in zip(starts, ends, strict=True)]
    return f"({operator} {' '.join(operands)})"


def unglued(name: str) -> list[str]:
    """The words of a name that may be arithmetic without its spaces.

    >>> unglued("n-1")
    ['n', '-', '1']
    """
    return [word for word in _GLUED_OPERATOR.split(name) if word]
