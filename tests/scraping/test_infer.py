"""infer: records over siblings, labels, cursors, several examples, and what it refuses."""

import pytest

from shtml import QueryError, infer, load, locate, parse, records, xpath
from tests.support.data import data, data_json

TOOLS = [("Rake", "$19.00"), ("Hoe", "$7.50"), ("Garden fork", "$31.25"), ("Twine", "$2.40")]
NEXT = [("Pruning saw", "$12.00"), ("Can", "$9.99")]
RAKE = {"name": "Rake", "price": "$19.00"}


def listing(row, tools=TOOLS, before=""):
    return parse(before + "".join(row.format(*tool) for tool in tools))


def values(rows):
    return [tuple(row.values()) for row in rows]


@pytest.mark.parametrize(
    ("before", "row"),
    [
        ("<dl>", "<dt>{}<dd>{}"),
        ("<dl>", "<dt>{}<dd>In stock<dd>{}"),
        ("<table>", "<tr class=t><td><a>{}</a><tr><td><span class=s>{}</span><tr class=gap>"),
        ("<table>", "<tr><td><a>{}</a><tr><td><small>{}</small><tr><td><hr>"),
        ("<table>", "<tr><td>{}<tr><td>{}"),
        ("<h1>Tools</h1><p>All that we have.</p>", "<h2>{}</h2><p>A good one.</p><p>{}</p>"),
        ("<main>", "<p>{}</p><p>{}</p><hr>"),
        ("<main>", "<div class=name>{}</div><div class=about><b>{}</b></div>"),
        ("<main>", "<a href=x>{}</a> <span>{}</span><br>"),
        ("<main>", "<b>{}</b> {}<br>"),
    ],
)
@pytest.mark.parametrize("example", [0, 3])
def test_records_over_siblings(before, row, example):
    each, fields = infer(dict(zip(RAKE, TOOLS[example], strict=True)), listing(row, TOOLS, before))
    for tools in (TOOLS, NEXT):
        assert values(records(each, fields, listing(row, tools, before))) == tools


def test_a_term_does_not_take_the_next_term_s_definition():
    doc = parse("<dl><dt>Oak<dd>hard<dd>brown<dt>Ash<dt>Elm<dd>tough</dl><dl><dt>Yew<dd>red</dl>")
    first = infer({"tree": "Oak", "wood": "hard"}, doc)
    assert values(first.rows) == [("Oak", "hard"), ("Ash", None), ("Elm", "tough"), ("Yew", "red")]
    every = infer({"tree": "Oak", "wood": ["hard", "brown"]}, doc)
    assert every == ("dt", {"tree": "", "wood": ["~ dd"]})
    assert [row["wood"] for row in every.rows] == [["hard", "brown"], [], ["tough"], ["red"]]


def test_a_list_of_values_is_learnt_as_a_list():
    doc = parse("<li><h3>Oak</h3><i>big</i><i>old</i><li><h3>Ash</h3><i>tall</i>")
    assert infer({"name": "Oak", "tags": ["big", "old"]}, doc)[1]["tags"] == ["i"]


def test_the_reported_value_after_a_label():
    cases = data_json("reported-scraping.json")
    [case] = [case for case in cases if case["kind"] == "infer-value-after-label"]
    doc = parse(case["input"])
    assert records(*infer({"name": "Oak", "height": "20 m"}, doc), doc) == case["right"]


@pytest.mark.parametrize(
    "fact",
    [
        "<b>{}:</b> {}<br>",
        "<p><b>{}:</b> {}</p>",
        "<p><b>{}</b>: {}</p>",
        "<p>{}: {}</p>",
        "<p><span>{}:</span> <span>{}</span></p>",
        "<dl><dt>{}<dd>{}</dl>",
        "<table><tr><th>{}<td>{}</table>",
    ],
)
def test_a_value_goes_with_its_label_wherever_that_is(fact):
    def page(*trees):
        rows = [
            f"<li><h3>{name}</h3>" + "".join(fact.format(*pair) for pair in facts.items())
            for name, facts in trees
        ]
        return parse("".join(rows))

    first = page(
        ("Oak", {"Height": "20 m", "Width": "9 m"}),
        ("Ash", {"Height": "30 m", "Width": "7 m"}),
        ("Yew", {"Height": "8 m", "Width": "5 m"}),
    )
    each, fields = infer({"name": "Oak", "height": "20 m"}, first)
    second = page(("Elm", {"Width": "6 m", "Height": "25 m"}))
    assert records(each, fields, second) == [{"name": "Elm", "height": "25 m"}]


