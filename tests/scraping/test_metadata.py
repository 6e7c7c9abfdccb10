import json

import pytest

from shtml import LimitError, metadata, parse
from tests.support.data import command, data_json, page

A = "http://a.test"


def of(markup):
    return metadata(parse(markup, url=A))


def tags(*pairs):
    return "".join(f"<meta property={key} content='{value}'>" for key, value in pairs)


def block(source):
    return f"<script type=application/ld+json>{source}</script>"


def test_the_head():
    found = of("""<html lang=da><title> A
        b</title><meta name=Description content=D><link rel=canonical href=/c>
        <link rel=alternate type=application/rss+xml href=f>""")
    assert {key: value for key, value in found.items() if value} == {
        "title": "A b",
        "description": "D",
        "canonical": f"{A}/c",
        "language": "da",
        "feeds": [f"{A}/f"],
    }


REPORTED = {
    "ld-cdata-escaped-end": lambda found: found["json_ld"],
    "microdata-content-attribute": lambda found: found["microdata"][0]["properties"]["price"],
    "og-several-images": lambda found: [each["url"] for each in found["opengraph_all"]["og:image"]],
}


@pytest.mark.parametrize("kind", REPORTED)
def test_a_reported_case(kind):
    [case] = [case for case in data_json("reported-scraping.json") if case["kind"] == kind]
    assert REPORTED[kind](metadata(parse(case["input"]))) == case["right"]


def test_each_image_has_its_own_details():
    found = of(tags(("og:image", "a"), ("og:image", "b"), ("og:image:height", 30)))
    assert found["opengraph"] == {"og:image": f"{A}/a"}
    assert found["opengraph_all"] == {
        "og:image": [{"url": f"{A}/a"}, {"url": f"{A}/b", "height": "30"}]
    }


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("=a :url=a :width=1", [("a", "1")]),
        (":url=a :width=1 :url=b :width=2", [("a", "1"), ("b", "2")]),
        (":width=1 =a", [("a", "1")]),
        ("=a :width=1 :width=2 =b", [("a", "1"), (None, "2"), ("b", None)]),
        ("=a :width=1 = :width=2", [("a", "1"), (None, "2")]),
        ("=a = :width=2", [("a", None), (None, "2")]),
    ],
)
def test_which_image_a_detail_belongs_to(written, expected):
    markup = tags(*(f"og:image{each}".split("=") for each in written.split()))
    images = metadata(parse(markup))["opengraph_all"]["og:image"]
    assert [(image["url"], image.get("width")) for image in images] == expected


def test_other_namespaces_and_twitter():
    found = of(
        tags(("article:tag", "a"), ("article:tag", "b"), ("my:size", "L"), ("twitter:site", "@s"))
        + "<meta name=twitter:image property=og:image content=i><meta name=viewport content=v>"
    )
    assert found["opengraph"] == {"article:tag": "a", "my:size": "L", "og:image": f"{A}/i"}
    assert found["opengraph_all"]["article:tag"] == ["a", "b"]
    assert found["twitter"] == {"twitter:site": "@s", "twitter:image": f"{A}/i"}


@pytest.mark.parametrize(
    ("source", "items"),
    [
        ('[{"a": 1}, [{"b": "-->"}], null]', [{"a": 1}, {"b": "-->"}]),
        ('//<![CDATA[\n{"a": [[1]]}\n//]]>', [{"a": [[1]]}]),
        ('// <![CDATA[ {"a": 1} // ]]>', [{"a": 1}]),
        ('<!-- {"a": 1} -->', [{"a": 1}]),
        ('\ufeff{"a": "//b", // c\r\n /* d */}', [{"a": "//b"}]),
        ('{"a": ["b,]",],};', [{"a": ["b,]"]}]),
        ('{"a": "b\n\tc",}', [{"a": "b\n\tc"}]),
        ('{"a": "it\\\'s"}', [{"a": "it's"}]),
        ("{&quot;a&quot;: &quot;?b&amp;c&copy=1&quot;}", [{"a": "?b&c&copy=1"}]),
        ('{"a": "&quot;",}', [{"a": "&quot;"}]),
        ('{"a": 1} {"b": 2}, {"c": 3}', [{"a": 1}, {"b": 2}, {"c": 3}]),
        (" ", []),
        (
            '{"@context": "c", "@graph": [{"a": 1}, {"@context": "d", "b": 2}]}',
            [{"@context": "c", "a": 1}, {"@context": ["c", "d"], "b": 2}],
        ),
        ('{"@id": "g", "@graph": {"a": 1}}', [{"@id": "g"}, {"a": 1}]),
    ],
)
def test_json_ld(source, items):
    found = of(block(source))
    assert (found["json_ld"], found["json_ld_errors"]) == (items, [])


