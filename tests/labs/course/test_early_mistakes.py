"""Likely mistakes in the first labs on trees, each of which is told its cure."""

import pytest

from tests.support.course import told_after

SAFE = "is_pair(cdr(element)) and is_pair(cadr(element)) and "
CHILDREN = "i_to_b_each(cdr(node))"
WITH_PLUS = 'return [attr("href", node)] + links_each(children(node))'
WITH_CONS = 'from shtml import cons; return cons(attr("href", node), links_each(children(node)))'


@pytest.mark.parametrize(
    ("lab", "suffix", "task", "old", "new", "cure"),
    [
        ("attributes", "py", "has_attributes", SAFE, "", "nothing after its name"),
        ("attributes", "hy", "has_attributes", "(pair? (cdr element))", "True", "First ask"),
        ("attributes", "scm", "has_attributes", "(pair? (cadr element))", "", "A text may come"),
        ("i-to-b", "py", "i_to_b", f'cons("b", {CHILDREN})', f'("b", {CHILDREN})', "one child"),
        (
            "i-to-b",
            "py",
            "i_to_b",
            "cons(i_to_b(car(nodes)), ",
            "i_to_b(car(nodes)) + (",
            "one node",
        ),
        ("links", "py", "links", WITH_PLUS, WITH_CONS, "square brackets"),
    ],
)
def test_a_likely_mistake_is_told_its_cure(lab, suffix, task, old, new, cure):
    assert cure in told_after(lab, suffix, task, old, new)
