"""The lab streams tells lazy answers from eager ones in each language, even when packed."""

from functools import cache

import pytest

from shtml.labs.check.judge import Judge
from shtml.labs.feedback import repair
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner

WRONG = [  # A language, a task, a change to the model answer, and part of what is said.
    ("py", "count_from", "lambda: count_from(n + 1)", "count_from(n + 1)", "after `lambda:`"),
    ("hy", "count_from", "(fn [] (count-from (+ n 1)))", "(count-from (+ n 1))", "in `(fn [] ...)`"),
    ("scm", "count_from", "(lambda () (count-from (+ n 1)))", "(count-from (+ n 1))", "for ever"),
    ("scm", "count_from", "(lambda () (count-from (+ n 1)))", "(delay (count-from (+ n 1)))", "must be a promise"),
    ("py", "count_from", "lambda: count_from(n + 1)", "lambda: n + 1", "must give a stream"),
    ("py", "take", "if n == 1:", "if False:", "no more items were wanted"),
    ("scm", "take", "(= n 1)", "#f", "Call rest-of only if"),
    ("hy", "map_stream", "(fn [] (map-stream f (rest-of stream)))", "(let [r (rest-of stream)] (fn [] (map-stream f r)))", "before its item was needed"),
    ("scm", "map_stream", "(f (first-of stream))", "(first-of stream)", "never called"),
    ("scm", "filter_stream", "(lambda () (filter-stream keep (rest-of stream)))", "(let ((r (rest-of stream))) (lambda () (filter-stream keep r)))", "before its item was needed"),
    ("py", "pages_from", "lambda: visit(waiting, seen + [url], fetch)", "visit(waiting, seen + [url], fetch)", "fetched before it was needed"),
    ("py", "pages_from", "page = fetch(url)", "page = fetch(url); fetch(links(page)[0])", "fetched before it was needed"),
    ("hy", "pages_from", "(make-stream page", "(make-stream url", "a whole page"),
    ("scm", "pages_from", "(fetch url)", "(load url)", "the parameter `fetch`"),
    ("scm", "pages_from", "(cons url seen)", "seen", "came twice"),
]  # fmt: skip

RIGHT = [  # Answers of other shapes, each added at the end of the model answer.
    ("py", "take", "def take(n, s):\n found = []\n while s and len(found) < n:\n  found.append(s[0])\n  s = s[1]() if len(found) < n else ()\n return found"),
    ("py", "filter_stream", "def filter_stream(keep, s):\n while s and not keep(s[0]): s = s[1]()\n return s and (s[0], lambda: filter_stream(keep, s[1]()))"),
    ("hy", "take", "(defn take [n s] (if (or (= n 0) (null? s)) '() (cons (first-of s) (if (= n 1) '() (take (- n 1) (rest-of s))))))"),
    ("hy", "map_stream", "(defn map-stream [f s] (if (null? s) [] [(f (first-of s)) (fn [] (map-stream f (rest-of s)))]))"),
    ("scm", "pages_from", "(define (pages-from start fetch) (let next ((urls (list start)) (seen '())) (cond ((null? urls) '()) ((member (car urls) seen) (next (cdr urls) seen)) (else (make-stream (fetch (car urls)) (lambda () (next (append (cdr urls) (links (fetch (car urls)))) (cons (car urls) seen))))))))"),
]  # fmt: skip


@cache
def packed():
    return PackedLab(pack(find_lab("streams")).decode(), "streams.lab")


def told(model, name, source, suffix):
    tasks = [task for task in model.tasks if task.name == name]
    judge = Judge(model, read_answer(source, f"answer.{suffix}"), Runner())
    (verdict,) = judge.verdicts(tasks)
    return "" if verdict.passed else "\n".join(verdict.lines)


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(repair, "MAX_TRIES", 0)
    return packed()


@pytest.mark.slow
@pytest.mark.parametrize(("suffix", "task", "old", "new", "message"), WRONG)
def test_a_wrong_answer_is_told_why(model, suffix, task, old, new, message):
    solution = find_lab("streams").solution(suffix)
    assert old in solution
    assert message in told(model, task, solution.replace(old, new), suffix)


@pytest.mark.parametrize(("suffix", "task", "code"), RIGHT)
def test_a_lazy_answer_of_another_shape_passes(model, suffix, task, code):
    source = f"{find_lab('streams').solution(suffix)}\n{code}\n"
    assert told(model, task, source, suffix) == ""
