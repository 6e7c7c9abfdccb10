"""For every lab in each language: the solution passes, the starter fails, mistakes are named."""

import pytest

from shtml.labs import Lab, Task
from shtml.labs.check.judge import judge
from shtml.labs.feedback import repair
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.course import COURSE
from shtml.labs.format.starters import starter_file
from shtml.labs.prose import in_language
from shtml.language import PYTHON
from tests.support.course import changed, told, verdicts_on
from tests.support.data import data_json
from tests.support.sampling import sample

IN_HY = {  # Changes to the Hy solution, and part of what the student must be told.
    "pairs": [
        ("  (car (cdr items)))", "  (cdr items))", "Take its car"),
        ("(= n 0)", "(= n 1)", "misses 0"),
        ("(+ 1 (length (cdr items)))", "(len items)", "without len"),
    ],
    "map-filter-fold": [("(cons (f (car items))", "(cons (car items)", "never called")],
    "accumulators": [("(total-onto (cdr items) (+ so-far (car items)))", "(+ (car items) (total-onto (cdr items) so-far))", "still has work to do")],
    "attributes": [("(cddr element)", "(cdr element)", "is not a child")],
    "size-and-depth": [
        ("(+ (size (car nodes)) (size-each (cdr nodes)))", "(size (car nodes))", "siblings were dropped"),
        ("(max ", "(+ ", "only the deepest"),
        ("(+ 1 (depth-each (cdr node)))", "(+ 1 (max 1 (depth-each (cdr node))))", "off by one"),
    ],
    "i-to-b": [
        ("(cons 'b (i-to-b-each (cdr node)))", "(cons 'b (cdr node))", "children were not visited"),
        ("(element? node)", "(pair? node)", "@ list was treated as a child"),
    ],
    "links": [
        ("(is-not (attr 'href node) None)", "True", "without an href"),
        ("(tag? 'a node)", "True", "Only an a"),
        ("(append (links (car nodes)) (links-each (cdr nodes)))", "(links (car nodes))", "siblings"),
    ],
    "second-list": [
        ("(cadr lists)", "(car lists)", "the first list"),
        ("(cadr lists)", "(get lists -1)", "the last list"),
        ("(children (cadr lists))", '(find-all "li" (cadr lists))', "a list inside it"),
    ],
    "queue": [
        ("(reverse back)", "back", "must be reversed"),
        ("(balanced (cdr first) back)", "#((cdr first) back)", "must replace it"),
        ("(balanced first (cons item back))", "#((cons item first) back)", "a stack"),
    ],
    "crawl": [
        ("(in (front queue) seen)", "False", "visited twice"),
        ("(>= (len seen) limit)", "(> (len seen) limit)", "off by one"),
        ("(enqueue (attr 'href tree) queue)", "(do (enqueue (attr 'href tree) queue) queue)", "thrown away"),
    ],
    "collage": [
        ("(= depth 0)", "(< depth 0)", "off by one"),
        ("(gather-each (cdr urls) depth)", "(set)", "siblings were dropped"),
        ("(@ (src ~url))", "(src ~url)", "starts with @"),
    ],
    "prices": [
        ('(int (.join "" digits))', '(int (* 100 (float (.replace (.strip price "$USD ") "," ""))))', "A cent was lost"),
        ("tr:has(td)", "tr", "headings"),
        ("(all-goods (car onward) goods)", "{}", "later ones were dropped"),
        ("(< (get", "(<= (get", "equal price"),
    ],
    "feed": [
        ('(and (= name "title") self.in-item)', '(= name "title")', "channel's own title"),
        ("(+ (get self.titles -1) content)", "content", "in pieces"),
        ("(+ found (lfor", "(+ [] (lfor", "before this item"),
    ],
    "fold": [
        ("(fold-tree on-text on-element child)", "child", "without being folded"),
        ("(+ 1 (sum sizes))", "(sum sizes)", "not counted"),
    ],
    "expressions": [
        ("(int expr)", "expr", "turn it into a number"),
        ("(simplify left) (simplify right)", "left right", "not simplified"),
    ],
}  # fmt: skip

REPAIRED_IN_HY = [  # What is told of these comes from the search for a repair.
    ("pairs", "hy", "(+ 1 (length (cdr items)))", "(+ 1 (length items))", "but '() is needed"),
    ("size-and-depth", "hy", "(if (text? node)", "(if False", "when node is a text"),
    ("i-to-b", "hy", "(cons 'b (i-to-b-each (cdr node)))", "['b #* (i-to-b-each (cdr node))]", "but '(b) is needed"),
    ("i-to-b", "hy", "(eq? (car node) 'i)", "(= (car node) 'i)", "use eq?, and not ="),
    ("fold", "hy", " :default 0", "", "no answer for an empty list"),
    ("expressions", "hy", "(- a b)", "(- b a)", "in the wrong order"),
]  # fmt: skip

