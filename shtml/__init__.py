"""A web page is a list. shtml reads HTML and XML into nested tuples; the rest is functions.

>>> doc = parse('<p>An <i>SXML</i> <a href="/x">link</a>')
>>> links(doc, base="http://shtml.test/")
['http://shtml.test/x']
>>> to_text(rename("i", "b", doc))
'An SXML link'

The tree comes last, options are keywords, and nothing changes its argument. See also
`shtml.queue`, `shtml.stream`, `shtml.textbook`, `shtml.scheme` and `shtml.htmltree`.
"""

from importlib import import_module as _import_module

from shtml.version import __version__ as __version__

# A module is imported when one of its names is first used, so that commands start quickly.
_CONTENTS = [
    # Read
    ("readers.html", "parse parse_fragment"),
    ("readers.xml", "parse_xml"),
    ("readers.sexp", "read_sexp"),
    ("sources", "load"),
    # Write
    ("writers.html", "to_html"),
    ("writers.xml", "to_xml"),
    ("writers.sexp", "to_sexp"),
    ("writers.text", "to_text"),
    ("sources", "save"),
    # Take apart
    ("tree.grammar", "tag attrs attr children text root is_element is_text is_document"),
    ("tree.grammar", "is_forest has_tag"),
    # Pairs
    ("tree.pairs", "car cdr cons cadr cddr caddr is_null is_pair"),
    ("recursion", "deep_recursion"),
    # Walk
    ("tree.fold", "walk fold size depth tag_counts"),
    ("tree.rewrite", "rewrite rename"),
    ("markup.trim", "trim"),
    ("tree.cursor", "zipper"),
    # Query
    ("queries.css", "css css_one"),
    ("queries.xpath", "xpath"),
    ("queries.sxpath", "sxpath"),
    ("queries.edit", "edit set_attr drop_attr append wrap"),
    # Web
    ("web.links", "links images absolutize"),
    ("web.fetch", "open_url"),
    ("web.crawl", "crawl Crawl"),
    ("web.options", "web_defaults"),
    ("web.site", "Page Site"),
    # Explain
    ("pictures.draw", "draw draw_crawl"),
    ("stepper.trace", "trace"),
    ("stepper.steps", "steps"),
    ("pictures.diff", "diff"),
    ("diagnose.shrink", "shrink"),
    ("diagnose.repairs", "repairs"),
    ("diagnose.why", "why"),
    # Convert
    ("readers.convert", "from_etree to_etree from_ast"),
    # Errors
    ("errors", "ShtmlError FetchError LimitError ParseError QueryError TreeError"),
    # Types, for annotations
    ("tree.grammar", "Element Forest Node Tree"),
]
_MODULES = {name: module for module, names in _CONTENTS for name in names.split()}
_SUBMODULES = ("queue", "stream", "htmltree")
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name in _SUBMODULES:
        return _import_module(f"shtml.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module 'shtml' has no attribute {name!r}")
    globals()[name] = value = getattr(_import_module(f"shtml.{_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, *_SUBMODULES, "__version__"]


def load_ipython_extension(shell: object) -> None:
    """Called by `%load_ext shtml`."""
    from shtml.shell.notebook import install

    install(shell)
