"""Views that change from moment to moment, for the shell's slider.

A part with `data-span="3 8"` is under way from moment 3 to moment 8, and one with `data-now="3 5"`
is pointed at in just those. The shell turns these into classes, and the style sheet does the rest.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from shtml.language.recording import Call
from shtml.pictures.boxes import Box, cut, every_box
from shtml.pictures.display import Picture
from shtml.pictures.draw import tree_box
from shtml.shell.workbench.frames import TITLE, frames_view
from shtml.shell.workbench.listing import listing
from shtml.shell.workbench.views import picture, scrolling, view
from shtml.stepper.rewrites import Rewrite, Steps
from shtml.stepper.timeline import MAX_MOMENTS, Moment, calls_and_returns
from shtml.stepper.trace import Trace
from shtml.stepper.visits import in_hand, visits
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, Element
from shtml.writers.terminal import clipped

_BOXES = MAX_MOMENTS
# Widths in characters: of a caption, and of a call and its value in the stack and in a box.
_WIDTH = 70
_STACK_CALL_WIDTH = 44
_STACK_VALUE_WIDTH = 24
_BOX_CALL_WIDTH = 28
_BOX_VALUE_WIDTH = 22
_MIN_ARGUMENT_WIDTH = 12
_HELD = "held"  # A mark on the boxes to keep when a large tree is cut.


def player(captions: list[Any], *panels: Element, at: int = 0, plays: bool = False) -> Element:
    """It has a moment for each caption. It opens `at` one, and `plays` by itself or waits."""
    told = [view("div", caption, data_span=f"{n} {n}") for n, caption in enumerate(captions)]
    return view(
        "div.player",
        scrolling("div.captions.passing", "What happens now", told),
        view("div.panels", *panels),
        data_moments=len(captions),
        data_at=at,
        data_plays="" if plays else None,
    )


def panel(kind: str, title: str, content: Element) -> Element:
    return view(f"div.panel.{kind}", view("p.title", title), content)


def trace_player(run: Trace, culprit: Call | None = None) -> Element | None:
    """It opens where the `culprit` returns, if one is given. None if there were no calls."""
    moments = calls_and_returns(run)
    captions: list[Any] = [_caption(run, moment, culprit) for moment in moments]
    if not moments:
        return None
    if run.error:
        captions[-1] = [captions[-1], view("p.wrong", run.failure())]
    elif len(moments) == MAX_MOMENTS:
        captions[-1] = [captions[-1], view("p", f"Only {MAX_MOMENTS:,} moments are played.")]
    blamed = [n for n, moment in enumerate(moments) if culprit in moment.ended]
    at = 0
    if blamed:
        at = blamed[0]
    elif run.error:
        at = len(moments) - 1
    panels = _Run(run, moments).panels()
    if frames := frames_view(moments):
        panels.append(panel("frames", TITLE, frames))
    return player(captions, *panels, at=at)


def steps_player(steps: Steps) -> Element:
    captions: list[Any] = [_rewriting(step.rewrite) for step in steps.taken]
    kind = "code.wrong" if steps.error else "code.answer"
    captions.append([view(kind, line) for line in steps.ending])
    moments = [Moment(step.call, step.place, step.begun, step.ended) for step in steps.taken]
    played = player(captions, *_Run(steps.trace, [*moments, Moment()]).panels())
    if not steps.definitions:
        return played
    definitions = "\n".join(steps[index] for index in sorted(steps.definitions))
    return view("div", scrolling("pre.definitions", "Definitions", definitions), played)


def _caption(run: Trace, moment: Moment, culprit: Call | None) -> Element:
    if moment.state and moment.state.event == "change":
        return view("p", view("code", clipped(moment.state.code, _WIDTH)), " ", moment.state.words)
    [call] = moment.begun + moment.ended
    heading = view("code", _heading(run, call, _WIDTH))
    if moment.begun:
        return view("p", heading, " is called")
    if not call.returned and not isinstance(call.result, list):
        return view("p", heading, " raises an error")
    blame = view("b.wrong", " ✗ the first call to go wrong") if call is culprit else None
    return view(
        "p",
        heading,
        " returns ",
        view("code.answer", run.outcome(call, _WIDTH)),
        blame,
    )


def _heading(run: Trace, call: Call, width: int) -> str:
    """A call as code, with `width` characters shared among its arguments."""
    language = run.language
    argument_width = max(_MIN_ARGUMENT_WIDTH, width // max(1, len(call.args)))
    given = (language.excerpt(arg, argument_width) for arg in call.args)
    return language.call(language.callee(call.function), *given)


def _rewriting(rewrite: Rewrite) -> list[Element]:
    return [
        view(f"code.{kind}", left, view("mark", middle), right)
        for kind, (left, middle, right) in zip(("before", "after"), rewrite, strict=True)
    ]


def _has_mark_inside(box: Box) -> bool:
    return any(inner.mark for inner in every_box(box) if inner is not box)


class _Run:
    """The code, the stack and the tree, through the moments of a trace."""

    def __init__(self, run: Trace, moments: list[Moment]) -> None:
        self._run = run
        self._places = [moment.place for moment in moments]
        stops = {call: n for n, moment in enumerate(moments) for call in moment.ended}
        self._spans = {
            call: f"{n} {stops.get(call, len(moments))}"
            for n, moment in enumerate(moments)
            for call in moment.begun
        }
        self._now: dict[object, list[int]] = defaultdict(list)  # For each call.
        for number, moment in enumerate(moments):
            self._now[moment.call].append(number)

    def panels(self) -> list[Element]:
        tree = self._tree()
        has_values = any(box.note for box in every_box(tree))
        is_nested = any(box.children for box in tree.children)
        if (has_values and is_nested) or self._run.picture:
            title = "Tree"
            top = tree
        else:
            title = "Calls"
            top = self._calls()
        top = cut(top, _BOXES, (_HELD,))
        for box in every_box(top):
            box.mark = ""
        drawn = picture(Picture(top)._repr_svg_(), title)
        return [
            panel("code", "Code", scrolling("pre", "Code", self._code())),
            panel("stack", "Call stack", scrolling("div.passing", "Call stack", self._stack())),
            panel("drawing", f"{title}, with the values returned", drawn),
        ]

    def _when(self, *subjects: object) -> str:
        return " ".join(str(number) for each in subjects for number in self._now.get(each, ()))

    def _code(self) -> Iterator[Element]:
        definitions = [call.function.span for call in self._spans if call.function.span]
        return listing(definitions, self._places, self._run.language)

    def _stack(self) -> Iterator[Element]:
        for call, span in self._spans.items():
            outcome = view("span.outcome", f" → {self._run.outcome(call, _STACK_VALUE_WIDTH)}")
            yield view(
                "div",
                _heading(self._run, call, _STACK_CALL_WIDTH),
                outcome,
                data_span=span,
                data_now=self._when(call),
            )

    def _tree(self) -> Box:
        top = Cursor(self._run.walked())
        holders = defaultdict(list)
        visited = visits(self._run.calls, top)
        for call, held in in_hand(self._run.calls, top):
            if call in self._spans:
                for at in held:
                    holders[at].append(call)

        def decorate(box: Box, at: Cursor) -> None:
            self._time(box, visited.get(at), holders.get(at, []))
            if box.label == ATTRS and not _has_mark_inside(box):
                box.children.clear()

        return tree_box([top], True, decorate)  # Blank texts too, since a walker counts them.

    def _calls(self) -> Box:
        boxes = {call: Box(_heading(self._run, call, _BOX_CALL_WIDTH)) for call in self._spans}
        for call, box in boxes.items():
            box.children = [boxes[inner] for inner in call.calls if inner in boxes]
            self._time(box, call, [call])
        tops = [boxes[call] for call in self._run.calls if call in boxes]
        return tops[0] if len(tops) == 1 else Box("calls", "special", tops)

    def _time(self, box: Box, call: Call | None, holders: list[Call]) -> None:
        """Tell a box when it is pointed at, and when its `call` is under way."""
        box.data = {"data-now": self._when(*holders)}
        box.mark = _HELD if holders else ""
        if call and call in self._spans:
            box.note = f"→ {self._run.outcome(call, _BOX_VALUE_WIDTH)}"
            box.data["data-span"] = self._spans[call]
