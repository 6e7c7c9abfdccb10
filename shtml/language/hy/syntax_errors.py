"""The messages of Hy's compiler in plain words."""

import re

# Each pattern, and what replaces it. They are applied in this order.
_REWORDINGS = {
    r"(?s)^parse error .*? '(.*?)': .*(expected: )": r"this \1 is malformed; \2",
    r"expected: List \(i\.e\..*": "square brackets are expected",
    r"`cond` needs an even .*": "this cond needs a result after each test",
    r"empty expressions are not allowed.*": "the empty list is written '(), and not ()",
    r"`unquote(-splice)?` is not allowed here": (
        "a ~ makes a hole only after a backquote, and not inside another hole"
    ),
    r"Can't assign or delete an? \w+": "a variable's name is needed here",
    r"expected: form$": "it has too few parts",
    r"expected: end of macro call$": "it has too many parts",
}


def gist(message: str) -> str:
    """Hy's message, without the models that it quotes and the traceback of a macro."""
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    last_line = message.strip().rpartition("\n")[2].strip()
    return re.sub(r"^[\w.]+Error: ", "", last_line)
