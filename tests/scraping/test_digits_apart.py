import pytest

from shtml import QueryError, parse, records, table, to_markdown, to_text


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("$19<small>99</small>", "$19 99"),
        ("<big>19</big>99", "19 99"),
        ("<span>19</span><span class=cents>99</span>", "19 99"),
        ("19<span class=price__Cents><span>99</span></span>", "19 99"),
        ("<span>1.299</span><span>99</span> €", "1.299 99 €"),
        ("$<span>19</span><span class=x7>99</span>", "$19 99"),
        ("19<span style='font-size: 60%'>99</span>", "19 99"),
        ("$19<small>.99</small>", "$19.99"),
        ("$19.<small>99</small>", "$19.99"),
        ("<span>20</span>26", "2026"),
        ("$1,2<span>99</span>", "$1,299"),
        ("$<span>1</span><span>9</span><span>9</span>", "$199"),
        ("$19<!-- -->99", "$1999"),
        ("<small>1</small><small>2</small>", "12"),
        ("1<span class=percent>5</span>", "15"),
    ],
)
def test_digits_stay_apart_only_where_the_page_gives_a_sign(markup, seen):
    doc = parse(f"<p>{markup}")
    assert to_text(doc) == seen
    assert to_markdown(doc).replace("\\", "") == seen
    assert records("p", {"price": ""}, doc) == [{"price": seen}]
    assert table(parse(f"<table><tr><td>{markup}")) == [[seen]]


@pytest.mark.parametrize("markup", ["<s>20</s>150", "<del>20</del> <ins>150</ins>"])
def test_a_struck_price_is_not_the_thousands_of_the_new_one(markup):
    doc = parse(f"<p>{markup}")
    assert to_text(doc) == "20 150"
    with pytest.raises(QueryError, match="in different elements"):
        records("p", {"price": "| number"}, doc)


@pytest.mark.parametrize("markup", ["<s>20</s>150", "<i>20<br>150</i>"])
@pytest.mark.parametrize("field", ["| number", "after(b) | number"])
def test_two_numbers_are_not_read_as_thousands(markup, field):
    with pytest.raises(QueryError, match="in different elements"):
        records("p", {"price": field}, parse(f"<p><b>Price:</b> {markup}"))


@pytest.mark.parametrize(
    "markup",
    [
        "<p><button>10</button><button>20</button>",
        "<p><span style='display: block'>10</span><span style='display: block'>20</span>",
        "<p style='display: flex'><span>10</span><span>20</span>",
    ],
)
def test_markdown_keeps_boxes_apart(markup):
    assert to_markdown(parse(markup)).split() == to_text(parse(markup)).split() == ["10", "20"]
