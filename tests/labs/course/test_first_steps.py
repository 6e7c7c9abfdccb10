"""The lab first-steps: other right answers pass, and a beginner's mistakes are named."""

import pytest

from tests.support.course import changed, told


def told_after_change(suffix, old, new):
    return told("first-steps", changed("first-steps", suffix, old, new), suffix)


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        ("py", "2 * price", "price + price"),
        ("hy", "(* 2 price)", "(* price 2)"),
        ("scm", 'place "!"', '(string-append place "!")'),
    ],
)
def test_an_answer_of_another_shape_passes(suffix, old, new):
    assert told_after_change(suffix, old, new) == ""


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        ("hy", "(* 2 price)", "38", "only for the price 19"),
        ("hy", 'to " place', 'to" place', "A space is missing"),
        ("scm", "(double price))", "(* 2 price))", "double"),
    ],
)
def test_a_wrong_answer_is_told_why(suffix, old, new, message):
    assert message in told_after_change(suffix, old, new)