@pytest.mark.parametrize(
    ("texts", "parts"),
    [
        (["1 point", "12 points", "1,300 points"], ["1", "12", "1,300"]),
        (["by Ann Lee on 3 May", "by Bo on 14 June"], ["Ann Lee", "Bo"]),
        (["$19.00 / kg", "$7.50 / kg"], ["19.00", "7.50"]),
        (["12 / 340", "7 / 1,200"], ["340", "1,200"]),
        (["SKU: A-1", "Sold out", "SKU: B-22"], ["A-1", None, "B-22"]),
    ],
)
def test_a_part_of_a_text_is_learnt_as_a_pattern(texts, parts):
    doc = parse("".join(f"<li><h3>Tool {c}</h3><p>{t}" for c, t in zip("abc", texts, strict=False)))
    assert [row["part"] for row in infer({"name": "Tool a", "part": parts[0]}, doc).rows] == parts


def test_a_part_that_no_other_row_bears_out_is_refused():
    with pytest.raises(QueryError, match="only a part of the text 'Garden fork'"):
        infer({"name": "Garden", "price": "$31.25"}, listing("<li><b>{}</b> <i>{}</i>"))


def test_a_cursor_settles_which_of_equal_texts_is_meant():
    doc = parse("<table><tr><td>A<td>0<td>0<tr><td>B<td>3<td>40<tr><td>C<td>1<td>7")
    cells = locate("td", doc)
    assert values(infer({"n": cells[1]}, doc).rows) == [("0",), ("3",), ("1",)]
    assert values(infer({"n": cells[2]}, doc).rows) == [("0",), ("40",), ("7",)]


@pytest.mark.parametrize(
    ("before", "row", "name", "price"),
    [
        ("<ul>", "<li><b>{}</b> <i>{}</i>", "b", "i"),
        ("<table>", "<tr><td>{}<td>{}", "td:first-child", "td:last-child"),
        ("<dl>", "<dt>{}<dd>{}", "dt", "dd"),
    ],
)
@pytest.mark.parametrize(("name_row", "price_row"), [(0, 0), (0, 1), (3, 1)])
def test_cursors_may_be_in_different_rows(before, row, name, price, name_row, price_row):
    doc = listing(row, TOOLS, before)
    clicked = {"name": locate(name, doc)[name_row], "price": locate(price, doc)[price_row]}
    assert values(infer(clicked, doc).rows) == TOOLS


def test_a_cursor_on_a_picture_means_its_address():
    doc = parse("<li><img src=a.png>A<li><img src=b.png>B", url="http://a.test/")
    assert infer({"picture": locate("img", doc)[0]}, doc)[1] == {"picture": "img@src"}


def test_a_cursor_from_another_page_is_refused():
    other = parse("<li><b>Saw</b>")
    with pytest.raises(QueryError, match="not in this page"):
        infer({"name": locate("b", other)[0]}, listing("<li><b>{}</b> <i>{}</i>"))


def test_a_second_example_corrects_the_first():
    doc = parse(
        "<li><h3>A</h3><p>$5<li><h3>B</h3><p>$9<p>$6<li><h3>C</h3><p>$2<li><h3>D</h3><p>$4<p>$3"
    )
    found = infer([{"name": "A", "price": "$5"}, {"name": "B", "price": "$6"}], doc)
    assert [row["price"] for row in found.rows] == ["$5", "$6", "$2", "$3"]


@pytest.mark.parametrize("without", [{"name": "A"}, {"name": "A", "was": None}])
def test_an_example_may_lack_a_value(without):
    doc = parse("<li><h3>A</h3><p>$5<li><h3>B</h3><p>$6<p>$9<li><h3>C</h3><p>$2")
    found = infer([without, {"name": "B", "was": "$9"}], doc)
    assert values(found.rows) == [("A", None), ("B", "$9"), ("C", None)]


def test_an_example_from_another_list_brings_that_list_in():
    doc = parse(
        "<div class=featured><p class=t><b>A</b></p></div>"
        "<div class=rest><p class=t><b>B</b><p class=t><b>C</b></div>"
    )
    assert values(infer({"name": "B"}, doc).rows) == [("B",), ("C",)]
    assert values(infer([{"name": "B"}, {"name": "A"}], doc).rows) == [("A",), ("B",), ("C",)]


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ([RAKE, {"name": "Hoe", "price": None}], "no one selector for 'price'"),
        ([RAKE, {"name": "$7.50", "price": "Hoe"}], "no one selector for 'name'"),
        ([RAKE, {"name": "Hoe", "price": "$2.40"}], "row"),
        ({"name": "Rake", "price": "$7.50"}, "no row of a list has them all"),
        ({"shop": "Tools", **RAKE}, "'shop' is outside their row"),
        ({"name": "Rake", "price": None}, "no example has a value for 'price'"),
        ({"name": 1.5}, "as the text that the page shows"),
        ([], "expected an example"),
        ("Rake", "expected an example"),
    ],
)
def test_examples_that_cannot_be_given_back_are_refused(example, cause):
    with pytest.raises(QueryError, match=cause):
        infer(example, listing("<li><b>{}</b> <i>{}</i>", before="<h1>Tools</h1><ul>"))


