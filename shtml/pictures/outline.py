"""`outline`: the shape of a page on one screen.

It is made in three stages. Each visible element becomes an entry, weighed by its content, and a
run of like siblings is folded into one entry. Then the heaviest entries that fit are chosen.
Last, they are written as indented lines.
"""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from statistics import median, mode

from shtml.errors import at_least
from shtml.markup.elements import html_name
from shtml.markup.labels import MEANINGFUL, classes, label, rank
from shtml.markup.visibility import Context, context_at_top
from shtml.pictures.display import Report
from shtml.tree.grammar import Element, Forest, Tree, attr, children, is_element
from shtml.tree.validation import as_forest, refuse_source
from shtml.tree.walk import top_nodes
from shtml.writers.terminal import clipped, terminal_size, width
from shtml.writers.text import one_line

_ASIDE = re.compile(r"^(aside|select|button|label|noscript)\b|\bnav|(menu|footer)\b|#header", re.I)

# Weights. The unit is one character of text.
_LONG_TEXT = 200  # Beyond this, a text is no more important for being longer.
_TEXT_BONUS = 10  # Any text counts for something, however short it is.
_NUMBER_BONUS = 40  # A short text with a number in it is often the very thing that is wanted.
_IMAGE_WEIGHT = 3  # Less than any text, but enough to keep a picture in the outline.
_MENU_ITEM_WEIGHT = 40  # A list item that is one link, and lighter than this, is part of a menu.
_ASIDE_SHARE = 0.2  # Menus, footers and controls keep this share of their weight.
_PROSE_WEIGHT = 100  # An element is prose if its own texts weigh more than this,
_PROSE_SHARE = 1 / 3  # and are more than this share of its content.

# Folding like siblings.
_SHORTEST_LIST = 3
_SHORTEST_LIST_OF_CELLS = 13  # Fewer cells are a row's columns, and each is worth a line.
_DOMINANT_SHARE = 0.6  # If one sibling has more of the weight, they are a layout and not a list.
_TYPICAL_SHARE = 0.7  # The item that stands for a list should have this much of the median weight.
_REPEATED_EXPONENT = 0.6  # Below 1, it favours the small parts of a repeated item: its fields.

# The screen.
_FEWEST_LINES = 10
_MOST_LINES = 40
_PROMPT_LINES = 3  # These are left free, for the command and the next prompt.
_LABEL_WIDTH = 44
_SAMPLE_WIDTH = 24  # The columns kept for a line's text.
_SHORTEST_SAMPLE = 4
_COLUMNS_PER_LEVEL = 6  # A level indents by two, so indentation takes a third of a line at most.


def outline(tree: Tree, *, lines: int | None = None) -> "Outline":
    """A tree's shape in so many `lines`, or one screen. Most lines go to the main content.

    A line has a chain of wrappers, the number of like siblings, and a sample of the text.

    >>> outline(("ul", *[("li", ("@", ("class", "tool")), ("b", name), "!") for name in "ABC"]))
    ul > li.tool ×3  "A!"
      b  "A"
    """
    if lines is not None:
        at_least(1, "lines", lines)
    refuse_source(tree)
    nodes = top_nodes(as_forest(tree))
    return Outline(_entry(("", *nodes), Context()), lines)


# Weighing.


@dataclass(eq=False)
class _Entry:
    """An element, or one that stands for a run of like siblings."""

    node: Element
    weight: float  # How much content it has, with all that it stands for.
    children: list["_Entry"]
    run: Forest = field(default_factory=list)  # The siblings that it stands for, itself included.

    @property
    def name(self) -> str:
        return str(self.node[0])

    @property
    def label(self) -> str:
        repeats = f" ×{len(self.run):,}" if self.run else ""
        return clipped(label(self.node, self.run), _LABEL_WIDTH) + repeats


