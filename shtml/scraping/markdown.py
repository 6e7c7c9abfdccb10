"""A tree as Markdown. We choose what a reader sees, and turbohtml writes it."""

from shtml.markup.elements import html_name
from shtml.markup.styles import style_of
from shtml.scraping.seen_links import runs_code, visible_with_absolute_urls
from shtml.scraping.table.grid import Cell, grid
from shtml.scraping.table.header import title_count
from shtml.tree.fold import text
from shtml.tree.grammar import (
    Element,
    Forest,
    Tree,
    attrs,
    children,
    element,
    has_tag,
    is_document,
    is_element,
)
from shtml.tree.validation import refuse_markup
from shtml.tree.walk import preorder
from shtml.writers.digits import with_numbers_apart
from shtml.writers.html import write_piece
from shtml.writers.text import to_text

_NOT_IN_MARKDOWN = {"svg", "select"}
_LAYOUT = {"table", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"}
_TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption"}
_CODE = {"pre", "code", "kbd", "samp", "tt"}
_ELEMENT_OF_LEVEL = {"super": "sup", "sub": "sub"}

# Markdown writes these two as HTML. turbohtml would drop or escape their tags, so each passes
# through it as a noncharacter, which Unicode keeps for such private uses.
_STAND_INS = {"sup": ("\ufdd0", "\ufdd1"), "sub": ("\ufdd2", "\ufdd3")}
_TAGS = str.maketrans(
    {"\ufdd0": "<sup>", "\ufdd1": "</sup>", "\ufdd2": "<sub>", "\ufdd3": "</sub>"}
)
_NO_STAND_INS = dict.fromkeys(_TAGS)


def to_markdown(tree: Tree) -> str:
    r"""What a reader sees, as GitHub's Markdown: headings, links, lists, code and tables.

    >>> to_markdown([("h1", "Tools"), ("ol", ("li", "a ", ("b", "rake")))])
    '# Tools\n\n1. a **rake**'
    """
    from shtml.readers.engines.browser import markdown

    refuse_markup(tree)
    nodes = _simplified(_spaced(visible_with_absolute_urls(tree)), in_layout=False)
    return markdown(write_piece(nodes)).translate(_TAGS)


def _spaced(nodes: Forest, are_items: bool = False) -> Forest:
    """Return the nodes, with spaces around each text that a page shows in a box of its own.

    A button is such a box, and so is a `span` that is styled as a block. If the nodes `are_items`
    of a flex box, each element is.
    """
    spaced: Forest = []
    for node in nodes:
        if isinstance(node, str) or html_name(node[0]) in _CODE:
            spaced.append(node)
        elif is_document(node):
            spaced += _spaced(children(node))
        else:
            style = style_of(node)
            rebuilt = element(node[0], attrs(node), _spaced(children(node), style.has_items))
            is_box = are_items or style.display in ("block", "cell") or has_tag("button", node)
            if is_box and text(rebuilt).strip():
                spaced += [" ", rebuilt, " "]
            else:
                spaced.append(rebuilt)
    return spaced


def _simplified(nodes: Forest, in_layout: bool) -> Forest:
    """The nodes in forms that Markdown has. `in_layout` is for a table that only lays out."""
    kept: Forest = []
    for node in nodes:
        if isinstance(node, str):
            kept.append(node.translate(_NO_STAND_INS))
            continue
        name = html_name(node[0])
        if name in _NOT_IN_MARKDOWN:
            continue
        if name in _CODE and _has_sup_or_sub(node):  # Code can hold only plain text.
            kept += _rebuilt(node, name, [_as_code(node)])
            continue
        is_layout = _holds(_LAYOUT, children(node)) if name == "table" else in_layout
        content = _simplified(children(node), is_layout)
        if is_layout and name in _TABLE_PARTS:
            kept.append(("div", *content))
        else:
            kept += _rebuilt(node, name, content)
    return with_numbers_apart(kept)


def _rebuilt(node: Element, name: str, content: Forest) -> Forest:
    """What stands for an element or a document, whose content is already simplified."""
    if is_document(node) or (name == "a" and runs_code(node)):
        return content
    if name == "table":
        return _plain_table(element(name, attrs(node), content))
    level = _level(node)
    if level and name not in _CODE and text(content).strip():
        start, end = _STAND_INS[level]
        content = [start, *content, end]
    attributes = attrs(node)
    if name in ("pre", "code") and "class" in attributes:
        attributes["class"] = _language_class(attributes["class"])
    return [element(name, attributes, content)]


def _level(node: Element) -> str | None:
    """Whether an element is raised or lowered: "sup", "sub" or None."""
    name = html_name(node[0])
    level = _ELEMENT_OF_LEVEL.get(style_of(node).level or "", name)
    return level if level in _STAND_INS and name not in _TABLE_PARTS else None


def _has_sup_or_sub(code: Element) -> bool:
    return any(_level(tuple(node)) for node in preorder(children(code)) if is_element(node))


def _as_code(node: Element) -> str:
    return to_text(("pre", *children(node))).translate(_NO_STAND_INS)


def _holds(names: set[str], nodes: Forest) -> bool:
    return any(html_name(node[0]) in names for node in preorder(nodes) if is_element(node))


def _language_class(classes: str) -> str:
    """The class that names a code block's language, in the one notation that turbohtml reads."""
    for word in classes.split():
        prefix, _, language = word.partition("-")
        if prefix in ("language", "lang") and language:
            return f"language-{language}"
    return classes


def _plain_table(table: Element) -> Forest:
    """Return a table without spans, after blocks for its caption and its title rows.

    Markdown's tables have none of the three.
    """
    rows = grid(table)
    titles = title_count(rows)
    if not any(any(row.texts) for row in rows[:titles]):  # Blank rows may hold pictures.
        titles = 0
    above: Forest = [("p", *children(node)) for node in children(table) if has_tag("caption", node)]
    for row in rows[:titles]:
        above += [("div", *children(cell.node)) for cell in row.own_cells]
    plain_rows = [("tr", *map(_without_spans, row.cells)) for row in rows[titles:]]
    return [*above, ("table", *plain_rows)]


def _without_spans(cell: Cell) -> Element:
    return (cell.node[0], *children(cell.node))
