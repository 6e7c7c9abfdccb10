"""infer: where a list ends, and what it says when one example cannot settle that."""

import pytest

from shtml import infer, parse

TOOLS = [("Rake", "$19.00"), ("Hoe", "$7.50"), ("Garden fork", "$31.25"), ("Twine", "$2.40")]
SEEDS = [("Kale", "$1.10"), ("Leek", "$1.35"), ("Sweet pea", "$2.05")]
RAKE = {"name": "Rake", "price": "$19.00"}


def cards(products):
    card = "<div class=product><h3>{}</h3><b class=price>{}</b></div>"
    return "".join(card.format(*product) for product in products)


def table(headings, rows):
    head = "".join(f"<th>{heading}" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<table><tr>{head}{body}</table>"


def names(found):
    return [row["name"] for row in found.rows]


def test_a_plain_list_leaves_no_doubt():
    assert infer(RAKE, parse(cards(TOOLS))).note == ""


def test_rows_from_two_tabs_are_said_to_be():
    doc = parse(
        f"<div class=tab id=tools>{cards(TOOLS)}</div><div class=tab id=seeds>{cards(SEEDS)}</div>"
    )
    found = infer(RAKE, doc)
    assert len(found.rows) == 7
    assert "in 2 lists, such as #tools, #seeds" in found.note


def test_rows_that_are_left_out_are_named_and_can_be_added():
    doc = parse(f"<main>{cards(TOOLS)}</main><div class=featured>{cards(SEEDS)}</div>")
    found = infer(RAKE, doc)
    assert len(found.rows) == 4
    assert "leaves out 3 elements built like the rows, such as 'Kale $1.10'" in found.note
    both = infer([RAKE, {"name": "Kale", "price": "$1.10"}], doc)
    assert (len(both.rows), both.note) == (7, "")


def test_a_value_that_is_in_two_columns_is_said_to_be():
    doc = parse(table(["Board", "Topics", "Posts"], [("Oak", 1, 1), ("Ash", 4, 9), ("Elm", 2, 7)]))
    found = infer({"name": "Oak", "posts": "1"}, doc)
    assert "has its 'posts' in two places" in found.note
    settled = infer([{"name": "Oak", "posts": "1"}, {"name": "Ash", "posts": "9"}], doc)
    assert ([row["posts"] for row in settled.rows], settled.note) == (["1", "9", "7"], "")


def test_rows_in_a_box_of_their_own_belong_to_the_list_around_them():
    large = f"<div class=top><div class=large>{cards(SEEDS[:1])}</div></div>"
    lines = f"<div class=line>{cards(TOOLS[:2])}</div><div class=line>{cards(TOOLS[2:])}</div>"
    found = infer(RAKE, parse(f"<main>{large}{lines}</main>"))
    assert names(found) == ["Kale", "Rake", "Hoe", "Garden fork", "Twine"]


def test_a_table_with_other_headings_is_another_list():
    def goods(title, products):
        return table([title, "Price", "Stock"], [(*product, 3) for product in products])

    staff = table(["Name", "Wage", "Days"], [("Ann", "$20.00", 5), ("Bo", "$18.50", 4)])
    found = infer(RAKE, parse(goods("Tools", TOOLS) + staff + goods("Seeds", SEEDS)))
    assert names(found) == [name for name, _ in TOOLS + SEEDS]


def test_a_cell_whose_class_tells_its_state_stays_in_its_column():
    row = "<tr><td><a>{}</a><td class={}>{}<td>kg"
    states = ["up", "down", "up", "flat"]
    rows = [
        row.format(name, state, price) for (name, price), state in zip(TOOLS, states, strict=True)
    ]
    found = infer(RAKE, parse("<table>" + "".join(rows)))
    assert [tuple(row.values()) for row in found.rows] == TOOLS


def test_a_row_with_none_of_the_fields_is_no_row():
    row = "<tr><td class=icon><td class=text><b><a>{}</a></b> for the garden<td class=icon>{}"
    visitors = "<tr><td class=icon><td class=text>73 guests in the garden"
    found = infer(RAKE, parse("<table>" + "".join(row.format(*tool) for tool in TOOLS) + visitors))
    assert [tuple(row.values()) for row in found.rows] == TOOLS


@pytest.mark.parametrize("example", ["Ann", "Bo", "Cy", "Di"])
def test_any_comment_of_a_thread_leads_to_all_of_them(example):
    def comment(name, marks, replies=""):
        body = f"<div class=body><b class=name>{name}</b><p>What {name} said</p></div>"
        return f"<li class='comment {marks}'>{body}<ul>{replies}</ul></li>"

    replies = comment("Bo", "depth-2", comment("Cy", "depth-3")) + comment("Di", "depth-2")
    doc = parse(f"<ol>{comment('Ann', 'by-staff depth-1', replies)}{comment('Ed', 'depth-1')}</ol>")
    found = infer({"name": example, "text": f"What {example} said"}, doc)
    assert names(found) == ["Ann", "Bo", "Cy", "Di", "Ed"]
