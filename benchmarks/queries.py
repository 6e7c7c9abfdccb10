"""Scraping and XML jobs, each timed from the text, beside one peer.

python benchmarks/queries.py PAGES FEEDS [--only WORD]
"""

import argparse
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from xml.parsers.expat import ExpatError

import frostwork
import parsel
import xmltodict
from timing import best_times, read_pages

import shtml
from shtml.stream import pull, subtrees

SELECTORS = [
    "a[href]", "div > p", "ul li:first-child", "h1, h2, h3", "div[class] span",
    "title", "meta[name=description]", "link[rel=canonical]", "img[src]", "script[src]",
    "form input", "table tr", "td a", "li > a", "nav a",
    "#content", "#footer a", ".title", ".price", ".content p",
    "div.item", "span.date", "h2 a", "p > strong", "select option",
    "article p", "a[href^=http]", "h3 + p", "ol > li", "body > div",
]  # fmt: skip
XPATH = "//a/@href"
FROSTWORK_HREFS = frostwork.Page().field_all("hrefs", "a::attr(href)")
PRODUCTS = 3000
SITEMAP_ENTRIES = 37_000  # About 5 MB.
SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


@dataclass
class Job:
    """One piece of work, as shtml does it and as a peer does it."""

    title: str
    peer: str
    inputs: list[Any]
    with_shtml: Callable[[Any], object]
    with_peer: Callable[[Any], object]
    # Do the two results say the same? This is not timed.
    agree: Callable[[Any, Any], bool] = lambda actual, expected: actual == expected


def listing() -> str:
    rows = (
        f'<li class="product"><a href="/p/{n}"><img src="/{n}.png" alt=""></a>\n'
        f'<h3 class="name">Tool {n}</h3> <p>In stock. <span class="price">${n}.50</span></p></li>'
        for n in range(PRODUCTS)
    )
    return f"<!DOCTYPE html><title>Shop</title><ul>{''.join(rows)}</ul>"


def sitemap() -> str:
    entries = "".join(
        f"  <url>\n    <loc>http://shop.test/products/tool-{n}.html</loc>\n"
        f"    <lastmod>2026-01-{n % 28 + 1:02}</lastmod>\n    <priority>0.5</priority>\n  </url>\n"
        for n in range(SITEMAP_ENTRIES)
    )
    return f'<?xml version="1.0"?>\n<urlset xmlns="{SITEMAP_NAMESPACE}">\n{entries}</urlset>'


def read_feeds(folder: Path) -> list[bytes]:
    """Return the feeds in a folder that both tools can read. Some real ones are malformed."""
    feeds = []
    for path in sorted(folder.iterdir()):
        feed = path.read_bytes()
        try:
            shtml.parse_xml(feed)
            xmltodict.parse(feed)
        except (shtml.ParseError, ExpatError, ValueError):
            continue
        feeds.append(feed)
    return feeds


def shtml_records(page: str) -> list[tuple[str | None, ...]]:
    records = []
    for row in shtml.css("li.product", shtml.parse(page)):
        name = shtml.text(shtml.css_one(".name", row))
        price = shtml.text(shtml.css_one(".price", row))
        href = shtml.attr("href", shtml.css_one("a", row))
        records.append((name, price, href))
    return records


def parsel_records(page: str) -> list[tuple[str | None, ...]]:
    fields = (".name::text", ".price::text", "a::attr(href)")
    rows = parsel.Selector(page, type="html").css("li.product")
    return [tuple(row.css(field).get() for field in fields) for row in rows]


def shtml_counts(selectors: list[str], page: str) -> list[int]:
    doc = shtml.parse(page)
    return [len(shtml.css(selector, doc)) for selector in selectors]


def shtml_counts_by_cursor(selectors: list[str], page: str) -> list[int]:
    cursor = shtml.zipper(shtml.parse(page))
    return [len(shtml.css(selector, cursor)) for selector in selectors]