def _entry(node: Element, inside: Context) -> _Entry:
    """Weigh an element and all that is visible in it. `inside` is the context of its children.

    The top has no name, and shows even its hidden children.
    """
    name = html_name(node[0])
    below = []
    own_weight = 0
    for child in children(node):
        if isinstance(child, str):
            if inside.is_visible:
                own_weight += _text_weight(child.strip())
        elif not is_element(child):
            continue
        elif not name:
            below.append(_entry(child, context_at_top(child)))
        elif inside.shows(child):
            below.append(_entry(child, inside.enter(child)))

    weight = own_weight + sum(entry.weight for entry in below)
    if name == "img":
        weight += _IMAGE_WEIGHT
    parts = _parts_to_show(below, own_weight, weight)
    if _is_aside(node, below, weight):
        weight *= _ASIDE_SHARE
    return _Entry(node, weight, _folded(parts))


def _text_weight(content: str) -> int:
    if not content:
        return 0
    bonus = _NUMBER_BONUS if re.search(r"\d", content) else _TEXT_BONUS
    return min(len(content), _LONG_TEXT) + bonus


def _parts_to_show(below: list[_Entry], own_weight: int, weight: float) -> list[_Entry]:
    """Leave out the markup within prose, and empty elements that stand beside content."""
    is_prose = own_weight > _PROSE_WEIGHT and own_weight > weight * _PROSE_SHARE
    if is_prose:
        return []
    if weight == 0:
        return below
    return [entry for entry in below if entry.weight > 0]


def _is_aside(node: Element, below: list[_Entry], weight: float) -> bool:
    """Is this a menu, a footer or a control, rather than the page's content?"""
    name = html_name(node[0])
    is_lone_link = len(below) == 1 and below[0].name == "a"
    if name == "li" and is_lone_link and weight < _MENU_ITEM_WEIGHT:
        return True
    return name != "body" and bool(_ASIDE.search(label(node)))


# Folding.


def _folded(entries: list[_Entry]) -> list[_Entry]:
    """The entries, with each list of like siblings as one entry at the place of its first."""
    kinds: dict[tuple[str, str], list[_Entry]] = {}
    for entry in entries:
        kinds.setdefault(_kind(entry), []).append(entry)
    shown_as: dict[_Entry, _Entry] = {}
    for alike in kinds.values():
        if _is_list(alike):
            shown_as[alike[0]] = _representative(alike)
        else:
            shown_as.update({entry: entry for entry in alike})
    return [shown_as[entry] for entry in entries if entry in shown_as]


def _kind(entry: _Entry) -> tuple[str, str]:
    """What like siblings share: a name, and a meaningful class or else an id with no number."""
    for word in classes(entry.node):
        if rank(word) == MEANINGFUL:
            return entry.name, word.rstrip("0123456789")
    own_id = attr("id", entry.node) or ""
    if any(character.isdigit() for character in own_id):
        return entry.name, ""
    return entry.name, own_id


def _is_list(alike: list[_Entry]) -> bool:
    """Are there enough of these siblings, with their content spread among them?"""
    shortest = _SHORTEST_LIST_OF_CELLS if alike[0].name in ("td", "th") else _SHORTEST_LIST
    weights = [entry.weight for entry in alike]
    return len(alike) >= shortest and max(weights) <= _DOMINANT_SHARE * sum(weights)


def _representative(alike: list[_Entry]) -> _Entry:
    """The entry that stands for a list: the first of the usual shape that is not too light."""
    weights = [entry.weight for entry in alike]
    usual_shape = mode(map(_shape, alike))
    enough = _TYPICAL_SHARE * median(weights)
    typical = max(alike, key=lambda entry: (_shape(entry) == usual_shape, entry.weight >= enough))
    return replace(typical, weight=sum(weights), run=[entry.node for entry in alike])


def _shape(entry: _Entry) -> tuple[object, ...]:
    """The names of an entry's children and grandchildren."""
    shape = []
    for child in entry.children:
        names_below = tuple(grandchild.name for grandchild in child.children)
        shape.append((child.name, names_below))
    return tuple(shape)


# Choosing.


def _chosen(top: _Entry, lines: int) -> set[_Entry]:
    """The most important entries that fit in so many lines."""
    shown: set[_Entry] = set()
    arrival = count()  # Of two equally important entries, the one found first is taken first.
    waiting = [(0.0, next(arrival), top)]  # The heap gives its least, so importance is negated.
    while waiting:
        negated, _, entry = heapq.heappop(waiting)
        shown.add(entry)
        if len(_all_rows(top, shown)) > lines:
            return shown - {entry}
        for child in entry.children:
            importance = _importance(child, entry, -negated)
            heapq.heappush(waiting, (-importance, next(arrival), child))
    return shown


