"""The tree on show. Its nodes are numbered, and every pane knows a node by its number."""

from functools import cached_property
from hashlib import sha1
from typing import Any, NamedTuple

from shtml.language import Language
from shtml.pictures.boxes import Box, cut
from shtml.pictures.display import Picture
from shtml.pictures.draw import LIMIT, tree_box
from shtml.queries.locate import locate
from shtml.scraping.items import Item, Survey
from shtml.scraping.selectors import selector_for
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import Tree, is_element
from shtml.tree.validation import validate

_ACCESSORS = ("car", "cadr", "caddr")  # For the first three items.
_LONGEST_CDR_CHAIN = 10
_LONGEST_PATH = 50  # In characters. Nobody follows more `cadr`s than that by eye.


class Numbered(NamedTuple):
    number: int
    at: Cursor
    children: list["Numbered"]


class Document:
    """A tree, and the `name` of the variable that holds it."""

    def __init__(self, name: str, tree: Tree) -> None:
        self.name = name
        self.tree = tree
        self.cursors: list[Cursor] = []
        self._numbers: dict[tuple[int, ...], int] = {}
        self.top = self._numbered(Cursor(validate(tree)), ())

    def _numbered(self, at: Cursor, indices: tuple[int, ...]) -> Numbered:
        found = Numbered(len(self.cursors), at, [])
        self._numbers[indices] = found.number
        self.cursors.append(at)
        for child in at.children():
            found.children.append(self._numbered(child, (*indices, child.index)))
        return found

    @cached_property
    def key(self) -> str:
        """A text that is the same for equal trees, in any Python."""
        return sha1(ascii(self.top.at.node).encode(), usedforsecurity=False).hexdigest()

    def is_in(self, variables: dict[str, Any]) -> bool:
        """Does its variable still hold this tree, or an equal one?"""
        value = variables.get(self.name)
        return isinstance(value, tuple | list) and value == self.tree

    def holds(self, at: Cursor) -> bool:
        """Is this a cursor at a node of this tree, or of an equal one?"""
        return at.indices in self._numbers and at == self.cursors[self.number_of(at)]

    def number_of(self, at: Cursor) -> int:
        return self._numbers[at.indices]

    def item_around(self, at: Cursor) -> Item | None:
        """The survey's item for an element, or for the one that a text or attribute is in."""
        places = (each.indices for each in [at, *at.ancestors()])
        return next((self._items[place] for place in places if place in self._items), None)

    def matches(self, selector: str) -> list[int]:
        return [self.number_of(at) for at in locate(selector, self.tree)]

    def numbers_of(self, nodes: list[object]) -> list[int]:
        """Where these very elements are, if each is in the tree just once."""
        wanted = {id(node.node if isinstance(node, Cursor) else node) for node in nodes}
        found = [
            n for n, at in enumerate(self.cursors) if id(at.node) in wanted and is_element(at.node)
        ]
        return found if len(found) == len(wanted) else []

    def selector(self, at: Cursor) -> str | None:
        """One that matches this element alone."""
        item = self._items.get(at.indices)
        return selector_for([item], self._survey).text if item else None

    def path(self, at: Cursor, language: Language) -> str:
        """Code that takes the tree apart as far as this node.

        >>> from shtml.language import PYTHON
        >>> Document("doc", tree := ("p", "a", ("b", "c"))).path(Cursor(tree).follow(2, 1), PYTHON)
        'cadr(caddr(doc))'
        """
        return _taking_apart(self.name, at.indices, language)

    def code_for(self, at: Cursor, language: Language) -> str:
        """Code that gives this node: its path if that is short, and otherwise by a selector."""
        path = self.path(at, language)
        item = self.item_around(at) if len(path) > _LONGEST_PATH else None
        selector = self.selector(item.at) if item else None
        if item is None or selector is None:
            return path
        element = language.call(
            language.show_name("css_one"), language.code_for(selector), self.name
        )
        return _taking_apart(element, at.indices[len(item.at.indices) :], language)

    def picture(self, marked: list[int]) -> str:
        """SVG of the nodes around those marked, or else of the top levels."""
        wanted = set(marked)

        def decorate(box: Box, at: Cursor) -> None:
            number = self._numbers.get(at.indices)
            if number is not None:
                box.data = {"data-n": str(number)}
                box.mark = "match" if number in wanted else ""

        whole = tree_box([self.top.at], False, decorate)
        return Picture(cut(whole, LIMIT, ("match",)))._repr_svg_()

    @cached_property
    def _items(self) -> dict[tuple[int, ...], Item]:
        return {item.at.indices: item for item in self._survey.items}

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.tree)


def _taking_apart(code: str, indices: tuple[int, ...], language: Language) -> str:
    """Code for the part at these indices of what `code` gives."""
    for index in indices:
        if index > _LONGEST_CDR_CHAIN:
            code = language.subscript(code, index)
            continue
        while index >= len(_ACCESSORS):
            code = language.call("cddr", code)
            index -= 2
        code = language.call(_ACCESSORS[index], code)
    return code
