"""The lab map-filter-fold."""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Lab, Mistake, Task

PYTHON = '''
from shtml import car, cdr, cons, is_null


def my_map(f, items):
    """my_map(abs, (-1, 2)) is (1, 2)."""
    if is_null(items):
        return <<()>>
    return <<cons(f(car(items)), my_map(f, cdr(items)))>>


def my_filter(keep, items):
    """The items that `keep` is true of, in order."""
    if is_null(items):
        return <<()>>
    if keep(car(items)):
        return <<cons(car(items), my_filter(keep, cdr(items)))>>
    return <<my_filter(keep, cdr(items))>>


def my_foldr(f, start, items):
    """my_foldr(f, 0, (1, 2)) is f(1, f(2, 0))."""
    if is_null(items):
        return <<start>>
    return <<f(car(items), my_foldr(f, start, cdr(items)))>>


def sum_odd_squares(items):
    """sum_odd_squares((1, 2, 3)) is 1 + 9."""
    odd = <<my_filter(lambda n: n % 2 == 1, items)>>
    return <<my_foldr(lambda n, total: n + total, 0, my_map(lambda n: n * n, odd))>>
'''

HY = """
(import shtml.scheme *)

(defn my-map [f items]
  "(my-map abs '(-1 2)) is (1 2)."
  (if (null? items)
      <<#()>>
      <<(cons (f (car items)) (my-map f (cdr items)))>>))

(defn my-filter [keep items]
  "The items that `keep` is true of, in order."
  (cond (null? items)      <<#()>>
        (keep (car items)) <<(cons (car items) (my-filter keep (cdr items)))>>
        True               <<(my-filter keep (cdr items))>>))

(defn my-foldr [f start items]
  "(my-foldr f 0 '(1 2)) is (f 1 (f 2 0))."
  (if (null? items)
      <<start>>
      <<(f (car items) (my-foldr f start (cdr items)))>>))

(defn sum-odd-squares [items]
  "(sum-odd-squares '(1 2 3)) is 1 + 9."
  (let [odd <<(my-filter (fn [n] (= (% n 2) 1)) items)>>]
    <<(my-foldr (fn [n total] (+ n total)) 0 (my-map (fn [n] (* n n)) odd))>>))
"""

SCHEME = """
;; (my-map abs '(-1 2)) is (1 2).
(define (my-map f items)
  (if (null? items)
      <<'()>>
      <<(cons (f (car items)) (my-map f (cdr items)))>>))

;; The items that `keep` is true of, in order.
(define (my-filter keep items)
  (cond ((null? items) <<'()>>)
        ((keep (car items)) <<(cons (car items) (my-filter keep (cdr items)))>>)
        (else <<(my-filter keep (cdr items))>>)))

;; (my-foldr f 0 '(1 2)) is (f 1 (f 2 0)).
(define (my-foldr f start items)
  (if (null? items)
      <<start>>
      <<(f (car items) (my-foldr f start (cdr items)))>>))

;; (sum-odd-squares '(1 2 3)) is 1 + 9.
(define (sum-odd-squares items)
  (let ((odd <<(my-filter odd? items)>>))
    <<(my-foldr + 0 (my-map (lambda (n) (* n n)) odd))>>))
"""

LISTS = [(), (1,), (2,), (1, 2), (2, 1), (3, 4, 5)]
ANY_LIST = st.lists(st.integers(0, 9), max_size=6).map(tuple)


def double(n: int) -> int:
    return 2 * n


def is_odd(n: int) -> bool:
    return n % 2 == 1


def minus(a: int, b: int) -> int:
    return a - b


def given(*first: Any) -> tuple[Any, Any]:
    """The examples and the inputs of a task that takes these arguments and then a list."""
    return [(*first, items) for items in LISTS], ANY_LIST.map(lambda items: (*first, items))


LAB = Lab(
    name="map-filter-fold",
    title="map, filter and foldr: functions that take functions",
    brief="""
        Three shapes of recursion on a list come up again and again: change each item, keep some
        of them, and combine them all. Write each shape once, with what differs as an argument.

        Then write sum_odd_squares from those three, with no recursion of its own.

        foldr puts a function in place of each cons of a list, and a start in place of its end.
        With minus and 0, the list of 1 and 2 becomes:
    """,
    picture=("minus", "1", ("minus", "2", "0")),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "my_map",
            *given(double),
            mistakes=[Mistake("f is never applied.", "cons(f(car(items)),", "cons(car(items),")],
            recursive=True,
            loops=False,
            hints=[
                "The answer has as many items as the list.",
                "Cons f of the car onto the answer for the cdr.",
            ],
        ),
        Task(
            "my_filter",
            *given(is_odd),
            mistakes=[
                Mistake(
                    "It stops at the first item that is not kept.",
                    "return my_filter(keep, cdr(items))",
                    "return ()",
                )
            ],
            recursive=True,
            loops=False,
            hints=[
                "Both cases go on with the cdr.",
                "They differ only in whether the car is consed on.",
            ],
        ),
        Task(
            "my_foldr",
            *given(minus, 10),
            mistakes=[Mistake("The empty list must give the start.", "return start", "return 0")],
            recursive=True,
            loops=False,
            hints=[
                "The empty list gives the start.",
                "f takes the car first, and then the fold of the cdr.",
            ],
        ),
        Task(
            "sum_odd_squares",
            *given(),
            loops=False,
            uses="my_foldr",
            hints=["Filter, then map, then fold.", "A sum is a fold with addition, from 0."],
        ),
    ],
)
