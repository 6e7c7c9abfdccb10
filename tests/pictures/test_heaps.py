"""Scheme's pairs and environments, drawn."""

import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

import shtml
from shtml import ShtmlError, attr, css, draw, parse_xml, text
from shtml.interpreter.program import run
from shtml.interpreter.values import NIL, Pair
from shtml.language import HY, PYTHON, SCHEME
from shtml.pictures.pairs import HeapPicture
from tests.support.sampling import rounds

ACCOUNTS = """
(define unrelated (list 1 2))
(define (make-account balance)
  (define (withdraw amount) (set! balance (- balance amount)) balance)
  (define (dispatch m) withdraw)
  dispatch)
(define a (make-account 100))
(define b (make-account 50))
((a 'withdraw) 30)
"""


def scheme(code):
    return list(run(code))[-1]


def lines(code, width=100):
    return scheme(code).render(width).split("\n")


def frames(picture):
    things = picture.heap.things.values()
    return {thing.name: dict(thing.slots) for thing in things if thing.kind == "frame"}


def test_a_shared_list_is_drawn_once():
    assert lines("(define x (list 'a #t)) (draw (list x x))") == [
        "[•|•]────────→[•|/]",
        " │             │",
        " ↓ #1          ↓",
        "[•|•]──→[•|/]  #1",
        " │       │",
        " ↓       ↓",
        " a       #t",
    ]


def test_a_cycle():
    assert lines("(define c (list 1 2)) (set-cdr! (cdr c) c) (draw c)") == [
        "   #1",
        "[•|•]──→[•|•]──→ #1",
        " │       │",
        " ↓       ↓",
        " 1       2",
    ]


def test_a_queue_is_one_row_with_a_pointer_to_its_end():
    assert lines("(define l (list 'a 'b)) (draw (cons l (cdr l)))")[:4] == [
        "[•|•]──→ #1",
        " │",
        " ↓         #1",
        "[•|•]──→[•|/]",
    ]


def test_vectors_and_records():
    code = "(define-record-type <point> (point x y) point? (x x-of) (y y-of))"
    assert lines(f"{code} (draw (vector #\\a (point 1/2 '())))") == [
        "┌─ vector ─┐",
        "│ 0: #\\a   │",
        "│ 1: •─────┼──→┌─ point ─┐",
        "└──────────┘   │ x: 1/2  │",
        "               │ y: ()   │",
        "               └─────────┘",
    ]


def test_a_plain_list_is_a_tree_in_schemes_words():
    picture = scheme("""(draw (list #t 1/2 #\\a "s" 'True))""").in_language(SCHEME)
    assert picture.render(80).split("\n")[-1].split() == ["#t", "1/2", "#\\a", '"s"', "True"]
    assert repr(scheme("""(draw '(p "a" (b "c")))""")) == repr(draw(("p", "a", ("b", "c"))))
    assert "«b»" in repr(scheme("""(define b '(b)) (draw (list 'p b b) #:highlight "b")"""))


def test_pairs_are_the_same_in_every_language():
    in_python = draw(("p", ("br",), (), "text"), pairs=True)
    assert repr(scheme("""(draw '(p (br) () "text") #:pairs #t)""")) == repr(in_python)


@pytest.mark.parametrize("pairs", [False, True])
def test_truth_is_written_in_the_language_of_the_prompt(pairs):
    picture = draw([True], pairs=pairs)
    shown = [repr(picture.in_language(each)).split()[-1] for each in (SCHEME, HY, PYTHON)]
    assert shown == ["#t", "True", "True"]


def test_a_counters_environment():
    code = """(define (counter-from n) (lambda () ; One more.
                (set! n (+ n 1)) n))
              (define counter (counter-from 0)) (counter) (draw counter)"""
    assert lines(code) == [
        "┌─ global ────────┐",
        "│ counter-from: •─┼──→(•)(•)──→ global",
        "│                 │    ↓",
        "│                 │   parameters: n",
        "│                 │   body: (lambda () (set! n (+ n 1)) n)",
        "│                 │",
        "│ counter: •──────┼──→(•)(•)──→ E1",
        "└─────────────────┘    ↓",
        " ↑                    parameters: ()",
        " │                    body: (set! n (+ n 1)) n",
        " │",
        " └──┌─ E1: counter-from ─┐",
        "    │ n: 1               │",
        "    └────────────────────┘",
    ]


def test_two_accounts_have_two_frames():
    found = frames(scheme(f"{ACCOUNTS} (draw (list a b))"))
    assert list(found["global"]) == ["make-account", "a", "b"]
    assert [found[name]["balance"] for name in ("E1", "E2")] == ["70", "50"]
    assert found["global"]["a"] == found["E1"]["dispatch"]
    assert found["global"]["b"] == found["E2"]["dispatch"]
    assert list(frames(scheme(f"{ACCOUNTS} (draw b)"))["global"]) == ["make-account", "b"]


def test_the_global_frame_has_what_the_code_uses():
    code = "(define n 1) (define m 2) (define (g) (set! n 5)) (define (f) (car (g))) (draw f)"
    assert list(frames(scheme(code))["global"]) == ["n", "g", "f"]


