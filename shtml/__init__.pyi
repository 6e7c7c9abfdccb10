"""The names of `__init__.py`, for type checkers and editors."""

from shtml import queue as queue
from shtml import stream as stream
from shtml.diagnose.repairs import repairs
from shtml.diagnose.shrink import shrink
from shtml.diagnose.why import why
from shtml.errors import FetchError, LimitError, ParseError, QueryError, ShtmlError, TreeError
from shtml.markup.trim import trim
from shtml.pictures.diff import diff
from shtml.pictures.draw import draw, draw_crawl
from shtml.queries.css import css, css_one
from shtml.queries.edit import append, drop_attr, edit, set_attr, wrap
from shtml.queries.sxpath import sxpath
from shtml.queries.xpath import xpath
from shtml.readers.convert import from_ast, from_etree, to_etree
from shtml.readers.html import parse, parse_fragment
from shtml.readers.sexp import read_sexp
from shtml.readers.xml import parse_xml
from shtml.recursion import deep_recursion
from shtml.sources import load, save
from shtml.stepper.steps import steps
from shtml.stepper.trace import trace
from shtml.tree.cursor import zipper
from shtml.tree.fold import depth, fold, size, tag_counts, walk
from shtml.tree.grammar import (
    Element,
    Forest,
    Node,
    Tree,
    attr,
    attrs,
    children,
    has_tag,
    is_document,
    is_element,
    is_forest,
    is_text,
    root,
    tag,
    text,
)
from shtml.tree.pairs import caddr, cadr, car, cddr, cdr, cons, is_null, is_pair
from shtml.tree.rewrite import rename, rewrite
from shtml.version import __version__ as __version__
from shtml.web.crawl import Crawl, crawl
from shtml.web.fetch import open_url
from shtml.web.links import absolutize, images, links
from shtml.web.options import web_defaults
from shtml.web.site import Page, Site
from shtml.writers.html import to_html
from shtml.writers.sexp import to_sexp
from shtml.writers.text import to_text
from shtml.writers.xml import to_xml

__all__ = [
    # Read
    "parse", "parse_fragment", "parse_xml", "read_sexp", "load",
    # Write
    "to_html", "to_xml", "to_sexp", "to_text", "save",
    # Take apart
    "tag", "attrs", "attr", "children", "text", "root",
    "is_element", "is_text", "is_document", "is_forest", "has_tag",
    # Pairs
    "car", "cdr", "cons", "cadr", "cddr", "caddr", "is_null", "is_pair", "deep_recursion",
    # Walk
    "walk", "fold", "rewrite", "rename", "trim", "size", "depth", "tag_counts", "zipper",
    # Query
    "css", "css_one", "xpath", "sxpath", "edit", "set_attr", "drop_attr", "append", "wrap",
    # Web
    "links", "images", "absolutize", "open_url", "crawl", "web_defaults", "Crawl", "Page", "Site",
    # Explain
    "draw", "draw_crawl", "trace", "steps", "diff", "shrink", "repairs", "why",
    # Convert
    "from_etree", "to_etree", "from_ast",
    # Errors
    "ShtmlError", "FetchError", "LimitError", "ParseError", "QueryError", "TreeError",
    # Types, for annotations
    "Element", "Forest", "Node", "Tree",
]  # fmt: skip