def test_one_row_is_said_to_be_one_row():
    doc = parse("<h1>Rake</h1><table><tr><th>Code<td>A1<tr><th>Price<td>$19<tr><th>Tax<td>$2")
    found = infer({"name": "Rake", "price": "$19"}, doc)
    assert found[1] == {"name": "h1", "price": "th:contains(Price) + td"}
    assert "Nothing else on this page is built like this row." in repr(found)


def test_what_is_hidden_is_not_learnt():
    row = "<li><b>{}</b><i hidden>$0</i><i>{}</i>"
    doc = listing(row, before="<li hidden><b>Name</b><i>$1</i>")
    assert values(infer(RAKE, doc).rows) == TOOLS
    with pytest.raises(QueryError, match="only in a hidden part"):
        infer({"name": "Rake", "price": "$0"}, doc)


@pytest.mark.parametrize(
    "price",
    [
        "<span class=css-9z8y7x>{}</span>",
        "<span class=Card_price__x7Gh2>{}</span>",
        "<span class=css-9z8y7x data-testid=price>{}</span>",
        "<p class=css-9z8y7x>{}</p>",
        "<span>{}</span>",
    ],
)
def test_a_badge_on_the_next_page_is_not_taken_for_a_field(price):
    start = "<div class=css-1a2b3c><h3 class=css-4d5e6f>{}</h3>"
    badges = "<span class=css-0b1a2d>NEW</span><p class=css-7b7a7d>SALE</p>"
    each, fields = infer(RAKE, listing(f"{start}{price}</div>"))
    assert values(records(each, fields, listing(f"{start}{badges}{price}</div>", NEXT))) == NEXT


def test_the_stem_of_a_generated_class_outlasts_a_new_build():
    row = "<li><h3>{}</h3><span class=Card_price__BUILD>{}</span>"
    each, fields = infer(RAKE, listing(row.replace("BUILD", "x7Gh2")))
    assert values(records(each, fields, listing(row.replace("BUILD", "9Qk1z")))) == TOOLS


def test_two_examples_settle_a_real_listing_that_one_cannot():
    [case] = [case for case in data_json("listings/listings.json") if case["file"] == "17.html"]
    doc = load(data("listings/17.html"))
    from_one = infer(case["rows"][0], doc).rows
    mistaken = [row for row in case["rows"] if row not in from_one]
    assert infer([case["rows"][0], *mistaken[:1]], doc).rows == case["rows"]


def test_a_definition_need_not_look_like_the_example_s():
    doc = parse("<dl><dt>Age<dd>1<dt>Bark<dd>rough and grey<dt>Leaf<dt>Wood<dd>hard</dl>")
    found = infer({"term": "Age", "meaning": "1"}, doc)
    assert [row["meaning"] for row in found.rows] == ["1", "rough and grey", None, "hard"]


def test_a_score_row_without_a_score_gives_none_of_its_other_links():
    age = "<span class=age><a>9 hours ago</a></span> | <a>hide</a>"
    story = f"<span class=line><span class=score>{{0}} points</span> {age} | <a>{{0}} comments</a>"
    lines = [story.format(3), age, story.format(12), story.format(1)]
    row = "<tr class=thing><td><a>{}</a><tr><td class=sub>{}<tr class=spacer>"
    doc = listing(row, zip(["Oak", "Ash", "Elm", "Yew"], lines, strict=True), "<table>")
    found = infer({"title": "Oak", "comments": "3 comments"}, doc)
    assert [row["comments"] for row in found.rows] == [
        "3 comments",
        None,
        "12 comments",
        "1 comments",
    ]


def test_a_class_on_some_rows_does_not_empty_the_field():
    row = "<li><a class=title>{}</a> by <a{}>{}</a>"
    rows = [("Oak", "", "ann"), ("Ash", " class=admin", "Root"), ("Elm", "", "bo")]
    for title, _, name in rows:
        found = infer({"title": title, "by": name}, listing(row, rows))
        assert [row["by"] for row in found.rows] == ["ann", "Root", "bo"]


