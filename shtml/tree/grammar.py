"""The grammar of trees, and the functions that take a node apart.

node     = text | element | comment | pi | decl | top
text     = str
element  = (name, attrs?, node...)
attrs    = ('@', (name, value)...)
comment  = ('*COMMENT*', str)
pi       = ('*PI*', target, str)
decl     = ('*DECL*', 'DOCTYPE', name)  then 'PUBLIC', id, id?  or  'SYSTEM', id
top      = ('*TOP*', notes?, node...)
notes    = ('@', ('*URL*', str)?, ('*ENCODING*', str)?, ('*NAMESPACES*', (id, URI, prefix?)...)?)
forest   = [node, ...]

An accessor checks only the part that it reads. `checking.validate` checks a whole tree.
"""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from numbers import Number
from typing import Any, TypeAlias, TypeGuard

from shtml.errors import TreeError, brief
from shtml.tree.plain import HasNode, as_name, is_quoted, plain, unwrap
from shtml.tree.tail import Tail

Element: TypeAlias = tuple[Any, ...]
Node: TypeAlias = str | Element
Forest: TypeAlias = list[Node]
Tree: TypeAlias = Node | HasNode | Sequence[Node | HasNode]

ATTRS, COMMENT, PI, DECL, TOP = "@", "*COMMENT*", "*PI*", "*DECL*", "*TOP*"
URL, ENCODING, NAMESPACES = "*URL*", "*ENCODING*", "*NAMESPACES*"
CHILDLESS = frozenset({ATTRS, COMMENT, PI, DECL})
SPECIAL = CHILDLESS | {TOP}


def is_text(value: object) -> bool:
    """Is this a leaf?

    >>> is_text("hi"), is_text(("p", "hi"))
    (True, False)
    """
    return isinstance(unwrap(value), str)


def is_element(value: object) -> bool:
    """Is this an element? An attribute list, a comment and a whole document are not.

    >>> is_element(("br",)), is_element(("@", ("id", "x"))), is_element("br")
    (True, False, False)
    """
    name = _head(value)
    return name is not None and name not in SPECIAL


def is_document(value: object) -> TypeGuard[Element]:
    """Is this a whole document, as `parse` gives it?

    >>> is_document(("*TOP*", ("html",))), is_document(("html",))
    (True, False)
    """
    return _head(value) == TOP


def is_forest(value: object) -> bool:
    """Is this a run of nodes: a list, a tail, or a tuple that does not start with a string?

    >>> is_forest(["a", "b"]), is_forest((("br",), "b")), is_forest(("a", "b"))
    (True, True, False)
    """
    return isinstance(unwrap(value), tuple | list) and _head(value) is None


def has_tag(name: str, node: object) -> bool:
    """Is this an element of that name?

    >>> has_tag("i", ("i", "x")), has_tag("i", "i")
    (True, False)
    """
    return as_name(name) == _head(node) and is_element(node)


def tag(node: Tree) -> str:
    """The name that a node starts with.

    >>> tag(("a", "link"))
    'a'
    """
    name = _head(node)
    if name is None:
        node = unwrap(node)
        problem = f"tag: expected an element, got {describe(node)}; test with is_element"
        raise TreeError(problem, node)
    return name


def attrs(node: Tree) -> dict[str, str]:
    """An element's attributes, in source order. Other nodes have none.

    >>> attrs(("input", ("@", ("name", "q"), ("checked",))))
    {'name': 'q', 'checked': ''}
    """
    found: dict[str, str] = {}
    for pair in (listed := _attr_list(node))[1:]:
        if not (type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str):
            pair = _odd_pair(pair, listed)
        found.setdefault(pair[0], pair[1])
    return found


def attr(name: str, node: Tree) -> str | None:
    """The value of one attribute, or None.

    >>> attr("href", ("a", ("@", ("href", "/x")), "link"))
    '/x'
    """
    name = name if type(name) is str else as_name(name)
    for pair in (listed := _attr_list(node))[1:]:
        if not (type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str):
            pair = _odd_pair(pair, listed)
        if pair[0] == name:
            return pair[1]  # type: ignore[no-any-return]
    return None


def children(tree: Tree) -> Forest:
    """The nodes in an element, a document or a forest. Attributes are not among them.

    >>> children(("a", ("@", ("href", "/x")), "a ", ("b", "link")))
    ['a ', ('b', 'link')]
    """
    items = whole = unwrap(tree)
    if (name := _head(whole)) is not None:
        items = () if name in CHILDLESS else whole[1:]
    elif isinstance(whole, str):
        return []
    elif not is_forest(whole):
        raise not_a_node(whole, whole)
    return [
        item if type(item) is str else _node(item, whole)
        for item in items
        if type(item) is str or _head(item) != ATTRS
    ]


def root(doc: Tree) -> Element:
    """The top element of a document or forest. An element is its own.

    >>> root(("*TOP*", ("*COMMENT*", "hi"), ("html",)))
    ('html',)
    """
    for node in children([unwrap(doc)] if is_element(doc) else doc):
        if is_element(node):
            return tuple(node)
    advice = "; read markup with parse, or a URL or file with load" * isinstance(doc, str)
    raise TreeError(f"root: there is no element in {brief(doc)}{advice}")