@pytest.mark.parametrize(
    "source",
    [
        '{"a": "5" nail"}',
        '{"a": 1 "b": 2}',
        '{"a": {"b": 1}',
        '{"a": {{ price }}}',
        '"a": {"b": 1}',
        r'{"a": "C:\docs"}',
        "5",
        "[" * 5000,
    ],
    ids=lambda source: source[:20],
)
def test_a_block_that_cannot_be_read_is_named(source):
    found = of(block('{"z": 1}') + block(source))
    assert found["json_ld"] == [{"z": 1}]
    [unread] = found["json_ld_errors"]
    assert (unread["block"], unread["text"]) == (2, source)


@pytest.mark.parametrize(
    ("markup", "values"),
    [
        ("<a itemprop=p href=u>x</a>", [f"{A}/u"]),
        ("<meta itemprop=p content=1><link itemprop=p href=u>", ["1", f"{A}/u"]),
        ("<time itemprop=p datetime=2020>then</time><time itemprop=p>now</time>", ["2020", "now"]),
        ("<b itemprop=p><i hidden>0</i>5<script>go()</script></b>", ["5"]),
        ("<div itemprop=p><p>a<p>b</div>", ["a b"]),
        ("<b itemprop=p hidden>5</b><i style='visibility:hidden'><b itemprop=p>6</b>", ["5", "6"]),
        ("<template><b itemprop=p>0</b></template><b itemprop='q p p'>5</b>", ["5"]),
        (
            "<i itemprop=p itemscope itemtype=T><b itemprop=p>5</b></i>",
            [{"type": "T", "id": None, "properties": {"p": ["5"]}}],
        ),
    ],
)
def test_microdata(markup, values):
    [item] = of(f"<div itemscope>{markup}</div>")["microdata"]
    assert item["properties"]["p"] == values


def test_itemref_may_go_in_a_circle():
    [item] = of("""<p itemscope itemref="a gone"><p id=a itemprop=a itemscope itemref=b>
        <p id=b itemprop=b itemscope itemref=a>""")["microdata"]
    assert item["properties"]["a"][0]["properties"]["b"][0]["properties"] == {}


@pytest.mark.slow
def test_itemref_cannot_multiply_without_end():
    levels = [f"<p id=n{n} itemprop='a b' itemscope itemref=n{n + 1}>" for n in range(40)]
    with pytest.raises(LimitError, match="microdata"):
        of("<p itemscope itemref=n0>" + "".join(levels))


def post(author, date, kind="BlogPosting"):
    return block(json.dumps({"@type": kind, "author": author, "datePublished": date}))


@pytest.mark.parametrize(
    ("markup", "author", "date"),
    [
        ("<meta name=Author content=A><meta name=DC.date content=2020>", "A", "2020"),
        (tags(("article:author", f"{A}/a"), ("article:published_time", "2020")), None, "2020"),
        (post([{"name": "A"}, "B"], "2020"), "A, B", "2020"),
        (post({"@id": "#a"}, None) + block('{"@id": "#a", "name": "A"}'), "A", None),
        (post("A", "2020") + post("B", "2021"), None, None),
        (post("A", "2020", "Review"), None, None),
        (
            """<div itemscope itemtype=https://schema.org/Article>
            <time itemprop=datePublished datetime=2020></time>
            <p itemprop=author itemscope>By <b itemprop=name>A""",
            "A",
            "2020",
        ),
    ],
)
def test_author_and_date(markup, author, date):
    found = of(markup)
    assert (found["author"], found["date"]) == (author, date)


def test_a_real_article():
    found = metadata(page("pages/github-blog.html"))
    assert (found["author"], found["date"]) == ("Jessica Rudder", "2019-03-29T16:00:49+00:00")
    assert all("@type" in item and "@context" in item for item in found["json_ld"])


def test_the_command_is_safe_for_a_terminal_and_names_a_broken_block():
    markup = "<title>é\x1b[2J\x9b</title><link rel=canonical href=c>" + block("{")
    run = command("metadata", "--url", A, given=markup)
    assert json.loads(run.stdout) == of(markup)
    assert '"é\\u001b[2J\\u009b"' in run.stdout
    assert "JSON-LD block 1 was not read: line 1, column 2" in run.stderr


def test_the_command_gives_the_scripts_of_several_pages(tmp_path):
    (tmp_path / "a.html").write_text("<script>x = [1, NaN]</script>")
    (tmp_path / "b.html").write_text("<p>")
    run = command("metadata", "--scripts", "a.html", "b.html", cwd=tmp_path)
    assert list(map(json.loads, run.stdout.splitlines())) == [
        {"source": "a.html", "data": {"x": [1, None]}},
        {"source": "b.html", "data": {}},
    ]
    assert command("metadata", "--scripts", tmp_path / "b.html").returncode == 1
