import re
from dataclasses import replace

import pytest

from shtml import (
    FetchError,
    LimitError,
    QueryError,
    ShtmlError,
    crawl,
    linked,
    locate,
    number,
    page_url,
    parse,
    parse_fragment,
    parse_xml,
    records,
    table,
    web_defaults,
    xpath,
)
from shtml.scraping.fields import as_field
from shtml.scraping.records import locate_rows, matches, pages_of_rows
from tests.support.servers import Mock

A = "http://a.test"


def values(field, markup, each="li"):
    return [row["f"] for row in records(each, {"f": field}, parse(markup, url=f"{A}/"))]


ITEM = """<li id=7><span class=price lang=en-GB>$4.50</span><p class=meta>SKU 12 a/b|c</p>
<i>1</i><i>2</i><b class=col-><u>5</u></b></li>"""


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ((".price", number), 4.5),
        ([".price", number, int], 4),
        ((".price", "number"), 4.5),
        (".price | number", 4.5),
        (".price|number", 4.5),
        ("span|number", 4.5),
        ("@id|number", 7),
        ("[lang|=en]", "$4.50"),
        ("*|span", "$4.50"),
        (".col->u", "5"),
        ('p:contains("b|c") | /SKU (\\d+)/ | number', 12),
        (r".meta | /a\/b|x/", "a/b"),
        (r".meta | /sku \d+/i", "SKU 12"),
        (r".meta | /EAN (\d+)/? | number", None),
        ((".meta", re.compile(r"SKU (\d+)")), "12"),
        ((".old?", number), None),
        (".old? | number", None),
        (("i",), ["1", "2"]),
        (["i | number"], [1, 2]),
        ([("i", number)], [1, 2]),
        ((["i"], number), [1, 2]),
        ((lambda row: "3 kg", number), 3),
        (page_url, f"{A}/"),
        ("page_url() | /a.test/", "a.test"),
    ],
)
def test_pipelines(field, value):
    assert values(field, ITEM) == [value]


def test_a_prefix_is_no_pipe():
    feed = parse_xml("<r xmlns:prism='urn:p'><item><prism:number>4</prism:number></item></r>")
    fields = {"text": "prism|number", "n": "prism|number|number"}
    assert records("item", fields, feed) == [{"text": "4", "n": 4}]


@pytest.mark.parametrize("step", [number, int, re.compile(r"\d")], ids=["number", "int", "pattern"])
def test_a_failed_step_names_the_row_the_page_and_the_value(step):
    with pytest.raises(QueryError, match=rf"(?s)'f'.*'Free' in row 2 at {A}/"):
        values(("", step), "<li>4<li>Free")


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        (".a | nubmer", "not a step"),
        (".a | /(/", "cannot use the pattern"),
        (".a | number(x)", "number takes"),
        ((".a", 3), "a step is"),
        ((), "a field is"),
        (".a,", "ends too soon"),
        ("after(b", "selector"),
    ],
)
def test_a_bad_field(field, cause):
    with pytest.raises(QueryError, match=cause):
        as_field(field)


@pytest.mark.parametrize(
    "written",
    [
        "",
        "@id?",
        "+ tr .score",
        '.p? | /a\\/(b)/i? | number(decimal=",")',
        'after(b:contains("Height:"))? | number',
        "xpath(string(a[@x=')'] | b))?",
        "hidden(.sku@id)",
        "page_url()",
        "a@href? -> .stock | number",
        ["a@href -> .tag"],
        {"link": ["a@href"], "fields": "h1"},
        {"link": "a@href", "fields": {"n": ".n | number", "tags": [".tag"]}},
    ],
    ids=str,
)
def test_a_field_is_written_as_it_was_read(written):
    assert as_field(written).written() == written


def test_fields_as_data():
    field = as_field((linked("a@href", ".n"), re.compile("a/b"), number))
    assert as_field(field.written()) == field
    moved = replace(field, source=as_field("b@href").source, is_optional=True)
    assert moved.written() == r"b@href? -> .n | /a\/b/ | number"
    with pytest.raises(QueryError, match="cannot be written"):
        as_field((".n", int)).written()
    [row] = locate_rows("li", parse(ITEM))
    assert matches("i | number", row) == ["1", "2"]


TERMS = "<dl><dt>a<dd>1<dd>2<dt>b<dt class=x>c<dd><b>3</b><dt hidden>d<dd>4</dl>"
STORIES = """<table><tr class=s><td>a<tr><td class=score>1<tr class=s><td>b<tr><td>job
<tr class=s><td>c<tr class=s><td class=score>d<tr><td class=score>4</table>"""


