"""The shortcuts change neither html5lib's trees nor its faults."""

import html5lib
from hypothesis import example, given
from hypothesis import strategies as st

from shtml.readers.engines import html5lib as engine

NAMES = (
    "li dd dt p div span b a nobr table td caption select option button svg desc body frameset q"
)
TOKENS = ["x", "<b id=1>", *(f"<{end}{name}>" for name in NAMES.split() for end in ("", "/"))]


class Plain(engine._Builder):
    reset = html5lib.treebuilders.base.TreeBuilder.reset
    elementInScope = html5lib.treebuilders.base.TreeBuilder.elementInScope
    elementInActiveFormattingElements = (
        html5lib.treebuilders.base.TreeBuilder.elementInActiveFormattingElements
    )


def reading(parser, markup, context):
    try:
        top = parser.parseFragment(markup, context) if context else parser.parse(markup)
    except AssertionError:
        return None
    return engine._children(top), parser.errors


@given(st.lists(st.sampled_from(TOKENS), max_size=30).map("".join), st.sampled_from(["", "td"]))
@example("<p><b><b><b><b><p>x", "")
@example("<li><div><li><dt><span></q><dd>", "")
@example("<table><td><select></select><td></table><select></select><td>", "")
@example("<li><ul><div><li></li><p><button><span><div></div>", "")
@example("<q><div><svg><desc><svg><clipPath></q></clippath></desc>x", "")
def test_the_same_reading(markup, context):
    theirs = reading(html5lib.HTMLParser(Plain, namespaceHTMLElements=False), markup, context)
    assert reading(engine.Parser(engine._Builder), markup, context) == theirs
