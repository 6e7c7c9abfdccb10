"""Changing a start tag as little as possible."""

import re
from collections import deque
from html import unescape
from sys import intern

from shtml.compare.align import align_equal
from shtml.compare.syntaxes import ATTRIBUTE, WORD, Prefixed, Syntax
from shtml.errors import TreeError, brief
from shtml.markup.elements import XML
from shtml.tree.grammar import Element, attrs

_NEEDS_QUOTES = re.compile(r"""\A\Z|[\s"'=<>`]|/\Z""")
_CODE = (("<?", "?>"), ("<%", "%>"), ("{%", "%}"), ("{{", "}}"))
_UNITS = re.compile(rf"&[#\w.:-]+;|{WORD.pattern}", re.DOTALL)


def scope_inside(start_tag: str, scope: Prefixed) -> dict[str, str]:
    """The prefixes in scope after a start tag."""
    declared = {
        found["name"][6:]: unescape((found["value"] or "")[1:-1])
        for found in (_parts(start_tag)[1] if "xmlns" in start_tag else ())
        if found["name"].partition(":")[0] == "xmlns"
    }
    return {"xml": XML, **(scope or {}), **declared}


def name_in(tag: str) -> str:
    return re.split(r"[\s/>]", tag.lstrip("</"), maxsplit=1, flags=re.ASCII)[0]


def refuse_cut_code(markup: str) -> None:
    """HTML ends a tag or a value at a > or a quote, even inside template code."""
    for opening, closing in _CODE:
        if markup.count(opening) > markup.removesuffix(">").count(closing):
            raise TreeError(
                f"{brief(markup.strip())} ends inside template code, which this change would break"
            )


def retag(written: str, old: Element, new: Element, syntax: Syntax, scope: Prefixed) -> str:
    """The start tag `written`, which is that of `old`, made into that of `new`."""
    name, pieces, tail = _parts(written)
    own = scope_inside(written, scope)
    fresh = syntax.start_tag(new, own)
    inner = scope_inside(fresh, own)
    fresh_name, fresh_pieces, _ = _parts(fresh)
    before, after = ({syntax.fold(k): v for k, v in attrs(n).items()} for n in (old, new))
    changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    if changed and syntax.bare_values:
        for markup in [written, *(p[0] for p in pieces if syntax.fold(p["name"]) in changed)]:
            refuse_cut_code(markup)
    present = {syntax.attr_name(piece["name"], inner): piece for piece in reversed(pieces)}
    waiting = deque[tuple[bool, str]]()  # Each attribute of `new`, and whether it has a place.
    for piece in reversed(fresh_pieces):
        key = syntax.attr_name(piece["name"], inner)
        if key in present:
            value = after.get(key, unescape(piece["value"][1:-1]))
            waiting.appendleft((True, _revalued(present[key], before.get(key), value, syntax)))
        elif waiting or key not in before or before[key] != after[key]:  # A DTD's default is last.
            waiting.appendleft((False, piece[0]))
    wanted, out = {syntax.attr_name(piece["name"], inner) for piece in fresh_pieces}, []
    for piece in pieces:
        key = syntax.attr_name(piece["name"], inner)
        if key in wanted and present[key] is piece:
            has_place = False
            while not has_place:
                has_place, markup = waiting.popleft()
                out.append(markup)
        elif key in wanted or key not in before:  # A repeat, or a declaration.
            out.append(piece[0])
    out += [markup for _, markup in waiting]
    return (
        f"<{name if syntax.fold(old[0]) == syntax.fold(new[0]) else fresh_name}{''.join(out)}{tail}"
    )


def _parts(start_tag: str) -> tuple[str, list[re.Match[str]], str]:
    """The name, the attributes, and what ends the tag."""
    name, pieces = name_in(start_tag), []
    position = 1 + len(name)
    while found := ATTRIBUTE.match(start_tag, position):
        pieces.append(found)
        position = found.end()
    return name, pieces, start_tag[position:]


def _revalued(piece: re.Match[str], old: str | None, new: str, syntax: Syntax) -> str:
    """An attribute with another value. What is left of the old one is written as it was."""
    if old == new:
        return piece[0]
    written = piece["value"] or ""
    quote = written[:1] if written[:1] in ('"', "'") else ""
    units = _UNITS.findall(written[1:-1] if quote else written)
    meanings = [intern(syntax.resolve(u) if u[0] == "&" else u) for u in units]
    words = [intern(word) for word in WORD.findall(new)]
    kept = {j: units[i] for i, j in align_equal(meanings, words)}
    if not quote and (_NEEDS_QUOTES.search(new) or not written):
        quote = '"'
    special = re.compile(f"[&<{quote}\r]" if syntax.bare_values else f"[&<{quote}\t\n\r]")
    value = "".join(kept.get(j) or special.sub(_reference, word) for j, word in enumerate(words))
    return f"{piece[1]}{piece['name']}{piece['equals'] or '='}{quote}{value}{quote}"


def _reference(found: re.Match[str]) -> str:
    return {"&": "&amp;", "<": "&lt;", '"': "&quot;"}.get(found[0]) or f"&#{ord(found[0])};"
