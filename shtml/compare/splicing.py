"""From the steps of a patch to the new source."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple, TypeAlias, cast

from shtml.compare.parts import Care, Part, Step, opening
from shtml.compare.places import Written
from shtml.compare.syntaxes import TAG, Prefixed, Syntax, Xml
from shtml.compare.tags import name_in, refuse_cut_code, retag, scope_inside
from shtml.markup.encodings import with_newlines
from shtml.markup.files import Span
from shtml.tree.grammar import Element, Node, children, is_element

Edit: TypeAlias = tuple[int, int, str]  # Put this text in place of the source between two offsets.

_IMPLIED = ("html", "head", "body", "tbody", "tr", "colgroup", "p")


class _Open(NamedTuple):
    end_tag: str  # Empty if it has none.
    scope: Prefixed
    is_closed_anew: bool  # Its end tag may no longer be left out.


class Splicer:
    """It goes through the new tree in order, and so knows what is open at each step."""

    def __init__(self, source: str, syntax: Syntax, spellings: Mapping[object, str]) -> None:
        self._source, self._syntax, self._spellings = source, syntax, spellings
        self.edits: list[Edit] = []
        declaration = re.match(r"\s*<\?xml\s[^>]*>", source) if isinstance(syntax, Xml) else None
        self._position = declaration.end() if declaration else 0
        self._path: list[str] = []
        self._open = [_Open("", None, False)]
        self._omitted: list[str] = []  # The tags that are left out just before this position.
        self._deleted: Span | None = None  # What the last step deleted.
        self._in_cdata = False

    def take(self, steps: Iterable[Step]) -> None:
        for is_new_text, run in groupby(
            steps, lambda s: not s.old and s.new and s.new.kind == "word"
        ):
            for step in [_joined(list(run))] if is_new_text else run:
                if step.new is None:
                    self._delete(cast(Part, step.old), step.care)
                elif step.old is None:
                    self._insert(self._write(step.new, step.care), step.care)
                else:
                    self._keep(step.old, step.new, step.care)

    def _delete(self, part: Part, care: Care) -> None:
        if not part.span:
            return
        start, end = part.span
        if part.kind == "start" and self._syntax.bare_values:
            refuse_cut_code(self._source[start:end])
        self._insert("", care)
        if self._deleted and self._deleted[1] < start and part.kind != "word":
            start = self._deleted[1]  # Any stray tag in between goes too.
        self.edits.append((start, end, ""))
        self._in_cdata |= self._source.startswith("<![CDATA[", part.span[0]) and part.kind == "word"
        self._position, self._deleted = start if care >= Care.REWRITE else end, (start, end)

    def _insert(self, markup: str, care: Care) -> None:
        if care >= Care.CLOSE:
            markup, self._omitted = "".join([*self._omitted, markup]), []
        if markup:
            self.edits.append((self._position, self._position, markup))
            self._omitted, self._deleted = [], None

    def _keep(self, old: Part, new: Part, care: Care) -> None:
        written = self._source[slice(*old.span)] if old.span else ""
        self._deleted, self._in_cdata = None, False
        if old.kind == "start":
            markup = self._kept_start(old, tuple(new.node), written)
        elif old.kind == "end":
            markup = self._kept_end(written)
        else:
            markup = self._in_scope(written, new.node)
        if markup != written:
            self._insert("" if old.span else markup, care)
            self.edits += [(*old.span, markup)] if old.span else []
        if old.span:
            self._position = old.span[1]
            self._omitted = self._unclosed(old.written) if old.kind == "node" else []

    def _kept_start(self, old: Part, new: Element, written: str) -> str:
        syntax, scope, was = self._syntax, self._open[-1].scope, tuple(old.node)
        is_same, name = opening(was, syntax) == opening(new, syntax), syntax.fold(new[0])
        is_renamed = name != syntax.fold(was[0])
        if not written:
            markup, is_same = syntax.start_tag(new, scope), is_same or self._retag_late(was, new)
            self._enter(new, markup, is_renamed)
            if old.written and old.written.extent:
                self._position = max(self._position, old.written.extent[0])
            if is_same:
                self._omitted.append(markup)
            # Any other is a copy of an element that was left open, and changes with that.
            return markup if not is_same and was[0] in _IMPLIED else ""
        markup = (
            self._in_scope(written, new) if is_same else retag(written, was, new, syntax, scope)
        )
        had_end = syntax.has_end_tag(syntax.fold(was[0]), written, self._path)
        if not had_end and (
            children(new) or is_renamed and syntax.has_end_tag(name, markup, self._path)
        ):
            markup = re.sub(r"\s*/>$", ">", markup)
        self._enter(new, markup, is_renamed or not had_end)
        return self._with_newline(markup, new)

    def _retag_late(self, old: Element, new: Element) -> bool:
        """After template code the parser implies html and body, and merges their real tags in."""
        if old[0] not in ("html", "body"):
            return False
        found = re.finditer(rf"<!--.*?-->|<{old[0]}(?=[\s>])", self._source, re.I | re.DOTALL)
        tags = (TAG.match(self._source, each.start()) for each in found)
        if not (tag := next(filter(None, tags), None)):
            return False
        self.edits.append((*tag.span(), retag(tag[0], old, new, self._syntax, None)))
        return True

    def _kept_end(self, written: str) -> str:
        closed = self._leave()
        if written:
            is_right = self._syntax.fold(name_in(written)) == self._syntax.fold(
                name_in(closed.end_tag)
            )
            return written if is_right else closed.end_tag
        if not closed.is_closed_anew:
            self._omitted.append(closed.end_tag)
        return closed.end_tag if closed.is_closed_anew else ""

    def _unclosed(self, written: Written | None) -> list[str]:
        """The end tags that are left out at the end of a node, the innermost first."""
        found, path = [], list(self._path)
        while written and is_element(written.node) and not written.end_tag:
            name, start = self._syntax.fold(written.node[0]), written.start_tag or (0, 0)
            if self._syntax.has_end_tag(name, self._source[slice(*start)], path):
                found.append(f"</{name}>")
            path.append(name)
            written = written.children[-1] if written.children else None
        return found[::-1]

    def _write(self, part: Part, care: Care) -> str:
        """New markup. What has only moved is written as it was."""
        node, mode = part.node, self._syntax.text_mode(self._path)
        in_cdata, self._in_cdata = self._in_cdata, False
        if part.kind == "end":
            return self._leave().end_tag
        spelt = self._spellings if care < Care.REPLACE else {}
        known = spelt.get(id(node)) or spelt.get(spelling_key(node, mode, self._syntax))
        if isinstance(node, str):
            if in_cdata and not re.search(r"\]\]>|\r", node):
                return f"<![CDATA[{node}]]>"
            return known or (node if mode == "raw" else self._syntax.escape(node))
        if not is_element(node):
            return known or self._syntax.write([node])
        pieces = [
            self._in_scope(known or "", node) or self._syntax.start_tag(node, self._open[-1].scope)
        ]
        self._enter(node, pieces[0], True)
        pieces[0] = self._with_newline(pieces[0], node)
        if part.kind == "node":
            for child in children(node):
                pieces.append(self._write(Part("node", child), care))
            pieces.append(self._leave().end_tag)
        return "".join(pieces)

    def _with_newline(self, start_tag: str, node: Node) -> str:
        """A `pre` whose text begins with a newline needs one more, for the parser to drop."""
        is_wanted = start_tag.endswith("\n") or next(iter(children(node)), "")[:1] == "\n"
        return start_tag.rstrip("\n") + "\n" * (is_wanted and self._syntax.drops_newline(node[0]))

    def _in_scope(self, markup: str, node: Node) -> str:
        """An element as it was written, declaring its namespace if that is no longer in force."""
        tag = TAG.match(markup)
        if not (tag and isinstance(self._syntax, Xml) and is_element(node)):
            return markup
        return (
            retag(tag[0], tuple(node), tuple(node), self._syntax, self._open[-1].scope)
            + markup[tag.end() :]
        )

    def _enter(self, node: Element, start_tag: str, is_closed_anew: bool) -> None:
        name = self._syntax.fold(node[0])
        end_tag = f"</{name_in(start_tag)}>" * self._syntax.has_end_tag(name, start_tag, self._path)
        self._open.append(
            _Open(end_tag, scope_inside(start_tag, self._open[-1].scope), is_closed_anew)
        )
        self._path.append(name)

    def _leave(self) -> _Open:
        self._path.pop()
        return self._open.pop()


def spelling_key(node: Node, mode: str, syntax: Syntax) -> object:
    """Nodes with the same key can be written in the same way, or begin with the same tag."""
    if is_element(node):
        return opening(node, syntax), bool(children(node))
    return node, mode


def spellings(source: str, top: Written, syntax: Syntax) -> dict[object, str]:
    """How the source writes each of its texts, comments and start tags, and each element's own."""
    found: dict[object, str] = {}
    waiting: list[tuple[Written, tuple[str, ...]]] = [(top, ())]
    while waiting:
        parent, path = waiting.pop()
        mode = syntax.text_mode(path)
        for each in parent.children:
            if spans := [each.start_tag] if each.start_tag else each.spans:
                markup = "".join(source[start:end] for start, end in spans)
                found.setdefault(spelling_key(each.node, mode, syntax), markup)
                if each.start_tag:
                    found.setdefault(id(each.node), markup)
            waiting += [(each, (*path, syntax.fold(each.node[0])))] if each.children else []
    return found


def spliced(source: str, edits: list[Edit]) -> str:
    """The source with the edits made. They count offsets as if every line ended in \\n alone."""
    plain = with_newlines(source)
    doubled = [found.start() - n for n, found in enumerate(re.finditer("\r\n", source))]
    newline = max(["\n", "\r\n", "\r"], key=Counter(re.findall("\r\n?|\n", source)).__getitem__)
    pieces, done = [], 0
    for start, end, markup in sorted(edits, key=lambda edit: (edit[0], edit[1] > edit[0])):
        same = len(commonprefix([plain[start:end], markup])) if markup else 0
        start, markup = start + same, markup[same:]
        same = len(commonprefix([plain[start:end][::-1], markup[::-1]])) if markup else 0
        end, markup = end - same, markup[: len(markup) - same]
        start, end = (offset + bisect_left(doubled, offset) for offset in (start, end))
        pieces += [source[done:start], markup.replace("\n", newline)]
        done = max(done, end)
    return "".join([*pieces, source[done:]])


def _joined(words: list[Step]) -> Step:
    content = "".join(str(step.new.node) for step in words if step.new)
    return Step(None, Part("word", content), words[0].care)