FROM_SCRATCH = [  # Answers that share nothing with the model's.
    ("i-to-b", "def i_to_b(n): return ('b' if n[0] == 'i' else n[0], *map(i_to_b, n[1:]))", "i_to_b('x') should give 'x'"),
    ("i-to-b", "def i_to_b(n): return tuple(map(i_to_b, n)) if type(n) is tuple else 'b' if n == 'i' else n", "i_to_b('i') should give 'i'"),
    ("i-to-b", "def i_to_b(n): return n if type(n) is str else ('b' if n[0] == 'i' else n[0], *map(i_to_b, n[1:]))", "attribute was renamed"),
    ("i-to-b", "def i_to_b(n): return n if type(n) is str else ['b' if n[0] == 'i' else n[0], *map(i_to_b, n[1:])]", "list was returned"),
    ("i-to-b", "from shtml import rename as r\ndef i_to_b(n): return r('i', 'b', n)", "without rename"),
    ("i-to-b", "from shtml.textbook.in_hy import *\ndef i_to_b(n): return rename('i', 'b', n)", "without rename"),
    ("i-to-b", "def i_to_b(n): print(n)", "does not return it"),
    ("pairs", "def swap(x): return (x[1], x[0], x[2:])", "should give (2, 1), but it returns this"),
    ("i-to-b", "def itob(n): pass", "no function called i_to_b"),
    ("pairs", "def length(x): return sum(1 for _ in x)", "without loops"),
    ("pairs", "def length(x): return sum(map(bool, x))", "asks for recursion"),
    ("pairs", "from shtml import cdr\ndef length(x): return 1 + length(cdr(x))", "when x is the empty list"),
    ("pairs", "def length(x): return 1 + length(x[1:])", "when x is the empty list"),
    ("size-and-depth", "def depth(n): return 0 if type(n) is str else 1 + max(map(depth, n[1:]), default=0)", "off by one"),
    ("queue", "empty = list\nis_empty = lambda q: not q\nfront = lambda q: q[0]\ndequeue = lambda q: q[1:]\ndef enqueue(x, q):\n q.append(x)\n return q", "changed in place"),
    ("fold", "from shtml import size", "The library's does not count"),
    ("fold", "import shtml\ndef size(n): return shtml.size(n)", "done with fold_tree"),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["py", "hy", "scm"])
@pytest.mark.parametrize("name", COURSE)
def test_the_solution_passes_and_the_starter_fails(name, suffix):
    lab = find_lab(name)
    verdicts = verdicts_on(name, lab.solution(suffix), suffix)
    assert [each.lines for each in verdicts if not each.passed] == []
    assert [each.task for each in verdicts] == [task.label for task in lab.tasks]  # And no remark.
    assert told(name, starter_file(lab, suffix, name), suffix).count("Not written yet") == len(
        lab.tasks
    )
    assert told(name, starter_file(lab, suffix, name, bare=True), suffix).count(
        "Not written"
    ) == len(lab.tasks)
    assert all(len([*task.hints, *lab.hints]) > 1 for task in lab.tasks)
    assert lab.picture


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE)
def test_each_mistake_of_a_lab_gets_its_own_message(name, monkeypatch):
    monkeypatch.setattr(repair, "MAX_TRIES", 0)
    lab = find_lab(name)
    assert sum(len(task.mistakes) for task in lab.tasks) >= 3
    for task in lab.tasks:
        for mistake in task.mistakes:
            (verdict,) = verdicts_on(name, lab.with_mistake(mistake), "py", task.name)
            assert verdict.reason.endswith(in_language(PYTHON, mistake.message))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [(name, *row) for name in COURSE for row in IN_HY.get(name, [])],
)
def test_wrong_answers_in_hy(name, old, new, message):
    assert message in told(name, changed(name, "hy", old, new), "hy")


@pytest.mark.parametrize(("name", "source", "message"), FROM_SCRATCH)
def test_wrong_answers_written_from_scratch(name, source, message):
    assert message in told(name, source, "py", seek_repair=True)


