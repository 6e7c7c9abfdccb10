"""Finding the elements that carry a page's data."""

from shtml.queries.locate import locate
from shtml.tree.cursor import Cursor, zipper
from shtml.tree.grammar import Tree, attr, is_element
from shtml.tree.validation import refuse_source


def whole_page(doc: Tree) -> Cursor:
    """A cursor from which a query finds every element of the tree, the outermost one too."""
    refuse_source(doc)
    top = zipper(doc)
    if is_element(top) and not top.parent:
        return Cursor([top.node])
    return top


def elements(selector: str, top: Cursor) -> list[Cursor]:
    """A cursor at each match, seen or not. What is in a template is not yet part of the page."""
    return [at for at in locate(selector, top) if not _is_in_template(at)]


def stripped(name: str, at: Cursor) -> str:
    """An attribute's value without the spaces around it, or "" if there is none."""
    return (attr(name, at.node) or "").strip()


def _is_in_template(at: Cursor) -> bool:
    return any(around.node[0] == "template" for around in at.ancestors())
