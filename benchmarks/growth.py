"""How time and memory grow when the input grows ten times: wide, deep and long.

Usage: growth.py [JOB...]
"""

import gc
import sys
import time
import tracemalloc
from functools import partial

import shtml
from shtml import stream
from shtml.readers.html import PARSERS


def wide(scale):
    return ("ul", *[("li", ("@", ("id", str(n))), f"item {n}") for n in range(10_000 * scale)])


def deep(scale):
    tree = ("li", "end")
    for n in range(50 * scale):
        tree = ("div", ("@", ("id", str(n))), *[("p", f"text {n}")] * 10, tree)
    return tree


def long(scale):
    return ("div", ("li", ("a few wörds " * 16 + "& <more>\n") * 5_000 * scale))


def zip_through(tree):
    cursor = shtml.zipper(tree)
    while moved := cursor.next():
        cursor = moved.replace("x") if isinstance(moved.node, str) else moved
    return cursor.root()


def each_row(tree):
    for row in shtml.locate("li, p", tree):
        shtml.css_one("li", row.top())
        shtml.links(row)
        shtml.xpath("string(following-sibling::*[1]/@id)", row)


def jobs(tree):
    """Return each job on this tree, by name, as a function of no arguments."""
    html = shtml.to_html(tree)
    xml = shtml.to_xml(tree)
    sexp = shtml.to_sexp(tree, width=10**9)
    changed = shtml.rename("li", "dd", tree)
    on_tree = "to_html to_xml to_sexp to_text text trim size tag_counts links absolutize to_etree"
    return {
        **{f"parse {p}": partial(shtml.parse, html, parser=p) for p in PARSERS},
        "parse_xml": partial(shtml.parse_xml, xml),
        "read_sexp": partial(shtml.read_sexp, sexp),
        "pull": lambda: list(stream.pull(xml.encode())),
        **{name: partial(getattr(shtml, name), tree) for name in on_tree.split()},
        "rename": partial(shtml.rename, "li", "dd", tree),
        "rewrite": partial(shtml.rewrite, {"*text*": str.upper}, tree),
        "zipper": partial(zip_through, tree),
        "css": lambda: shtml.css("li:last-child, p + p", tree),
        "css siblings": lambda: shtml.css(":nth-last-child(odd) ~ :has(~ li), div div b p", tree),
        "cursor loop": partial(each_row, tree),
        "xpath": lambda: shtml.xpath("//*[@id]", tree),
        "sxpath": partial(shtml.sxpath, ["//", "*", "*text*"], tree),
        "edit": lambda: shtml.edit("li, p", shtml.set_attr("a", "b"), tree),
        "diff": partial(shtml.diff, tree, changed),
        "draw": lambda: str(shtml.draw(tree)),
    }


def measure(job):
    """Return a job's least CPU time, and the most memory that Python held for it."""
    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times), peak


wanted = sys.argv[1:]
shapes = {shape.__name__: (jobs(shape(1)), jobs(shape(10))) for shape in (wide, deep, long)}
gc.freeze()  # The inputs should not count against the jobs.
print("Seconds on the larger input, and its time and Python memory over the smaller one's")
print(" " * 16 + "".join(f"{name:>22}" for name in shapes))
for name in wanted or shapes["wide"][0]:
    cells = []
    for small, large in shapes.values():
        time_1, memory_1 = measure(small[name])
        time_10, memory_10 = measure(large[name])
        cells.append(f"{time_10:.3f} {time_10 / time_1:4.0f}x {memory_10 / memory_1:4.0f}x")
    print(f"{name:16}" + "".join(f"{cell:>22}" for cell in cells), flush=True)
