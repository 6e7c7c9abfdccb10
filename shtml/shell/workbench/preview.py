"""A page as it renders, with nothing left in it that runs, loads or leads away.

The shell's frame forbids all three as well. An element has its number in `data-n`.

In a browser, a form's fields hide the form's own methods, and a picture's name hides the
document's. So a form becomes a `shtml-form`, in the style sheets too, and a picture has no name.
"""

import re
from base64 import b64encode

from shtml.markup.elements import html_name, is_html
from shtml.pictures.draw import node_box
from shtml.practice.pages import answer
from shtml.shell.workbench.document import Numbered
from shtml.shell.workbench.views import view
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, Element, Forest, attr, attrs, element, is_element, root
from shtml.web.links import url_at
from shtml.web.urls import PRACTICE_HOST, parts

_LEFT_OUT = {"script", "meta", "base", "template", "source", "track", "animate", "set"}
_EMPTIED = {"iframe", "frame", "fencedframe", "embed"}
_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9_.-]*")
_ACTIVE = re.compile(
    r"on.*|.*(href|src|srcset|action)|srcdoc|ping|poster|background|data|manifest|autofocus"
    r"|inert|data-n|data-xml",
    re.IGNORECASE,
)
_CSS_URL = re.compile(r"""@import|image-set\(|url\((?!\s*["']?(data:|#))""", re.IGNORECASE)
_FORM_IN_SELECTOR = re.compile(r"(?<![^\s,>+~(){}/])form(?![\w-])(?=[^{};]*\{)", re.IGNORECASE)
_OUR_CLASS = re.compile(r"(?<!\S)shtml-\S*")
_STAND_INS = {"form": "shtml-form", "object": "span"}


def preview(top: Numbered) -> Element:
    """An `html` element. XML that is no page becomes nested boxes."""
    elements = [each.at.node for each in [top, *top.children] if is_element(each.at.node)]
    name = html_name(elements[0][0]) if elements else "p"
    is_page = is_html(name) or name == "svg"
    nodes = _inert(top) if is_page else _boxes(top)
    is_whole = len(nodes) == 1 and nodes[0][0] == "html"
    return root(nodes[0]) if is_whole else view("html", view("body", nodes))


def _inert(each: Numbered) -> Forest:
    node = each.at.node
    if isinstance(node, str):
        return [node]
    if type(node) is tuple and node[0] in CHILDLESS:
        return []
    inside = [shown for child in each.children for shown in _inert(child)]
    if not is_element(node):
        return inside
    name = html_name(node[0])
    number = {"data-n": str(each.number)}
    if name.lower() in _LEFT_OUT:
        return []
    if name.lower() == "link":
        kind, sheet = _practice_file("href", each.at)
        return [("style", _inert_style(sheet.decode()))] if kind == "text/css" else []
    if name.lower() == "style":
        inside = [_inert_style("".join(text for text in inside if isinstance(text, str)))]
    if name.lower() in _EMPTIED:
        return [element("div", number)]
    if not _NAME.fullmatch(name):
        name = "span"
    name = _STAND_INS.get(name.lower(), name)
    return [element(name, _attributes(name, each.at) | number, inside)]


def _inert_style(sheet: str) -> str:
    return _FORM_IN_SELECTOR.sub(_STAND_INS["form"], _CSS_URL.sub("none(", sheet))


def _attributes(name: str, at: Cursor) -> dict[str, str]:
    given = attrs(at.node)
    kept = {}
    for key, value in given.items():
        if _NAME.fullmatch(key) and not _ACTIVE.fullmatch(key):
            new_key = key.lower() if name == "img" else key
            kept[new_key] = _CSS_URL.sub("none(", value)
    if "class" in kept:
        kept["class"] = _OUR_CLASS.sub("", kept["class"])
    if name == "a" and "href" in given:
        kept["href"] = "about:srcdoc#"  # So that it still looks like a link.
    if name == "img":
        kept.pop("name", None)
        kind, image = _practice_file("src", at)
        if kind.startswith("image/"):
            kept["src"] = f"data:{kind};base64,{b64encode(image).decode()}"
        elif given.get("src", "").startswith("data:"):
            kept["src"] = given["src"]
    return kept


def _practice_file(attribute: str, at: Cursor) -> tuple[str, bytes]:
    """The type and the content of what an attribute refers to, if the practice site has it."""
    where = parts(url_at(attr(attribute, at.node) or "", at) or "")
    if where.host != PRACTICE_HOST:
        return "", b""
    _, headers, body = answer(where.target)
    return headers.get("Content-Type", ""), body


def _boxes(each: Numbered) -> Forest:
    node = each.at.node
    inside = [box for child in each.children for box in _boxes(child)]
    if is_element(node):
        return [view("div", inside, data_n=each.number, data_xml=node_box(node).label)]
    return [node] if isinstance(node, str) else inside
