"""infer: old prices, badges and footnote marks beside a value, and boxes around the rows."""

import pytest

from shtml import QueryError, infer, parse, records

NAMES = ["Rake", "Garden hoe", "Pruning saw", "Twine", "Watering can", "Dibber"]
ROWS = [{"name": name, "price": f"${7 + 3 * n}.50"} for n, name in enumerate(NAMES)]
ODD_ROW = 2
ON_SALE = "<p class=price><span class=price-old>$99.00</span> <span class=price-new>{price}</span>"


def shop(usual, odd):
    templates = [usual] * len(ROWS)
    templates[ODD_ROW] = odd
    items = [text.format(**row) for text, row in zip(templates, ROWS, strict=True)]
    return parse("".join(f"<li class=tool>{item}" for item in items))


@pytest.mark.parametrize("example", [0, ODD_ROW])
@pytest.mark.parametrize(
    ("usual", "on_sale"),
    [
        ("<p class=price>{price}", ON_SALE),
        ("<p class=price>{price} <i>Net: $1.00</i>", ON_SALE + " <i>Net: $2.00</i>"),
        ("<p>{price}", "<p><s>$99.00</s> {price}"),
        ("<p>{price}", "<p><b>{price}</b> <i style='text-decoration: line-through'>$99.00</i>"),
        ("<p><b class=price>{price}</b>", "<p><b class=oldPrice>$99.00</b> <i>{price}</i>"),
        ("<p>{price}", "<p><b class=usual>$99.00</b> <b class=now>{price}</b> <i>Save 10%</i>"),
    ],
)
def test_the_price_is_the_one_to_pay_whichever_row_is_the_example(usual, on_sale, example):
    doc = shop("<h3>{name}</h3>" + usual, "<h3>{name}</h3>" + on_sale)
    assert infer(ROWS[example], doc).rows == ROWS


def test_a_sale_price_and_an_old_price_are_missing_where_there_is_no_sale():
    doc = shop("<h3>{name}</h3><p class=price>{price}", "<h3>{name}</h3>" + ON_SALE)
    _, fields = infer({"name": "Pruning saw", "was": "$99.00", "sale_price": "$13.50"}, doc)
    assert fields == {"name": "h3", "was": ".price-old?", "sale_price": ".price-new?"}


@pytest.mark.parametrize("example", [0, ODD_ROW])
@pytest.mark.parametrize(
    "title",
    [
        "<span class=badge>New</span> {name}",
        "{name} <span class='label label-hot'>Hot</span>",
        "{name}<sup><a href=#note>[4]</a></sup>",
    ],
)
def test_a_badge_or_a_footnote_mark_is_no_part_of_a_title(title, example):
    doc = shop("<h3>{name}</h3><b>{price}</b>", f"<h3>{title}</h3><b>{{price}}</b>")
    assert infer(ROWS[example], doc).rows == ROWS


def test_a_badge_stays_if_the_example_has_it():
    doc = shop("<h3>{name}</h3>", "<h3><i class=badge>New</i> {name}</h3>")
    assert infer({"name": "New Pruning saw"}, doc).rows[ODD_ROW] == {"name": "New Pruning saw"}


def test_a_stressed_word_stays_in_a_title():
    doc = shop("<h3>{name}</h3><b>{price}</b>", "<h3><em>Pruning</em> saw</h3><b>{price}</b>")
    assert infer(ROWS[0], doc).rows == ROWS


def test_a_link_that_has_more_in_it_in_some_rows():
    usual = "<h3>{name}</h3><p class=cost><a><span class=_sum>{price}</span>"
    assert infer(ROWS[0], shop(usual, usual + " <span>or less</span>")).rows == ROWS


def test_a_box_with_the_class_of_its_rows_is_no_row():
    items = ["<div class=tool><h3>{name}</h3><b>{price}</b></div>".format(**row) for row in ROWS]
    assert infer(ROWS[1], parse(f"<div class=tool>{''.join(items)}</div>")).rows == ROWS


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("p without(s)", "$7 each"),
        ("p without(s, i) | number", 7),
        ("without(h3, s, s *)", "$7 each"),
        ("p without(u)", "$9 $7 each"),
        ("h4 without(s)?", None),
        (["p without(s, i)"], ["$7"]),
    ],
)
def test_a_field_without_some_parts(field, expected):
    doc = parse("<li><h3>Hoe</h3><p><s><b>$9</b></s> $7 <i>each</i>")
    assert records("li", {"value": field}, doc) == [{"value": expected}]


def test_a_bad_selector_for_the_parts_is_refused():
    with pytest.raises(QueryError):
        records("li", {"value": "p without(s >)"}, parse("<li><p>$7"))


def test_a_list_of_references_of_which_only_some_are_citations():
    notes = [f"<cite class=book>Smith, <i>The {name}</i>, 1990.</cite>" for name in NAMES]
    notes[1] = "See <a>the survey</a> and <a>its tables</a>."
    notes[2] = "Jones, page 4."
    doc = parse("<ol>" + "".join(f"<li><a>^</a> <span class=note>{n}</span>" for n in notes))
    found = [row["note"] for row in infer({"note": "Smith, The Rake, 1990."}, doc).rows]
    assert found[1:4] == ["See the survey and its tables.", notes[2], "Smith, The Twine, 1990."]


def test_an_example_that_is_alone_in_its_section():
    row = "<li class=forum><h3>{name}</h3><b>{price}</b>"
    heading = "<ul class=list><li class=head><h3>Forum</h3><b>Fee</b></ul>"
    sections = [ROWS[:1], ROWS[1:3], ROWS[3:5], ROWS[5:]]
    lists = ["".join(row.format(**values) for values in section) for section in sections]
    doc = parse("".join(f"<div>{heading}<ul class='list all'>{rows}</ul></div>" for rows in lists))
    assert infer(ROWS[0], doc).rows == ROWS


def test_the_lines_of_a_card_are_no_records_though_their_class_is_row():
    lines = "<div class=row><h3>{name}</h3></div><div class=row><b>{price}</b></div>"
    cards = "".join(f"<div class=card>{lines.format(**row)}</div>" for row in ROWS)
    doc = parse(f"<div class=row><div class=row>{cards}</div></div>")
    assert infer(ROWS[1], doc).rows == ROWS
