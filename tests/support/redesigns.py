"""Seeded changes to real listings, as sites make them, with the right rows afterwards.

    listing = listings(data("listings"))["6.html"]
    changed = redesign(listing, "badge", "new prices", seed=1)    # .tree and .rows; or None

A change is named in REDESIGNS, LOSSES or HARMLESS, and what became of the products in CONTENTS.
"""

import re
import string
from dataclasses import dataclass
from random import Random

from tests.support.drafts import Draft, Element

TABLE_PARTS = ("table", "tbody", "thead", "tr", "td", "th")
WORDS = ("tile", "card", "entry", "box", "unit", "cell", "part", "panel", "line", "slot", "piece")
BADGES = ("NEW", "Sale", "Sponsored", "Hot", "-20%", "Only 3 left")
OTHER_TAGS = {
    "div": "section", "span": "em", "li": "div", "ul": "div", "h2": "h3", "h3": "h4", "h4": "h5",
    "p": "div", "strong": "b", "font": "span", "i": "em", "article": "div", "dd": "div",
}  # fmt: skip


class Inapplicable(Exception):
    """This listing has nothing for the change to work on."""


@dataclass(frozen=True)
class Redesign:
    tree: tuple
    rows: list | None  # None if the data is no longer there, so that no repair is right.
    next_href: str | None
    lost_rows: list | None  # What they were, then. A page may show a removed field a second time.


def redesign(listing, change, content="same", seed=0):
    """The listing after a change of markup and one of content; None if it does not apply."""
    random = Random(f"{listing.name} {change} {content} {seed}")
    draft = Draft(listing)
    try:
        CONTENTS[content](draft, random)
        lost_rows = draft.finished()[1] if change in LOSSES else None
        (REDESIGNS | LOSSES | HARMLESS)[change](draft, random)
    except Inapplicable:
        return None
    tree, rows = draft.finished()
    next_href = draft.next_links[0].attrs["href"] if draft.next_links else None
    return Redesign(tree, None if change in LOSSES else rows, next_href, lost_rows)


def _one_of(choices, random):
    if not choices:
        raise Inapplicable
    return random.choice(choices)


def _hashed(random):
    return "css-" + "".join(random.choices(string.ascii_lowercase + string.digits, k=6))


def _readable(random):
    return "-".join(random.sample(WORDS, 3))


def _rename(elements, new_name):
    """Give every class of these elements a new name, the same wherever it stands."""
    names = {}
    for element in elements:
        for word in element.classes:
            while word not in names:
                name = new_name()
                if name not in names.values():
                    names[word] = name
        if element.classes:
            element.attrs["class"] = " ".join(names[word] for word in element.classes)


def _with_classes(draft):
    return [name for name in draft.names if all(cell.classes for cell in draft.column(name))]


def _numeric(draft):
    """The fields, other than the first, that have digits in every row."""
    return [
        name
        for name in draft.names[1:]
        if all(re.search(r"\d", cell.text) for cell in draft.column(name))
    ]


# Redesigns: the data is all still there.


def readable_classes(draft, random):
    _rename(draft.top.downward(), lambda: _readable(random))


def hashed_classes(draft, random):
    _rename(draft.top.downward(), lambda: _hashed(random))


def field_renamed(draft, random):
    name = _one_of(_with_classes(draft), random)
    _rename(draft.column(name), lambda: _readable(random))


def _add_badges(draft, random, *, share, is_same_class):
    cells = draft.column(random.choice(draft.names))
    label = random.choice(BADGES)
    for cell in random.sample(cells, max(1, round(share * len(cells)))):
        if cell.tag == "td":
            raise Inapplicable
        words = [*cell.classes, "badge"] if is_same_class else ["badge"]
        cell.put_before(Element(cell.tag, {"class": " ".join(words)}, [label]))


def badge(draft, random):
    _add_badges(draft, random, share=1, is_same_class=False)


def badge_in_some(draft, random):
    _add_badges(draft, random, share=0.3, is_same_class=False)