def test_a_title_and_its_read_more_link_are_one_record():
    row = "<div><p><a>{}</a></p><p><a>Read more</a></p></div>"
    found = infer({"name": "Garden fork"}, listing(row))
    assert [row["name"] for row in found.rows] == [name for name, _ in TOOLS]


def test_a_cursor_on_an_attribute_or_a_text():
    doc = parse("<li><a href=a>A</a> one<li><a href=b>B</a> two")
    clicked = {
        "url": locate(xpath("//@href"), doc)[1],
        "note": locate(xpath("//li/text()"), doc)[0],
    }
    assert infer(clicked, doc) == ("li", {"url": "a@href", "note": "after(a)"})


def test_a_hidden_input_is_read_only_for_a_value_that_is_not_shown():
    inputs = "<input type=hidden value={1}><input type=hidden name=id value=n{1}>"
    row = "<li><b>{0}</b><p>Code: {1}</p>" + inputs
    _, fields = infer({"code": "71", "id": "n71"}, listing(row, [("Rake", 71), ("Hoe", 72)]))
    assert fields == {
        "code": 'p:contains("Code:") | /Code: (-?[\\d.,]*\\d)/',
        "id": "input[name=id]@value",
    }


def test_a_bare_element_is_refused_with_the_way_to_a_cursor():
    with pytest.raises(QueryError, match="its cursor from locate"):
        infer({"name": ("b", "Rake")}, listing("<li><b>{}</b> <i>{}</i>"))


def test_cursors_in_different_rows_where_a_row_lacks_the_first_value():
    doc = parse(
        "<ul><li><img src=1.png><h3><a href=1>Rake</a></h3><b>$19</b>"
        "<li><img src=2.png><h3><a href=2>Hoe</a></h3><b>$7</b>"
        "<li><img src=3.png><h3><a href=3>Axe</a></h3></ul>"
    )
    clicked = {"price": "b", "name": "li + li a", "image": "li:last-child img"}
    example = {name: locate(selector, doc)[0] for name, selector in clicked.items()}
    assert infer(example, doc).rows == [
        {"price": "$19", "name": "Rake", "image": "1.png"},
        {"price": "$7", "name": "Hoe", "image": "2.png"},
        {"price": None, "name": "Axe", "image": "3.png"},
    ]


def column(rows, example, name, before=""):
    return [row[name] for row in infer(example, parse(before + "".join(rows))).rows]


def test_the_cards_of_a_grid_are_rows_though_its_columns_differ():
    tools = [*TOOLS, *NEXT]
    cards = [f"<li class=item><h3>{name}</h3><p>{price}</p>" for name, price in tools]
    pairs = zip(cards[::2], cards[1::2], strict=True)
    grid = "".join(f"<ul>{left}<i>New</i><em>Hot</em>{right}</ul>" for left, right in pairs)
    assert values(infer(RAKE, parse(grid)).rows) == tools


@pytest.mark.parametrize("own", ["", "<b class=user hidden>eve</b>"])
def test_a_comment_never_takes_the_value_of_its_reply(own):
    def thread(user):
        def comment(head, text, replies=""):
            meta = f"<div class=meta>{head} on Monday</div>"
            return f"<li class=comment>{meta}<p>{text}</p><ul>{replies}</ul>"

        reply = comment("<b class=user>bo</b>", "Not so")
        return parse(comment("<b class=user>ann</b>", "Hello") + comment(user, "So", reply))

    example = {"user": "ann", "text": "Hello"}
    assert [row["user"] for row in infer(example, thread(own)).rows] == ["ann", None, "bo"]
    each, fields = infer(example, thread("<b class=user>cy</b>"))
    later = records(each, {"user": fields["user"] + "?"}, thread(own))
    assert values(later) == [("ann",), (None,), ("bo",)]


def test_a_selector_that_matches_only_the_field_is_preferred():
    row = "<li><h3>{}</h3><p class=net><b class=num>{}</b><p class=tax><b class=num>$1.00</b>"
    assert infer(RAKE, listing(row))[1]["price"] in (".net", ".net .num")
    row = "<tr><td><a>{}</a><td><b class=num>{}</b> each<td><b class=num>$1.00</b>"
    assert infer(RAKE, listing(row, before="<table>"))[1]["price"] == "td:nth-child(2) .num"


