"""The tasks of the lab links."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import nodes
from shtml.textbook import in_hy, in_python

X = ("a", ("@", ("href", "/x")))
Y = ("a", ("@", ("href", "/y")))
TREES = [
    "x",
    X,
    ("a",),
    ("a", ("@", ("href", ""))),
    ("link", X[1]),
    ("p", X, Y),
    ("p", X, X),
    (*X, Y),
    ("*TOP*", X),
    shtml.load("http://shtml.test/"),
]

PICTURE = ("p", (*X, "here"), " or ", ("b", (*Y, "there")))

TASKS = [
    Task(
        "links",
        [(tree,) for tree in TREES],
        st.tuples(nodes(["a", "p", "link"], ["/x", "/y"], ["href", "id"])),
        [
            Mistake(
                "An a element without an href is not a link.",
                ' and attr("href", node) is not None',
                "",
            ),
            Mistake("An empty href is a link too.", " is not None", ""),
            Mistake(
                "Only an a element is a link. Other elements can have an href too.",
                'has_tag("a", node) and ',
                "",
            ),
            Mistake(
                "The link was taken, but its children were not visited.",
                "] + links_each(children(node))",
                "]",
            ),
            Mistake(
                "{Python: A link gives a tuple, which `+` cannot join to square brackets. Do not "
                "use `cons` here. Write `[url] + ...`; Hy, Scheme: What a link gives cannot be "
                "joined to the rest. Give a list, and join two lists with `append`}.",
                '[attr("href", node)] + links_each(children(node))',
                '(attr("href", node), *links_each(children(node)))',
            ),
            Mistake("The siblings after the first were dropped.", " + links_each(cdr(nodes))", ""),
            Mistake(
                "The document was not entered. *TOP* has children too.",
                "if is_text(node)",
                'if is_text(node) or car(node) == "*TOP*"',
            ),
            Mistake(
                "A URL that comes twice must be listed twice.",
                "links(car(nodes)) + links_each(cdr(nodes))",
                "[*dict.fromkeys(links(car(nodes)) + links_each(cdr(nodes)))]",
            ),
            Mistake(
                "The links are in reverse order.",
                "links(car(nodes)) + links_each(cdr(nodes))",
                "links_each(cdr(nodes)) + links(car(nodes))",
            ),
        ],
        recursive=True,
        banned=[
            shtml.links,
            shtml.css,
            shtml.xpath,
            shtml.sxpath,
            shtml.walk,
            in_python.hrefs,
            in_hy.hrefs,
            in_python.extract_urls,
            in_hy.extract_urls,
        ],
        hints=[
            "Every case gives a list, so that the results can be joined. A text and the empty run "
            "give the empty list.",
            "A link passes two tests: its name is `a`, and `attr` finds an `href`. {Python, Hy: "
            "Compare with `None`, since an empty text counts as false; Scheme: `attr` gives `#f` "
            "if there is none}. Any other element gives what its children give.",
            "A link gives its own URL in front of what its children give. {Python: Put the URL in "
            "a list of one, and join with `+`; Hy, Scheme: Use `cons` for that}. A run joins the "
            "list for its `car` to the list for its `cdr`, with {Python: `+`; Hy, Scheme: "
            "`append`}.",
        ],
    )
]
