"""The lab conditions: other right answers pass, and a beginner's mistakes are named."""

import pytest

from tests.support.course import changed, told


def told_after_change(suffix, old, new):
    return told("conditions", changed("conditions", suffix, old, new), suffix)


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        ("py", "hour >= 9 and hour <= 16", "9 <= hour < 17"),
        ("hy", "(< count 5)", "(<= 1 count 4)"),
        ("scm", '(string=? day "Monday")', '(equal? day "Monday")'),
    ],
)
def test_an_answer_of_another_shape_passes(suffix, old, new):
    assert told_after_change(suffix, old, new) == ""


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        ("hy", "(>= hour 9)", "(> hour 9)", "9 is an open hour"),
        ("hy", "(= count 0)", "False", "must come first"),
        ("scm", "(< total 50)", "(<= total 50)", "50 is not below 50"),
        ("scm", "(or (< age 18)", "(and (< age 18)", "No age is both"),
    ],
)
def test_a_wrong_answer_is_told_why(suffix, old, new, message):
    assert message in told_after_change(suffix, old, new)
