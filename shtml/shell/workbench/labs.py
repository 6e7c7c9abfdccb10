"""A packed lab: its hints and its picture, and checking an answer to it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import shtml
from shtml.errors import printable
from shtml.labs.check.checker import CRASHED, in_runs
from shtml.labs.check.judge import Judge
from shtml.labs.feedback.diagnosis import still_running
from shtml.labs.feedback.explanation import Failure
from shtml.labs.feedback.findings import Verdict
from shtml.labs.format.packed_labs import PackedLab
from shtml.labs.format.starters import hints_in
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.language import LANGUAGES
from shtml.pictures.draw import draw
from shtml.shell.workbench.marks import Mark, visible
from shtml.shell.workbench.player import trace_player
from shtml.shell.workbench.views import picture, view
from shtml.spans import SourceText
from shtml.tree.grammar import Element

Event = dict[str, Any]  # A "report" of the judge's, and for a verdict its "view".


def extras(lab: PackedLab) -> dict[str, Any]:
    """Return what the page cannot read from a packed lab by itself.

    That is the view of its "picture", and for each language the "hints" of each task.
    """
    hints = {suffix: hints_in(LANGUAGES[suffix], lab.tasks, lab.hints) for suffix in lab.suffixes}
    if lab.picture is None:
        return {"picture": None, "hints": hints}
    drawn = draw(lab.picture)
    return {"picture": picture(drawn._repr_svg_(), drawn.render(80)), "hints": hints}


def check(
    lab: PackedLab,
    suffix: str,
    source: str,
    earlier: list[dict[str, Any]],
    runner: Runner,
    emit: Callable[[Event], object],
) -> dict[str, Any]:
    """The result of a check, whose events are emitted as they happen.

    An answer may bring the runtime down. The shell then starts another and asks again, giving the
    `earlier` runs: the "events" of each, and whether it "hung".
    """
    to_replay = list(earlier)
    views: dict[str, Element] = {}  # By the repr of the verdict's report.

    def run(done: int, stuck: list[int]) -> tuple[list[Any], str]:
        if not to_replay:
            to_replay.append({"events": live(done, stuck), "hung": False})
        past = to_replay.pop(0)
        for event in past["events"]:
            if "view" in event:
                views[repr(event["report"])] = event["view"]
        reports = [event["report"] for event in past["events"]]
        trouble = still_running("") if past["hung"] else CRASHED
        return reports, trouble

    def live(done: int, stuck: list[int]) -> list[Event]:
        events: list[Event] = []

        def note(report: Any, **shown: Element) -> None:
            events.append({"report": report, **shown})
            emit(events[-1])

        shtml.load("http://shtml.test/")  # What this imports is not on the student's clock.
        judge = Judge(lab, read_answer(source, lab.filename(suffix)), runner)
        for verdict in judge.verdicts(lab.tasks[done:], stuck, note):
            note(verdict.to_json(), view=_verdict(verdict, judge.failures.get(verdict.task)))
        return events

    def view_of(verdict: Verdict) -> Element:
        return views.get(repr(verdict.to_json())) or _verdict(verdict, None)

    result = in_runs(run, lab.tasks, SourceText(source, lab.filename(suffix)))
    return {
        "views": [view_of(verdict) for verdict in result.verdicts],
        "failed": [task.label for task in result.failed],
        "text": str(result),
        "marks": _marks(result.verdicts),
        "repairs": result.last_hints() if lab.gives_repairs else {},
    }


def _marks(verdicts: list[Verdict]) -> list[dict[str, Any]]:
    """What the editor underlines."""
    marks = []
    for finding in dict.fromkeys(verdict.finding for verdict in verdicts):
        if finding and finding.span:
            marks.append(Mark(visible(finding.span), finding.message).as_json())
    return marks


def _verdict(verdict: Verdict, failure: Failure | None) -> Element:
    """A player takes the place of the trace that ends a verdict in a terminal."""
    player = None
    if failure and failure.trace:
        player = trace_player(failure.trace, failure.culprit)
    shown = replace(verdict, trace=[]) if player else verdict
    heading, *lines = map(printable, shown.lines)
    details = view("pre", "\n".join(lines)) if lines else None
    return view(f"div.verdict.{_kind(verdict)}", view("p", heading), details, player)


def _kind(verdict: Verdict) -> str:
    if not verdict.task:
        return "note"
    return "passed" if verdict.passed else "failed"
