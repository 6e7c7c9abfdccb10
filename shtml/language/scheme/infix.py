"""Arithmetic as other languages write it, put into Scheme's order."""

import re
from itertools import pairwise

_COMPARISONS = {"=": "=", "==": "=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
# From the operators that bind least to those that bind most, each with its name in Scheme.
_LEVELS = [
    {"or": "or"},
    {"and": "and", "&&": "and"},
    _COMPARISONS,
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
    >>> as_prefix("0 <= x < 10".split())
    '(and (<= 0 x) (< x 10))'
    >>> as_prefix("2 ^ 3 ** 2".split())
    '(expt 2 (expt 3 2))'
    """
    for level in _LEVELS:
        places = [index for index in range(1, len(words), 2) if words[index] in level]
        if places:
            operators = [level[words[place]] for place in places]
            return _combined(operators, _operands(words, places))
    return words[0]


def _operands(words: list[str], places: list[int]) -> list[str]:
    """Return the Scheme for each run of words between the operators at these places."""
    starts = [0, *(place + 1 for place in places)]
    ends = [*places, len(words)]
    return [as_prefix(words[start:end]) for start, end in zip(starts, ends, strict=True)]


def _combined(operators: list[str], operands: list[str]) -> str:
    """Return the Scheme for operands with operators of one level between them."""
    if not operators:
        return operands[0]
    if operators[0] == "expt":  # Powers group to the right.
        return f"(expt {operands[0]} {_combined(operators[1:], operands[1:])})"
    if len(set(operators)) == 1 and operators[0] != "modulo":  # modulo takes only two operands.
        return f"({operators[0]} {' '.join(operands)})"
    if operators[0] in _COMPARISONS:
        pairs = zip(operators, pairwise(operands), strict=True)
        tests = [f"({operator} {left} {right})" for operator, (left, right) in pairs]
        return f"(and {' '.join(tests)})"
    return f"({operators[-1]} {_combined(operators[:-1], operands[:-1])} {operands[-1]})"


def unglued(name: str) -> list[str]:
    """The words of a name that may be arithmetic without its spaces.

    >>> unglued("n-1")
    ['n', '-', '1']
    """
    return [word for word in _GLUED_OPERATOR.split(name) if word]
