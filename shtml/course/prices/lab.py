"""The tasks of the lab prices."""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

SHOPS = "http://shtml.test/shops/"
STOCK = st.dictionaries(st.sampled_from(["hoe", "axe", "saw"]), st.integers(1, 3))
PRICES = st.builds(
    lambda sign, n: f"{sign}{n / 100:,.2f}", st.sampled_from(["$", "USD "]), st.integers(1, 300_000)
)


def table(stock: dict[str, int]) -> tuple[Any]:
    rows = [("tr", ("td", name), ("td", f"USD {price}.00")) for name, price in stock.items()]
    return (("table", ("tbody", ("tr", ("th", "Item"), ("th", "Price")), *rows)),)


def whole_shop(code: Any, url: str) -> Any:
    return code.all_goods(url, code.spade_goods if "spade" in url else code.barrow_goods)


PICTURE = ("tr", ("td", "Rake"), ("td", "USD 21.50"))

TASKS = [
    Task(
        "cents",
        [("$8.50",), ("$0.29",), ("USD 5.95",), ("USD 1,249.00",)],
        st.tuples(PRICES),
        [
            Mistake(
                "A cent was lost. A number with a point is not exact, so work with the digits.",
                'int("".join(digits))',
                'int(float(price.lstrip("$USD ").replace(",", "")) * 100)',
            )
        ],
        hints=[
            "Every price has two digits after its point, so its digits alone are its cents.",
            "Keep only the digits, with {Python: a comprehension that has an `if`; Hy: an `lfor` "
            "that has an `:if`; Scheme: `filter` and `char-numeric?` on the price's characters}.",
            'Make one text of the digits with {Python: `"".join`; Hy: `.join`; Scheme: '
            "`list->string`}, and a number with {Python, Hy: `int`; Scheme: `string->number`}.",
        ],
    ),
    Task(
        "barrow_goods",
        [table({}), table({"hoe": 2}), table({"hoe": 2, "axe": 1})],
        STOCK.map(table),
        [
            Mistake(
                "The row of headings has no `td`, and is no product. Ask only for the rows that "
                "have one, with `:has` in the selector.",
                "tr:has(td)",
                "tr",
            )
        ],
        hints=[
            "It has the shape of `spade_goods`, with three other selectors: one for the rows, one "
            "for a row's name, and one for its price.",
            "The row of headings has no `td`, so ask for the rows that have one. `css_one` gives "
            "the first match, which is the cell with the name.",
            'The selector "tr:has(td)" passes over the headings, and "td + td" is a second cell.',
        ],
    ),
    Task(
        "all_goods",
        [(SHOPS + path,) for path in ("spade/3.html", "spade/2.html", "spade/1.html", "barrow/")],
        None,
        [
            Mistake(
                "Only this page was read; the later ones were dropped.",
                " | all_goods(car(onward), goods)",
                "",
            ),
            Mistake("Only the last page's goods were kept.", "goods(page) | ", ""),
        ],
        recursive=True,
        run=whole_shop,
        hints=[
            "`goods` is a function. Call it on `page` to get the table of this one page.",
            "The last page is the base case, and gives its own table. The URL of any next page is "
            "the `car` of `onward`.",
            "Join this page's table, by {Python, Hy: `|`; Scheme: `append`}, with what `all_goods` "
            "gives for the next URL and the same `goods`.",
        ],
    ),
    Task(
        "cheaper",
        [({"hoe": 1}, {"hoe": n}) for n in (1, 2)] + [({"hoe": 2}, {"hoe": 1}), ({"hoe": 1}, {})],
        st.tuples(STOCK, STOCK),
        [
            Mistake("An equal price is not cheaper.", "] < theirs", "] <= theirs"),
            Mistake("The other shop may not sell this at all.", "name in theirs and ", ""),
        ],
        hints=[
            "Go through our table, and keep what passes two tests: they sell it too, and our price "
            "is lower. An equal price is not cheaper.",
            "Test that they sell it before you compare. {Python, Hy: `in` tests for a key; "
            "Scheme: `assoc` gives `#f` if there is no entry}.",
            "{Python: Use a comprehension over `ours`, with both tests in its `if`; "
            "Hy: Use `lfor` over `ours`, with both tests in its `:if`; Scheme: "
            "Filter `ours` with `less?`, and take the `car` of each entry}. Sort the names last.",
        ],
    ),
]
