"""From the steps of an edit to splices in its source."""

import re
from enum import IntEnum

from shtml.markup.files import Span
from shtml.writers.patch.additions import Additions, Context
from shtml.writers.patch.attributes import scope_inside
from shtml.writers.patch.notation import Notation
from shtml.writers.patch.origins import code_attributes
from shtml.writers.patch.outline import Outline
from shtml.writers.patch.parts import NO_KEY, Part, Step
from shtml.writers.patch.pen import Pen
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.splices import Content, Splice, changed, insertion, written_out
from shtml.writers.patch.syntax import Scope, name_in
from shtml.writers.patch.tags import StartTag
from shtml.writers.xml import quoted_value

_XML_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")
_SUPPLIED = ("html", "head", "body", "tbody", "tr", "colgroup", "p", "br")  # By the parser.
_END_IS_OPTIONAL = (
    *("html", "head", "body", "p", "li", "dt", "dd", "rt", "rp", "optgroup", "option"),
    *("caption", "colgroup", "thead", "tbody", "tfoot", "tr", "td", "th"),
)


class Omitted(IntEnum):
    """Which of the tags that the source leaves out are written out, where they touch a change."""

    NONE = 0
    START_TAGS = 1  # As scaffolds.
    ALL = 2


def splices_for(
    steps: list[Step], source: SourceMap, notation: Notation, omitted: Omitted
) -> list[Splice]:
    return _Splicer(steps, source, notation, omitted).splices()


