"""Scraping and XML jobs, each from the text, beside one peer. Usage: queries.py FOLDER"""

import io
import sys
from pathlib import Path
from xml.etree.ElementTree import iterparse

import parsel
import xmltodict
from pages import best_times

import shtml
from shtml.markup.files import markup_of
from shtml.stream import pull, subtrees

THIRTY = [
    "a[href]", "div > p", "ul li:first-child", "h1, h2, h3", "div[class] span",
    "title", "meta[name=description]", "link[rel=canonical]", "img[src]", "script[src]",
    "form input", "table tr", "td a", "li > a", "nav a",
    "#content", "#footer a", ".title", ".price", ".content p",
    "div.item", "span.date", "h2 a", "p > strong", "select option",
    "article p", "a[href^=http]", "h3 + p", "ol > li", "body > div",
]  # fmt: skip
FIELDS = (".name", ".price", "a")
XPATH = "//a/@href"
SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


def listing():
    rows = (
        f'<li class="product"><a href="/p/{n}"><img src="/{n}.png" alt=""></a>\n'
        f'<h3 class="name">Tool {n}</h3> <p>In stock. <span class="price">${n}.50</span></p></li>'
        for n in range(3000)
    )
    return f"<!DOCTYPE html><title>Shop</title><ul>{''.join(rows)}</ul>"


def sitemap():
    entries = (
        f"  <url>\n    <loc>http://shop.test/products/tool-{n}.html</loc>\n"
        f"    <lastmod>2026-01-{n % 28 + 1:02}</lastmod>\n    <priority>0.5</priority>\n  </url>\n"
        for n in range(37_000)
    )
    return (
        f'<?xml version="1.0"?>\n<urlset xmlns="{SITEMAP_NAMESPACE}">\n{"".join(entries)}</urlset>'
    )


def our_records(page):
    found = []
    for row in shtml.css("li.product", shtml.parse(page)):
        name, price, link = (shtml.css_one(field, row) for field in FIELDS)
        found.append((shtml.text(name), shtml.text(price), shtml.attr("href", link)))
    return found


def their_records(page):
    fields = (".name::text", ".price::text", "a::attr(href)")
    rows = parsel.Selector(page, type="html").css("li.product")
    return [tuple(row.css(field).get() for field in fields) for row in rows]


def our_counts(selectors, start=lambda doc: doc):
    def job(page):
        doc = start(shtml.parse(page))
        return [len(shtml.css(selector, doc)) for selector in selectors]

    return job


def their_counts(selectors):
    def job(page):
        doc = parsel.Selector(page, type="html")
        return [len(doc.css(selector)) for selector in selectors]

    return job


def their_entries(data):
    count = 0
    for _, element in iterparse(io.BytesIO(data)):
        if element.tag == f"{{{SITEMAP_NAMESPACE}}}url":
            count += 1
            element.clear()
    return count


def jobs(pages):
    """Each job's title, peer and inputs, and then our function and the peer's."""
    xml = sitemap()
    yield "three fields of 3,000 records", "parsel", [listing()], our_records, their_records
    for title, some in [("one CSS query a page", THIRTY[:1]), ("five CSS queries", THIRTY[:5])]:
        yield title, "parsel", pages, our_counts(some), their_counts(some)
    through_cursor = our_counts(THIRTY, shtml.zipper)
    yield "30 CSS queries through a cursor", "parsel", pages, through_cursor, their_counts(THIRTY)
    yield (
        "one XPath a page", "parsel", pages,
        lambda page: shtml.xpath(XPATH, shtml.parse(page)),
        lambda page: parsel.Selector(page, type="html").xpath(XPATH).getall(),
    )  # fmt: skip
    yield (
        f"parse_xml of a {len(xml) / 1e6:.0f} MB sitemap", "xmltodict", [xml],
        lambda text: len(shtml.children(shtml.root(shtml.parse_xml(text)))) // 2,
        lambda text: len(xmltodict.parse(text)["urlset"]["url"]),
    )  # fmt: skip
    yield (
        "subtrees of the same", "iterparse", [xml.encode()],
        lambda data: sum(1 for _ in subtrees("url", pull(io.BytesIO(data)))),
        their_entries,
    )  # fmt: skip


def main(folder):
    pages = [markup_of(path.read_bytes()) for path in sorted(Path(folder).glob("*.htm*"))]
    print("The peer's CPU time over shtml's, and on how many inputs their answers are the same.")
    for title, peer, inputs, ours, theirs in jobs(pages):
        agreed = sum(ours(each) == theirs(each) for each in inputs)
        times = best_times({"ours": ours, "theirs": theirs}, inputs)
        ratio = times["theirs"] / times["ours"]
        print(f"{title:33}{times['ours'] * 1000:5.0f} ms {ratio:6.2f}x {peer:11}", end="")
        print(f"{agreed} of {len(inputs)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
