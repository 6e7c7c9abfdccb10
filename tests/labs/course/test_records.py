"""The lab records: right answers of other shapes pass, and wrong ones are told why."""

import pytest

from tests.support.course import told_after

RIGHT = [
    (
        "py",
        "delayed",
        "tour_until(start_of(tour) + hours, end_of(tour) + hours)",
        "tour_lasting(start_of(tour) + hours, hours_of(tour))",
    ),
    (
        "hy",
        "delayed",
        "(tour-until (+ (start-of tour) hours) (+ (end-of tour) hours))",
        "(tour-lasting (+ (start-of tour) hours) (hours-of tour))",
    ),
    (
        "scm",
        "delayed",
        "(tour-until (+ (start-of tour) hours) (+ (end-of tour) hours))",
        "(tour-lasting (+ (start-of tour) hours) (hours-of tour))",
    ),
]
WRONG = [
    ("py", "hours_of", "- start_of(tour)", "- tour.start", "looks inside a record"),
    ("py", "delayed", "start_of(tour) + hours", "tour.start + hours", "looks inside a record"),
    ("hy", "clashes", "(< (start-of tour)", "(< tour.start", "looks inside a record"),
    (
        "scm",
        "hours_of",
        "(end-of tour) (start-of tour)",
        "(end-of tour) (if (until? tour) (until-start tour) (lasting-start tour))",
        "looks inside a record",
    ),
    (
        "py",
        "hours_of",
        "end_of(tour) - start_of(tour)",
        "tour.end - tour.start if isinstance(tour, Until) else tour.hours",
        "looks inside a record",
    ),
    ("hy", "end_of", "(+ tour.start tour.hours)", "tour.hours", "how long the tour lasts"),
    (
        "hy",
        "delayed",
        "(tour-until (+ (start-of tour) hours)",
        "(setv tour.start (+ (start-of tour) hours)) (tour-until tour.start",
        "old tour was changed",
    ),
    (
        "scm",
        "hours_of",
        "(- (end-of tour) (start-of tour))",
        "(if (until? tour) (- (until-end tour) (until-start tour)) (lasting-hours tour))",
        "looks inside a record",
    ),
    ("scm", "delayed", "(tour-until (+", "(list (+", "must give a tour"),
    ("scm", "clashes", "(< ", "(<= ", "just as another ends"),
]


@pytest.mark.parametrize(("suffix", "task", "old", "new"), RIGHT)
def test_a_right_answer_passes(suffix, task, old, new):
    assert told_after("records", suffix, task, old, new) == ""


@pytest.mark.parametrize(("suffix", "task", "old", "new", "message"), WRONG)
def test_a_wrong_answer_is_told_why(suffix, task, old, new, message):
    assert message in told_after("records", suffix, task, old, new)


@pytest.mark.parametrize("task", ["hours_of", "delayed", "clashes"])
def test_a_client_is_not_blamed_for_a_wrong_accessor(task):
    told = told_after("records", "py", task, "tour.start + tour.hours", "tour.hours")
    assert told
    assert "looks inside" not in told
