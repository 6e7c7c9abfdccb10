import copy
import json
import pickle
import tracemalloc

import pytest

from shtml import (
    TreeError,
    caddr,
    cadr,
    car,
    cddr,
    cdr,
    children,
    cons,
    is_element,
    is_null,
    to_sexp,
)

NODE = ("p", "hello", ("br",), "again")


def test_a_tail_passes_for_the_slice():
    tail = cdr(NODE)
    cut = NODE[1:]
    assert tail == cut
    assert cut == tail
    assert hash(tail) == hash(cut)
    assert repr(tail) == repr(cut)
    assert isinstance(tail, tuple)
    assert tail != NODE
    assert tail < (*cut, "z")
    assert (tail[-1], tail[1:], tail[::-1], len(tail)) == (cut[-1], cut[1:], cut[::-1], 3)
    assert ("b",) + tail == ("b", *cut)
    assert tail + ("z",) == (*cut, "z")
    assert tail + tail == cut * 2
    assert pickle.loads(pickle.dumps(tail)) == cut
    assert copy.deepcopy(tail) == cut
    assert json.dumps(tuple(tail)) == json.dumps(cut)
    match tail:
        case (first, *rest):
            assert (first, rest) == ("hello", [("br",), "again"])
        case _:
            pytest.fail("a tail did not match")


def test_a_tail_has_one_type_and_is_a_forest():
    assert len({type(cdr(x)) for x in (("a",), NODE, ["a"], cdr(NODE), ("a",) * 10_000)}) == 1
    assert to_sexp(cdr(("p", "hello"))) == '("hello")'
    assert not is_element(cdr(NODE))
    assert is_null(cdr(("br",)))


@pytest.mark.parametrize("length", [1, 3, 5000])
@pytest.mark.parametrize(
    "copied",
    [
        lambda tail: pickle.loads(pickle.dumps(tail)),
        lambda tail: pickle.loads(pickle.dumps([tail], protocol=0))[0],
        copy.copy,
        copy.deepcopy,
        lambda tail: tail[:],
        lambda tail: tail[::-1][::-1],
        lambda tail: tail[:1] + tail[1:],
        lambda tail: tail + (),
        lambda tail: () + tail,
        lambda tail: tail * 1,
    ],
)
def test_a_copy_of_a_tail_is_still_a_forest(copied, length):
    texts = [f"text{number}" for number in range(length)]
    result = copied(cdr(("p", *texts)))
    assert not is_element(result)
    assert children(result) == texts


def test_a_slice_of_a_tail_is_a_forest_and_shares_no_list():
    assert children(cdr(NODE)[2:]) == ["again"]
    items = ["a", "b", "c"]
    copies = [cdr(items)[:], copy.copy(cdr(items))]
    items.clear()
    assert copies == [["b", "c"], ["b", "c"]]


def test_a_pickled_tail_leaves_out_what_came_before_it():
    assert len(pickle.dumps(cdr(("x" * 10_000, "y")))) < 200


def test_cdr_copies_nothing():
    tails = [("x",) * 10_000]
    tracemalloc.start()
    while tails[-1]:
        tails.append(cdr(tails[-1]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000


def test_cons_gives_plain_tuples():
    assert type(cons("b", cdr(NODE))) is type(cons("b", map(str, []))) is tuple
    assert type(car(cons(cdr(NODE), ()))) is tuple
    assert (cadr(NODE), cddr(NODE), caddr(NODE)) == ("hello", NODE[2:], ("br",))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: car("hello"), "car: expected a pair, got the text 'hello'$"),
        (lambda: cdr(()), "cdr: expected a pair, got the empty list"),
        (lambda: cadr(("p",)), "cadr: expected a list of at least 2 items"),
        (lambda: car(reversed(NODE)), r"got an iterator; put tuple\(...\) around"),
        (lambda: cons("a", "b"), "cons: expected a list"),
    ],
)
def test_errors(call, message):
    with pytest.raises(TreeError, match=message):
        call()
