"""Generated trees."""

from hypothesis import strategies as st

from shtml.tree.grammar import element, merge_texts

NAMES = st.sampled_from(["i", "b", "a", "span", "em"])
WORDS = st.sampled_from(["i", "b", "a", " ", "x y", "é<&>\"'", "\n", "@"])


def elements(names=NAMES, texts=WORDS, keys=None, comments=True, merged=True):
    keys = st.sampled_from(["href", "i", "class"]) if keys is None else keys
    attributes = st.dictionaries(keys, texts, max_size=2)
    leaves = texts | st.just(("*COMMENT*", "i")) if comments else texts

    def around(nodes):
        return st.builds(element, names, attributes, st.lists(nodes, max_size=4).map(tidy))

    tidy = merge_texts if merged else list
    return around(st.recursive(leaves, around, max_leaves=12))


def trees():
    """Elements, documents and forests."""
    notes = ("@", ("*URL*", "http://shtml.test/"))
    documents = elements().map(lambda e: ("*TOP*", notes, ("*DECL*", "DOCTYPE", "html"), e))
    return elements() | documents | st.lists(elements() | WORDS, max_size=3)


def nested(depth, name="div"):
    tree = "x"
    for _ in range(depth):
        tree = (name, tree)
    return tree
