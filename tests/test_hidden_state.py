"""A call leaves nothing behind, and what is remembered lives with a cursor."""

import gc
import sys
import threading

import pytest

import shtml
from shtml.queries.xpath import evaluator
from shtml.web import links as links_module
from tests.support.trees import nested

CALLS = {
    "css": lambda doc: shtml.css("div p:nth-child(1) ~ p, :checked", doc),
    "xpath": lambda doc: shtml.xpath("//p", doc),
    "sxpath": lambda doc: shtml.sxpath(["//", "p"], doc),
    "locate": lambda doc: [shtml.xpath("..", at) for at in shtml.locate("p", doc)],
    "links": shtml.links,
    "rename": lambda doc: shtml.to_html(shtml.rename("p", "b", doc)),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_document_is_let_go_without_the_collector(name):
    doc = shtml.parse("<div><p><p><input type=radio checked>")
    holders = sys.getrefcount(doc)
    gc.disable()
    try:
        CALLS[name](doc)
        assert sys.getrefcount(doc) == holders
    finally:
        gc.enable()


def test_no_function_touches_the_collector_or_the_stack(monkeypatch):
    for module, name in [(gc, "disable"), (sys, "setrecursionlimit"), (threading, "stack_size")]:
        monkeypatch.setattr(module, name, lambda *_, name=name: pytest.fail(f"{name} was called"))
    changes = shtml.diff(nested(512), nested(512, "p"))
    assert shtml.text(changes.apply(nested(512))) == "x"
    assert "<div> became <p>" in str(changes)
    assert shtml.parse("x") != shtml.parse_xml("<x/>") != shtml.read_sexp("(x)")
    assert shtml.trace(shtml.size, ("p",)).result == 1


def test_a_loop_over_rows_reads_the_document_once(monkeypatch):
    calls = []

    def counted(module, name):
        own = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: calls.append(name) or own(*args))

    counted(evaluator, "Mirror")
    counted(links_module, "base_href")
    doc = shtml.parse("<table>" + "<tr><td><a href=x>" * 50)
    for row in shtml.locate("tr", doc):
        assert shtml.xpath("td/a/@href", row) == shtml.links(row, base=doc) == ["x"]
    assert calls == ["Mirror", "base_href"]
