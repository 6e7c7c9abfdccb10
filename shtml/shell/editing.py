"""The command that rewrites files: edit."""

import difflib
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

import shtml
from shtml.compare.resaving import is_partial
from shtml.errors import ShtmlError
from shtml.markup.compression import GZIP
from shtml.markup.encodings import decode_html
from shtml.markup.files import origin
from shtml.markup.names import Names
from shtml.queries.query import Query
from shtml.readers.choose import syntax_of
from shtml.shell.common import example, expanded, in_full, prefixes, say, warn
from shtml.sources import encoded
from shtml.tree.grammar import Element, Tree, attrs, children, element
from shtml.writers.files import write_file

InFull = Callable[[str], str] | None  # For XML: from a name with a prefix to the tree's name.


def _assignments(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all(re.match("[^=]+=", entry) for entry in given):
        raise click.BadParameter("write NAME=VALUE.")
    return dict(entry.split("=", 1) for entry in given)


@click.command(epilog=example("shtml edit 'a[target]' *.html --set rel=noopener --in-place"))
@click.argument("selector")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--set",
    "values",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_assignments,
    help="Give each match this attribute.",
)
@click.option("--drop", metavar="NAME", multiple=True, help="Take this attribute away.")
@click.option("--rename", metavar="TAG", help="Give each match this name.")
@click.option("--unwrap", is_flag=True, help="Put each match's content in its place.")
@click.option("--remove", is_flag=True, help="Delete each match, with its content.")
@click.option("--in-place", is_flag=True, help="Write the files.")
@click.option("--ns", metavar="PREFIX=URI", multiple=True, callback=prefixes)
@click.option("--encoding", metavar="NAME", help="Such as windows-1252.")
def edit(
    selector: str,
    files: tuple[str, ...],
    values: dict[str, str],
    drop: tuple[str, ...],
    rename: str | None,
    unwrap: bool,
    remove: bool,
    in_place: bool,
    ns: dict[str, str],
    encoding: str | None,
) -> None:
    """Change what a CSS selector matches in HTML or XML files, and nothing else in them.

    Prints a unified diff, and writes only with --in-place. The status is 0 if anything matched,
    1 if not, and 2 on an error, in which case no file is written.
    """
    kinds = [bool(values or drop or rename), unwrap, remove]
    if sum(kinds) != 1:
        raise click.UsageError("give --unwrap, or --remove, or any of --set, --drop and --rename.")

    def change(node: Element, in_xml: InFull) -> Tree | None:
        if unwrap or remove:
            return list(children(node)) if unwrap else None
        own = {key.lower(): key for key in attrs(node)}
        spelt = in_xml or (lambda name: own.get(name.lower(), name))
        kept = {key: value for key, value in attrs(node).items() if key not in map(spelt, drop)}
        kept |= {spelt(key): value for key, value in values.items()}
        return element(_renamed(node[0], rename, in_xml), kept, children(node))

    query, results = shtml.css(selector, namespaces=ns), {}
    for path in {os.path.realpath(path): path for path in expanded(files)}.values():
        if result := _edited(path, query, change, bool(remove or rename), encoding):
            results[path] = result
    for path, (old, new) in results.items():
        if in_place and new != old:
            write_file(path, new)
    for path, (old, new) in results.items():
        _print_diff(path, old, new)
    if not results:
        warn(f"nothing matches {selector}")
    sys.exit(0 if results else 1)


def _renamed(old: str, new: str | None, in_xml: InFull) -> str:
    """Without a prefix of its own, the new name stays in the namespace of the old."""
    if not (new and in_xml):
        return new or old
    return in_xml(new) if ":" in new else old[: old.rfind(":") + 1] + new


def _edited(
    path: str,
    query: Query,
    change: Callable[..., Tree | None],
    is_structural: bool,
    encoding: str | None,
) -> tuple[bytes, bytes] | None:
    """The file's bytes before and after, if anything in it matches."""
    doc: Tree = shtml.load(Path(path), encoding=encoding)
    old = Path(path).read_bytes()
    if old.startswith(GZIP) or (syntax := syntax_of(old[:2048], path)) not in ("html", "xml"):
        raise ShtmlError(f"{path}: edit changes plain files of HTML or XML, and this is neither")
    markup = decode_html(old, origin(b"", encoding).charset)[0] if syntax == "html" else ""
    doc = shtml.parse_fragment(markup) if is_partial(markup) else doc
    if not (found := query.locate(doc)):
        return None
    for name in {
        at.node[0] for at in found if is_structural and children(at) and not _is_foreign(at)
    }:
        if re.search(rf"""<{re.escape(name)}(\s[^<>]*["'\s])?/>""", markup, re.IGNORECASE):
            raise ShtmlError(
                f"{path}: HTML ignores the / in <{name}/>, so what follows it would change too"
            )
    in_xml = None if syntax == "html" else partial(in_full, known=Names(doc, query.namespaces))
    try:
        tree = shtml.edit(found, partial(change, in_xml=in_xml), doc)
        return old, encoded(tree, syntax, None, old, origin(b"", encoding).charset)
    except ShtmlError as error:
        raise ShtmlError(f"{path}: {error}") from None


def _is_foreign(at: shtml.Cursor) -> bool:
    return any(each.node[0] in ("svg", "math") for each in [at, *at.ancestors()])


def _print_diff(path: str, old: bytes, new: bytes) -> None:
    """For a pipe, the very bytes, so that `patch` can apply them."""
    ours, theirs = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (old, new))
    name = os.fsencode(path)
    lines = difflib.diff_bytes(difflib.unified_diff, ours, theirs, name, name)
    ending = b"\n\\ No newline at end of file\n"
    diff = b"".join(line if line.endswith(b"\n") else line + ending for line in lines)
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(diff)
    elif diff:
        say(decode_html(diff, decode_html(old, None)[1])[0].replace("\r\n", "\n").rstrip("\n"))
