"""Whole jobs on a folder of pages, for shtml and its peers in turn.

python benchmarks/pages.py FOLDER [--only JOB]
"""

import argparse
import gc
import marshal
import platform
import subprocess
import sys
import warnings
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
import parsel
import psutil
import turbohtml
from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser
from timing import ROUNDS, best_times, read_pages

import shtml

BASE = "http://page.test/dir/index.html"
SELECTORS = ["a[href]", "div > p", "ul li:first-child", "h1, h2, h3", "div:has(img)"]
COPIES = 5  # Of all the trees, so that their size stands out from the noise in the resident set.


def joined(hrefs):
    """Return the hrefs as absolute URLs, without those that are malformed."""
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
PEERS = [name for name in TOOLS if name != "shtml"]
JOBS = {  # The name of each tool's method, and the title of its row.
    "parse": "parse",
    "links": "all links",
    "rename": "i to b, and write",
    "query": "five selectors",
}
# What must agree in the answers. The tools resolve odd URLs and write markup in their own ways.
SUMMARIES = {
    "links": lambda urls: len([url for url in urls if not url.startswith("file:")]),
    "rename": lambda markup: [len(shtml.css(name, shtml.parse(markup))) for name in ("i", "b")],
    "query": list,
}


def shape(node, name, elements):
    """Return the nesting of an element's names, in a form that is the same for every tool."""
    return (name(node).lower(), [shape(child, name, elements) for child in elements(node)])


def methods_for(job):
    """Return each tool's function for a job, by the tool's name, if it has one."""
    return {name: getattr(tool, job) for name, tool in TOOLS.items() if getattr(tool, job)}


def differing_jobs(peer, pages):
    """Return the jobs in which the peer's answer differs from shtml's on some page."""
    differing = []
    for job, summary in SUMMARIES.items():
        methods = methods_for(job)
        if peer not in methods:
            continue
        actual = [summary(methods["shtml"](page)) for page in pages]
        expected = [summary(methods[peer](page)) for page in pages]
        if actual != expected:
            differing.append(job)
    return differing


def check_answers(pages):
    """Do the tools agree, on the pages where they build the same elements? Print a line on each."""
    all_agree = True
    for peer in PEERS:
        alike = [page for page in pages if TOOLS[peer].shape(page) == TOOLS["shtml"].shape(page)]
        differing = differing_jobs(peer, alike)
        verdict = "answers agree on those"
        if differing:
            verdict = f"answers differ in {differing}"
            all_agree = False
        print(f"{peer}: the same elements on {len(alike)} of {len(pages)} pages; {verdict}")
    return all_agree


def resident_bytes():
    gc.collect()
    return psutil.Process().memory_info().rss


def kept_bytes(name, pages):
    """Return how much the resident set grows for one copy of a tool's trees of all the pages."""
    kept = [TOOLS[name].parse(page) for page in pages]
    before = resident_bytes()
    kept += [TOOLS[name].parse(page) for page in pages * COPIES]
    return (resident_bytes() - before) / COPIES


def print_row(title, cells):
    print(f"{title:18}" + "".join(f"{cell:>15}" for cell in cells), flush=True)


def print_times(jobs, pages):
    print("Each peer's CPU time over shtml's, parsing included. Below 1, the peer is faster.")
    print_row("", TOOLS)
    for job in jobs:
        times = best_times(methods_for(job), pages)
        ratios = {name: f"{seconds / times['shtml']:.2f}x" for name, seconds in times.items()}
        cells = [ratios.get(peer, "-") for peer in PEERS]
        print_row(JOBS[job], [f"{times['shtml'] * 1000:.0f} ms", *cells])


def print_memory(folder):
    """Each tool is measured in a process of its own, so that none reuses another's memory."""
    command = [sys.executable, __file__, folder, "--memory-of"]
    sizes = {name: float(subprocess.check_output([*command, name])) for name in TOOLS}
    print_row("kept trees", [f"{size / 1e6:.1f} MB" for size in sizes.values()])
    print_row("shtml's share", ["", *(f"{sizes['shtml'] / sizes[peer]:.0%}" for peer in PEERS)])


def print_floor(pages):
    """Compare `parse` with the least that it could take: the engine, and the making of tuples."""
    dumps = {page: marshal.dumps(shtml.parse(page)) for page in pages}
    parts = {
        "shtml": shtml.parse,
        "turbohtml": lambda page: turbohtml.parse(page, positions=False),
        "marshal": lambda page: marshal.loads(dumps[page]),
    }
    whole, engine, tuples = (seconds * 1000 for seconds in best_times(parts, pages).values())
    print(f"The floor is turbohtml's parse ({engine:.0f} ms) plus marshal.loads ({tuples:.0f} ms).")
    print(f"parse takes {whole:.0f} ms, which is {whole / (engine + tuples):.2f} times the floor.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=JOBS, help="time this job, and do nothing else")
    parser.add_argument("--memory-of", choices=TOOLS, help="print the bytes of this tool's trees")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    pages = read_pages(options.folder)
    if options.memory_of:
        print(kept_bytes(options.memory_of, pages))
        return
    if options.only:
        print_times([options.only], pages)
        return
    print(f"{len(pages)} pages, {sum(map(len, pages)) / 1e6:.1f} million characters; ", end="")
    print(f"Python {platform.python_version()} on {platform.machine()}; best of {ROUNDS}\n")
    all_agree = check_answers(pages)
    print()
    print_times(JOBS, pages)
    print_memory(options.folder)
    print()
    print_floor(pages)
    if not all_agree:
        sys.exit("some answers differ, so those times cannot be compared")


if __name__ == "__main__":
    main()