def _importance(child: _Entry, parent: _Entry, parent_importance: float) -> float:
    """A child's share of its parent's importance. A part of a repeated item counts for them all."""
    if parent_importance == 0:  # The top has none to share out.
        return child.weight
    whole = sum(each.weight for each in parent.children) if parent.run else parent.weight
    share = min(1, child.weight / (whole or 1))
    is_within_list = parent_importance > parent.weight
    if parent.run or is_within_list:
        share **= _REPEATED_EXPONENT
    return parent_importance * share


# Writing.


class Outline(Report):
    """What `outline` returns. It is fitted to the screen each time that it is printed."""

    def __init__(self, top: _Entry, lines: int | None) -> None:
        self._top = top
        self._lines = lines

    def render(self, width: int, colour: bool = False) -> str:
        shown = _chosen(self._top, self._lines or _lines_on_screen())
        rows = _all_rows(self._top, shown)
        if not rows:
            content = one_line(list(self._top.node[1:]))
            return clipped(f'"{content}"', width)
        return "\n".join(_line(row, shown, width, colour) for row in rows)


def _lines_on_screen() -> int:
    free = terminal_size().lines - _PROMPT_LINES
    return max(_FEWEST_LINES, min(free, _MOST_LINES))


@dataclass(slots=True)
class _Row:
    level: int
    chain: list[_Entry]  # Each is the only child shown of the one before it.


def _all_rows(top: _Entry, shown: set[_Entry]) -> list[_Row]:
    rows: list[_Row] = []
    for entry in _shown_children(top, shown):
        rows += _rows(entry, shown, level=0)
    return rows


def _rows(entry: _Entry, shown: set[_Entry], level: int) -> Iterator[_Row]:
    """The rows for an entry and all that is shown below it. A list ends its chain."""
    chain = [entry]
    below = _shown_children(entry, shown)
    while len(below) == 1 and not chain[-1].run:
        chain.append(below[0])
        below = _shown_children(below[0], shown)
    yield _Row(level, chain)
    for child in below:
        yield from _rows(child, shown, level + 1)


def _shown_children(entry: _Entry, shown: set[_Entry]) -> list[_Entry]:
    return [child for child in entry.children if child in shown]


def _line(row: _Row, shown: set[_Entry], columns: int, colour: bool) -> str:
    """A row's labels, and then a sample of its text or a count of its hidden children."""
    indent = "  " * min(row.level, columns // _COLUMNS_PER_LEVEL)
    columns -= len(indent)
    last = row.chain[-1]
    sample = ""
    more = ""
    if last.run or not _shown_children(last, shown):
        sample = one_line(last.node)
    else:
        more = _count_of_hidden(last, shown)

    columns_for_labels = columns - _SAMPLE_WIDTH if sample else columns
    head = clipped(_labels(row.chain, columns_for_labels) + more, columns)
    columns_for_sample = columns - width(head) - len('  ""')
    if colour:
        head = f"\x1b[1;34m{head}\x1b[0m"
    if sample and columns_for_sample >= _SHORTEST_SAMPLE:
        return f'{indent}{head}  "{clipped(sample, columns_for_sample)}"'
    return indent + head


def _labels(chain: list[_Entry], columns: int) -> str:
    """A chain as `a > b > c`. If it is too wide, its first labels are replaced by one ellipsis."""
    labels = [entry.label for entry in chain]
    if len(chain) > 1 and chain[0].name == "html":
        del labels[0]
    while len(labels) > 2 and width(" > ".join(labels)) > columns:
        if labels[0] == "…":
            del labels[1]
        else:
            labels[0] = "…"
    return " > ".join(labels)


def _count_of_hidden(entry: _Entry, shown: set[_Entry]) -> str:
    hidden = sum(len(child.run) or 1 for child in entry.children if child not in shown)
    return f"  (+{hidden:,} more)" if hidden else ""
