"""The tasks of the lab interpreter.

A task's inputs use only the forms of the tasks before it, so each can pass as soon as it is done.
"""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

SITE = "http://shtml.test/"
X = ("get", "x")
Y = ("get", "y")
FAILS = ("find", "!", ("p",))  # To evaluate it is an error, since "!" is no selector.
USE_GET = "A text alone stands for itself. To read a variable, use `get` with its name."

NAMES = st.sampled_from(["x", "y"])
TEXTS = st.sampled_from(["oak", "ash", ""])
VALUES = st.lists(st.one_of(TEXTS, st.tuples(st.just("b"), TEXTS)), max_size=3)
ENVIRONMENTS = st.dictionaries(NAMES, VALUES)
LEAVES = st.one_of(TEXTS, st.sampled_from([X, Y]))


def elements(parts: Any) -> Any:
    return st.builds(
        lambda name, inside: (name, *inside), st.sampled_from("pi"), st.lists(parts, max_size=3)
    )


def conditions(parts: Any) -> Any:
    return st.tuples(st.just("if"), parts, parts, parts)


def repetitions(parts: Any) -> Any:
    return st.tuples(st.just("for"), NAMES, parts, parts)


WITH_ELEMENTS = st.one_of(LEAVES, elements(LEAVES))
WITH_IF = st.one_of(WITH_ELEMENTS, conditions(LEAVES))
WITH_FOR = st.one_of(WITH_ELEMENTS, repetitions(LEAVES))


def on_the_site(code: Any, url: str) -> Any:
    return code.render(code.price_list(), url)


PICTURE = ("ul", ("for", "x", ("get", "trees"), ("li", X)))