def test_siblings_stop_at_the_next_row():
    assert values("~ dd?", TERMS, "dt") == ["1", None, "3"]
    assert values(["~ dd"], TERMS, "dt") == [["1", "2"], [], ["3"]]
    assert values(["+ dd"], TERMS, "dt") == [["1"], [], ["3"]]
    assert values("~ dd b?", TERMS, "dt:not(.x)") == [None, None]
    assert values("+ tr .score?", STORIES, "tr.s") == ["1", None, None, "4"]
    assert values("~ tr .score?", STORIES, "tr.s") == ["1", None, None, "4"]
    assert values(["b, + p"], "<div><b>1</b></div><p><b>2</b>3", "div") == [["1", "23"]]
    assert values("~ * i?", "<p>a</p><div><p>b</p><u><i>2</i></u></div>", "p") == [None, "2"]


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ("<b>Height:</b> 20 m <b>Width:</b> 3 m", "20 m"),
        ("<b>Height</b>: 20 m, <b>Width</b>: 3 m", "20 m"),
        ("<b>Height:</b> <a>20</a> m<br>tall", "20 m"),
        ("<b>Height:</b> <i hidden>0</i>20 m<p>tall", "20 m"),
        ("<b>Height:</b> <b>20 m</b> <b>Width:</b> 3 m", "20 m"),
        ("<i><b>Height:</b></i> 20 m <i><b>Width:</b></i> 3 m", "20 m"),
        ("<table><tr><td><b>Height</b><td>20 m<td><b>Width</b></table>", "20 m"),
        ("<dl><dt><b>Height</b><dd>20 m</dl>", "20 m"),
        ("<dl><dt><b>Height</b><dt>Width<dd>3 m</dl>", None),
        ("<b>Height:</b> <b>Width:</b> 3 m", None),
        ("<b>Height:</b><br>tall", None),
        ("<b>Height:</b>", None),
        ("<p><b>Height:</b><p>A tall tree", None),
        ("<b>Width:</b> 3 m", None),
    ],
)
def test_after_a_label(markup, value):
    assert values('after(b:contains("Height"))?', f"<li>{markup}</li>other") == [value]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (".p", "5"),
        ([".p"], ["5"]),
        (["hidden(.p)"], ["0", "1", "5"]),
        (".p[hidden]", "0"),
        (".p:not([hidden])", "5"),
        (xpath("span"), "5"),
        (xpath("string(.//span)"), "5"),
        (xpath("span/text()"), "5"),
        (".gone?", None),
        ("input[type=hidden]@value", "7"),
        ("[itemprop=price]@content", "8"),
        ("link@href", f"{A}/x"),
        ("script", "go()"),
        (["option"], ["S"]),
        ("template b", "t"),
        ("b?", None),
    ],
    ids=str,
)
def test_hidden_matches(field, value):
    markup = """<li><span class=p hidden>0</span><u style="visibility:hidden"><i class=p>1</i></u>
    <span class=p>5</span><s class=gone style="display:none">9</s><input type=hidden value=7>
    <meta itemprop=price content=8><link href=x><script>go()</script><select><option>S</select>
    <template><b>t</b></template></li><li hidden>h</li><template><li>t</li></template>"""
    assert values(field, markup) == [value]


def test_rows_that_are_never_drawn_or_asked_for():
    markup = "<title>T</title><meta name=a content=1><li hidden><b hidden>0</b><b>2</b>"
    assert values("@content", markup, "[name]") == ["1"]
    assert values("title", markup, "html") == ["T"]
    assert values("b", markup, "hidden(li)") == ["2"]
    doc = parse(markup)
    assert records(locate("li", doc), {"f": "b"}, doc) == [{"f": "2"}]
    assert records("b", {"f": ""}, locate("li", doc)[0]) == [{"f": "2"}]
    feed = parse_xml("<rss><item hidden=''><title>T</title><link>L</link></item></rss>")
    assert records("item", {"t": "title", "l": "link"}, feed) == [{"t": "T", "l": "L"}]


def test_an_error_says_that_the_matches_are_hidden():
    with pytest.raises(QueryError, match=r"hidden\(b\) \| number"):
        values("b | number", "<li><b hidden>1</b>")
    with pytest.raises(QueryError, match=r"Only hidden.*hidden\(li\)"):
        values("", "<li hidden>1")