def attr_pairs(node: Element) -> Element:
    """The (name, value?) pairs of a valid element, or the notes of a valid document."""
    return node[1][1:] if children_start(node) == 2 else ()


def children_start(node: Element | Forest) -> int:
    """The index of the first child in an element, a document or a list."""
    start = 0 if type(node) is list else 1
    has_attrs = len(node) > start and type(node[start]) is tuple and node[start][:1] == (ATTRS,)
    return start + has_attrs


def note(name: str, tree: Tree) -> Element:
    """What a document notes under this name. It is empty for any other tree."""
    notes = attr_pairs(tree) if type(tree) is tuple and tree[0] == TOP else ()
    return next((entry[1:] for entry in notes if entry[0] == name), ())


# Constructors.


def element(name: str, attributes: Mapping[str, str], nodes: Iterable[Node] = ()) -> Element:
    """An element from its parts. An empty attribute list is left out."""
    return (name, (ATTRS, *attributes.items()), *nodes) if attributes else (name, *nodes)


def with_children(node: Element, nodes: Sequence[Node]) -> Element:
    """The element or document with these children; the same tuple if it has them already."""
    start = children_start(node)
    if len(nodes) == len(node) - start and all(map(operator.is_, nodes, node[start:])):
        return node
    return (*node[:start], *nodes)


def doctype(name: str | None, public: str | None, system: str | None) -> Element:
    ids = ["PUBLIC", public] if public else ["SYSTEM"] if system else []
    return (DECL, "DOCTYPE", name or "", *ids, *([system] if system else []))


def with_notes(doc: Element, *notes: Element) -> Element:
    """The document with these notes before those that it has."""
    return (TOP, (ATTRS, *notes, *attr_pairs(doc)), *children(doc)) if notes else doc


def merge_texts(nodes: Iterable[Node]) -> Forest:
    """The nodes with neighbouring texts merged and empty ones dropped."""
    found: Forest = []
    for is_run, run in groupby(nodes, is_text):
        items: list[Any] = list(run)
        found += filter(None, ["".join(items)]) if is_run else items
    return found


# Errors.


def describe(value: object) -> str:
    """What a value is, for an error message."""
    if isinstance(value, str):
        return f"the text {brief(plain(value))}"
    if is_forest(value):
        return f"the forest {brief(value)}"
    kind = type(value).__name__
    shown = brief(value)
    if value is None or (shown.startswith(f"{kind}(") and not isinstance(value, Number)):
        return shown  # It names its own kind.
    return f"the {kind} {shown}"


def not_a_node(part: object, whole: object) -> TreeError:
    where = "" if part is whole else f" in {brief(whole)}"
    is_dict = isinstance(part, Mapping) or (is_quoted(part) and type(part).__name__ == "Dict")
    if isinstance(part, int | float) and not isinstance(part, bool):
        advice = f'leaves are text, so write "{part}"'
    elif is_forest(part):
        advice = "a node starts with its name; splice a forest in with * (#* or ~@ in Hy)"
    elif is_dict and part is not whole:
        advice = "attributes are written as in ('a', ('@', ('href', '/x')), 'link')"
    elif isinstance(part, bytes):
        advice = "read markup with parse first"
    elif isinstance(part, os.PathLike):
        advice = "read a file with load first"
    else:
        advice = "a node is a string, or a tuple that starts with a name"
    return TreeError(f"{brief(part)}{where} is not a node; {advice}", whole)


def not_an_attribute(pair: object, listed: Element) -> TreeError:
    advice = "write a name and a text, as in ('@', ('href', '/x'))"
    return TreeError(f"{brief(pair)} in {brief(listed)} is not an attribute; {advice}", listed)


def _head(value: Any) -> str | None:
    """The name that a node starts with; None for a text, a forest or anything else."""
    if type(value) is not tuple:
        value = unwrap(value)
        if type(value) is Tail or not isinstance(value, tuple):
            return None
    name = value[0] if value else None
    if type(name) is not str and is_quoted(name):
        name = plain(name)
    return name if isinstance(name, str) else None


def _node(value: Any, parent: object) -> Any:
    """The value as a node. What is inside it is not checked."""
    node = unwrap(value)
    if not isinstance(node, str) and _head(node) is None:
        raise not_a_node(node, parent)
    return node


def _attr_list(node: Any) -> Element:
    """An element's ('@', pair...), or () if it has none."""
    if not (type(node) is tuple and node and type(node[0]) is str):
        if is_forest(node):
            raise TreeError(f"expected one element, got {describe(node)}; take each node in turn")
        node = _node(node, node)
    listed = node[1] if len(node) > 1 else ""
    if type(listed) is str or node[0] in SPECIAL:
        return ()
    if type(listed) is tuple and listed and type(listed[0]) is str:
        return listed if listed[0] == ATTRS else ()
    return tuple(plain(listed)) if _head(listed) == ATTRS else ()


def _odd_pair(pair: Any, listed: Element) -> tuple[str, str]:
    """For one that is quoted, or has no value."""
    match plain(pair):
        case tuple([str(name), *value]) if len(value) < 2 and all(map(is_text, value)):
            return name, "".join(value)
    raise not_an_attribute(pair, listed)
