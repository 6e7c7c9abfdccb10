"""Writing s-expressions, indented as Lisp is.

This is the notation of stored files. It is narrower than that of Scheme's `write`, in
`sexp/notation.py`: a file must read back in other Schemes, so fewer names go without bars, and
its escapes must stay as they are from one release to the next.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from shtml.errors import printable
from shtml.sexp.notation import between_bars
from shtml.tree.grammar import ATTRS, DECL, PI, Node, Tree, children_start
from shtml.tree.validation import validate
from shtml.writers.layout import Form, Group, Style, group, layout

# Whatever could be read as a number, a dot or other syntax goes between bars.
_SYMBOL = re.compile(r"[-+@]|(?![-+.\d])[\w!$%&*/:<=>?^~][\w!$%&*/:<=>?^~+.@-]*", re.ASCII)
# How many of a list's first items are names and not texts, as in (*DECL* DOCTYPE html PUBLIC "…").
_NAME_COUNTS = {DECL: 4, PI: 2}
_STRING_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"})


def to_sexp(tree: Tree, *, width: int = 80) -> str:
    """An s-expression that `read_sexp` and Scheme read back, within `width` where it can be.

    >>> print(to_sexp(("ul", ("@", ("id", "x")), ("li", "one"), ("li", "two")), width=24))
    (ul (@ (id "x"))
      (li "one")
      (li "two"))
    """
    tree = validate(tree)
    if isinstance(tree, list):
        return layout(group("(", [form(node, symbol) for node in tree], ")"), width)
    return layout(form(tree, symbol), width)


def string(content: str) -> str:
    """A text in double quotes, with nothing in it that a terminal would obey."""
    return f'"{printable(content.translate(_STRING_ESCAPES))}"'


def symbol(name: str) -> str:
    """A name, between bars if any Scheme might read it as something else."""
    return name if _SYMBOL.fullmatch(name) else between_bars(name)


def form(node: Node, write_name: Callable[[str], str]) -> Form:
    """A checked node, ready for `layout`. `write_name` writes a name."""
    if isinstance(node, str):
        return string(node)
    forms: list[Form] = [write_name(node[0])]
    for item in node[1:]:
        forms.append(form(item, write_name))
    return named_list(node, forms, write_name)


def named_list(items: Sequence[Any], forms: list[Form], write_name: Callable[[str], str]) -> Group:
    """A list that begins with a name, given the form of each item."""
    forms = list(forms)
    name_count = _NAME_COUNTS.get(items[0], 1)
    for index, item in enumerate(items[:name_count]):
        if not isinstance(item, str):
            break
        forms[index] = write_name(item)
    return group("(", forms, ")", _style(items))


def _style(items: Sequence[Any]) -> Style:
    """Attributes line up with each other, and their list stays beside the element's name."""
    if items[0] == ATTRS:
        return Style.ALIGNED
    has_attributes = children_start(tuple(items[:2])) == 2
    return Style.HEADED if has_attributes else Style.BODY