@pytest.mark.parametrize(
    ("field", "found"),
    [
        (xpath("a/@href"), [f"{A}/x", f"{A}/y"]),
        (xpath("string(a/@href)"), [f"{A}/x", f"{A}/y"]),
        (xpath("string(a)"), ["Big rake", "Hoe"]),
        (xpath("normalize-space()"), ["Big rake", "Hoe9"]),
        (xpath("concat(' ', s, ' ')"), ["", "9"]),
        (xpath("string(count(s))"), ["0", "1"]),
        (xpath("string(s = 9)"), ["false", "true"]),
        ("xpath(string(s))?", [None, "9"]),
        ("xpath(s)? | number", [None, 9]),
    ],
    ids=str,
)
def test_xpath_fields(field, found):
    assert values(field, "<li><a href=x> Big<br>rake\n</a><li><a href=y>Hoe</a><s>9</s>") == found


def test_no_rows_is_an_error_that_says_what_is_there():
    markup = "<title>Shop</title><div class=card>Rake</div><div class=card>Hoe</div>"
    with pytest.raises(QueryError, match=rf"(?s)li at {A}/.*'Shop'.*div.card \(2\).*li\?"):
        values("", markup)
    with pytest.raises(QueryError, match="It reads 'Access denied'"):
        values("", "<h1>Access denied")
    assert values("", markup, "li?") == []


def site(**pages):
    return {"transport": Mock({f"{A}/{name}": body for name, body in pages.items()}), "delay": 0}


def test_a_page_without_rows():
    web = site(a="<li>1<a href=b></a>", b="<p>Blocked")
    fields = {"n": ""}
    assert records("li", fields, crawl(f"{A}/a", **web)) == [{"n": "1"}]
    assert records("li?", fields, crawl(f"{A}/a", follow="a", **web)) == [{"n": "1"}]
    for pages in (
        crawl(f"{A}/a", follow="a", **web),
        crawl([f"{A}/a", f"{A}/b"], depth=1, **web),
        [page.tree for page in crawl(f"{A}/a", **web)],
    ):
        with pytest.raises(QueryError, match=f"no row matches li at {A}/b"):
            records("li", fields, pages)
    with pytest.raises(QueryError, match="any of the 2 pages"):
        records("dd", fields, crawl(f"{A}/a", **web))


def test_a_spent_or_shortened_crawl_is_an_error():
    web = site(**{f"p{n}": f"<li><a href=p{n % 5 + 1}>{n}</a>" for n in range(1, 6)})
    pages = crawl(f"{A}/p1", follow="a", **web)
    assert len(records("li", {"n": ""}, pages)) == 5
    with pytest.raises(ShtmlError, match="already given"):
        records("li", {"n": ""}, pages)
    with pytest.raises(LimitError, match="default depth"):
        records("li", {"n": ""}, crawl(f"{A}/p1", **web))


SHOP = {
    "one": "<li><a href=x>X</a></li><li><a href=#>none</a></li><a class=next href=two></a>",
    "two": "<li><a href=y>Y</a>",
    "x": "<h1>Ex</h1><p class=n>1.299<i>a</i><i>b</i>",
    "y": "<h1>Why</h1><p class=n>2,5",
}


@pytest.mark.parametrize(
    ("field", "found"),
    [
        (linked("a@href?", "h1"), ["Ex", None, "Why"]),
        ("a@href? -> .n | /[\\d.,]+/ | number", [1299, None, 2.5]),
        (["a@href? -> i"], [["a", "b"], None, []]),
        (linked("a@href?", page_url), [f"{A}/x", None, f"{A}/y"]),
        (
            linked("a@href?", {"h": "h1", "i": "i?"}),
            [{"h": "Ex", "i": "a"}, None, {"h": "Why", "i": None}],
        ),
    ],
    ids=str,
)
def test_linked_fields(field, found):
    pages = crawl(f"{A}/one", follow="a.next", **site(**SHOP))
    assert [row["f"] for row in records("li", {"f": field}, pages)] == found


def test_a_tree_links_through_the_web_defaults():
    with web_defaults(**site(**SHOP)):
        assert values(linked("a@href", "h1"), "<li><a href=x>") == ["Ex"]
        assert values(linked(["a@href"], "h1"), "<li><a href=x></a><a href=y>") == [["Ex", "Why"]]


@pytest.mark.parametrize(
    ("field", "href", "error", "cause"),
    [
        ("a@href -> h1", "gone", FetchError, f"404.*'f' links to it from row 2 at {A}/"),
        ("a@href? -> h1", "gone", FetchError, "404"),
        ("a@href -> i", "y", QueryError, f"not in {A}/y, the page linked from row 2"),
        ("a@href -> h1", "", QueryError, "(?s)row 2.*no other page"),
        ("a@href -> h1", "mailto:a@a.test", QueryError, "no other page"),
        ("a -> h1", "y", QueryError, "write a@href"),
    ],
)
def test_a_failed_link_names_the_row(field, href, error, cause):
    with web_defaults(**site(**SHOP)), pytest.raises(error, match=cause):
        values(field, f"<li><a href=x>x</a><li><a href='{href}'>y</a>")


