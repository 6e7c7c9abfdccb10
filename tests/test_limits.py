"""The whole library at its limits, and from several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import shtml
from shtml import htmltree, stream
from tests.support.data import data, python
from tests.support.sampling import sample
from tests.support.trees import nested

DEEP = nested(512)
JOBS = {
    "css": lambda tree: len(shtml.css("div", tree)) == 512,
    "xpath": lambda tree: shtml.xpath("//text()", tree) == ["x"],
    "sxpath": lambda tree: shtml.sxpath(["//", "*text*"], tree) == ["x"],
    "edit": lambda tree: shtml.edit("div", lambda n: ("p", *n[1:]), tree) == nested(512, "p"),
    "rewrite": lambda tree: shtml.text(shtml.rewrite({"*text*": str.upper}, tree)) == "X",
    "zipper": lambda tree: shtml.zipper(tree).next().remove().root() == ("div",),
    "diff": lambda tree: len(d := shtml.diff(tree, nested(512, "p"))) == 512 and str(d),
    "draw": lambda tree: (
        shtml.draw(tree, limit=999)._repr_svg_() and str(shtml.draw(tree, limit=999))
    ),
    "why": lambda tree: "div (511)" in str(shtml.why("div p", tree)),
    "sexp": lambda tree: shtml.read_sexp(shtml.to_sexp(tree)) == tree,
    "xml": lambda tree: stream.build(stream.pull(shtml.to_xml(tree)))[1] == tree,
    "html": lambda tree: shtml.parse(shtml.to_html(tree), parser="written")[1] == tree,
    "etree": lambda tree: shtml.from_etree(shtml.to_etree(tree)) == tree,
    "htmltree": lambda tree: htmltree.to_sxml(htmltree.from_sxml(tree)) == tree,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", JOBS)
def test_at_the_nesting_limit_and_past_it(name):
    assert JOBS[name](DEEP)
    with pytest.raises(shtml.LimitError, match="512"):
        JOBS[name](nested(200_000))


PAST_THE_LIMITS = """
import io, resource
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
from functools import partial
from pathlib import Path
from shtml import *
from shtml import htmltree, stream

def refuses(limit, read, source):
    try:
        read(source)
    except LimitError as error:
        assert limit in str(error), (read, error)
    else:
        raise AssertionError(read)

def loaded(suffix, content):
    Path("file" + suffix).write_text(content)
    return load("file" + suffix)

parsers = ("html5lib", "lxml", "written")
engines = [partial(f, parser=p) for f in (parse, parse_fragment) for p in parsers]
engines += [parse_xml, htmltree.parse, repairs]
large, deep = "<a>" * 17_000_000, "<div>" * 200_000
for read in [parse, parse_fragment, *engines, read_sexp, partial(shrink, bool)]:
    for source in (large, io.BytesIO(large.encode())):
        refuses("50 MB", read, source)
refuses("50 MB", partial(loaded, ".html"), large)
refuses("50 MB", load, "/dev/zero")
for read in [*engines, partial(loaded, ".xml"), lambda s: list(stream.pull(s))]:
    refuses("512", read, deep)
refuses("512", partial(loaded, ".sexp"), "(a " * 200_000)
refuses("512", from_ast, "1+" * 200_000 + "1")
assert depth(parse(deep)) == 512
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_input_past_a_limit_is_refused_under_a_memory_cap():
    run = python("-c", PAST_THE_LIMITS)
    assert (run.stderr, run.returncode) == ("", 0)


def test_threads_get_the_same_answers():
    names = sorted(path.name for path in data("pages").glob("[a-h]*.html"))
    sources = [data(f"pages/{name}").read_bytes() for name in sample(names, 3)]
    shared = shtml.parse(sources[0])

    def answers(source):
        trees = (shtml.parse(source), shared)
        return [
            (t, shtml.css("div > a", t), shtml.xpath("//a/@href", t), shtml.links(t)) for t in trees
        ]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answers, sources * 3)) == list(map(answers, sources)) * 3
