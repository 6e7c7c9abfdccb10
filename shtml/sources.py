"""`load` and `save`: from a path or URL to a tree, and from a tree to a file."""

import gzip
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, Protocol, Unpack, cast, runtime_checkable

from shtml.errors import MAX_BYTES, LimitError, ParseError, ShtmlError, TreeError, brief, printable
from shtml.markup.compression import gunzipped
from shtml.markup.decoder import MARKS
from shtml.markup.files import origin
from shtml.markup.names import Prefixes
from shtml.readers.html import parse
from shtml.readers.syntaxes import SUFFIXES, Copy, read_any, syntax_of
from shtml.readers.xml import parse_xml
from shtml.tree.grammar import ENCODING, URL, Element, Tree, is_text, note, with_notes
from shtml.tree.validation import refuse_markup, validate
from shtml.web.fetch import fetch
from shtml.web.options import WebOptions, in_force
from shtml.web.urls import address, hide_credentials, resolver
from shtml.writers.documents import to_html, to_xml
from shtml.writers.files import was_written_here, write_file
from shtml.writers.html import encode_page
from shtml.writers.patch.charset import Charset, charset_of, own_encoding
from shtml.writers.patch.file import MarkupFile, replaced
from shtml.writers.patch.parts import Refusal
from shtml.writers.patch.trees import file_splices, is_another_document
from shtml.writers.sexp import to_sexp
from shtml.writers.text import to_text
from shtml.writers.xml import one_root

_MAX_COMPRESSION = (
    20  # A large gzipped file that `save` replaces may hold this many times its size.
)
_SCHEME = re.compile(r"\s*([a-z][a-z0-9+.-]+)://", re.IGNORECASE)

# Gives a file to read in place of the one at a path, if there is any. A sheet's page is found so.
stand_in: ContextVar[Callable[[Path], Path | None]] = ContextVar("stand_in", default=lambda _: None)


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
    url: str | None = None,
    syntax: str | None = None,
    parser: str = "browser",
    encoding: str | None = None,
    namespaces: Prefixes = None,
    max_bytes: int = MAX_BYTES,
    **options: Unpack[WebOptions],
) -> Element:
    """The tree at a path or URL. `syntax` ("html", "xml", "sexp" or "json") is found if not given.

    A page or feed gives a document. A file of s-expressions or JSON gives whatever was saved in it.
    Given the `url` that a saved page came from, the document knows it, as a fetched one does.

    >>> load("http://shtml.test/hello.html")[1]
    ('@', ('*URL*', 'http://shtml.test/hello.html'))
    """
    refuse_second_url(source, url)
    with opened(source, max_bytes, options) as file:
        copy = Copy(file, max_bytes)
        give_url(copy, url, syntax)
        tree = read_any(
            copy,
            syntax=syntax,
            parser=parser,
            encoding=encoding,
            namespaces=namespaces,
            max_bytes=max_bytes,
        )
    doc = cast(Element, tree)
    if encoding is None:
        return doc
    return _noting(encoding, doc, copy.getvalue(), syntax or copy.syntax)


def refuse_second_url(source: object, url: str | None) -> None:
    """Only a saved page can be given a URL, for a fetched one has its own."""
    if url is not None and _is_url(source):
        raise ShtmlError(
            f"{hide_credentials(str(source))} is fetched, so it knows its own URL; "
            "url= and --url are for a saved page"
        )


def give_url(copy: Copy, url: str | None, syntax: str | None) -> None:
    """Have a saved page read as if it had been fetched from `url`, if that is given."""
    if url is None:
        return
    normal = resolver(None)(url) if isinstance(url, str) else None
    if normal is None or not _SCHEME.match(normal):
        shown = hide_credentials(url) if isinstance(url, str) else url
        raise ShtmlError(
            f"url= and --url take an absolute URL, such as https://example.org/, not {brief(shown)}"
        )
    if (syntax or copy.syntax) not in ("html", "xml"):
        raise ShtmlError(
            f"{copy.name or 'this'} holds a tree and not a page; "
            "url= and --url are for a file of HTML or XML"
        )
    copy.url = address(normal)


def _is_url(source: object) -> bool:
    """Is this to be fetched, and not opened as a file?"""
    if not isinstance(source, str):
        return False
    scheme = _SCHEME.match(source)
    return scheme is not None and scheme[1].lower() != "file"


def _noting(encoding: str, doc: Element, data: bytes, syntax: str) -> Element:
    """A document notes an encoding that its file does not imply, so that `save` can keep it."""
    if syntax not in ("html", "xml") or note(URL, doc) or data.startswith(tuple(MARKS.values())):
        return doc
    charset = origin(b"", encoding).charset
    if charset == own_encoding(data, syntax):
        return doc
    return with_notes(doc, (ENCODING, charset))


