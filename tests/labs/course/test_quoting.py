"""The lab quoting: other right answers pass, and a beginner's mistakes are named."""

import pytest

from tests.support.course import changed, told


def told_after_change(suffix, old, new):
    return told("quoting", changed("quoting", suffix, old, new), suffix)


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [("hy", "`(h1 ~title)", '#("h1" title)'), ("scm", "`(h1 ,title)", "(list 'h1 title)")],
)
def test_an_answer_of_another_shape_passes(suffix, old, new):
    assert told_after_change(suffix, old, new) == ""


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        ("hy", "~(heading title)", "(heading ~title)", "with an unquote"),
        ("scm", "`(h1 ,title)", '`("h1" ,title)', "begins with a symbol"),
        ("scm", "(b ,product)", ",product", "inside a b element"),
    ],
)
def test_a_wrong_answer_is_told_why(suffix, old, new, message):
    assert message in told_after_change(suffix, old, new)
