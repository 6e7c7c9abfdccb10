"""The labs from crawl to expressions: what passes, and what a likely slip is told."""

import pytest

from tests.support.course import changed, told, verdicts_on


def verdict_on(name, task, source, suffix):
    return next(each for each in verdicts_on(name, source, suffix, task) if each.task)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "task"), [("crawl", "crawl"), ("collage", "gather")])
@pytest.mark.parametrize("own_name", ["fetch", "unused"])
def test_a_scheme_answer_passes_with_or_without_a_fetch_of_its_own(name, task, own_name):
    source = changed(name, "scm", "(define (fetch url)", f"(define ({own_name} url)")
    assert verdict_on(name, task, source, "scm").passed


@pytest.mark.parametrize(
    ("name", "task", "suffix", "old", "new", "message"),
    [
        ("collage", "gather", "scm", "(union (gather (", "(append (gather (", "more than once"),
        (
            "feed",
            "Titles",
            "scm",
            "(cons (string-append (car found) piece) (cdr found))",
            "(cons piece found)",
            "not a new title",
        ),
        ("streams", "take", "scm", "1) (rest-of stream)", "1) (cdr stream)", "not with cdr"),
        ("expressions", "simplify", "hy", '"0"] ["-" "0"]', '0] ["-" 0]', "leaves are texts"),
    ],
)
def test_a_slip_is_named(name, task, suffix, old, new, message):
    verdict = verdict_on(name, task, changed(name, suffix, old, new), suffix)
    assert not verdict.passed
    assert message in "\n".join(verdict.lines)


def test_the_test_of_a_list_is_repaired_to_that_of_a_queue():
    source = changed("crawl", "scm", "(empty? queue)", "(null? queue)")
    assert "use empty?" in told("crawl", source, "scm", "crawl", seek_repair=True)


@pytest.mark.parametrize(
    ("name", "task", "old", "new", "message"),
    [
        ("interpreter", "price_list", '"h1", ("get", "page")', '"h1", "page"', "use `get`"),
        ("streams", "count_from", "make_stream(n, lambda", "make_stream(n**3, lambda", "expected"),
    ],
)
def test_a_task_with_a_run_is_not_shown_the_models_own_values(name, task, old, new, message):
    said = "\n".join(verdict_on(name, task, changed(name, "py", old, new), "py").lines)
    assert message in said
    assert "should give" not in said
