from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shtml import ShtmlError, TreeError, parse, parse_fragment, parse_xml, rename, to_html
from shtml.errors import MAX_DEPTH
from shtml.tree.validation import validate
from tests.support.data import each_file, page
from tests.support.sampling import rounds
from tests.support.trees import elements

TEXTS = st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]), min_size=1)
PAYLOAD = "<img src=x onerror=go()>"


@each_file("pages/*.html")
def test_pages_round_trip(name):
    assert parse(to_html(page(name))) == page(name)


@given(elements(st.sampled_from(["div", "span", "pre", "x-y"]), TEXTS))
def test_generated_trees_round_trip(tree):
    assert parse_fragment(to_html(tree)) == [tree]


@pytest.mark.parametrize(
    "markup",
    [
        "<pre>\n\nx</pre><textarea>\n\n&lt;b&gt;</textarea>",
        "<script><!-- write('<script></script>') --></script>",
        "<svg><style>a&lt;b</style><link>x</link></svg>",
        "<svg><foreignObject><style>a>b{}</style><br></foreignObject></svg>",
        "<math><mi><br></mi><annotation-xml><svg><desc><br></desc></svg></annotation-xml></math>",
        '<p =a b"c=d>&#13;&#27;</p>',
        "<?go now?><plaintext>a</p>",
        "<!DOCTYPE html PUBLIC 'a\"b'>",
    ],
)
def test_awkward_markup_round_trips(markup):
    assert parse(to_html(parse(markup))) == parse(markup)


@pytest.mark.parametrize(
    "tree",
    [
        ("a b",),
        ("a>",),
        ("1",),
        ("a", ("@", ("x onclick", "go()"))),
        ("a", ("@", ("x", "1"), ("x", "2"))),
        ("*COMMENT*", f"-->{PAYLOAD}"),
        ("*COMMENT*", f">{PAYLOAD}"),
        ("*COMMENT*", f"--!>{PAYLOAD}"),
        ("*PI*", "go", f">{PAYLOAD}"),
        ("*DECL*", "DOCTYPE", f"html>{PAYLOAD}"),
        ("script", f"</SCRIPT >{PAYLOAD}"),
        ("script", "</scr", "ipt>"),
        ("SCRIPT", "<!--<script>"),
        ("style", f"</style>{PAYLOAD}"),
        ("style", ("b", "x")),
        ("title", ("*COMMENT*", f"</title>{PAYLOAD}")),
        ("svg", ("p", ("title", ("*COMMENT*", f"</title>{PAYLOAD}")))),
        ("svg", ("p", ("style", ("*COMMENT*", f"</style>{PAYLOAD}")))),
        ("noscript", ("style", f"</noscript>{PAYLOAD}")),
        ("math", ("mtext", ("table", ("mglyph", ("style", PAYLOAD))))),
        ("noscript", ("style", f"</NOSCRIPT>{PAYLOAD}")),
        ("select", ("style", PAYLOAD)),
        ("frameset", ("style", PAYLOAD)),
        ("a", ("@", ("x", "1"), ("X", "2"))),
        ("br", "lost"),
        ("p", "\0"),
        [("plaintext", "a"), ("p", "b")],
    ],
)
def test_what_would_read_back_otherwise_is_refused(tree):
    with pytest.raises(TreeError):
        to_html(tree)


def test_what_is_escaped_in_a_text_and_in_an_attribute():
    content = "<>&\xa0\"'é"
    assert to_html(("p", content)) == "<p>&lt;&gt;&amp;&nbsp;\"'é</p>"
    assert to_html(("br", ("@", ("id", content)))) == '<br id="&lt;&gt;&amp;&nbsp;&quot;\'é">'


def test_style_is_escaped_only_inside_svg():
    assert to_html(("svg", ("style", "a<b"))) == "<svg><style>a&lt;b</style></svg>"
    assert to_html(("style", "a<b")) == "<style>a<b</style>"


def test_xhtml_is_written_with_plain_names():
    assert to_html(parse_xml('<p xmlns="http://www.w3.org/1999/xhtml"><br/></p>')) == "<p><br></p>"


_PIECES = ["<!--", "-->", "<script>", "</script>", "</SCRIPT ", "<script", "-", ">", "<!", "x"]


@given(st.lists(st.sampled_from(_PIECES), max_size=7).map("".join))
@settings(max_examples=rounds(400, 1000))
def test_a_script_is_refused_just_if_it_would_read_back_otherwise(content):
    tree = [("script", content) if content else ("script",), "after"]
    if parse_fragment(f"<script>{content}</script>after") == tree:
        assert parse_fragment(to_html(tree)) == tree
    else:
        with pytest.raises(TreeError):
            to_html(tree)


@pytest.mark.parametrize(
    "child",
    [
        5,
        (),
        (["p"],),
        ("br", None),
        ("script", 5),
        ("p", ()),
        ("p", ("@", "id")),
        ("p", ("@", ("id", 5))),
        ("p", ("@", ["id", "x"])),
        ("p", "text", ("@", ("id", "x"))),
        ("*TOP*", ("p",)),
        ("*COMMENT*", "one", "two"),
    ],
    ids=repr,
)
def test_a_document_that_is_checked_on_the_way_gets_the_usual_error(child):
    document = ("*TOP*", ("div", "text", child))
    with pytest.raises(TreeError) as expected:
        validate(document)
    for function in (to_html, partial(rename, "i", "b")):
        with pytest.raises(TreeError) as actual:
            function(document)
        assert str(actual.value) == str(expected.value)


def test_a_document_that_is_checked_on_the_way_has_the_usual_depth_limit():
    deepest = ("i",)
    for _ in range(MAX_DEPTH - 1):
        deepest = ("i", deepest)
    assert to_html(rename("i", "b", ("*TOP*", deepest))) == "<b>" * MAX_DEPTH + "</b>" * MAX_DEPTH
    for function in (to_html, partial(rename, "i", "b")):
        with pytest.raises(ShtmlError, match=str(MAX_DEPTH)):
            function(("*TOP*", ("i", deepest)))