def badge_of_same_class(draft, random):
    _add_badges(draft, random, share=random.choice([0.3, 1]), is_same_class=True)


def second_amount(draft, random):
    """An old price or a cost of shipping, which looks just like the field, goes before it."""
    cells = draft.column(_one_of(_numeric(draft), random))
    word = random.choice(["was", "shipping"])
    for cell in cells:
        if cell.tag == "td":
            raise Inapplicable
        words = " ".join([*cell.classes, word])
        cell.put_before(Element(cell.tag, {"class": words}, [_other_digits(cell.text, random)]))


def wrappers(draft, random):
    for row in draft.rows:
        for cell in filter(None, row.cells.values()):
            if cell.tag not in TABLE_PARTS:
                cell.wrap(Element("span", {"class": "holder"}))
        if row.element.tag not in TABLE_PARTS:
            row.element.wrap(Element("div", {"class": "shell"}))


def tags_changed(draft, random):
    for row in draft.rows:
        for element in row.element.downward():
            element.tag = OTHER_TAGS.get(element.tag, element.tag)


def fields_reordered(draft, random):
    if len(draft.names) < 2:
        raise Inapplicable
    first, second = random.sample(draft.names, 2)
    for row in draft.rows:
        if row.cells[first] and row.cells[second]:
            one = list(row.cells[first].upward())
            other = list(row.cells[second].upward())
            own = [element for element in one if element not in other]
            others = [element for element in other if element not in one]
            if own and others:
                own[-1].swap_with(others[-1])


def column_inserted(draft, random):
    if draft.rows[0].element.tag != "tr":
        raise Inapplicable
    place = random.randrange(min(3, *(len(row.element.elements) for row in draft.rows)))
    is_number = random.random() < 0.5
    for row in draft.rows:
        content = str(random.randrange(500)) if is_number else random.choice(BADGES)
        row.element.elements[place].put_before(Element("td", {}, [content]))
    table = next(outer for outer in draft.rows[0].element.upward() if outer.tag == "table")
    for line in table.downward():
        if [cell.tag for cell in line.elements[: place + 1]] == ["th"] * (place + 1):
            line.elements[place].put_before(Element("th", {}, ["Rating"]))


def classes_swapped(draft, random):
    names = _with_classes(draft)
    if len(names) < 2:
        raise Inapplicable
    one, other = map(draft.column, random.sample(names, 2))
    swaps = [(one, other[0].attrs["class"]), (other, one[0].attrs["class"])]
    for cells, words in swaps:
        for cell in cells:
            cell.attrs["class"] = words


def next_renamed(draft, random):
    _one_of(draft.next_links, random)
    word = _readable(random)
    for link in draft.next_links:
        link.attrs = {"class": word, "href": link.attrs["href"]}


def rebuilt(draft, random):
    """Several changes at once, as when a site moves to a new framework."""
    tags_changed(draft, random)
    wrappers(draft, random)
    fields_reordered(draft, random)
    hashed_classes(draft, random)


# Losses: the data is not there, so nothing may be repaired.


def field_removed(draft, random):
    name = random.choice(draft.names)
    for row in draft.rows:
        if row.cells[name]:
            row.cells[name].remove()
    draft.rows = []


def field_removed_and_new_classes(draft, random):
    field_removed(draft, random)
    hashed_classes(draft, random)


def block_page(draft, random):
    draft.body.children = []
    draft.body.insert(0, Element("h1", {}, ["Access denied"]))
    draft.body.insert(1, reasons := Element("ul"))
    for reason in ("You sent 120 requests", "Cookies are off", "Ray ID 8812"):
        reasons.insert(0, Element("li", {}, [reason]))
    draft.rows = []
    draft.next_links = []


# Harmless changes: the old selectors should still give the right rows.


def unchanged(draft, random):
    pass


def banner(draft, random):
    draft.body.insert(0, Element("aside", {"class": "cookie-notice"}, ["We use cookies."]))