class _Splicer:
    """Turns steps into splices. It takes them in order, and so knows which elements are open."""

    def __init__(
        self, steps: list[Step], source: SourceMap, notation: Notation, omitted: Omitted
    ) -> None:
        self._steps = steps
        self._source = source
        self._syntax = source.syntax
        self._written_out = omitted
        self._notation = notation
        self._outline = Outline(source)
        self._additions = Additions(source, notation, steps)
        declaration = None if self._syntax.is_html else _XML_DECLARATION.match(source.text)
        self._pen = Pen(source, self._outline, declaration.end() if declaration else 0)
        self._open = [Context()]
        self._old_scopes: list[Scope] = [None]
        self._must_close: set[Part] = set()  # Elements whose end tag can no longer be left out.
        self._omitted: list[str] = []  # The tags that are left out since the last written one.
        self._is_in_cdata = False

    def splices(self) -> list[Splice]:
        for kind, old, new in self._steps:
            if old and new:
                self._keep(kind, old, new)
            elif old and old.text:
                self._text(old, is_kept=False)
            elif old:
                self._remove(kind, old)
            elif new:
                self._add(kind, new)
            if old:
                self._follow_old_scope(kind, old)
        return self._pen.finish()

    def _follow_old_scope(self, kind: str, old: Part) -> None:
        if kind == "start":
            start_tag = self._source.at(old.start_tag) if old.start_tag else ""
            self._old_scopes.append(scope_inside(start_tag, self._old_scopes[-1]))
        elif kind == "end":
            self._old_scopes.pop()

    # What stays.

    def _keep(self, kind: str, old: Part, new: Part) -> None:
        if kind == "start":
            self._keep_start(old, new)
        elif kind == "end":
            self._keep_end(old, new)
        elif old.text and self._needs_other_escapes(old):
            self._text(old, is_kept=False)
            self._add(kind, new)
        elif old.cut_from:
            self._text(old, is_kept=True)
        else:
            self._keep_node(old)

    def _needs_other_escapes(self, text: Part) -> bool:
        """A script's text has none, so it changes if the script is renamed or unwrapped."""
        whole, _ = text.cut_from or (text, 0)
        modes = {whole.mode, self._syntax.text_mode(self._open[-1].path)}
        return "raw" in modes and len(modes) == 2 and bool(re.search("[&<>\xa0]", text.text))

    def _keep_node(self, old: Part) -> None:
        self._pen.splices += self._lost_declarations(old)
        if extent := old.extent():
            self._pen.keep(extent, "node")
            self._is_in_cdata = False
            self._omitted = []
        if self._written_out is Omitted.ALL and (extent or old.name != "head"):
            is_last = self._outline.ends_body(old)
            self._omitted += self._additions.omitted_end_tags(old, self._open[-1], is_last)

    def _keep_start(self, old: Part, new: Part) -> None:
        self._is_in_cdata = False
        if old.start_tag:
            markup = self._retag(old.start_tag, old, new)
        else:
            markup = self._supplied_start(old, new)
        self._open.append(self._additions.inside(new.name, markup, self._open[-1]))
        # What a partial leaves open may be closed in another file, so it stays open if it can.
        needs_end = old.name in _END_IS_OPTIONAL or self._written_out is Omitted.ALL
        if old.name != new.name and needs_end and not old.is_reopened:
            self._must_close.add(old)
        if new.name == "body":
            self._pen.is_in_body = True

    def _retag(self, span: Span, old: Part, new: Part) -> str:
        """Change a written start tag as needed. Return what it will be."""
        context = self._open[-1]
        markup = self._source.at(span)
        if old.name != new.name:
            self._write_omitted()
        self._pen.keep(span, "node" if old.name == "html" else "start")
        self._omitted = []
        splices = self._changes_to_tag(span, old, new)

        had_end_tag = self._syntax.has_end_tag(old.name, markup, context.path)
        is_renamed = old.name != new.name
        if not had_end_tag and (new.children or is_renamed):
            self._must_close.add(old)
            slash = re.search(r"\s*/>$", markup)
            if slash and (new.children or self._syntax.has_end_tag(new.name, markup, context.path)):
                splices.append(Splice(span[0] + slash.start(), span[1] - 1))
        if markup.endswith("\n") and not self._syntax.drops_newline(new.name):
            splices.append(Splice(span[1] - 1, span[1]))
        elif self._additions.needs_newline(new) and not markup.endswith("\n"):
            splices.append(insertion(span[1], "\n"))
        self._pen.splices += splices
        return written_out(changed(span, splices), self._source.text)

    def _changes_to_tag(self, span: Span, old: Part, new: Part) -> list[Splice]:
        if old.label == new.label:
            return self._lost_declarations(old)
        if code_attributes(new) - code_attributes(old):  # It is another tag that has moved here.
            return [Splice(*span, self._additions.tag(new, self._open[-1], span[0]))]
        tag = StartTag(self._source, self._notation, span, self._open[-1].scope)
        return tag.splices(tuple(old.node), tuple(new.node))

    def _lost_declarations(self, old: Part) -> list[Splice]:
        """An XML element declares a namespace itself, if an edit around it took that away."""
        scopes = (self._old_scopes[-1], self._open[-1].scope)
        if self._syntax.is_html or not old.start_tag or scopes[0] == scopes[1]:
            return []
        before, after = (scope_inside(self._source.at(old.start_tag), each) for each in scopes)
        markup = self._source.markup_of(old)
        declarations = []
        for prefix in sorted(before.keys() | {""}):
            is_used = not prefix or f"{prefix}:" in markup
            if is_used and before.get(prefix, "") != after.get(prefix, ""):
                name = f"xmlns:{prefix}" if prefix else "xmlns"
                declarations.append(f" {name}={quoted_value(before.get(prefix, ''))}")
        return [insertion(old.start_tag[0] + len(f"<{name_in(markup)}"), *declarations)]

    def _supplied_start(self, old: Part, new: Part) -> str:
        """A start tag that the parser supplied is written only if it has changed."""
        markup = f"<{new.name}>"
        if late := self._outline.late_start_tag(old.name):
            self._pen.splices += self._changes_to_tag(late, old, new)
        elif old.is_reopened:
            pass  # A copy changes with the element that it is a copy of.
        elif old.label != new.label and old.name in _SUPPLIED:
            if old.name == "head":
                self._outline.refuse_false_head()
            content = self._additions.tag(new, self._open[-1], self._pen.position)
            markup = written_out(content, self._source.text)
            self._write_omitted()
            self._pen.add(content)
        elif old.name == "p" and new.children:  # A lone </p> makes only an empty one.
            self._pen.add([markup])
        elif self._written_out >= Omitted.START_TAGS and old.name in _SUPPLIED:
            self._omitted.append(markup)
        return markup

    def _keep_end(self, old: Part, new: Part) -> None:
        end_tag = self._open[-1].end_tag
        if old.end_tag:
            self._pen.keep(old.end_tag, "end")
            self._omitted = []
            if old.name != new.name or not end_tag:
                self._pen.splices.append(self._renamed_end(old.end_tag, end_tag))
        elif old in self._must_close and end_tag:
            self._write_omitted()
            self._pen.add_here([end_tag])
        elif self._written_out is Omitted.ALL and end_tag and self._can_be_closed(old):
            self._omitted.append(end_tag)
        self._open.pop()
        self._is_in_cdata = False
        if new.name == "body":
            self._pen.leave_body()

    def _can_be_closed(self, old: Part) -> bool:
        if old.is_reopened:
            return self._outline.ends_body(old)
        return not old.is_self_closed

    def _renamed_end(self, span: Span, end_tag: str) -> Splice:
        if not end_tag:
            return Splice(*span)
        start = span[0] + len("</")
        return Splice(start, start + len(name_in(self._source.at(span))), [name_in(end_tag)])

    # What goes.

    def _remove(self, kind: str, old: Part) -> None:
        if kind == "node":
            spans = self._source.stretches(old)
        else:
            tag = old.start_tag if kind == "start" else old.end_tag
            spans = [tag] if tag else []
        for span in spans:
            self._write_omitted()
            self._pen.remove(span)
            self._is_in_cdata = False
        if spans and self._open[-1].path == ("html", "body"):
            self._stay_in_body(spans[-1][1])

    def _stay_in_body(self, offset: int) -> None:
        """A comment after </html> is in the body only if a tag precedes it. Any tag will do."""
        if self._outline.is_past_body(offset) and offset < self._outline.after_body[0]:
            self._pen.splices.append(Splice(offset, offset, ["</head>"], is_scaffold=True))

    def _text(self, old: Part, is_kept: bool) -> None:
        """Keep or remove some of a text."""
        whole, start = old.cut_from or (old, 0)
        written = self._source.written_text(whole, self._pen.position)
        for run, can_stay in written.between(start, start + len(old.text)):
            if is_kept and can_stay:
                self._pen.keep(run.span, "start" if run.is_cdata else "node")
                self._omitted = []
            else:
                self._write_omitted()
                self._pen.remove(run.span, is_text=True)
            self._is_in_cdata = run.is_cdata
            if is_kept and not can_stay:
                rest = Part(run.text, key=NO_KEY)
                self._pen.add(self._additions.text(rest, self._open[-1], run.span[0]), "text")

    # What comes.

    def _add(self, kind: str, new: Part) -> None:
        self._write_omitted()
        context = self._open[-1]
        near = self._pen.position
        if context.path == ("html", "head"):
            self._outline.refuse_false_head()
        if kind == "end":
            self._pen.add_here(self._outside_cdata([self._open.pop().end_tag]))
        elif kind == "start":
            content, inside = self._additions.start_tag(new, context, near)
            self._open.append(inside)
            if self._is_in_cdata:
                self._pen.add_here(self._outside_cdata(content))
            else:
                self._pen.add_before_next(content)
        elif self._is_in_cdata and new.text and not re.search(r"\]\]>|\r", new.text):
            self._pen.add_here([new.text], "text")
        else:
            content = self._additions.node(new, context, near)
            for original in self._additions.moved:
                if not original.text or original.text.strip():
                    self._pen.note_move(self._source.offset_of(original))
            self._additions.moved.clear()
            if self._outline.belongs_in_head(new, near):
                self._pen.add_here(content)
            else:
                self._pen.add(self._outside_cdata(content), "text" if new.text else "markup")

    def _outside_cdata(self, content: list[Content]) -> list[Content]:
        return ["]]>", *content, "<![CDATA["] if self._is_in_cdata else content

    def _write_omitted(self) -> None:
        for tag in self._omitted:
            if tag.startswith("</"):
                self._pen.add_here([tag], "scaffold" if tag == "</head>" else "markup")
            else:
                self._pen.add([tag], "scaffold")
        self._omitted = []
