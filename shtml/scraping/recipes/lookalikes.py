"""Elements that are built like the rows, and were not taken for rows."""

from collections import Counter

from shtml.markup.visibility import is_visible
from shtml.scraping.recipes.spots import child_elements, container_of, inner_elements
from shtml.tree.cursor import Cursor
from shtml.writers.text import one_line

_ALIKE = 0.7  # The share of their tags that two rows have in common, though one has a badge more.
_LEAST_TELLING_TAGS = 3  # With fewer tags than this, an item of any menu is built like a row.
_MODELS = 8  # The rows with which each element is compared.


def lookalikes(rows: list[Cursor]) -> list[Cursor]:
    """The visible elements that stand as deep as the rows, under the same tags, and are like them.

    >>> from shtml import locate
    >>> shop = ("ul", ("li", ("b", "Rake")), ("div", ("b", "Hoe")), ("li", "More"))
    >>> lookalikes(locate("li:first-child", shop))
    [<cursor at /ul/div: ('div', ('b', 'Hoe'))>]
    """
    if not rows:
        return []
    taken = {row.indices for row in rows}
    models = [_tags_inside(row) for row in rows[:_MODELS]]
    found = []
    for at in _cousins(rows[0]):
        if at.indices in taken:
            continue
        tags = _tags_inside(at)
        is_alike = any(_likeness(tags, model) >= _ALIKE for model in models)
        if tags.total() < _LEAST_TELLING_TAGS and container_of(at) != container_of(rows[0]):
            continue
        if is_alike and is_visible(at) and one_line(at):
            found.append(at)
    return found


def _cousins(row: Cursor) -> list[Cursor]:
    """The elements whose ancestors have the same tags as this one's."""
    path = list(row.ancestors())[::-1]
    parents = path[:1]
    for step in path[1:]:
        below = [child for parent in parents for child in child_elements(parent)]
        parents = [child for child in below if child.node[0] == step.node[0]]
    return [child for parent in parents for child in child_elements(parent)]


def _tags_inside(at: Cursor) -> Counter[str]:
    """The tags inside an element; or its own, if it holds only text."""
    inside = inner_elements(at) or [at]
    return Counter(element.node[0] for element in inside)


def _likeness(one: Counter[str], other: Counter[str]) -> float:
    """Return the share of their tags that two elements have in common, from 0 to 1."""
    return (one & other).total() / (one | other).total()