def extra_classes(draft, random):
    for row in draft.rows:
        for element in filter(None, [row.element, *row.cells.values()]):
            element.attrs["class"] = " ".join([*element.classes, "js-tracked"])
            element.attrs["data-position"] = str(random.randrange(1000))


def fewer_rows(draft, random):
    kept = max(3, len(draft.rows) * 2 // 3)
    for row in draft.rows[kept:]:
        row.element.remove()
    del draft.rows[kept:]


# Changes of content.


def _other_digits(content, random):
    """The text with the last digit of each number changed, so that it keeps its form."""
    return re.sub(r"\d(?!\d)", lambda _: random.choice("123456789"), content)


def _change_digits(row, cell, random):
    """Give a cell other digits. A site that shows a value twice in a row changes both."""
    copies = [one for one in row.element.downward() if one.text == cell.text and one is not cell]
    others = [one for one in row.cells.values() if one and one is not cell]
    copies = [one for one in copies if not set(one.upward()).intersection([cell, *others])]
    for element in cell.downward():
        for index, child in enumerate(element.children):
            if isinstance(child, str):
                element.children[index] = _other_digits(child, random)
    for copy in copies:
        if not copy.elements:
            copy.children = [cell.text]


def new_prices(draft, random):
    for name in _numeric(draft):
        for row in draft.rows:
            if row.cells[name]:
                _change_digits(row, row.cells[name], random)


def _replace_products(draft, random, share):
    """Some rows get a title that the page never had, and other numbers."""
    titles = draft.column(draft.names[0])
    old_titles = [title.text for title in titles]
    words = " ".join(old_titles).split()
    numeric = _numeric(draft)
    for row in random.sample(draft.rows, round(share * len(draft.rows))):
        if not row.cells[draft.names[0]]:
            continue
        old = new = row.cells[draft.names[0]].text
        if not re.search(r"[^\W\d]", old):  # A rank is no title, and stays a number.
            new = _other_digits(old, random)
        while new in old_titles and re.search(r"[^\W\d]", old):
            new = " ".join(random.choices(words, k=max(2, len(old.split()))))
        _retitle(row, row.cells[draft.names[0]], old, new)
        for name in numeric:
            if row.cells[name]:
                _change_digits(row, row.cells[name], random)


def _retitle(row, title, old, new):
    holder = [element for element in title.downward() if element.text == old][-1]
    for element in row.element.downward():
        element.attrs = {
            key: new if value == old else value for key, value in element.attrs.items()
        }
        element.children = [
            new if isinstance(child, str) and child.strip() == old else child
            for child in element.children
        ]
    inner_cells = [cell for cell in holder.downward() if cell in row.cells.values()]
    if inner_cells in ([], [title]):
        holder.children = [new]


def rows_reordered(draft, random):
    for row in draft.rows:
        other = random.choice(draft.rows)
        if other is not row:
            row.element.swap_with(other.element)


def some_gone(draft, random):
    _replace_products(draft, random, 0.3)
    rows_reordered(draft, random)


def most_gone(draft, random):
    _replace_products(draft, random, 0.7)
    new_prices(draft, random)


def all_gone(draft, random):
    _replace_products(draft, random, 1)


def _by_name(*changes):
    return {change.__name__.replace("_", " "): change for change in changes}


REDESIGNS = _by_name(
    readable_classes,
    hashed_classes,
    field_renamed,
    badge,
    badge_in_some,
    badge_of_same_class,
    second_amount,
    wrappers,
    tags_changed,
    fields_reordered,
    column_inserted,
    classes_swapped,
    next_renamed,
    rebuilt,
)
LOSSES = _by_name(field_removed, field_removed_and_new_classes, block_page)
HARMLESS = _by_name(unchanged, banner, extra_classes, fewer_rows)
CONTENTS = {"same": unchanged} | _by_name(
    new_prices, rows_reordered, some_gone, most_gone, all_gone
)