def test_a_page_without_a_url():
    doc = parse("<li><a href=x>x</a>")
    for field in (page_url, "a@href -> h1"):
        with pytest.raises(QueryError, match="--url"):
            records("li", {"f": field}, doc)


def test_pages_come_one_at_a_time():
    pages = crawl(f"{A}/one", follow="a.next", **site(**SHOP))
    first = next(pages_of_rows("li", {"n": "a"}, pages))
    assert (first.url, len(first.cursors), first.rows[0]) == (f"{A}/one", 2, {"n": "X"})
    assert pages.count == 1


@pytest.mark.parametrize("field", ["xpath(string(s))", "xpath(normalize-space(s))"])
def test_the_string_of_nothing_is_missing(field):
    with pytest.raises(QueryError, match="is not in row 1"):
        values(field, "<li>Rake")
    assert values([field], "<li>Rake") == [[]]


@pytest.mark.parametrize(
    "markup",
    [
        "<b>Kind:</b> red <b>hot</b> chili, <b>Age:</b> 2",
        "<b>Kind</b>: <b>red</b> hot chili <b>Age</b>: 2",
    ],
)
def test_a_stress_in_a_value_is_no_label(markup):
    assert values('after(b:contains("Kind"))', f"<li>{markup}") == ["red hot chili"]


def test_the_advice_for_a_missing_field_can_be_pasted():
    with pytest.raises(QueryError, match=re.escape(r'write "[id=\"a\"]?"')):
        values('[id="a"]', "<li>")


def test_a_section_ends_at_a_higher_heading():
    assert values(["~ p"], "<h2>A</h2><p>1<h3>B</h3><p>2<h1>C</h1><p>3", "h2") == [["1", "2"]]


def test_hidden_microdata_is_a_field():
    assert values("[itemprop=sku]@content?", "<li><i hidden itemprop=sku content=5></i>") == ["5"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("concat(b, '.', i)", "5.99"),
        ("concat(b/text(), ', \\', (i))", "5, \\99"),
        ("substring(p, 1, 8)", "Big rake"),
        ("substring-after(., 'rake ')", "10^6"),
        ("normalize-space(translate(p, 'B', 'b'))", "big rake 10^6"),
        ("string(concat(string(b), *[3]))", "599"),
        ("concat('/p', a/@href, meta/@content)", "/p/x7"),
        ("string-length(b | i)", 1),
        ("number(b)*2 + i div 99 - -b", 16),
        ("count(b)", 1),
        ("count(*[self::b or self::i])", 2),
        ("sum(b)", 5),
        ("b = 3 or not(b = 5)", False),
        ("boolean(s)", False),
        ("contains(., 'secret')", False),
    ],
)
def test_an_xpath_computes_with_what_is_seen(expression, value):
    markup = """<li><b hidden>3</b><b>5</b><i>9<u hidden>0</u>9</i><s hidden>secret</s>
    <a hidden href=/old></a><a href=/x></a><meta content=7>
    <p> Big<br>rake<script>go()</script> 10<sup>6</sup>"""
    assert values(xpath(expression), markup) == [value]


def test_an_xpath_computes_with_hidden_elements_on_request():
    assert values("hidden(xpath(concat(b, '!')))", "<li><b hidden>0</b><b>5</b>") == ["0!"]


@pytest.mark.parametrize("field", ["img@srcset", "img@data-srcset", "xpath(img/@srcset)"])
def test_each_url_of_a_srcset_is_absolute(field):
    markup = "<li><img srcset='a,b.png 1x, /c.png 2x' data-srcset='a,b.png 1x, /c.png 2x'>"
    assert values(field, markup) == [f"{A}/a,b.png 1x, {A}/c.png 2x"]


def test_the_error_for_rows_outside_a_table_says_how_to_keep_them():
    markup = "<tr><td>Rake</td></tr>"
    with pytest.raises(QueryError, match="parse_fragment"):
        records("tr", {"name": "td"}, parse(markup))
    assert records("tr", {"name": "td"}, parse(markup, parser="written")) == [{"name": "Rake"}]
    with pytest.raises(QueryError, match="parse_fragment"):
        table(parse(markup))
    assert table(parse_fragment(markup)) == [["Rake"]]


def test_an_empty_list_of_pages_is_named_as_the_cause():
    with pytest.raises(QueryError, match="list of pages or nodes is empty"):
        records("li", {"name": ""}, [])
