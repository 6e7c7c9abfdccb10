import json
import math
import re
from types import ModuleType

import pytest

from shtml import metadata, parse, script_data, where
from shtml.language import HY, PYTHON, SCHEME
from shtml.shell.repl.session import Session
from tests.support.data import page, some_files


def data_of(code):
    return script_data(parse(f"<script>{code}</script>"))


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ('{"a": [1, null]}', {"a": [1, None]}),
        ("{a: 'b', 2: [1,], /* } */ default: .5,}", {"a": "b", "2": [1], "default": 0.5}),
        ("[!0, !1, void 0, undefined, 'undefined']", [True, False, None, None, "undefined"]),
        ("[-1, +2, 0x1F, 1e-3, 5., -Infinity]", [-1, 2, 31, 0.001, 5.0, -math.inf]),
        ("12345678901234567890", 12345678901234567890),
        ("{a: '}; y = {', b: \"// ]\"}", {"a": "}; y = {", "b": "// ]"}),
        (r"'\x41\u20ac\ud83d\ude00\u{1F600}\'\/\\n\n'", "A€😀😀'/\\n\n"),
        ("'a\\\nb'", "ab"),
        ("`two\n'lines' $`", "two\n'lines' $"),
        (r'JSON.parse("{\"a\": \"\\\"\\u00e9\"}")', {"a": '"é'}),
        (r"{a: JSON.parse('[\x22b\x22]')}", {"a": ["b"]}),
        ("({a: 1})", {"a": 1}),
        ('[{"a": 1}, {"a": undefined}]', [{"a": 1}, {"a": None}]),
        ("[]", []),
    ],
)
@pytest.mark.parametrize("ending", ["", ";", "\ngo()", " // note\r\n"])
def test_a_literal(code, value, ending):
    assert json.dumps(data_of(f"var x = {code}{ending}")) == json.dumps({"x": value})


@pytest.mark.parametrize(
    "code",
    [
        "x = 1 + 2",
        "x = 'a'\n + b",
        "x = [1, 2].length",
        "x = [1, 2]\n  .map(double)",
        'x = {"a": 1}["a"]',
        "x = [1, 2]\n[0]",
        "x = 'a'\n in b",
        "x = 1 ? a : b",
        "x = x || {a: 1}",
        "x = true && y",
        "x += 1; x == 2; x >= 3; x !== 4; x ||= 5; x <<= 6",
        "x = y",
        "x = {a}",
        "x = [a]",
        "x = [,]",
        "x = 010",
        r"x = '\101'",
        "x = `a ${b}`",
        "x = /a/",
        "x = JSON.parse('[1]').length",
        "x = JSON.parse('{a: 1}')",
        "x = JSON.parse(text)",
        "// x = 1",
        "/* \n x = 1; */",
        "<!-- x = 1",
        "say('; x = 1;')",
        "say(`${f(`; x = 1;`)}; x = 2;`)",
        "test(/; x = 1;/)",
        "if (a) /; x = 1;/.test(b)",
        "function f(x = 1, {y = 2}) {}",
        "f = (x = 1) => x",
        "const {x = 1} = y",
        "const [x] = [1]",
        "x = {a: 1",
        "x = 1 + 'a",
        "x = 1 (",
        "x = " + "[" * 5000,
        "x = " + '{"a":' * 5000 + "1" + "}" * 5000,
    ],
    ids=lambda code: code[:40],
)
def test_what_is_no_literal_is_withheld(code):
    assert data_of(code) == {}


