"""The tasks of the lab second-list."""

from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Symbol, Task
from shtml.labs.inputs import elements, nodes

A, B, C = (("ul", ("li", word)) for word in "abc")
PAGES = [
    ("div",), ("div", A), ("div", A, B), ("div", A, B, C), ("div", ("p", A), B),
    ("div", A, (*B, " ")), ("div", A, ("ul", ("li", "b", C))),
    shtml.load("http://shtml.test/lists.html"),
]  # fmt: skip
QUERIES: list[Any] = [shtml.css, shtml.css_one, shtml.xpath, shtml.sxpath, shtml.walk]

PICTURE = ("div", A, ("p", B), C)

TASKS = [
    Task(
        "find_all",
        [
            (Symbol("b"), tree)
            for tree in ("b", ("b",), ("b", ("b",)), ("p", "x", ("b",)), ("p", ("p", ("b",))))
        ],
        st.tuples(st.just(Symbol("b")), nodes()),
        [
            Mistake(
                "A match was found, but its children were not searched.",
                "] + find_each(name, children(node))",
                "]",
            ),
            Mistake(
                "{Python: A match gives a tuple, which `+` cannot join to square brackets. Do not "
                "use `cons` here. Write `[node] + ...`; Hy, Scheme: What a match gives cannot be "
                "joined to the rest. Give a list, and join two lists with `append`}.",
                "[node] + find_each(name, children(node))",
                "(node, *find_each(name, children(node)))",
            ),
            Mistake(
                "The siblings after the first were dropped.",
                " + find_each(name, cdr(nodes))",
                "",
            ),
        ],
        recursive=True,
        banned=QUERIES,
        hints=[
            "This has the shape of the links lab. You collect the node itself, and not its URL.",
            "A match may have more matches inside it. So both cases search the node's `children` "
            "with `find_each`.",
            "A match goes in front of what its children give. {Python: Put it in a list of one, "
            "and join with `+`; Hy, Scheme: Use `cons` for that}. A run joins the matches in its "
            "`car` to those in its `cdr`, with {Python: `+`; Hy, Scheme: `append`}.",
        ],
    ),
    Task(
        "second_list",
        [(page,) for page in PAGES],
        st.tuples(elements(["ul", "li", "div"], ["a", "b", "c"])),
        [
            Mistake("That is the first list.", "lists[1]", "lists[0]"),
            Mistake(
                "That is the last list, which need not be the second.", "lists[1]", "lists[-1]"
            ),
            Mistake(
                "Not every child of a ul is an li. Leave out the others.",
                ' if has_tag("li", node)',
                "",
            ),
            Mistake(
                "The items of a list inside it were taken too.",
                "children(lists[1])",
                'find_all("li", lists[1])',
            ),
        ],
        banned=QUERIES,
        hints=[
            "`find_all` gives every `ul` in the order of the page. If it gives fewer than two, "
            "there is no second.",
            "The second `ul` is {Python: `lists[1]`, since positions count from 0; Hy, Scheme: "
            "the `cadr` of `lists`}. Its items are among its `children`.",
            "Keep each child that `has_tag` says is an `li`, and take its `text`. {Python: One "
            "comprehension with an `if` does both; Hy: One `lfor` with an `:if` does both; "
            "Scheme: Use `filter`, and then `map`}.",
        ],
    ),
]
