"""Whole jobs on a folder of pages, for shtml and its peers in turn. Usage: pages.py FOLDER"""

import gc
import marshal
import platform
import subprocess
import sys
import time
import warnings
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
import parsel
import psutil
import turbohtml
from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

import shtml
from shtml.markup.files import markup_of

BASE = "http://page.test/dir/index.html"
SELECTORS = ["a[href]", "div > p", "ul li:first-child", "h1, h2, h3", "div[class] span"]
ROUNDS = 7


def joined(hrefs):
    urls = []
    for href in hrefs:
        try:
            urls.append(urljoin(BASE, href.strip()))
        except ValueError:
            continue
    return urls


class Shtml:
    def parse(self, page):
        return shtml.parse(page)

    def links(self, page):
        return shtml.links(self.parse(page), base=BASE)

    def rename(self, page):
        return shtml.to_html(shtml.rename("i", "b", self.parse(page)))

    def query(self, page):
        doc = self.parse(page)
        return [len(shtml.css(selector, doc)) for selector in SELECTORS]

    def shape(self, page):
        return shape(shtml.root(self.parse(page)), shtml.tag, self.elements)

    def elements(self, node):
        return filter(shtml.is_element, shtml.children(node))


class Soup:
    def __init__(self, parser):
        self.parser = parser

    def parse(self, page):
        return BeautifulSoup(page, self.parser)

    def links(self, page):
        return joined(a["href"] for a in self.parse(page).find_all(["a", "area"], href=True))

    def rename(self, page):
        soup = self.parse(page)
        for element in soup.find_all("i"):
            element.name = "b"
        return str(soup)

    def query(self, page):
        soup = self.parse(page)
        return [len(soup.select(selector)) for selector in SELECTORS]

    def shape(self, page):
        return shape(self.parse(page).html, lambda e: e.name, lambda e: e.find_all(recursive=False))


class Parsel:
    def parse(self, page):
        return parsel.Selector(page, type="html")

    def links(self, page):
        return joined(self.parse(page).xpath("//a/@href | //area/@href").getall())

    def rename(self, page):
        top = self.parse(page).root
        for element in top.iter("i"):
            element.tag = "b"
        return lxml.html.tostring(top, encoding="unicode")

    def query(self, page):
        selector = self.parse(page)
        return [len(selector.css(each)) for each in SELECTORS]

    def shape(self, page):
        return shape(self.parse(page).root, lambda e: e.tag, lambda e: e.iterchildren("*"))


class Selectolax:
    rename = None  # It cannot change an element's name.

    def parse(self, page):
        return LexborHTMLParser(page)

    def links(self, page):
        return joined(
            a.attributes["href"] or "" for a in self.parse(page).css("a[href], area[href]")
        )

    def query(self, page):
        doc = self.parse(page)
        return [len(doc.css(selector)) for selector in SELECTORS]

    def shape(self, page):
        def elements(node):
            return (child for child in node.iter() if child.is_element_node)

        return shape(self.parse(page).root, lambda node: node.tag, elements)


TOOLS = {
    "shtml": Shtml(),
    "soup+lxml": Soup("lxml"),
    "soup+html5lib": Soup("html5lib"),
    "parsel": Parsel(),
    "selectolax": Selectolax(),
}
JOBS = {
    "parse": "parse",
    "links": "all links",
    "rename": "i to b, to HTML",
    "query": "5 CSS queries",
}
SUMMARIES = {  # What must agree. The tools resolve odd URLs and spell markup in their own ways.
    "links": lambda urls: sum(not url.startswith("file:") for url in urls),  # We yield none.
    "rename": lambda markup: [len(shtml.css(name, shtml.parse(markup))) for name in "ib"],
    "query": list,
}


def shape(node, name, elements):
    return (name(node).lower(), [shape(child, name, elements) for child in elements(node)])


def best_times(functions, pages):
    """The least CPU time of each function over all pages. Rounds interleave the functions."""
    times = {name: [] for name in functions}
    for _ in range(ROUNDS):
        for name, function in functions.items():
            gc.collect()
            start = time.process_time()
            for page in pages:
                function(page)
            times[name].append(time.process_time() - start)
    return {name: min(taken) for name, taken in times.items()}


def check_answers(pages):
    ours, all_agree = TOOLS["shtml"], True
    for name, tool in list(TOOLS.items())[1:]:
        alike = [page for page in pages if tool.shape(page) == ours.shape(page)]
        differing = [
            job
            for job, summary in SUMMARIES.items()
            if getattr(tool, job)
            for page in alike
            if summary(getattr(tool, job)(page)) != summary(getattr(ours, job)(page))
        ]
        verdict = f"answers differ in {differing}" if differing else "answers agree on those"
        print(f"{name}: the same elements on {len(alike)} of {len(pages)} pages; {verdict}")
        all_agree &= not differing
    return all_agree


def kept_bytes(name, pages):
    """The growth of the resident set for each copy of all the trees. C libraries count too."""

    def resident():
        gc.collect()
        return psutil.Process().memory_info().rss

    kept = [TOOLS[name].parse(page) for page in pages]
    before = resident()
    kept += [TOOLS[name].parse(page) for page in pages * 5]
    return (resident() - before) / 5


def row(title, cells):
    print(f"{title:18}" + "".join(f"{cell:>15}" for cell in cells))


def main(folder, memory_of=None):
    warnings.simplefilter("ignore")
    pages = [markup_of(path.read_bytes()) for path in sorted(Path(folder).glob("*.htm*"))]
    if not pages:
        sys.exit(f"{folder} has no .html files; give a folder of pages with PAGES=")
    if memory_of:
        return print(kept_bytes(memory_of, pages))
    print(f"{len(pages)} pages, {sum(map(len, pages)) / 1e6:.1f} million characters; ", end="")
    print(f"Python {platform.python_version()} on {platform.machine()}; best of {ROUNDS}\n")
    all_agree = check_answers(pages)

    print("\nEach peer's CPU time over shtml's. Below 1, the peer is faster.")
    row("", TOOLS)
    for job, title in JOBS.items():
        times = best_times({n: getattr(t, job) for n, t in TOOLS.items() if getattr(t, job)}, pages)
        ratios = [
            f"{times[n] / times['shtml']:.2f}x" if n in times else "-" for n in list(TOOLS)[1:]
        ]
        row(title, [f"{times['shtml'] * 1000:.0f} ms", *ratios])

    sizes = [float(subprocess.check_output([sys.executable, __file__, folder, n])) for n in TOOLS]
    row("kept trees", [f"{size / 1e6:.1f} MB" for size in sizes])
    row("shtml's share", ["", *(f"{sizes[0] / size:.0%}" for size in sizes[1:])])

    dumps = {page: marshal.dumps(shtml.parse(page)) for page in pages}
    parts = {
        "shtml": shtml.parse,
        "turbohtml": lambda page: turbohtml.parse(page, positions=False),
        "marshal": lambda page: marshal.loads(dumps[page]),
    }
    ours, engine, tuples = (seconds * 1000 for seconds in best_times(parts, pages).values())
    print(
        f"\nThe floor is turbohtml's parse ({engine:.0f} ms) plus marshal.loads ({tuples:.0f} ms)."
    )
    print(f"parse takes {ours:.0f} ms, which is {ours / (engine + tuples):.2f} times the floor.")
    return sys.exit(0 if all_agree else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