@pytest.mark.parametrize(
    "before",
    ["a = b / c", "a = (b) / c", "a = b++ / c", "a = b.in / c", "a = /[/'{]/g", "a = `${{}.b}'`"],
)
def test_code_does_not_hide_the_next_literal(before):
    assert data_of(f"{before}; x = [1]; y = d / e") == {"x": [1]}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("window.__STATE__ = {a: 1}", {"__STATE__": {"a": 1}}),
        ("window['s'].t[0] = 1", {"s.t[0]": 1}),
        ("let a = 1, b = 'c'", {"a": 1, "b": "c"}),
        ("var a = window.a = b = [1]", {"a": [1], "b": [1]}),
        ("a = 1; a = 2; a = 3", {"a": 1, "a#2": 2, "a#3": 3}),
        ("function f() { var a = [1] } var a = [2]", {"a": [2], "a#2": [1]}),
        ("$(function () { var price = 5, i = 0, seen = {} })", {"price": 5}),
        ("dataLayer.push({a: 1})", {"dataLayer.push()": [{"a": 1}]}),
        ("f('a', {b: 1}); f([2])", {"f()": [{"b": 1}, [2]]}),
        ("$('#m').plot([1])", {".plot()": [[1]]}),
        ("function f() { return [1] }", {"return": [1]}),
        ("app = {rows: [1], go() {}, n: f(), in: {a: 2, b}}", {"app.rows": [1], "app.in.a": 2}),
        ("app = {a: 1, ...more, b: 2}", {"app.b": 2}),
        ("app = {a: 1, a: f()}", {}),
        ("rows = [f(), 1, ...more, 2]", {"rows[1]": 1}),
        ("a = [1]; b = 'not closed", {"a": [1]}),
    ],
)
def test_names(code, expected):
    assert data_of(code) == expected


def test_each_type_of_script():
    doc = parse("""<script id=__NEXT_DATA__ type=application/json>{"a": 1}</script>
        <script type=application/json><!--[2]--></script><script type=application/json>3</script>
        <script type=module>const m = 4</script><script type=text/template>t = 5</script>
        <script type=application/ld+json>{"b": 6}</script><template><script>u = 7</script>""")
    assert script_data(doc) == {
        "__NEXT_DATA__": {"a": 1},
        "application/json": [2],
        "application/json#2": 3,
        "m": 4,
    }


def test_real_pages():
    assert script_data(page("pages/wikipedia-large.html"))["RLCONF"]["wgIsArticle"] is True
    assert "initialState" in script_data(page("pages/nytimes-2019.html"))["__preloadedData"]


SHOP = parse("""<h1>Rake</h1>
    <script type=application/ld+json>{"@graph": [{"a": 1}, {"offers": {"sku": "R-7"}}]}</script>
    <script>log({}); log({"it's": [{name: "Rake", price: 19.9, old: 119.9, by: "A &amp; B"}]})
    alert("Sold out")</script>""")


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("r-7", ("json_ld", 1, "offers", "sku")),
        ("19.90", ("log()", 1, "it's", 0, "price")),
        ("A & B", ("log()", 1, "it's", 0, "by")),
        (re.compile(r"^119"), ("log()", 1, "it's", 0, "old")),
        ("sold out", None),
    ],
)
def test_where_gives_the_path(text, path):
    assert [finding.path for finding in where(text, SHOP)] == [path]


def test_data_comes_after_what_is_shown():
    assert [finding.place for finding in where("Rake", SHOP)] == ["text", "script"]


@pytest.mark.parametrize("language", [PYTHON, HY, SCHEME], ids=lambda language: language.name)
@pytest.mark.parametrize("value", ["R-7", 19.9])
def test_the_printed_path_can_be_pasted(language, value):
    printed = where(str(value), SHOP).in_language(language).render(40)
    module = ModuleType("pasted")
    module.doc = SHOP
    [result] = Session(module, language, print).run(printed.partition("as data:")[2].strip())
    assert language.to_python(result) == value


@some_files("pages/*.html")
def test_every_path_on_a_real_page_is_true(name):
    doc = page(name)
    data = {"script": script_data(doc), "json-ld": metadata(doc)}
    for finding in where(re.compile(r"^http|^\d+$"), doc):
        if finding.path:
            value = data[finding.place]
            for step in finding.path:
                value = value[step]
            assert value == finding.value
            assert finding.cursor.node[0] == "script"
