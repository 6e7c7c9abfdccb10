"""Between a path or URL and a tree."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Unpack, cast

from shtml.errors import MAX_BYTES, ShtmlError, TreeError, brief, printable
from shtml.markup.names import Prefixes
from shtml.readers.choose import SUFFIXES, read_any
from shtml.tree.checking import as_forest, refuse_markup, validate
from shtml.tree.fold import text
from shtml.tree.grammar import Element, Tree, children, is_document, is_element, is_text
from shtml.web.fetch import fetch
from shtml.web.options import WebOptions, in_force
from shtml.writers.files import write_file
from shtml.writers.html import encode_page, to_html
from shtml.writers.sexp import to_sexp
from shtml.writers.text import to_text
from shtml.writers.xml import to_xml


def _to_json(tree: Tree) -> str:
    tree = validate(tree)
    if isinstance(tree, list) and tree and is_text(tree[0]):
        raise TreeError("in JSON, a forest that starts with a text would read back as an element")
    return printable(json.dumps(tree, ensure_ascii=False))


WRITERS: dict[str, Callable[[Tree], str]] = {
    "sexp": to_sexp,
    "json": _to_json,
    "html": to_html,
    "xml": to_xml,
    "text": to_text,
}


def load(
    source: str | os.PathLike[str],
    *,
    syntax: str | None = None,
    parser: str = "browser",
    encoding: str | None = None,
    namespaces: Prefixes = None,
    max_bytes: int = MAX_BYTES,
    **options: Unpack[WebOptions],
) -> Element:
    """The tree at a path or URL. `syntax` ("html", "xml", "sexp" or "json") is found if not given.

    A page or feed gives a document. A file of s-expressions or JSON gives whatever was saved in it.

    >>> load("http://shtml.test/hello.html")[1]
    ('@', ('*URL*', 'http://shtml.test/hello.html'))
    """
    with opened(source, max_bytes, options) as file:
        tree = read_any(
            file,
            syntax=syntax,
            parser=parser,
            encoding=encoding,
            namespaces=namespaces,
            max_bytes=max_bytes,
        )
    return cast(Element, tree)


@contextmanager
def opened(
    source: str | os.PathLike[str], max_bytes: int, options: WebOptions
) -> Iterator[BinaryIO]:
    """A path or URL as a binary file."""
    if not isinstance(source, str | os.PathLike):
        raise ShtmlError(f"expected a path or a URL, got {brief(source)}")
    if isinstance(source, str) and re.match(r"\s*(?!file:)[a-z][a-z0-9+.-]+://", source, re.I):
        with fetch(source, options, max_bytes) as response:
            yield response
        return
    in_force(options)
    try:
        with open(_path(source), "rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise ShtmlError(_unreadable(os.fspath(source), error)) from None


def save(path: str | os.PathLike[str], tree: Tree, *, namespaces: Prefixes = None) -> None:
    """Write a tree in the format that the suffix names, as UTF-8 that `load` reads back.

    A file that is there already is replaced only once the new one is whole.

    >>> save("hello.sexp", ("p", "Hello"))
    >>> load("hello.sexp")
    ('p', 'Hello')
    """
    if not isinstance(path, str | os.PathLike):
        raise ShtmlError(f"save: expected a path first, got {brief(path)}")
    refuse_markup(tree)
    write_file(path, encoded(tree, format_of(path), namespaces))


def format_of(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if found := (SUFFIXES | {".txt": "text"}).get(suffix):
        return found
    raise ShtmlError(f"{path}: the suffix names no format; use .html, .xml, .sexp, .json or .txt")


def encoded(tree: Tree, syntax: str, namespaces: Prefixes = None) -> bytes:
    """A tree as the bytes of a file."""
    try:
        if syntax == "html":  # A newline after </html> would read back as text in the body.
            return encode_page(to_html(tree))
        if syntax == "xml":
            markup = to_xml(_one_root(tree), namespaces=namespaces)
            return f'<?xml version="1.0" encoding="utf-8"?>\n{markup}\n'.encode()
        return f"{WRITERS[syntax](tree)}\n".encode()
    except UnicodeEncodeError as error:
        bad = brief(error.object[error.start])
        raise TreeError(f"the tree holds the lone surrogate {bad}, which UTF-8 cannot") from None


def _one_root(tree: Tree) -> Tree:
    nodes = children(tree) if is_document(tree) else as_forest(tree)
    if sum(map(is_element, nodes)) != 1 or any(is_text(n) and text(n).strip() for n in nodes):
        raise TreeError("an XML file holds exactly one element; put these nodes inside one")
    return tree


def _path(source: str | os.PathLike[str]) -> str:
    if isinstance(source, str) and source.lower().startswith("file://"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        return url2pathname(urlsplit(source).path)
    return os.path.expanduser(source)


def _unreadable(path: str, error: Exception) -> str:
    if path.lstrip().startswith("<"):
        return f"{brief(path)} is markup, not a path; read it with parse"
    problem = f"{path}: {getattr(error, 'strerror', error)}"
    if isinstance(error, FileNotFoundError):
        if os.sep == "/" and re.match(r"[A-Za-z]:[\\/]|.*\\", path):
            return f"{problem}; this looks like a Windows path"
        if re.match(r"www\.|[\w.-]+\.(com|org|net|edu|io|test)(/|$)", path):
            return f"{problem}; a URL starts with http:// or https://"
    return problem
