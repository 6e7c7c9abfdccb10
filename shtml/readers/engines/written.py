"""The tree of the tags as they stand: nothing implied and nothing moved."""

from shtml.stream import build, pull
from shtml.tree.grammar import Forest


def read(markup: str) -> Forest:
    return list(build(pull(markup, syntax="html"))[1:])


def read_fragment(markup: str, context: str) -> Forest:
    return read(markup)
