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

Public functions pass a whole tree through `checked` once, and may then trust its shape.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeGuard

from shtml.errors import MAX_DEPTH, TreeError, brief, too_deep
from shtml.tree.quoted import as_name, plain, unquoted
from shtml.tree.tail import Tail
from shtml.tree.vouching import is_vouched, vouched

Element: TypeAlias = tuple[Any, ...]
Node: TypeAlias = str | Element
Forest: TypeAlias = list[Node]
Tree: TypeAlias = Node | Sequence[Node]

ATTRS, COMMENT, PI, DECL, TOP = "@", "*COMMENT*", "*PI*", "*DECL*", "*TOP*"
URL, ENCODING, NAMESPACES = "*URL*", "*ENCODING*", "*NAMESPACES*"
CHILDLESS = frozenset({ATTRS, COMMENT, PI, DECL})
SPECIAL = CHILDLESS | {TOP}


def is_text(value: object) -> bool:
    """Is this a leaf?

    >>> is_text("hi"), is_text(("p", "hi"))
    (True, False)
    """
    return isinstance(value, str)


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
    return isinstance(value, tuple | list) and _head(value) is None


def has_tag(name: str, node: object) -> bool:
    """Is this an element of that name?

    >>> has_tag("i", ("i", "x")), has_tag("i", "i")
    (True, False)
    """
    return is_element(node) and _head(node) == as_name(name)


def tag(node: Node) -> str:
    """The name that a node starts with.

    >>> tag(("a", "link"))
    'a'
    """
    name = _head(node)
    if name is None:
        raise TreeError(f"tag: expected an element, got {describe(node)}; test with is_element")
    return name


def attrs(node: Tree) -> dict[str, str]:
    """An element's attributes, in source order. Other nodes have none.

    >>> attrs(("input", ("@", ("name", "q"), ("checked",))))
    {'name': 'q', 'checked': ''}
    """
    if is_forest(node):
        raise TreeError(f"expected one element, got {describe(node)}; take each node in turn")
    node = _shallow(node, node)
    if not is_element(node) or len(node) < 2 or _head(node[1]) != ATTRS:
        return {}
    return attributes(tuple(checked(node[:2])))


def attr(name: str, node: Tree) -> str | None:
    """The value of one attribute, or None.

    >>> attr("href", ("a", ("@", ("href", "/x")), "link"))
    '/x'
    """
    return attrs(node).get(as_name(name))


def children(tree: Tree) -> Forest:
    """The nodes in an element, a document or a forest. Attributes are not among them.

    >>> children(("a", ("@", ("href", "/x")), "a ", ("b", "link")))
    ['a ', ('b', 'link')]
    """
    tree = unquoted(tree)
    if is_forest(tree):
        items = tree
    else:
        node = _shallow(tree, tree)
        items = () if isinstance(node, str) or _head(node) in CHILDLESS else node[1:]
    return [_shallow(item, tree) for item in items if _head(item) != ATTRS]


def root(doc: Tree) -> Element:
    """The top element of a document or forest. An element is its own.

    >>> root(("*TOP*", ("*COMMENT*", "hi"), ("html",)))
    ('html',)
    """
    doc = unquoted(doc)
    for node in [doc] if is_element(doc) else children(doc):
        if is_element(node):
            return tuple(node)
    raise TreeError(f"root: there is no element in {brief(doc)}")


def text(tree: Tree) -> str:
    """All the text of a tree, exactly. See `to_text` for what a reader sees.

    >>> text(("p", ("b", "red"), " ", ("i", "fox")))
    'red fox'
    """
    found: list[str] = []

    def gather(nodes: Iterable[Node]) -> None:
        for node in nodes:
            if isinstance(node, str):
                found.append(node)
            elif node[0] not in CHILDLESS:
                gather(node[1:])

    gather(as_forest(tree))
    return "".join(found)


# For trees that `checked` has passed.


def first_child(node: Element) -> int:
    """The index at which the children of an element or document begin."""
    return 2 if len(node) > 1 and type(node[1]) is tuple and node[1][0] == ATTRS else 1


def inside(node: Node) -> Element:
    """The children of any node."""
    return () if isinstance(node, str) or node[0] in CHILDLESS else node[first_child(node) :]


def pairs(node: Element) -> Element:
    """The (name, value?) pairs of an element, or the notes of a document."""
    return node[1][1:] if first_child(node) == 2 else ()


def attributes(node: Element) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs(node):
        found.setdefault(pair[0], pair[1] if len(pair) > 1 else "")
    return found


def note(name: str, tree: Tree) -> Element:
    """What a document notes under this name. It is empty for any other tree."""
    notes = pairs(tuple(tree[:2])) if is_document(tree) else ()
    return next((entry[1:] for entry in notes if entry[0] == name), ())


def element(name: str, attributes: Mapping[str, str], nodes: Iterable[Node] = ()) -> Element:
    return (name, (ATTRS, *attributes.items()), *nodes) if attributes else (name, *nodes)


def doctype(name: str | None, public: str | None, system: str | None) -> Element:
    ids = ["PUBLIC", public] if public else ["SYSTEM"] if system else []
    return (DECL, "DOCTYPE", name or "", *ids, *([system] if system else []))


def noted(doc: Element, *notes: Element) -> Element:
    """The document with these notes before those that it has."""
    return (TOP, (ATTRS, *notes, *pairs(doc)), *inside(doc)) if notes else doc


