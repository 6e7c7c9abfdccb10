"""The lab accumulators."""

from hypothesis import strategies as st

from shtml.labs import Lab, Mistake, Task

PYTHON = '''
from shtml import car, cdr, cons, is_null


def total(items):
    """total((1, 2, 3)) is 6."""
    return total_onto(items, <<0>>)


def total_onto(items, so_far):
    """`so_far`, plus the total of the items."""
    if is_null(items):
        return <<so_far>>
    return <<total_onto(cdr(items), so_far + car(items))>>


def backward(items):
    """backward((1, 2, 3)) is (3, 2, 1)."""
    return backward_onto(items, <<()>>)


def backward_onto(items, so_far):
    """The items from last to first, and then those of `so_far`."""
    if is_null(items):
        return <<so_far>>
    return <<backward_onto(cdr(items), cons(car(items), so_far))>>


def fibonacci(n):
    """0, 1, 1, 2, 3, 5, ...: fibonacci(0) is 0, and each is the sum of the two before it."""
    return <<fibonacci_from(0, 1, n)>>


def fibonacci_from(this, following, n):
    """The number n places on, in the series that begins with these two."""
    if <<n == 0>>:
        return <<this>>
    return <<fibonacci_from(following, this + following, n - 1)>>
'''

HY = """
(import shtml.scheme *)

(defn total [items]
  "(total '(1 2 3)) is 6."
  (total-onto items <<0>>))

(defn total-onto [items so-far]
  "`so-far`, plus the total of the items."
  (if (null? items)
      <<so-far>>
      <<(total-onto (cdr items) (+ so-far (car items)))>>))

(defn backward [items]
  "(backward '(1 2 3)) is (3 2 1)."
  (backward-onto items <<#()>>))

(defn backward-onto [items so-far]
  "The items from last to first, and then those of `so-far`."
  (if (null? items)
      <<so-far>>
      <<(backward-onto (cdr items) (cons (car items) so-far))>>))

(defn fibonacci [n]
  "0, 1, 1, 2, 3, 5, ...: (fibonacci 0) is 0, and each is the sum of the two before it."
  <<(fibonacci-from 0 1 n)>>)

(defn fibonacci-from [this following n]
  "The number n places on, in the series that begins with these two."
  (if <<(= n 0)>>
      <<this>>
      <<(fibonacci-from following (+ this following) (- n 1))>>))
"""

SCHEME = """
;; (total '(1 2 3)) is 6.
(define (total items)
  (total-onto items <<0>>))

;; `so-far`, plus the total of the items.
(define (total-onto items so-far)
  (if (null? items)
      <<so-far>>
      <<(total-onto (cdr items) (+ so-far (car items)))>>))

;; (backward '(1 2 3)) is (3 2 1).
(define (backward items)
  (backward-onto items <<'()>>))

;; The items from last to first, and then those of `so-far`.
(define (backward-onto items so-far)
  (if (null? items)
      <<so-far>>
      <<(backward-onto (cdr items) (cons (car items) so-far))>>))

;; 0, 1, 1, 2, 3, 5, ...: (fibonacci 0) is 0, and each is the sum of the two before it.
(define (fibonacci n)
  <<(fibonacci-from 0 1 n)>>)

;; The number n places on, in the series that begins with these two.
(define (fibonacci-from this following n)
  (if <<(= n 0)>>
      <<this>>
      <<(fibonacci-from following (+ this following) (- n 1))>>))
"""

LISTS = [((),), ((4,),), ((1, 2),), ((1, 2, 3),)]
ANY_LIST = st.tuples(st.lists(st.integers(1, 9), max_size=7).map(tuple))

LAB = Lab(
    name="accumulators",
    title="Accumulators and tail calls",
    brief="""
        length had work left after each call: it still had to add 1. A tail call leaves none. It
        is the last thing that a function does, so its answer is the function's answer.

        The trick is an accumulator: an extra argument that carries the result so far. When the
        list runs out, that is the answer. Write total, backward and fibonacci in this way, and
        watch them with steps: the lines no longer grow.

        Scheme makes such a call in no space, so it is a loop. Python and Hy still use a frame.
    """,
    picture=("total-onto (1 2) 0", ("total-onto (2) 1", ("total-onto () 3", "3"))),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "total",
            LISTS,
            ANY_LIST,
            [
                Mistake(
                    "What was gathered so far is dropped at each step.",
                    "so_far + car(items)",
                    "car(items)",
                )
            ],
            tail=True,
            loops=False,
            hints=[
                "Before any item, the total so far is 0.",
                "Add the car to the accumulator, and go on with the cdr.",
            ],
        ),
        Task(
            "backward",
            LISTS,
            ANY_LIST,
            [
                Mistake(
                    "Each item goes at the end, so the order stays.",
                    "cons(car(items), so_far)",
                    "(*so_far, car(items))",
                )
            ],
            tail=True,
            loops=False,
            hints=[
                "Think of dealing cards from one pile onto another.",
                "Cons the car onto the accumulator.",
            ],
        ),
        Task(
            "fibonacci",
            [(0,), (1,), (2,), (3,), (7,)],
            st.tuples(st.integers(0, 15)),
            [
                Mistake(
                    "It is one place too far on: the series begins with 0.",
                    "return this\n",
                    "return following\n",
                )
            ],
            tail=True,
            loops=False,
            hints=[
                "Carry two numbers, since each step needs the last two.",
                "One place on, the second becomes the first, and their sum the second.",
            ],
        ),
    ],
)
