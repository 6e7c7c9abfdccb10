"""The tasks of the lab expressions."""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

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
LEAVES_ARE_TEXTS = 'The leaves are texts. Compare with "0" and "1", and not with numbers.'

PICTURE = TREE

TASKS = [
    Task(
        "evaluate",
        [(expr, 5) for expr in SAMPLES],
        st.tuples(EXPRESSIONS, st.integers(2, 9)),
        [
            Mistake("The operands of - are the wrong way round.", "a - b", "b - a"),
            Mistake("A leaf is a text: turn it into a number.", "int(expr)", "expr"),
            Mistake('The leaf "x" has no digits. Its value is `x`.', 'x if expr == "x" else ', ""),
        ],
        recursive=True,
        banned=[eval],
        hints=[
            'There are two kinds of leaf. The leaf "x" has the value of the parameter `x`. Any '
            "other is a text of digits, which {Python, Hy: `int`; Scheme: `string->number`} "
            "turns into a number.",
            "`a` and `b` are the values of the two operands. Each operand is an expression, so "
            "call `evaluate` on it, with the same `x`.",
            "The operator chooses what to do with `a` and `b`: add, subtract or multiply. "
            "{Hy, Scheme: Use a `cond`, with tests such as `(eq? op '+)`.}",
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
            Mistake(LEAVES_ARE_TEXTS, '"0"', "0"),
            Mistake(LEAVES_ARE_TEXTS, '"1"', "1"),
            Mistake(LEAVES_ARE_TEXTS, '("+", "0"), ("-", "0")', '("+", 0), ("-", 0)'),
            Mistake(
                f"No rule was ever applied. {LEAVES_ARE_TEXTS}",
                "apply_rules(op, simplify(left), simplify(right))",
                "expr",
            ),
            Mistake(
                "0 - e is not e. Only e - 0 is.",
                '(op, a) in (("+", "0"),',
                '(op, a) in (("+", "0"), ("-", "0"),',
            ),
            Mistake(
                "Simplify the operands first. Then a rule may apply that did not before.",
                "apply_rules(op, simplify(left), simplify(right))",
                "(op, simplify(left), simplify(right)) if apply_rules(*expr) == expr "
                "else simplify(apply_rules(*expr))",
            ),
        ],
        recursive=True,
        hints=[
            "A leaf cannot be made simpler. For an operation, simplify both operands, and hand "
            "the results to `apply_rules`.",
            'In `apply_rules`, compare with the texts "0" and "1", and not with numbers. '
            "{Hy, Scheme: Use `equal?`, since an operand may be a list.}",
            'The first test is for a `*` with "0" on either side. The second is for 0 + e and '
            "1 * e. The third is for the three rules that are left.",
        ],
    ),
]