def test_a_blank_cell_is_a_missing_value():
    doc = listing("<tr><td>{}<td>{}", [*TOOLS, ("Saw", "&nbsp;")], "<table>")
    found = infer(RAKE, doc)
    assert values(found.rows) == [*TOOLS, ("Saw", None)]
    assert records(*found, doc) == found.rows


def test_another_label_does_not_stand_in_for_a_missing_one():
    rows = [f"<li><h3>Shop {n}</h3><p><b>Phone:</b> 555 010{n}" for n in range(7)]
    rows += [f"<li><h3>Office {n}</h3><p><b>Fax:</b> 555 019{n}" for n in range(7)]
    phones = column(rows, {"name": "Shop 0", "phone": "555 0100"}, "phone")
    assert phones[6:8] == ["555 0106", None]


def test_a_badge_before_the_example_is_not_its_label():
    rows = [
        f"<tr><td>{'<b>Pinned:</b>' if n < 3 else ''} <a href=topic?{n}>Topic {name}</a>"
        f"<td><a href=user?{n}>user{n}</a>"
        for n, name in enumerate("ABCDEF")
    ]
    titles = column(rows, {"title": "Topic A", "by": "user0"}, "title", "<table>")
    assert titles == [f"Topic {name}" for name in "ABCDEF"]


@pytest.mark.parametrize(
    ("usual", "odd", "expected"),
    [
        ("<p>{}</p>", "<p><i>Our best buy</i></p><p>$5.00</p>", "$5.00"),
        (
            "<font>{}</font>",
            "<font color=red>Our best buy</font><font>$5.00</font><font color=red>Hot</font>",
            "$5.00",
        ),
        (
            "<p><span class=price-normal>{}</span>",
            "<p><span class=price-old>$8.00</span><span class=price-new>$5.00</span>",
            "$5.00",
        ),
    ],
)
def test_a_row_that_shows_the_field_in_its_own_way(usual, odd, expected):
    rows = [f"<li class=tool><h3>{name}</h3>{usual.format(price)}" for name, price in TOOLS]
    rows.append(f"<li class=tool><h3>Saw</h3>{odd}")
    assert column(rows, RAKE, "price") == [*dict(TOOLS).values(), expected]


def test_links_are_told_apart_by_the_pages_that_they_lead_to():
    rows = [
        f"<li><a href=book?{n}>Book {name}</a><br><a href=author?{n}>Author {name}</a>"
        for n, name in enumerate("ABC")
    ]
    rows.append("<li><a href=book?9>Book D</a>")
    authors = column(rows, {"title": "Book A", "author": "Author A"}, "author")
    assert authors == ["Author A", "Author B", "Author C", None]


def test_numbers_are_told_apart_by_their_units():
    facts = ["<i>2 beds</i><i>3 baths</i>", "<i>1 bed</i><i>2 baths</i>", "<i>4 baths</i>"]
    rows = [f"<li><h3>House {n}</h3>{fact}" for n, fact in enumerate(facts)]
    assert column(rows, {"name": "House 0", "beds": "2 beds"}, "beds") == ["2 beds", "1 bed", None]


@pytest.mark.parametrize(
    ("row", "other"),
    [
        ("<p><a>{}</a> <b>{}</b>", "<p><a>Next page</a>"),
        (
            "<li class='tool clearfix'><h3>{}</h3><b>{}</b>",
            "<li class='ad clearfix'><h3>Loans</h3>",
        ),
    ],
)
def test_a_pager_or_an_advert_is_no_row(row, other):
    doc = parse("".join(row.format(*tool) for tool in TOOLS) + other)
    assert values(infer(RAKE, doc).rows) == TOOLS


def test_a_word_in_the_place_of_an_amount_is_the_field():
    rows = [f"<li><h3>{name}</h3><b class='fee ship'>{price} shipping</b>" for name, price in TOOLS]
    rows.append("<li><h3>Saw</h3><b class='free ship'>Free shipping</b>")
    assert column(rows, {"name": "Rake", "ship": "$19.00 shipping"}, "ship")[-1] == "Free shipping"


def test_fields_whose_classes_differ_from_the_row_s_by_a_number_are_not_rows():
    row = "<div class=box1><div><a>{0}</a></div>"
    row += "<div class=box2>{1}</div><div class=box3>On {0}</div></div>"
    names = ["Comets", "Tides", "Eclipses", "Auroras"]
    page = parse(
        "".join(f"<div>{row.format(name, f'July {n + 1}')}</div>" for n, name in enumerate(names))
    )
    rows = infer({"title": "Tides", "date": "July 2", "about": "On Tides"}, page).rows
    assert [row["title"] for row in rows] == names
