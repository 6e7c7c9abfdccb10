"""Open Graph properties and Twitter cards, which a page has in its `meta` elements."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from shtml.scraping.embedded.page import elements, stripped
from shtml.tree.cursor import Cursor
from shtml.web.links import url_at

# Pages often write these with name= where the protocol says property=.
_KNOWN_PREFIXES = (
    "og:", "article:", "book:", "books:", "business:", "music:", "place:", "product:", "profile:",
    "video:", "al:", "fb:", "twitter:",
)  # fmt: skip
# Each of these is a URL, and the tags after it give its details, such as og:image:height.
_STRUCTURED = (
    "og:image", "og:video", "og:audio", "music:song", "music:album", "video:actor", "twitter:image"
)  # fmt: skip
_URL_ENDINGS = ("url", ":image", ":video", ":audio", ":image:src", ":player", ":player:stream")

_Details: TypeAlias = dict[str, str | None]


@dataclass
class Properties:
    """`first` has one text for each property, and `every` has a list of all its values."""

    first: dict[str, str] = field(default_factory=dict)
    every: dict[str, list[Any]] = field(default_factory=dict)

    def add(self, key: str, value: str) -> None:
        """Note the key and the value of one `meta` element."""
        root = ":".join(key.split(":")[:2])
        is_of_first = True
        if root in _STRUCTURED and (value or key in self.every):
            objects = self.every.setdefault(root, [])
            detail = key.removeprefix(root).removeprefix(":")
            _add_detail(objects, detail or "url", value or None)
            is_of_first = len(objects) == 1
        elif value:
            self.every.setdefault(key, []).append(value)
        if is_of_first and not self.first.get(key):
            self.first[key] = value


def social_properties(top: Cursor) -> tuple[Properties, Properties]:
    """The page's Open Graph properties, of any namespace, and those of its Twitter card."""
    opengraph = Properties()
    twitter = Properties()
    for key, value in _tags(top):
        if key.startswith("twitter:"):
            twitter.add(key, value)
        else:
            opengraph.add(key, value)
    for root in opengraph.every.keys() & _STRUCTURED:
        opengraph.every[root] = [each for each in opengraph.every[root] if any(each.values())]
    return opengraph, twitter


def _tags(top: Cursor) -> Iterator[tuple[str, str]]:
    for meta in elements("meta:is([content], [value])", top):
        keys = [key for key in stripped("property", meta).split() if ":" in key]
        name = stripped("name", meta)
        if name.startswith(_KNOWN_PREFIXES) and name not in keys:
            keys.append(name)
        value = stripped("content", meta) or stripped("value", meta)
        for key in keys:
            if value and key.endswith(_URL_ENDINGS):
                yield key, url_at(value, meta) or ""
            else:
                yield key, value


def _add_detail(objects: list[_Details], detail: str, value: str | None) -> None:
    """Give a detail to the latest object, or begin the next object with it.

    A detail that cannot be the latest object's goes in one whose "url" is None.
    """
    if not objects or _begins_another(objects, detail, value):
        objects.append({"url": None})
    objects[-1][detail] = value


def _begins_another(objects: list[_Details], detail: str, value: str | None) -> bool:
    """Does this detail belong to a new object, and not to the latest one?"""
    known = objects[-1].get(detail)
    if known is None:
        return detail == "url" and len(objects) > 1  # Only the first may have details before it.
    return known != value