@pytest.mark.parametrize(
    ("procedure", "described"),
    [
        ("(let loop ((i 0)) 'first loop)", ["parameters: i", "body: 'first loop"]),
        ("(lambda (a . more) (cond (a 1)))", ["parameters: a . more", "body: (cond (a 1))"]),
        (
            "(case-lambda ((a) a) ((a b) a b))",
            ["parameters: a", "body: a", "parameters: a b", "body: a b"],
        ),
    ],
)
def test_a_procedure_shows_its_own_text(procedure, described):
    heap = scheme(f"(draw {procedure})").heap
    assert list(heap.things[heap.root].lines) == described


def test_a_cut_list_counts_the_rest():
    assert lines("(draw (iota 100) #:pairs #t #:limit 2)")[0] == "[•|•]──→[•|•]──→… 98 more"


def test_a_picture_does_not_change_with_its_value():
    assert lines("(define p (cons 1 2)) (define d (draw p)) (set-car! p 9) d")[-1] == " 1"


@pytest.mark.parametrize(
    "value",
    [
        "(apply circular-list (iota 20000))",
        "(make-vector 100000 (list 1))",
        "(fold (lambda (n rest) (list rest)) '() (iota 5000))",
        "(fold (lambda (n f) (lambda () (f))) car (iota 5000))",
    ],
)
def test_a_large_value_is_cut(value):
    picture = scheme(f"(draw {value} #:limit 30)")
    assert len(picture.heap.things) <= 35
    assert "…" in picture.render(100)
    assert "…" in text(parse_xml(picture._repr_svg_()))


def test_a_long_cycle_is_continued_below():
    drawn = lines("(draw (apply circular-list (iota 30)))", 60)
    assert max(map(len, drawn)) <= 60
    assert re.findall(r"(?<![#\d])\d+", "\n".join(drawn)) == [*map(str, range(30))]


def test_a_programs_text_stays_text():
    code = r'(draw (let ((|<b>\x1b;| "</text><script>\x1b;")) (lambda () "<i>\n")))'
    picture = scheme(code)
    svg = parse_xml(picture._repr_svg_(), strict=True)
    assert css("script, b, i", svg) == []
    assert "</text><script>" in text(svg)
    assert repr(picture).replace("\n", "").isprintable()


def tangle(seed):
    """The first of some pairs that point at one another by chance."""
    chance = random.Random(seed)
    pairs = [Pair(NIL, NIL) for _ in range(chance.randint(1, 12))]
    for pair in pairs:
        pair.car = chance.choice([*pairs, *pairs, NIL, 1, 2, 3])
        pair.cdr = chance.choice([*pairs, *pairs, NIL, 4])
    return pairs[0]


@pytest.mark.parametrize("seed", range(rounds(20, 60)))
def test_the_arrows_of_an_svg_are_the_pointers(seed):
    """Follow the drawn arrows from box to box, beside the pairs themselves."""
    first = tangle(seed)
    svg = parse_xml(draw(first, pairs=True)._repr_svg_())
    halves = [(int(attr("x", box)), int(attr("y", box))) for box in css("rect[x]", svg)]
    corners = halves[::2]
    shafts = [attr("d", path).split(" M")[0] for path in css('path[d*="L"]', svg)]
    arrows = [[(int(x), int(y)) for x, y in re.findall(r"(\d+) (\d+)", each)] for each in shafts]
    tips = {arrow[0]: arrow[-1] for arrow in arrows}
    assert all(a[0] == b[0] or a[1] == b[1] for arrow in arrows for a, b in pairwise(arrow))

    def touched(x, y):
        return [(left, top) for left, top in corners if 0 <= x - left <= 30 and 0 <= y - top <= 30]

    drawn_at = {first: corners[0]}
    waiting = [first]
    while waiting:
        pair = waiting.pop()
        left, top = drawn_at[pair]
        for part, dot in [(pair.car, (left + 15, top + 15)), (pair.cdr, (left + 45, top + 15))]:
            if isinstance(part, Pair):
                [corner] = touched(*tips[dot])
                if part not in drawn_at:
                    waiting.append(part)
                assert drawn_at.setdefault(part, corner) == corner
    assert sorted(drawn_at.values()) == sorted(corners)


@pytest.mark.parametrize("suffix", ["svg", "txt"])
@pytest.mark.parametrize(
    "picture",
    ["(draw '(7 . 2))", "(draw '(p 7))", "(trace f 7)", "(steps f 7)", """(diff '(p "7") '(p))"""],
)
def test_saving_is_one_call(picture, suffix):
    code = f'(define (f n) n) (define it {picture}) (save "a.{suffix}" it) (it.save "b.{suffix}")'
    scheme(code)
    saved = Path(f"a.{suffix}").read_text("utf-8")
    assert saved == Path(f"b.{suffix}").read_text("utf-8")
    assert "7" in (text(parse_xml(saved)) if suffix == "svg" else saved)


def test_saving_from_python():
    picture = draw(("p", "a"), pairs=True)
    assert isinstance(picture, HeapPicture)
    shtml.save("a.txt", picture)
    assert Path("a.txt").read_text("utf-8") == f"{picture}\n"
    with pytest.raises(ShtmlError, match=".svg or .txt"):
        shtml.save("a.html", picture)
