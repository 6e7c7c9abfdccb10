import pickle
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shtml import ShtmlError
from shtml.queue import Queue, dequeue, enqueue, front, is_empty
from tests.support.sampling import rounds


@given(st.lists(st.none() | st.integers()))
def test_every_version_agrees_with_a_deque(moves):
    versions = [(Queue(), deque())]
    for move in moves:
        queue, model = versions[-1]
        model = model.copy()
        if move is not None:
            queue = enqueue(move, queue)
            model.append(move)
        elif model:
            assert front(queue) == model.popleft()
            queue = dequeue(queue)
        versions.append((queue, model))
    for queue, model in versions:
        assert (list(queue), len(queue), is_empty(queue)) == (list(model), len(model), not model)
        assert queue == Queue(model)
        assert hash(queue) == hash(Queue(model))


def test_queues_are_equal_only_with_the_same_items_in_the_same_order():
    assert Queue("ab") == enqueue("b", Queue("a"))
    assert Queue("ab") != Queue("ba")
    assert Queue("ab") != Queue("abc")
    assert Queue("ab") != ["a", "b"]


def test_a_queue_far_longer_than_the_stack_is_deep():
    length = rounds(100_000, 1_000_000)
    queue = Queue()
    for number in range(length):
        queue = enqueue(number, queue)
    assert pickle.loads(pickle.dumps(queue)) == queue
    assert front(dequeue(queue)) == 1
    assert len(queue) == length


@pytest.mark.parametrize("call", [lambda: front(Queue()), lambda: dequeue(Queue())])
def test_an_empty_queue_says_so(call):
    with pytest.raises(ShtmlError, match="the queue is empty"):
        call()


def test_swapped_arguments():
    with pytest.raises(ShtmlError, match="last argument"):
        enqueue(Queue(), "x")
