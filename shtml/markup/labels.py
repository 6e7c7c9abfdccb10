"""What an element's id and classes say about it, told apart from what only a machine wrote."""

import re
from functools import lru_cache

from shtml.tree.grammar import Node, attr

MEANINGFUL, LAYOUT, PASSING, GENERATED = range(4)

_GENERATED = re.compile(
    r"""\d{3} | ^(css|sc|jsx|svelte|emotion|ember|ng-tns|_ng)- | ^[\d_:] | \d[a-zA-Z]+\d
      | __(?=[a-z]*[A-Z\d])[\w-]{5}$ | ^[a-zA-Z]{1,2}\d[a-zA-Z]{3}
      | ^([a-z]{0,2}[A-Z]++){3}[a-z]{1,2}$ | ^[a-z]{1,3}[A-Z]{2}[a-z]{1,2}$""",
    re.VERBOSE,
)
_PASSING = re.compile(  # It changes from one item of a list to the next.
    r"""(^|[-_])(odd|even|first|last|active|current|selected|hover|alt|alternate|dark|light)([-_]|\d*$)
      | ^(is|has|tag|category)- | ^(row|bg|alt|color|line|r)[-_]?[\dab]$
      | (odd|even|(row|item|line)alt)(row)?$""",
    re.VERBOSE | re.IGNORECASE,
)
_LAYOUT = re.compile(
    r"""^(col|span|grid|pull|push|offset|[mp][trblxy]?|[whdz]|gap|text|bg|font|border|rounded|items
          |justify|align|float|flex|hidden|visible|small|medium|large|pure|uk)-?(\d|xs|sm|md|lg|xl)
      | ^(pull|[mp][trblxy]|[whd]|text|bg|font|border|rounded|items|justify|align|float|flex)-
      | ^(clear(fix)?|cf|left|right|center|flex|block|inline|relative|bold|small|nowrap|columns?)$
      | ^(white|black|gr[ae]y|red|green|blue|large|larger|smaller|big|italic|[lr]-[a-z]{2,3})$
      | [:/[]""",
    re.VERBOSE,
)


@lru_cache(maxsize=2048)
def rank(word: str) -> int:
    """How little an id or class tells a reader.

    >>> [rank(word) for word in ("price", "col-md-4", "odd", "css-1x9a2b")]
    [0, 1, 2, 3]
    """
    kinds = [(GENERATED, _GENERATED), (PASSING, _PASSING), (LAYOUT, _LAYOUT)]
    return next((kind for kind, pattern in kinds if pattern.search(word)), MEANINGFUL)


def classes(node: Node) -> list[str]:
    """An element's classes, the most telling first."""
    return sorted(dict.fromkeys((attr("class", node) or "").split()), key=rank)


def marks(node: Node) -> frozenset[str]:
    """What an element shares with others of its kind: its lasting classes, less serial numbers."""
    words = [word for word in classes(node) if rank(word) != PASSING]
    words += filter(None, (attr(name, node) for name in ("itemprop", "data-testid")))
    return frozenset(word if rank(word) == LAYOUT else re.sub(r"\d+$", "", word) for word in words)


def label(node: Node, others: list[Node] | None = None) -> str:
    """`tag#id.class`, with only what the `others` have too.

    >>> label(("li", ("@", ("id", "top"), ("class", "odd product"))))
    'li#top.product'
    """
    own_id = "" if others else attr("id", node) or ""
    shared = [word for word in classes(node) if all(word in classes(n) for n in others or ())]
    telling = [word for word in shared if rank(word) == MEANINGFUL][:2]
    if own_id and (rank(own_id) != GENERATED or not shared):
        return f"{_local(node[0])}#{own_id}" + "".join(f".{word}" for word in telling[:1])
    return _local(node[0]) + "".join(f".{word}" for word in telling or shared[:1])


def _local(name: str) -> str:
    return name.rpartition(":")[2] if "/" in name or name.count(":") > 1 else name