@contextmanager
def opened(
    source: str | os.PathLike[str], max_bytes: int, options: WebOptions
) -> Iterator[BinaryIO]:
    """A path or URL as a binary file."""
    if not isinstance(source, str | os.PathLike):
        raise ShtmlError(f"expected a path or a URL, got {brief(source)}")
    if _is_url(source):
        with fetch(str(source), options, max_bytes) as response:
            yield response
        return
    in_force(options)
    try:
        path = _path(source)
        with open(stand_in.get()(Path(path)) or path, "rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise ShtmlError(_unreadable(os.fspath(source), error)) from None


@runtime_checkable
class Drawing(Protocol):
    """What `draw`, `trace`, `steps` and `diff` give."""

    def render(self, width: int, colour: bool = False) -> str: ...

    def save(self, path: str | os.PathLike[str]) -> None: ...


def save(
    path: str | os.PathLike[str],
    tree: Tree | Drawing,
    *,
    namespaces: Prefixes = None,
    encoding: str | None = None,
) -> None:
    """Write a tree in the format that the suffix names, so that `load` reads it back.

    A file of HTML or XML that is there already changes only where the tree differs from it, and
    keeps its encoding, which `encoding` may name. If that cannot be done, it is a TreeError and
    the file is left alone. A new file is UTF-8.

    What `draw`, `trace`, `steps` or `diff` gives is written as a picture, to .svg or .txt.

    >>> save("hello.sexp", ("p", "Hello"))
    >>> load("hello.sexp")
    ('p', 'Hello')
    """
    if not isinstance(path, str | os.PathLike):
        raise ShtmlError(f"save: expected a path first, got {brief(path)}")
    if isinstance(tree, Drawing):
        tree.save(path)
        return
    refuse_markup(tree)
    stored = _old_bytes(path)
    old = _unzipped(stored)
    name = os.fspath(path).removesuffix(".gz")
    syntax = format_of(name, old)
    new = None
    if not was_written_here(stored):  # A browser cannot patch a file, and its own needs no care.
        new = _patched(old, tree, syntax, namespaces, encoding)
    if new is None:
        new = encoded(tree, syntax, namespaces)
    is_gzipped = old is not stored or name != os.fspath(path)
    if is_gzipped:
        new = stored if new == old else gzip.compress(new, mtime=0)
    write_file(path, new)


def _unzipped(stored: bytes) -> bytes:
    """What a gzipped file holds. For any other file, or a damaged one, the very same bytes."""
    try:
        return gunzipped(stored, max(MAX_BYTES, _MAX_COMPRESSION * len(stored)))
    except ParseError:
        return stored


def format_of(path: str | os.PathLike[str], old: bytes = b"") -> str:
    """The format to write: by the suffix, or for one such as .php, by the file's `old` content."""
    if found := (SUFFIXES | {".txt": "text"}).get(Path(path).suffix.lower()):
        return found
    if re.search(rb"</[a-zA-Z]|/>", old) and (held := syntax_of(old)) in ("html", "xml"):
        return str(held)
    raise ShtmlError(f"{path}: the suffix names no format; use .html, .xml, .sexp, .json or .txt")


def _old_bytes(path: str | os.PathLike[str]) -> bytes:
    file = Path(path).expanduser()
    with suppress(OSError, ValueError):
        return file.read_bytes() if file.is_file() else b""
    return b""


def _reads_as(syntax: str, data: bytes, charset: str | None) -> bool:
    """Can these bytes be read in this syntax, "html" or "xml"?"""
    with suppress(ParseError, LimitError):
        read = parse if syntax == "html" else parse_xml
        return bool(data and syntax_of(data) and read(data, encoding=charset, max_bytes=len(data)))
    return False


def _patched(
    old: bytes, tree: Tree, syntax: str, namespaces: Prefixes, encoding: str | None
) -> bytes | None:
    """A file of HTML or XML, changed to hold the tree. None if nothing of it needs keeping."""
    given = origin(b"", encoding).charset
    if syntax not in ("html", "xml") or not old:
        return None
    charset = Charset(given) if given else charset_of(old, syntax, tree)
    if not _reads_as(syntax, old, charset.name):
        return None
    file = MarkupFile(old, syntax, charset.name)
    try:
        with refusing_surrogates():
            splices = file_splices(file, tree, namespaces)
            return replaced(old, file.replacements(splices, in_ascii=not charset.is_certain))
    except Refusal:
        if is_another_document(file, tree):
            return None
        with suppress(ShtmlError):
            if encoded(tree, syntax, namespaces) == old:  # This very tree was saved here before.
                return old
        raise


def encoded(tree: Tree, syntax: str, namespaces: Prefixes = None) -> bytes:
    """A tree as the bytes of a new file."""
    with refusing_surrogates():
        if syntax == "html":  # A newline after </html> would read back as text in the body.
            return encode_page(to_html(tree))
        if syntax == "xml":
            markup = to_xml(one_root(tree), namespaces=namespaces)
            return f'<?xml version="1.0" encoding="utf-8"?>\n{markup}\n'.encode()
        return f"{WRITERS[syntax](tree)}\n".encode()


@contextmanager
def refusing_surrogates() -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        bad = brief(error.object[error.start])
        raise TreeError(f"the tree holds the lone surrogate {bad}, which UTF-8 cannot") from None


def _path(source: str | os.PathLike[str]) -> str:
    """The local path that a path or a file: URL names."""
    if not (isinstance(source, str) and source.lower().startswith("file:/")):
        return os.path.expanduser(source)
    from urllib.parse import unquote, urlsplit
    from urllib.request import url2pathname

    url = urlsplit(source.replace("\\", "/"))
    if url.netloc.lower() not in ("", "localhost") or unquote(url.path)[:2] in ("//", "/\\"):
        raise ShtmlError(
            f"{hide_credentials(source)} is a file on another machine, not a local one"
        )
    return url2pathname(url.path)


def _unreadable(path: str, error: Exception) -> str:
    """The message for a file that cannot be opened, with a guess at what was meant."""
    if path.lstrip().startswith("<"):
        return f"{brief(path)} is markup, not a path; read it with parse"
    problem = f"{path}: {getattr(error, 'strerror', error)}"
    if isinstance(error, FileNotFoundError):
        if os.sep == "/" and re.match(r"[A-Za-z]:[\\/]|.*\\", path):
            return f"{problem}; this looks like a Windows path"
        if re.match(r"www\.|[\w.-]+\.(com|org|net|edu|io|test)(/|$)", path):
            return f"{problem}; a URL starts with http:// or https://"
    return problem
