import pytest

from shtml import QueryError, children, locate, parse, parse_xml, root, xpath, zipper
from tests.support.data import data, data_json

# A tree notes its namespaces once, so they are in scope everywhere, not only where declared.
EXCEPTIONS = {"//namespace::*", "//namespace::xplt"}


def answer(case):
    doc = parse_xml(data(f"xpath/{case['document']}").read_bytes())
    options = {key: case.get(key) for key in ("namespaces", "variables")}
    expr = case["xpath"]
    context = case["context"]
    if "namespace::" in context:  # A namespace node has no cursor.
        return len(xpath(f"{context}/{expr}", doc, **options))
    [at] = locate(xpath(context, **options), doc)
    if "string" in case:
        return xpath(f"string({expr})", at, **options)
    return len(xpath(expr, at, **options))


def test_the_jaxen_cases():
    wrong = set()
    for case in data_json("xpath/cases.json"):
        if "error" in case:
            with pytest.raises(QueryError):
                answer(case)
        elif answer(case) != case.get("count", case.get("string")):
            wrong.add(case["xpath"])
    assert wrong == EXCEPTIONS


UL = ("ul", ("@", ("id", "u"), ("hidden",)), ("li", "1"), ("*COMMENT*", "a--b"), "x", ("li", "2"))


@pytest.mark.parametrize(
    ("expr", "tree", "expected"),
    [
        ("li[last()]", UL, [("li", "2")]),
        (". | /ul", UL, [UL]),
        ("@* | text()", UL, ["u", "", "x"]),
        ("comment()", UL, [("*COMMENT*", "a--b")]),
        ("sum(li) + position()", UL, 4),
        ("id('u')/li[1] = 1", UL, True),
        ("/ | ul", ("*TOP*", UL), [("*TOP*", UL), UL]),
        ("li[2] | /text()", children(UL), ["x", ("li", "2")]),
        ("count(ancestor::* | //li/ancestor::*)", children(UL), 0),
        ("node()", ["only", " text"], ["only text"]),
        ("//*", [], []),
        ("//*[@id]/..", UL, []),
    ],
)
def test_contexts_and_values(expr, tree, expected):
    assert xpath(expr, tree) == expected


@pytest.mark.parametrize(
    "expr",
    [
        "//@id",
        "//@ id",
        "//@node()",
        "//@node ()",
        "//attribute::id",
        "//*[@hidden]/@*[2]",
        "id('u')",
    ],
)
def test_a_bare_tree_shows_the_same_attributes_as_a_cursor(expr):
    assert xpath(expr, UL) == xpath(expr, zipper(UL)) != []


@pytest.mark.parametrize(
    "expr",
    ["li * li", "li[1]*li[2]", "li div li", "li[1]-1", "//ul[li=2]", "//*[*=1]", "li[. > 1] | @id"],
)
def test_a_bare_tree_shows_the_same_text_as_a_cursor(expr):
    assert xpath(expr, UL) == xpath(expr, zipper(UL)) != []


def test_results_are_the_trees_own():
    item, value = xpath("li[1] | @id", UL)[::-1]
    assert item is UL[2]
    assert type(value) is type(xpath("string(.)", UL)) is str


def test_odd_names_and_control_characters():
    doc = parse('<o:p a"b=1 x:y="\x02" {z}=3>\x01\ufffe</o:p><a<b>c</a<b>')
    assert xpath("//o:p/text() | //@x:y", doc) == ["\x02", "\x01\ufffe"]
    assert xpath("//*[@*=$v]/@*", doc, variables={"v": "\x02"}) == ["1", "\x02", "3"]
    assert (
        xpath("concat(name(//*[.='c']), //*[starts-with(., '\x01')]/text())", doc)
        == "a<b\x01\ufffe"
    )


def test_namespaces():
    source = '<f xmlns="urn:a" xmlns:o="my space"><t xml:lang="da">x</t><o:t/></f>'
    given = {"a": "urn:a"}
    for doc in (parse_xml(source), parse_xml(source, namespaces=given)):
        for tree in (doc, root(doc)):
            assert xpath("//a:t[lang('da')]/text()", tree, namespaces=given) == ["x"]
        assert xpath("//t", doc) == []
        assert xpath("name(//o:t)", doc) == "o:t"


@pytest.mark.parametrize("expr", ["", "a),(b", "$missing", "nope()", "//x:a", "count(1)", "id()"])
def test_errors(expr):
    with pytest.raises(QueryError):
        xpath(expr, UL)


def test_names_and_values_that_xml_cannot_hold():
    doc = parse("<p xmlns=u @click=go title='x b=' b='1\n2'>]]><!--a--b-->")
    assert xpath("//@*[name() = '@click'] | //@b | //@xmlns", doc) == ["u", "go", "1\n2"]
    assert xpath("string(//comment()[contains(., '--')]/..)", doc) == "]]>"
