"""A real listing as elements that can be changed, which still know their row and field."""

import json
from dataclasses import dataclass, field
from functools import cache

import shtml
from shtml.writers.text import one_line

# The listings' labels name no next link. These are model-labelled too.
NEXT_LINKS = {
    "6.html": "a.searchspring-next",
    "17.html": "a.i-next",
    "46.html": 'a[title="next page"]',
    "50.html": "a:contains(NEXT)",
    "78.html": "a[rel=next]",
    "93.html": 'a[title="nächste Seite"]',
    "114.html": "a.go-next-link",
    "146.html": "a[rel=next]",
    "187.html": "a.prevnext:contains(Next)",
}


@dataclass(frozen=True)
class Listing:
    """A real page, with selectors for its main list. `fields` has a `?` wherever it is needed."""

    name: str
    tree: tuple
    each: str
    fields: dict
    next: str | None
    rows: list
    example: dict


@cache
def listings(folder, only=()):
    """The listings in a folder that has a listings.json, by the names of their files.

    If `only` has some names, the other files are not read.
    """
    found = {}
    for case in json.loads((folder / "listings.json").read_text(encoding="utf-8")):
        name = case["file"]
        if only and name not in only:
            continue
        rows = case["rows"]
        fields = dict(case["fields"])
        for key in fields:
            if any(row[key] is None for row in rows):
                fields[key] += "?"
        tree = shtml.parse((folder / name).read_bytes(), url=f"https://site.example/{name}")
        example = rows[case["example"]]
        found[name] = Listing(name, tree, case["each"], fields, NEXT_LINKS.get(name), rows, example)
    return found


def is_usable(listing):
    """Do its selectors give its labelled rows, and does a draft of it give them too?"""
    try:
        if shtml.records(listing.each, listing.fields, listing.tree) != listing.rows:
            return False
        draft = Draft(listing)
    except shtml.ShtmlError:
        return False
    if len(draft.names) < 2 or not all(map(draft.column, draft.names)):
        return False
    return draft.finished()[1] == listing.rows


@dataclass(eq=False)
class Element:
    """Its children are elements, texts, and nodes such as comments that stay as they are."""

    tag: str
    attrs: dict = field(default_factory=dict)
    children: list = field(default_factory=list)
    parent: "Element | None" = field(default=None, repr=False)

    @property
    def classes(self):
        return self.attrs.get("class", "").split()

    @property
    def elements(self):
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def text(self):
        return " ".join(shtml.text(self.frozen()).split())

    def downward(self):
        yield self
        for child in self.elements:
            yield from child.downward()

    def upward(self):
        element = self
        while element:
            yield element
            element = element.parent

    def insert(self, index, child):
        self.children.insert(index, child)
        if isinstance(child, Element):
            child.parent = self

    def put_before(self, other):
        self.parent.insert(self.parent.children.index(self), other)

    def remove(self):
        self.parent.children.remove(self)

    def wrap(self, wrapper):
        self.put_before(wrapper)
        self.remove()
        wrapper.insert(0, self)

    def swap_with(self, other):
        mine = Element("gap")
        theirs = Element("gap")
        self.put_before(mine)
        other.put_before(theirs)
        for moved, gap in [(self, theirs), (other, mine)]:
            moved.remove()
            gap.put_before(moved)
            gap.remove()

    def frozen(self, places=None, place=()):
        """The element as a tree. `places` is filled with the subscripts of each element."""
        node = [self.tag]
        if self.attrs:
            node.append(("@", *self.attrs.items()))
        for child in self.children:
            if isinstance(child, Element):
                node.append(child.frozen(places, (*place, len(node))))
            elif isinstance(child, str) and len(node) > 1 and isinstance(node[-1], str):
                node[-1] += child
            elif child:
                node.append(child)
        if places is not None:
            places[self] = place
        return tuple(node)


@dataclass(eq=False)
class Row:
    element: Element
    cells: dict  # The element of each field, or None.


class Draft:
    """A listing under change: its `top`, its `rows`, and its `next_links`."""

    def __init__(self, listing):
        self._by_place = {}
        self.names = list(listing.fields)
        self.top = self._thawed(listing.tree, ())
        self.rows = [self._row(at, listing) for at in shtml.locate(listing.each, listing.tree)]
        links = shtml.locate(listing.next, listing.tree) if listing.next else []
        self.next_links = [self._by_place[at.indices] for at in links]

    @property
    def body(self):
        return next(element for element in self.top.downward() if element.tag == "body")

    def column(self, name):
        """The elements of one field, in the rows that have it."""
        return [row.cells[name] for row in self.rows if row.cells[name]]

    def finished(self):
        """The tree, and the right rows in it."""
        places = {}
        tree = self.top.frozen(places)
        top = shtml.zipper(tree)
        rows = []
        for row in sorted(self.rows, key=lambda row: places[row.element]):
            values = dict.fromkeys(self.names)
            for name, cell in row.cells.items():
                if cell:
                    values[name] = one_line(top.follow(*places[cell]))
            rows.append(values)
        return tree, rows

    def _row(self, at, listing):
        cells = {}
        for name, selector in listing.fields.items():
            found = shtml.locate(selector.rstrip("?"), at)
            cells[name] = self._by_place[found[0].indices] if found else None
        return Row(self._by_place[at.indices], cells)

    def _thawed(self, node, place):
        element = Element(node[0])
        self._by_place[place] = element
        for index, child in enumerate(node[1:], 1):
            if shtml.is_element(child):
                child = self._thawed(child, (*place, index))
            elif child[0] == "@" and not isinstance(child, str) and shtml.is_element(node):
                element.attrs = dict(shtml.attrs(node))
                continue
            element.insert(len(element.children), child)
        return element