def parsel_counts(selectors: list[str], page: str) -> list[int]:
    doc = parsel.Selector(page, type="html")
    return [len(doc.css(selector)) for selector in selectors]


def shtml_hrefs(page: str) -> list[str | None]:
    return [shtml.attr("href", link) for link in shtml.css("a[href]", shtml.parse(page))]


def frostwork_hrefs(page: str) -> list[str]:
    return FROSTWORK_HREFS.extract(page).to_dict()["hrefs"]


def shtml_entries(data: bytes) -> int:
    return sum(1 for _ in subtrees("url", pull(io.BytesIO(data))))


def iterparse_entries(data: bytes) -> int:
    count = 0
    for _, element in iterparse(io.BytesIO(data)):
        if element.tag == f"{{{SITEMAP_NAMESPACE}}}url":
            count += 1
            element.clear()
    return count


def elements_in(value: object) -> int:
    """Count the elements that one of xmltodict's values stands for."""
    if isinstance(value, list):
        return sum(elements_in(item) for item in value)
    if not isinstance(value, dict):
        return 1
    children = [child for key, child in value.items() if not key.startswith(("@", "#"))]
    return 1 + elements_in(children)


def have_as_many_elements(tree: shtml.Element, mapping: dict[str, object]) -> bool:
    return len(shtml.css("*|*", tree)) == elements_in(list(mapping.values()))


def page_jobs(pages: list[str]) -> list[Job]:
    def css_job(title: str, counts: Callable[[list[str], str], list[int]], how_many: int) -> Job:
        chosen = SELECTORS[:how_many]
        return Job(title, "parsel", pages, partial(counts, chosen), partial(parsel_counts, chosen))

    return [
        Job(
            f"three fields of {PRODUCTS:,} records",
            "parsel",
            [listing()],
            shtml_records,
            parsel_records,
        ),
        css_job("parse, and one selector", shtml_counts, 1),
        Job("parse, and one selector's values", "frostwork", pages, shtml_hrefs, frostwork_hrefs),
        css_job("parse, and five selectors", shtml_counts, 5),
        css_job("30 selectors through a cursor", shtml_counts_by_cursor, 30),
        Job(
            "parse, and one XPath",
            "parsel",
            pages,
            lambda page: shtml.xpath(XPATH, shtml.parse(page)),
            lambda page: parsel.Selector(page, type="html").xpath(XPATH).getall(),
        ),
    ]


def xml_jobs(feeds: list[bytes]) -> list[Job]:
    def parse_job(title: str, inputs: list[Any]) -> Job:
        return Job(
            title, "xmltodict", inputs, shtml.parse_xml, xmltodict.parse, have_as_many_elements
        )

    xml = sitemap()
    return [
        parse_job("parse_xml of real feeds", feeds),
        parse_job(f"parse_xml of a {len(xml) / 1e6:.0f} MB sitemap", [xml]),
        Job("subtrees of the same", "iterparse", [xml.encode()], shtml_entries, iterparse_entries),
    ]


def report(job: Job) -> None:
    """Print one job's time, its ratio, and how often the answers agree."""
    agreed = [each for each in job.inputs if job.agree(job.with_shtml(each), job.with_peer(each))]
    times = best_times({"shtml": job.with_shtml, "peer": job.with_peer}, job.inputs)
    ratio = times["peer"] / times["shtml"]
    timing = f"{times['shtml'] * 1000:5.0f} ms {ratio:6.2f}x {job.peer:11}"
    print(f"{job.title:33}{timing}{len(agreed)} of {len(job.inputs)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of HTML files")
    parser.add_argument("feeds", type=Path, help="a folder of RSS and Atom files")
    parser.add_argument("--only", default="", help="run the jobs whose title has these words")
    options = parser.parse_args()
    print("The peer's CPU time over shtml's, and on how many inputs their answers are the same.")
    for job in page_jobs(read_pages(options.pages)) + xml_jobs(read_feeds(options.feeds)):
        if options.only in job.title:
            report(job)


if __name__ == "__main__":
    main()