def test_recursion_through_map_or_a_decorator_counts():
    source = """from shtml import *
@deep_recursion
def i_to_b(n):
    if not (is_element(n) or is_document(n)): return n
    return ('b' if n[0] == 'i' else n[0], *map(i_to_b, n[1:]))"""
    assert [each.passed for each in verdicts_on("i-to-b", source, "py")] == [True]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("size-and-depth", "max(depth(car(nodes))", "max(size(car(nodes))"),
        ("i-to-b", "return node  #", "return ()  #"),
        ("i-to-b", 'car(node) == "i"', 'car(node).startswith("i")'),
        ("expressions", "int(expr)", "int(expr[0])"),
    ],
)
def test_an_unknown_mistake_fails_with_no_false_diagnosis(name, old, new):
    verdicts = verdicts_on(name, changed(name, "py", old, new), "py", seek_repair=True)
    (finding,) = [verdict.finding for verdict in verdicts if not verdict.passed]
    assert finding.kind == "value"


def test_a_library_function_can_be_required():
    source = changed("pairs", "py", "return car(cdr(items))", "return items[1]")
    assert "to be done with cdr" in told("pairs", source, "py")


def test_a_lab_may_give_floats_and_generators_and_name_files():
    lab = Lab(
        name="own",
        title="Own",
        brief="Write one_third; see my_notes.txt or http://shtml.test/a_b.",
        python="def third(): return 0.1 + 0.2\ndef each(): yield 1",
        hy="(defn third [])",
        tasks=[Task("third", [()]), Task("each", [()])],
    )
    answer = "def third(): return 0.3\ndef each(): return iter([1])"
    assert [verdict.passed for verdict in judge(lab, answer, "answer.py")] == [True, True]
    wrong = "def third(): return 0.31\ndef each(): return iter([2])"
    assert [verdict.passed for verdict in judge(lab, wrong, "answer.py")] == [False, False]
    assert "one-third; see my_notes.txt or http://shtml.test/a_b." in starter_file(lab, "hy", "own")


@pytest.mark.slow
def test_the_shared_answers_keep_their_verdicts(monkeypatch):
    monkeypatch.setattr(repair, "MAX_TRIES", 0)
    for answer in sample(data_json("answers.json"), 16):
        verdicts = verdicts_on(answer["lab"], answer["code"], answer["suffix"].lstrip("."))
        # The label of that one answer is from before append joined lists.
        is_mislabelled = answer["what"].startswith("Racket style")
        is_right = answer["correct"] != is_mislabelled
        assert all(verdict.passed for verdict in verdicts) == is_right, answer["what"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "suffix", "old", "new", "message"),
    [
        ("size-and-depth", "py", "return 0", "return 2", "With nodes = (), this is 2, but 0"),
        (
            "size-and-depth",
            "scm",
            "(size (car nodes))",
            "(car nodes)",
            "but 1 is needed here",
        ),
        ("size-and-depth", "py", "return 1 + size_each", "1 + size_each", "thrown away"),
        (
            "i-to-b",
            "py",
            "cons(i_to_b(car(nodes)), i",
            "(i_to_b(car(nodes)) + i",
            "but ('x',) is needed",
        ),
        ("second-list", "py", "lists[1]", "lists[2]", "this is 2, but 1 is needed"),
        ("pairs", "hy", "(+ 1 (length", "(add1 (length", "In Hy, write (+ n 1)"),
        ("pairs", "scm", "(- n 1)", "(n - 1)", "An operator goes first"),
        ("pairs", "py", "return 0", "print('at', items); return 1", "printed  at ()"),
        ("first-steps", "scm", "money (double price)", "(double price) money", "wrong order"),
        ("quoting", "hy", "`(h1 ~title)", "`(h1 title)", "only a symbol"),
        *REPAIRED_IN_HY,
    ],
)
def test_the_bug_is_shown(name, suffix, old, new, message):
    assert message in told(name, changed(name, suffix, old, new), suffix, seek_repair=True)


def test_kept_state_is_named():
    source = "def length(items, n=[0]):\n n[0] += bool(items)\n return length(items[1:]) if items else n[0]"
    assert "right in a fresh load, but not after a call on" in told("pairs", source, "py")


def test_a_repair_does_not_borrow_another_tasks_function():
    source = find_lab("size-and-depth").solution("py")
    source = source.replace("+ size_each(cdr(nodes))", "+ size(cdr(nodes))")
    source = source.replace("max(depth(car(nodes)), ", "(depth(car(nodes)) + ")
    assert "but 0 is needed here" in told("size-and-depth", source, "py", seek_repair=True)
