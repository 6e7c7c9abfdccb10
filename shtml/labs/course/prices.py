"""The lab prices."""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Lab, Mistake, Task

PYTHON = '''
from shtml import css, css_one, links, load, text


def cents(price):
    """cents("$8.50") is 850, and cents("USD 1,249.00") is 124900."""
    return <<int("".join(c for c in price if c.isdigit()))>>


def spade_goods(page):
    """A dict from the name of each product on one of The Spade's pages to its cents."""
    return {
        text(css_one(".name", item)): cents(text(css_one(".price", item)))
        for item in css("li.product", page)
    }


def barrow_goods(page):
    """The same for one of The Barrow's pages, which have a table."""
    return <<{
        text(css_one("td", row)): cents(text(css_one("td + td", row)))
        for row in css("tr:has(td)", page)
    }>>


def all_goods(url, goods):
    """What `goods` finds on this page and on all that follow it."""
    page = load(url)
    onward = links(page)  # A shop's page has one link, to the next page; the last has none.
    if not onward:
        return <<goods(page)>>
    return <<goods(page) | all_goods(onward[0], goods)>>


def cheaper(ours, theirs):
    """The sorted names of what both sell and we sell for less."""
    return <<sorted(name for name in ours if name in theirs and ours[name] < theirs[name])>>
'''

HY = """
(import shtml [css css-one links load text]
        shtml.scheme *)

(defn cents [price]
  "Both $8.50 and USD 8.50 are 850, and USD 1,249.00 is 124900."
  <<(int (.join "" (gfor c price :if (.isdigit c) c)))>>)

(defn spade-goods [page]
  "A dict from the name of each product on one of The Spade's pages to its cents."
  (dfor item (css "li.product" page)
        (text (css-one ".name" item))
        (cents (text (css-one ".price" item)))))

(defn barrow-goods [page]
  "The same for one of The Barrow's pages, which have a table."
  <<(dfor row (css "tr:has(td)" page)
        (text (css-one "td" row))
        (cents (text (css-one "td + td" row))))>>)

(defn all-goods [url goods]
  "What `goods` finds on this page and on all that follow it."
  (let [page (load url)
        onward (links page)]  ; A shop's page has one link, to the next page; the last has none.
    (if (null? onward)
        <<(goods page)>>
        <<(| (goods page) (all-goods (car onward) goods))>>)))

(defn cheaper [ours theirs]
  "The sorted names of what both sell and we sell for less."
  <<(sorted (gfor name ours
                :if (and (in name theirs) (< (get ours name) (get theirs name)))
                name))>>)
"""

SCHEME = """
;; Both "$8.50" and "USD 8.50" are 850, and "USD 1,249.00" is 124900.
(define (cents price)
  <<(string->number (list->string (filter char-numeric? (string->list price))))>>)

;; An entry (name cents) for each product on one of The Spade's pages.
(define (spade-goods page)
  (map (lambda (item) (list (text (css-one ".name" item)) (cents (text (css-one ".price" item)))))
       (css "li.product" page)))

;; The same for one of The Barrow's pages, which have a table.
(define (barrow-goods page)
  <<(map (lambda (row) (list (text (css-one "td" row)) (cents (text (css-one "td + td" row)))))
       (css "tr:has(td)" page))>>)

;; What `goods` finds on this page and on all that follow it.
(define (all-goods url goods)
  (let* ((page (load url))
         (onward (links page)))  ; A page has one link, to the next page; the last has none.
    (if (null? onward)
        <<(goods page)>>
        <<(append (goods page) (all-goods (car onward) goods))>>)))

;; The sorted names of what both sell and we sell for less.
(define (cheaper ours theirs)
  <<(let ((less? (lambda (entry)
                 (let ((other (assoc (car entry) theirs)))
                   (and other (< (cadr entry) (cadr other)))))))
    (sort (map car (filter less? ours)) string<?))>>)
"""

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


LAB = Lab(
    name="prices",
    title="Compare two shops",
    brief="""
        The practice site has two shops, with different markup: http://shtml.test/shops/spade/1.html
        and http://shtml.test/shops/barrow/. Look at both with shtml parse. Read each into a dict,
        page after page, and say what is cheaper where. spade_goods is written for you, as an
        example. Dicts are joined with |.

        Money is counted in whole cents, since a float cannot hold 0.29 exactly. The Barrow's table
        begins with a row of headings; each of the others is like this:
    """,
    picture=("tr", ("td", "Rake"), ("td", "USD 21.50")),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "cents",
            [("$8.50",), ("$0.29",), ("USD 5.95",), ("USD 1,249.00",)],
            st.tuples(PRICES),
            [
                Mistake(
                    "A cent was lost: a float is not exact, and int cuts it down.",
                    'int("".join(c for c in price if c.isdigit()))',
                    'int(float(price.lstrip("$USD ").replace(",", "")) * 100)',
                )
            ],
            hints=[
                "A float cannot hold every price, so work on the text.",
                "Every price here has two decimals, so its digits alone are its cents.",
            ],
        ),
        Task(
            "barrow_goods",
            [table({}), table({"hoe": 2}), table({"hoe": 2, "axe": 1})],
            STOCK.map(table),
            [Mistake("The row of headings has no td, and is no product.", "tr:has(td)", "tr")],
            hints=[
                "It has the shape of spade_goods, with other selectors.",
                'The selector "tr:has(td)" passes over the headings, and "td + td" is a second '
                "cell.",
            ],
        ),
        Task(
            "all_goods",
            [
                (SHOPS + path,)
                for path in ("spade/3.html", "spade/2.html", "spade/1.html", "barrow/")
            ],
            None,
            [
                Mistake(
                    "Only this page was read; the later ones were dropped.",
                    " | all_goods(onward[0], goods)",
                    "",
                ),
                Mistake("Only the last page's goods were kept.", "goods(page) | ", ""),
            ],
            recursive=True,
            run=whole_shop,
            hints=[
                "It recurs down a list whose cdr is a link.",
                "The last page is the base case. Any other joins its goods with the next page's"
                " answer.",
            ],
        ),
        Task(
            "cheaper",
            [({"hoe": 1}, {"hoe": n}) for n in (1, 2)]
            + [({"hoe": 2}, {"hoe": 1}), ({"hoe": 1}, {})],
            st.tuples(STOCK, STOCK),
            [
                Mistake("An equal price is not cheaper.", "] < theirs", "] <= theirs"),
                Mistake("The other shop may not sell this at all.", "name in theirs and ", ""),
            ],
            hints=[
                "A name counts only if both shops have it.",
                "An equal price is not cheaper. Sort the names last.",
            ],
        ),
    ],
)
