"""The tree that a browser builds, from turbohtml."""

from typing import Any

import turbohtml
from turbohtml import Comment, Doctype, Element, ProcessingInstruction, Text

from shtml.errors import ShtmlError, brief
from shtml.tree.grammar import ATTRS, COMMENT, PI, Forest, doctype


def decode_and_read(data: str | bytes, charset: str | None) -> tuple[Forest, str]:
    doc = turbohtml.parse(
        data.removeprefix("\ufeff") if isinstance(data, str) else data,
        encoding=charset if isinstance(data, bytes) else None,
        positions=False,
        allow_declarative_shadow_roots=False,
    )
    return _add_children(doc, [], {}), (doc.encoding or "utf-8").lower()


def read(markup: str) -> Forest:
    return decode_and_read(markup, None)[0]


def read_fragment(markup: str, context: str) -> Forest:
    try:
        written = {"svg": "svg svg", "math": "math math"}.get(
            context, context
        )  # Namespace and name.
        holder = turbohtml.parse_fragment(markup, written, positions=False)
    except ValueError:
        raise ShtmlError(f"the context {brief(context)} is not an HTML element") from None
    return _add_children(holder, [], {})


def _add_children(parent: Any, out: list[Any], shared: dict[Any, Any]) -> list[Any]:
    """The hot loop of `parse`. Equal attributes share one tuple, since pages repeat them a lot."""
    for node in parent:
        kind = type(node)
        if kind is Text:
            out.append(node.data)
        elif kind is Element:
            tag = node.tag
            holder = node[0] if tag == "template" and _has_content(node) else node
            if pairs := node.attrs.items():
                attrs: list[Any] = [ATTRS]
                for pair in pairs:
                    if type(pair[1]) is not str:  # class and rel come split into words
                        pair = (pair[0], node.attr(pair[0]))
                    attrs.append(shared.setdefault(pair, pair))
                out.append(tuple(_add_children(holder, [tag, tuple(attrs)], shared)))
            else:
                out.append(tuple(_add_children(holder, [tag], shared)))
        elif kind is Comment:
            out.append((COMMENT, node.data))
        elif kind is ProcessingInstruction:
            out.append((PI, node.target, node.data))
        elif kind is Doctype:
            out.append(doctype(node.name, node.public_id, node.system_id))
    return out


def _has_content(template: Element) -> bool:
    """An HTML template keeps its children in a fragment; one in SVG does not."""
    return len(template) > 0 and isinstance(template[0], turbohtml.DocumentFragment)
