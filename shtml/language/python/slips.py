"""Advice for a beginner on slips in writing Python."""

import ast
import re

_BLOCK = re.compile(r"\s*(def|if|elif|else|for|while|class)\b")
_EQUALS = "One = gives a name a value. To ask whether two values are equal, write ==."

# How Python's message begins, and the advice.
_BY_MESSAGE = {
    "expected an indented block": (
        "The lines under a line that ends with a colon begin four spaces further right."
    ),
    "unexpected indent": (
        "This line begins too far right. Only the lines under a colon move further right."
    ),
    "unindent does not match": (
        "This line must begin in the same column as an earlier line of its block."
    ),
    "inconsistent use of tabs": "Begin each line with spaces, and no tabs.",
    "unterminated string": "A text ends with the same quotation mark that it begins with.",
    "invalid character '[“”‘’]": 'Write a text between straight quotation marks: "like this".',  # noqa: RUF001
    "'return' outside function": "A return belongs under a def, and begins further right than it.",
    "invalid syntax. Maybe you meant '=='": _EQUALS,
    "cannot assign to .* Maybe you meant '=='": _EQUALS,
    "invalid decimal literal": "A name cannot begin with a digit. To multiply, write *: 2 * x.",
}
# What a line looks like, and the advice.
_BY_LINE = {
    r"\s*else\s+if\b": "Write else if as one word: elif.",
    r"\s*else\s+[^\s:#]": "An else has no test, and a colon follows it. For a test, write elif.",
    r"\s*def\s+\w+-\w": "A name cannot hold a hyphen. Join its words with _.",
    r"\s*return\b[^'\"(]*[^=<>!'\"(]=[^=<>]": _EQUALS,
    r"[^'\"#]*(=<|=>)": "Write <= and >= with the = last.",
    r"[^'\"#]*(&&|\|\|)": "Join two tests with the word and, or with the word or.",
    r"[^#]*\b(and|or)\s+([<>]=?|[=!]=)": (
        "Each side of an and or an or is a whole test, as in x < 1 or x > 9."
    ),
    r"[^'\"#]*(?<!\w)(?!(?:and|or|not|is|if|elif|else|while|return|assert)\b)\w+ +not +(?!in\b)": (
        "To ask whether two values differ, write !=, as in x != 1."
    ),
}


def lacks_comma_or_operator(code: str) -> bool:
    """Is this a call of something that is plainly no function, as it is written?

    >>> lacks_comma_or_operator('("b", "x") ("br",)'), lacks_comma_or_operator("test(1)")
    (True, False)
    """
    try:
        expression = ast.parse(f"({code})", mode="eval").body
    except SyntaxError:
        return False
    match expression:
        case ast.Call(ast.Constant() | ast.Tuple() | ast.List() | ast.BinOp() | ast.JoinedStr()):
            return True
    return False


def hint_for_syntax(error: SyntaxError) -> str | None:
    """Return advice on a syntax error, if its message or its line shows a slip that we know.

    >>> hint_for_syntax(SyntaxError("expected ':'", ("f.py", 1, 7, "if x > 1")))
    'A line that begins with if ends with a colon.'
    """
    line = error.text or ""
    if not isinstance(error, IndentationError):
        for pattern, advice in _BY_LINE.items():
            if re.match(pattern, line):
                return advice
    for pattern, advice in _BY_MESSAGE.items():
        if re.match(pattern, error.msg or ""):
            return advice
    block = _BLOCK.match(line)
    if block and error.msg == "expected ':'":
        return f"A line that begins with {block[1]} ends with a colon."
    return None
