"""Reading a field without a badge that has been put inside its element, or before it."""

import re
from collections.abc import Collection, Iterator, Sequence

from shtml.markup.labels import classes
from shtml.scraping.items import Item
from shtml.scraping.recipes.spots import inner_elements
from shtml.scraping.steps import identifier, tag_of
from shtml.tree.cursor import Cursor
from shtml.writers.text import one_line

_MOST_BADGES = 3


def excluding(selector: str, unwanted: str) -> str:
    """A selector for the matches of one that do not match another."""
    if "," in selector:
        selector = f":is({selector})"
    return f"{selector}:not({unwanted})"


def selectors_past_badge(
    selector: str, matched: Sequence[Sequence[Item]], known: Collection[str]
) -> Iterator[str]:
    """Yield versions of a selector that pass over a badge, which is now its first match.

    `matched` has the matches of each row, and `known` the recorded classes. A badge is told by a
    new class, or else by the element that follows it.
    """
    crowded = [items for items in matched if len(items) > 1]
    words = [word for first, *_ in crowded for word in classes(first.at.node)]
    kept = {word for *_, last in crowded for word in classes(last.at.node)}
    new = [word for word in dict.fromkeys(words) if word not in known and word not in kept]
    for word in new[:_MOST_BADGES]:
        yield excluding(selector, f".{identifier(word)}")
    twins = [second for first, second, *_ in crowded if second.previous is first]
    if twins:
        shared = [word for word in classes(twins[0].at.node) if word in known]
        twin = tag_of(twins[0]) + "".join(f".{identifier(word)}" for word in shared[:1])
        yield excluding(selector, f":has(+ {twin})")


def badges_inside(elements: Sequence[Cursor], known: Collection[str]) -> list[str]:
    """Return a selector for each new class inside the elements. `known` are the recorded classes.

    A part with a digit is no badge, since it may be today's price beside the remembered one.
    """
    inner = [part for at in elements for part in inner_elements(at)]
    new = [word for part in inner for word in classes(part.node) if word not in known]
    with_digits = [part for part in inner if re.search(r"\d", one_line(part))]
    new = [word for word in new if not any(word in classes(part.node) for part in with_digits)]
    return [f".{identifier(word)}" for word in dict.fromkeys(new)][:_MOST_BADGES]