def joined(nodes: Iterable[Node]) -> Forest:
    """The nodes with neighbouring texts merged and empty ones dropped."""
    found: Forest = []
    run: list[str] = []
    for node in (*nodes, ()):
        if isinstance(node, str):
            run.append(node)
        else:
            found += [merged, node] if (merged := "".join(run)) else [node]
            run.clear()
    return found[:-1]


# Checking.


def checked(tree: Any) -> Node | Forest:
    """The tree as a plain node or a list of them; a TreeError shows any part that is malformed."""
    try:
        return tree if is_vouched(tree) else _checked(tree)
    except TreeError:  # Quoted forms and subclasses are rare, so they wait for a second try.
        converted = plain(list(tree) if type(tree) is Tail else tree)
    return _checked(converted)


def as_forest(tree: Any) -> Forest:
    """The checked tree as a list of nodes."""
    tree = checked(tree)
    return tree if isinstance(tree, list) else [tree]


def describe(value: object) -> str:
    """What a value is, for an error message."""
    if isinstance(value, str):
        return f"the text {brief(plain(value))}"
    if is_forest(value):
        return f"the forest {brief(value)}"
    return "None" if value is None else f"the {type(value).__name__} {brief(value)}"


def _checked(tree: Any) -> Node | Forest:
    forest = type(tree) in (list, Tail) or (type(tree) is tuple and is_forest(tree))
    for node in tree if forest else [tree]:
        if type(node) is str:
            continue
        if type(node) is not tuple or not node or type(node[0]) is not str:
            raise _misfit(node, tree)
        if node[0] == ATTRS:
            _check_branch((TOP, node), 1)
        elif node[0] in CHILDLESS:
            _check_special(node, tree)
        else:
            _check_branch(node, MAX_DEPTH + (node[0] == TOP))
    if is_document(tree):
        vouched(tree)
    return list(tree) if forest else tree


def _check_branch(node: Element, room: int) -> None:
    """Every whole-tree function pays for this loop, so it is written for speed."""
    if not room:
        raise too_deep()
    for child in node:
        if type(child) is str:
            continue
        if type(child) is not tuple or not child or type(name := child[0]) is not str:
            raise _misfit(child, node)
        if name not in SPECIAL:
            _check_branch(child, room - 1)
        elif name != ATTRS or child is not node[1]:
            _check_special(child, node)
        else:
            for pair in child[1:]:
                if not (
                    type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str
                ):
                    _check_odd_pair(pair, child, node[0] == TOP)


def _check_odd_pair(pair: Any, listed: Element, may_be_note: bool) -> None:
    if may_be_note and type(pair) is tuple and _head(pair) == NAMESPACES:
        if not all(_all_text(space) and len(space) in (2, 3) for space in pair[1:]):
            raise TreeError(f"each namespace in {brief(pair)} must be (id, URI, prefix?)", pair)
    elif not (_all_text(pair) and len(pair) == 1):
        raise TreeError(
            f"{brief(pair)} in {brief(listed)} is not an attribute; "
            "write a name and a text, as in ('@', ('href', '/x'))",
            listed,
        )


def _check_special(node: Element, parent: object) -> None:
    if node[0] == ATTRS:
        raise TreeError(f"{brief(node)} must come right after the name in {brief(parent)}", node)
    if node[0] == TOP:
        raise TreeError(f"a whole document is inside {brief(parent)}; use its root", node)
    match node if _all_text(node) else None:
        case ("*COMMENT*", _) | ("*PI*", _, _) | ("*DECL*", "DOCTYPE", _):
            return
        case ("*DECL*", "DOCTYPE", _, "PUBLIC" | "SYSTEM", _):
            return
        case ("*DECL*", "DOCTYPE", _, "PUBLIC", _, _):
            return
    shape = {COMMENT: "text", PI: "target, text", DECL: "'DOCTYPE', name, ..."}[node[0]]
    raise TreeError(f"{brief(node)} is malformed; write ({node[0]!r}, {shape})", node)


def _misfit(part: object, whole: object) -> TreeError:
    where = "" if part is whole else f" in {brief(whole)}"
    if isinstance(part, int | float):
        advice = f'leaves are text, so write "{part}"'
    elif is_forest(part):
        advice = "a node starts with its name; splice a forest in with * (#* or ~@ in Hy)"
    elif isinstance(part, bytes):
        advice = "read markup with parse first"
    else:
        advice = "a node is a string, or a tuple that starts with a name"
    return TreeError(f"{brief(part)}{where} is not a node; {advice}", whole)


def _all_text(value: Any) -> bool:
    return type(value) is tuple and all(type(item) is str for item in value)


def _head(value: Any) -> str | None:
    """The name that a node starts with; None for a text, a forest or anything else."""
    if type(value) is not tuple:
        value = unquoted(value)
        if type(value) is Tail or not isinstance(value, tuple):
            return None
    name = value[0] if value else None
    if type(name) is not str:
        name = unquoted(name)
    return name if isinstance(name, str) else None


def _shallow(node: Any, parent: object) -> Any:
    """The node, once it is seen to be one. What is inside it is not checked."""
    node = unquoted(node)
    if not isinstance(node, str) and _head(node) is None:
        raise _misfit(node, parent)
    return node
