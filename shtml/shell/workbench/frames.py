"""The player's panel of frames and pairs, which has a picture for each stretch of moments."""

from collections.abc import Iterator
from itertools import groupby

from shtml.language.heap import Heap
from shtml.pictures.heap_svg import heap_svg
from shtml.pictures.placement import Place
from shtml.shell.workbench.views import scrolling, sized_svg, view
from shtml.stepper.timeline import Moment
from shtml.tree.grammar import Element

TITLE = "Frames and pairs"


def frames_view(moments: list[Moment]) -> Element | None:
    """None if the run has no states to show."""
    if not any(moment.state for moment in moments):
        return None
    return scrolling("div.picture.passing", TITLE, _pictures(moments))


def _pictures(moments: list[Moment]) -> Iterator[Element]:
    before: Heap | None = None
    for heap, stretch in groupby(enumerate(_heaps(moments)), key=lambda pair: pair[1]):
        numbers = [number for number, _ in stretch]
        span = f"{numbers[0]} {numbers[-1]}"
        if heap is None:
            yield view("p", f"Only the first {numbers[0]:,} moments are drawn.", data_span=span)
            continue
        state = moments[numbers[0]].state
        is_change = state is not None and state.event == "change"
        changed = _differences(before, heap) if before and is_change else []
        markup = heap_svg(heap, changed, {"data-now": " ".join(map(str, numbers))})
        yield view("div", sized_svg(markup), data_span=span)
        before = heap


def _heaps(moments: list[Moment]) -> Iterator[Heap | None]:
    """A moment that has no state, such as that of an error, keeps the picture before it."""
    heap = None
    for moment in moments:
        if moment.state:
            heap = moment.state.heap
        yield heap


def _differences(before: Heap, after: Heap) -> list[Place]:
    """The slots that are in both, and hold something else now."""
    places = []
    for number in before.things.keys() & after.things.keys():
        old = dict(before.things[number].slots)
        for index, (name, content) in enumerate(after.things[number].slots):
            if old.get(name, content) != content:
                places.append((number, index))
    return places
