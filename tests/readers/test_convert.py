import ast
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from lxml import etree

from shtml import (
    ParseError,
    from_ast,
    from_etree,
    htmltree,
    parse,
    parse_xml,
    root,
    to_etree,
    xpath,
)
from shtml.htmltree import HTMLTree
from tests.support.trees import elements

MARKUP = '<f xmlns="urn:a" xml:lang="da">a<t k="1"/>b<!--c--><?d e?></f>'


def test_from_either_library():
    assert from_etree(etree.XML(MARKUP)) == root(parse_xml(MARKUP))
    assert from_etree(etree.XML("<!--c--><a/>").getroottree()) == parse_xml("<!--c--><a/>")
    assert from_etree(ElementTree.ElementTree(ElementTree.XML("<a/>"))) == ("*TOP*", ("a",))


def test_to_etree():
    converted = to_etree(parse_xml(MARKUP, namespaces={"a": "urn:a"}))
    assert converted.find("{urn:a}t").tail == "b"
    assert from_etree(converted) == root(parse_xml(MARKUP))


@given(elements())
def test_round_trips(tree):
    assert from_etree(to_etree(tree)) == htmltree.to_sxml(htmltree.from_sxml(tree)) == tree


def test_from_ast():
    assert from_ast(ast.parse("-1 + 2", mode="eval")) == ("+", ("-", "1"), "2")
    assert "test_from_ast" in xpath("//FunctionDef/@name", from_ast(Path(__file__)))
    with pytest.raises(ParseError, match="line 1"):
        from_ast("1 +")


def test_htmltree(capsys):
    assert htmltree.parse("<p>hi</p>\n") == HTMLTree("p", [HTMLTree("text", [], "hi")])
    htmltree.print_html(htmltree.parse('<a href="x">1</a> <svg><text>2</text></svg>'))
    assert capsys.readouterr().out == '<a href="x">1</a> <svg><text>2</text></svg>\n'
    doc = parse("<!DOCTYPE html PUBLIC 'a' 'b'><?go now?>")
    assert htmltree.to_sxml(htmltree.from_sxml(doc)) == doc
