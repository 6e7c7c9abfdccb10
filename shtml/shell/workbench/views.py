"""Views: trees in shtml's own format, which the browser's shell turns into DOM."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from shtml.readers.xml import parse_xml
from shtml.tree.grammar import Element, Node, attr, element, root

_COLOURED = re.compile("\x1b\\[([0-9;]+)m(.*?)\x1b\\[0m", re.DOTALL)


def view(selector: str, *parts: Any, **attributes: object) -> Element:
    """An element. Lists of parts are spliced in, and a part or attribute that is None is left out.

    >>> view("p.note", "a", None, [view("br")], data_n=1)
    ('p', ('@', ('class', 'note'), ('data-n', '1')), 'a', ('br',))
    """
    name, *classes = selector.split(".")
    given = {"class": " ".join(classes) or None, **attributes}
    named = {key.replace("_", "-"): str(each) for key, each in given.items() if each is not None}
    return element(name, named, _spliced(parts))


def _spliced(parts: Iterable[Any]) -> Iterator[Node]:
    for part in filter(None, parts):
        if isinstance(part, str | tuple):
            yield part
        else:
            yield from _spliced(part)


def coloured(text: str) -> list[Node]:
    """A text that was coloured for a terminal. Each colour becomes a class, as in `ansi-32`."""
    first, *rest = _COLOURED.split(text)
    nodes: list[Node] = [first]
    for code, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        nodes += [view(f"span.ansi-{code.replace(';', '.ansi-')}", inside), after]
    return nodes


def picture(svg: str, label: str) -> Element:
    """A picture that scrolls if it is large."""
    return scrolling("div.picture", label, sized_svg(svg))


def sized_svg(svg: str) -> Element:
    """The markup of a picture as a view, with its size where the style sheet can use it."""
    drawn = root(parse_xml(svg.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)))
    size = f"--width: {attr('width', drawn)}px; --height: {attr('height', drawn)}px"
    return view("div", drawn, aria_hidden="true", style=size)


def scrolling(selector: str, label: str, *parts: Any) -> Element:
    """A box that the keyboard can reach, and so scroll."""
    return view(selector, *parts, role="group", aria_label=label, tabindex=0)