TASKS = [
    Task(
        "lookup",
        [("x", {"x": ["oak"]}), ("y", {"x": ["oak"], "y": ["ash", "elm"]}), ("x", {})],
        st.tuples(NAMES, ENVIRONMENTS),
        [
            Mistake(
                "The environment may not have this name. Then the value is the empty list.",
                "env.get(name, [])",
                "env[name]",
            ),
            Mistake(
                "The value in the environment is a list already.",
                "env.get(name, [])",
                "[env[name]] if name in env else []",
            ),
        ],
        hints=[
            "There are two cases: the environment has the name, or it does not.",
            "{Python: `name in env` tells which, and `env[name]` is the value. "
            "`env.get(name, [])` does both cases at once.; "
            "Hy: `(in name env)` tells which, and `(get env name)` is the value.; "
            "Scheme: `(assoc name env)` gives the entry, or `#f`. The value is the entry's "
            "second item.}",
        ],
    ),
    Task(
        "evaluate_each",
        [([], {}), (["oak"], {}), (["oak", "ash"], {}), (["a", X, Y], {"x": ["oak", "ash"]})],
        st.tuples(st.lists(LEAVES, max_size=4), ENVIRONMENTS),
        [
            Mistake(
                "Each value is a list. Join those lists into one.",
                "node for expr in exprs for node in evaluate(expr, env)",
                "evaluate(expr, env) for expr in exprs",
            ),
            Mistake(
                "The expressions were not evaluated.",
                "[node for expr in exprs for node in evaluate(expr, env)]",
                "list(exprs)",
            ),
        ],
        hints=[
            "Call `evaluate` on each expression, with the same environment.",
            "Each call gives a list. Join them, with {Python: a comprehension that has two "
            "`for` parts; Hy, Scheme: `append-map`}.",
        ],
    ),
    Task(
        "evaluate_element",
        [
            (("br",), {}),
            (("p", "oak"), {}),
            (("p", X), {"x": ["oak", "ash"]}),
            (("a", ("@", ("href", X)), ("b", "Go")), {"x": ["/map"]}),
        ],
        st.tuples(elements(WITH_ELEMENTS), ENVIRONMENTS),
        [
            Mistake(
                "Every value is a list of nodes, so put the element in a list.",
                "[cons(car(expr), evaluate_each(cdr(expr), env))]",
                "cons(car(expr), evaluate_each(cdr(expr), env))",
            ),
            Mistake(
                "The parts of the element were not evaluated.",
                "evaluate_each(cdr(expr), env)",
                "cdr(expr)",
            ),
        ],
        hints=[
            "The `car` is the name, and the `cdr` is a run of expressions.",
            "`evaluate_each` gives the children, and `cons` makes the element. Put that in a list.",
        ],
    ),
    Task(
        "evaluate_if",
        [
            (X, "yes", "no", {"x": ["oak"]}),
            (X, "yes", "no", {"x": []}),
            ("", X, "no", {"x": ["oak"]}),
            ("oak", "yes", FAILS, {}),
            (X, FAILS, Y, {"y": ["ash"]}),
        ],
        st.tuples(WITH_IF, WITH_IF, WITH_IF, ENVIRONMENTS),
        [
            Mistake(
                "Evaluate the test, and then ask whether its value is the empty list.",
                "is_null(evaluate(test, env))",
                "False",
            ),
            Mistake(
                "Both branches were evaluated. Evaluate only the one that is chosen.",
                "    if is_null(evaluate(test, env)):",
                "    evaluate_each([yes, no], env)\n    if is_null(evaluate(test, env)):",
            ),
        ],
        hints=[
            "`test`, `yes` and `no` are expressions of Sprig. None of them is a value yet.",
            "Evaluate `test`, and ask `is_null` of its value. Then evaluate one of the other two.",
        ],
    ),
    Task(
        "evaluate_for",
        [
            ("x", "oak", X, {}),
            ("x", Y, "!", {"y": []}),
            ("x", Y, ("li", X), {"y": ["oak", "ash"]}),
            ("x", Y, Y, {"y": ["oak", "ash"]}),
            ("x", X, ("p", ("for", "x", "in", X), X), {"x": ["oak", "ash"]}),
        ],
        st.tuples(NAMES, WITH_FOR, WITH_FOR, ENVIRONMENTS),
        [
            Mistake(
                "The value of a variable is a list, so put the node in a list.",
                "extend(name, [node], env)",
                "extend(name, node, env)",
            ),
            Mistake(
                "The body needs an environment in which the name stands for the node.",
                "extend(name, [node], env)",
                "env",
            ),
            Mistake(
                "The body lost the other variables. Extend the environment that you were given.",
                "extend(name, [node], env)",
                "{name: [node]}",
            ),
        ],
        hints=[
            "Evaluate `source` once. Evaluate `body` once for each node that it gave.",
            "For each node, `extend` makes the body's environment. The value is a list of that "
            "one node.",
            "Join the values of the body, as `evaluate_each` joins values.",
        ],
    ),
    Task(
        "price_list",
        [
            (SITE + path,)
            for path in ("shops/spade/3.html", "shops/spade/1.html", "map.html", "trees/oak.html")
        ],
        None,
        [
            Mistake(
                "Look for the name inside one product, and not in the whole page.",
                '".name", ("get", "item")',
                '".name", ("get", "page")',
            ),
            Mistake(USE_GET, '("get", "page")', '"page"'),
            Mistake(USE_GET, '("get", "item")', '"item"'),
            Mistake(USE_GET, '"h1", ("get", "page")', '"h1", "page"'),
            Mistake(
                "`find` gives elements. Use `text` to get what they say.",
                '("text", ("find", ".price", ("get", "item")))',
                '("find", ".price", ("get", "item"))',
            ),
        ],
        run=on_the_site,
        hints=[
            "The program is data{Hy, Scheme: , so it begins with a quote}. Begin with a small "
            "one that finds the products, and try it with `render`.",
            "A `for` over the products makes one `li` for each. Put that inside a `ul`.",
            "Put the `ul` in an `if`. Its test finds the products, and so is empty when the page "
            "has none.",
        ],
    ),
]
