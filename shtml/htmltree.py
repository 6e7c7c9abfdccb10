"""Pages as the dataclass that some courses teach.

>>> parse("<p>hi</p>")
HTMLTree(tag='p', children=[HTMLTree(tag='text', children=[], text='hi')], text='')
"""

from dataclasses import dataclass, field

from shtml.errors import MAX_DEPTH, TreeError, brief, too_deep
from shtml.markup.files import Source
from shtml.readers import html
from shtml.tree.grammar import CHILDLESS, TOP, Node, Tree, attrs, children, element, is_element
from shtml.tree.validation import validate
from shtml.writers.documents import to_html
from shtml.writers.terminal import say_markup

__all__ = ["HTMLTree", "from_sxml", "parse", "print_html", "to_sxml"]


@dataclass
class HTMLTree:
    """An element; or, with the tag "text", a piece of text."""

    tag: str
    children: list["HTMLTree"]
    text: str = ""
    attrs: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        extra = f", attrs={self.attrs!r}" if self.attrs else ""
        return f"HTMLTree(tag={self.tag!r}, children={self.children!r}, text={self.text!r}{extra})"


def parse(markup: Source) -> HTMLTree:
    """The one element that the markup writes; if there is more, all of it under the tag *TOP*."""
    doc = html.parse(markup, parser="written")
    content = [node for node in children(doc) if _is_content(node)]
    return from_sxml(content[0] if len(content) == 1 else doc)


def _is_content(node: Node) -> bool:
    """Is this an element, or a text that is not blank?"""
    if isinstance(node, str):
        return bool(node.strip())
    return is_element(node)


def print_html(tree: HTMLTree) -> None:
    """Print a tree as HTML.

    >>> print_html(parse("<p>1 &lt; 2</p>"))
    <p>1 &lt; 2</p>
    """
    say_markup(to_html([to_sxml(tree)]))


def from_sxml(tree: Tree) -> HTMLTree:
    """The HTMLTree for a tree of tuples. A forest goes under the tag *TOP*.

    >>> from_sxml(("br",))
    HTMLTree(tag='br', children=[], text='')
    """

    def convert(node: Node) -> HTMLTree:
        if isinstance(node, str):
            return HTMLTree("text", [], node)
        if node[0] in CHILDLESS:  # A comment's words are not children, so no search finds them.
            name, *fields, last_field = node
            numbered = {str(number): value for number, value in enumerate(fields)}
            return HTMLTree(name, [], last_field, numbered)
        converted = HTMLTree(node[0], [], attrs=attrs(node))
        for child in children(node):
            converted.children.append(convert(child))
        return converted

    tree = validate(tree)
    return convert((TOP, *tree) if isinstance(tree, list) else tree)


def to_sxml(tree: HTMLTree) -> Node:
    """The tuples for an HTMLTree.

    >>> to_sxml(HTMLTree("p", [HTMLTree("text", [], "hi")]))
    ('p', 'hi')
    """

    def convert(node: HTMLTree, depth_limit: int) -> Node:
        if not isinstance(node, HTMLTree):
            raise TreeError(f"expected an HTMLTree, got {brief(node)}")
        if node.tag == "text" and not (node.children or node.attrs):  # SVG has a <text> element.
            return node.text
        if node.tag in CHILDLESS:
            return (node.tag, *node.attrs.values(), node.text)
        if depth_limit < 0:
            raise too_deep()
        nodes: list[Node] = [node.text] if node.text else []
        for child in node.children:
            nodes.append(convert(child, depth_limit - 1))
        return element(node.tag, node.attrs, nodes)

    return validate([convert(tree, MAX_DEPTH)])[0]
