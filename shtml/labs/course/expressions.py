"""The lab expressions."""

from hypothesis import strategies as st

from shtml.labs import Lab, Mistake, Task

PYTHON = '''
from shtml import is_text


def evaluate(expr, x):
    """The value of an expression, when the leaf "x" stands for the number x."""
    if is_text(expr):
        return <<x if expr == "x" else int(expr)>>
    op, left, right = expr
    a, b = <<evaluate(left, x), evaluate(right, x)>>
    return <<a + b if op == "+" else a - b if op == "-" else a * b>>


def simplify(expr):
    """The expression with the rules applied everywhere."""
    if is_text(expr):
        return <<expr>>
    op, left, right = expr
    return <<apply_rules(op, simplify(left), simplify(right))>>


def apply_rules(op, a, b):
    """One operation on two operands that are as simple as can be already."""
    if <<op == "*" and "0" in (a, b)>>:
        return "0"
    if <<(op, a) in (("+", "0"), ("*", "1"))>>:
        return b
    if <<(op, b) in (("+", "0"), ("-", "0"), ("*", "1"))>>:
        return a
    return (op, a, b)
'''

HY = """
(import shtml.scheme *)

(defn evaluate [expr x]
  "The value of an expression, when the leaf x stands for the number x."
  (if (text? expr)
      <<(if (eq? expr 'x) x (int expr))>>
      (let [[op left right] expr
            a <<(evaluate left x)>>
            b <<(evaluate right x)>>]
        <<(cond (eq? op '+) (+ a b) (eq? op '-) (- a b) True (* a b))>>)))

(defn simplify [expr]
  "The expression with the rules applied everywhere."
  (if (text? expr)
      <<expr>>
      (let [[op left right] expr]
        <<(apply-rules op (simplify left) (simplify right))>>)))

(defn apply-rules [op a b]
  "One operation on two operands that are as simple as can be already."
  (cond <<(and (eq? op '*) (in "0" [a b]))>> "0"
        <<(in [op a] [["+" "0"] ["*" "1"]])>> b
        <<(in [op b] [["+" "0"] ["-" "0"] ["*" "1"]])>> a
        True #(op a b)))
"""

SCHEME = """
;; The value of an expression, when the leaf "x" stands for the number x.
(define (evaluate expr x)
  (if (text? expr)
      <<(if (equal? expr "x") x (string->number expr))>>
      (let ((a <<(evaluate (cadr expr) x)>>)
            (b <<(evaluate (caddr expr) x)>>))
        <<(case (car expr) ((+) (+ a b)) ((-) (- a b)) (else (* a b)))>>)))

;; The expression with the rules applied everywhere.
(define (simplify expr)
  (if (text? expr)
      <<expr>>
      <<(apply-rules (car expr) (simplify (cadr expr)) (simplify (caddr expr)))>>))

;; One operation on two operands that are as simple as can be already.
(define (apply-rules op a b)
  (cond (<<(and (eq? op '*) (member "0" (list a b)))>> "0")
        (<<(member (list op a) '((+ "0") (* "1")))>> b)
        (<<(member (list op b) '((+ "0") (- "0") (* "1")))>> a)
        (else (list op a b))))
"""

TREE = ("*", ("+", "x", "0"), ("-", "3", "1"))
EXPRESSIONS = st.recursive(
    st.sampled_from(["x", "0", "1", "2"]),
    lambda inner: st.tuples(st.sampled_from("+-*"), inner, inner),
    max_leaves=6,
)
SAMPLES = [
    "2", "10", "x", ("+", "x", "0"), ("-", "0", "x"), ("*", "1", "x"), ("*", "x", "0"), TREE,
    ("+", "x", ("*", "0", "x")),
]  # fmt: skip

LAB = Lab(
    name="expressions",
    title="Evaluate and simplify arithmetic trees",
    brief="""
        Arithmetic is a tree too; from_ast makes one from Python's. Here an expression is a leaf,
        which is the text "x" or the text of a whole number, or else +, - or * with two operands.

        Write evaluate. Then write simplify, with these rules and no others: e+0, 0+e, e-0, e*1 and
        1*e are e, while e*0 and 0*e are 0. Simplifying an operand may let a rule apply above it.
    """,
    picture=TREE,
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "evaluate",
            [(expr, 5) for expr in SAMPLES],
            st.tuples(EXPRESSIONS, st.integers(2, 9)),
            [
                Mistake("The operands of - are the wrong way round.", "a - b", "b - a"),
                Mistake("A leaf is text: turn it into a number.", "int(expr)", "expr"),
                Mistake("The leaf x is no number: use the argument.", 'x if expr == "x" else ', ""),
            ],
            recursive=True,
            banned=[eval],
            hints=[
                "A leaf is text even when it is a number, so it must be converted.",
                "Evaluate both operands, and then let the operator choose what to do with them.",
            ],
        ),
        Task(
            "simplify",
            [(expr,) for expr in SAMPLES],
            st.tuples(EXPRESSIONS),
            [
                Mistake(
                    "The operands were not simplified.",
                    "simplify(left), simplify(right)",
                    "left, right",
                ),
                Mistake(
                    "0 - e is not e.",
                    '(op, a) in (("+", "0"),',
                    '(op, a) in (("+", "0"), ("-", "0"),',
                ),
                Mistake(
                    "A rule applies only once the operands are simplified: do those first.",
                    "apply_rules(op, simplify(left), simplify(right))",
                    "(op, simplify(left), simplify(right)) if apply_rules(*expr) == expr "
                    "else simplify(apply_rules(*expr))",
                ),
            ],
            recursive=True,
            hints=[
                "Compare with the text 0, not the number.",
                "Simplify the operands first, and only then try the rules on the results.",
            ],
        ),
    ],
)
