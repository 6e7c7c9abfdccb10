"""The tasks of the lab templates.

A macro cannot be called, so each is tried through the given function that uses it.
"""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

WORDS = st.sampled_from(["oak", "ash", "elm", "a tall tree"])
NODES = st.one_of(WORDS, st.tuples(st.sampled_from(["p", "b"]), WORDS))
ENTRIES = st.lists(st.lists(WORDS, min_size=2, max_size=2), max_size=4)

PICTURE = ("dl", ("dt", "oak"), ("dd", "a tree"), ("dt", "rake"), ("dd", "a tool"))

TASKS = [
    Task(
        "titled",
        [("Oak", []), ("Oak", [("p", "Tall")]), ("Ash", ["It is ", ("b", "old")])],
        st.tuples(WORDS, st.lists(NODES, max_size=3)),
        [
            Mistake("The nodes went in as one item. Splice them in.", "*nodes)", "nodes)"),
            Mistake("The title belongs inside an h2.", '("h2", title)', "title"),
        ],
        hints=[
            "Write the tree for one example. Then make holes for the title and for the nodes.",
            "The title is one value. The nodes are a list, so splice them in with "
            "{Python: `*`; Hy: `~@`; Scheme: `,@`}.",
        ],
    ),
    Task(
        "winner",
        [(["Ada"],), (["Ada", "Bo"],), ([],)],
        st.tuples(st.lists(WORDS, max_size=3)),
        [
            Mistake(
                "The nodes were made although the test is true. They must wait for the test.",
                "    if test:\n",
                "    make_nodes()\n    if test:\n",
            ),
            Mistake(
                "The nodes are wanted when the test is false, and not when it is true.",
                "if test:",
                "if not test:",
            ),
        ],
        uses="html_unless",
        hints=[
            "Your part is `html_unless`. It is like `html_when` in the lesson, with the two "
            "cases the other way round.",
            "{Python: `make_nodes` gives a list already. Call it in one case only.; "
            "Hy: The expansion is an `if`. Splice `nodes` between square brackets, with `~@`.; "
            "Scheme: The expansion is an `if`. Splice `nodes` into a call of `list`, with `,@`.}",
        ],
    ),
    Task(
        "glossary",
        [([],), ([["oak", "a tree"]],), ([["oak", "a tree"], ["rake", "a tool"]],)],
        st.tuples(ENTRIES),
        [
            Mistake(
                "There is a list for each item. Join those lists into one.",
                "node for item in items for node in make_nodes(item)",
                "make_nodes(item) for item in items",
            ),
            Mistake(
                "Only the first node for each item was kept.",
                "in make_nodes(item)]",
                "in make_nodes(item)[:1]]",
            ),
        ],
        uses="html_for",
        hints=[
            "Your part is `html_for`. {Python: Each item gives a list, and you must join them.; "
            "Hy, Scheme: First write by hand the code that `glossary` would need without it.}",
            "{Python: A comprehension may have two `for` parts. The second can use the name "
            "that the first gives.; "
            "Hy: The expansion makes a function whose parameter is the name: `(fn [~name] ...)`.; "
            "Scheme: The expansion makes a function whose parameter is the name: "
            "`(lambda (,name) ...)`.}",
            "{Python: Take each item of `items`, and then each node of `make_nodes(item)`.; "
            "Hy, Scheme: That function gives the list of the nodes. Hand it to `append-map`, "
            "with the items.}",
        ],
    ),
    Task(
        "caption",
        [
            (("img", ("@", ("alt", "oak"))),),
            (("img",),),
            (("img", ("@", ("alt", ""))),),
            (("img", ("@", ("src", "ash.png"))),),
        ],
        WORDS.map(lambda words: (("img", ("@", ("alt", words))),)),
        [
            Mistake("An empty text is a value too.", "value is None:", "not value:"),
            Mistake(
                "The node must be in a list, since it is spliced in.",
                "[make_found(value)]",
                "make_found(value)",
            ),
        ],
        uses="html_with",
        hints=[
            "Your part is `html_with`. There are two cases, and each gives a list of one node.",
            "{Python: Test with `is None`. Only one of the two functions takes the value.; "
            "Hy: The expansion is a `let` that gives the value its name. Its body is an `if`, "
            "which tests with `(is ~name None)`.; "
            "Scheme: The expansion is a `let` that gives the value its name. Its body is an "
            "`if`, which tests that name.}",
        ],
    ),
    Task(
        "product",
        [("Rake", "19.00", "/rake"), ("Twine", "$2.40", "/twine")],
        st.tuples(WORDS, st.sampled_from(["$1", "2"]), st.sampled_from(["/", "/map"])),
        [
            Mistake(
                "The parts of an element are forms too. Each must go through `markup`.",
                "markup(part, values) for",
                "part for",
            ),
            Mistake(
                "A placeholder shows its own name, and not its value.",
                'values[form.removeprefix("$")]',
                'form.removeprefix("$")',
            ),
        ],
        uses="markup",
        hints=[
            "Your part is `markup`. It rebuilds a tree, so an element keeps its name, and each "
            "of its parts goes through `markup` again.",
            '{Python: `"$name".removeprefix("$")` gives `"name"`, which is a key of `values`.; '
            'Hy: `(markup (b "x" y))` can expand to `(cons \'b [(markup "x") (markup y)])`. '
            "And `(markup y)` expands to `y`.; "
            'Scheme: `(markup (b "x" y))` can expand to `(list \'b (markup "x") (markup y))`. '
            "And `(markup y)` expands to `y`.}",
            "{Python: `cons` the name onto a comprehension over the `cdr` of the form.; "
            "Hy: `'~name` puts the name in with a quote before it. Use `lfor` to make the code "
            "for each part, and splice that list in.; "
            "Scheme: `',(car form)` puts the name in with a quote before it. Use `map` to make "
            "the code for each part, and splice that list in.}",
        ],
    ),
]
