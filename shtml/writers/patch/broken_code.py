"""Refusing splices that would break template code, though the result reads back as wanted."""

from shtml.errors import brief
from shtml.markup.files import Span
from shtml.writers.patch.notation import Code, Notation, codes_in
from shtml.writers.patch.parts import Refusal
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.splices import Splice, in_order, joined, spliced
from shtml.writers.patch.templates import DELIMITER_LENGTH, Spans


def refuse_cut_code(splices: list[Splice], source: SourceMap) -> None:
    """Code may be removed or copied whole, and its text may change. Markup in it may not."""
    splices = [splice for splice in in_order(splices) if not splice.is_scaffold]
    removals = [(splice.start, splice.end) for splice in splices if splice.start < splice.end]
    removed = Spans([span for span in joined(removals) if isinstance(span, tuple)])
    for splice in splices:
        for code in source.code.touched_by(splice.start, splice.end):
            is_gone = removed.holding(code[0]) and removed.holding(code[1] - 1)
            if not is_gone and not _is_edit_of_text(splice, code, source):
                raise _cut(code, source)
    for copy in joined(item for splice in splices for item in splice.content):
        if isinstance(copy, tuple):
            _refuse_half_copy(copy, source)


def _is_edit_of_text(splice: Splice, code: Span, source: SourceMap) -> bool:
    """Code that lies across several nodes must keep its delimiters."""
    if not splice.is_text:
        return not (splice.start < splice.end or any(splice.content))
    if not source.is_split(code):
        return True
    return code[0] + DELIMITER_LENGTH <= splice.start and splice.end <= code[1] - DELIMITER_LENGTH


def _refuse_half_copy(copy: Span, source: SourceMap) -> None:
    for code in source.code.touched_by(*copy):
        has_opening = copy[0] <= code[0]
        has_closing = code[1] <= copy[1]
        if has_opening != has_closing and source.is_split(code):
            raise _cut(code, source)


def _cut(code: Span, source: SourceMap) -> Refusal:
    problem = f"this would change markup in the template code {brief(source.at(code))}"
    return Refusal(f"{problem}, or cut through it; change that by hand", source.text, code[0])


def refuse_rewritten_code(splices: list[Splice], source: SourceMap, notation: Notation) -> None:
    """Code that the source holds must not come out with other escapes, even if a word changed."""
    if not any(splice.content for splice in splices) or not notation.codes:
        return
    result = list(codes_in(spliced(source.text, splices), source.syntax))
    lost = _lost(notation, {code.reading for code in result})
    for code in result:
        if code.reading in notation.codes:
            variants = notation.codes[code.reading]
            if code.markup not in variants:
                raise _rewritten(next(iter(variants.values())), source)
            continue
        old = lost.get(code.reading[:DELIMITER_LENGTH])
        if old and not code.references <= old.references:
            raise _rewritten(old, source)


def _lost(notation: Notation, readings: set[str]) -> dict[str, Code]:
    """For each opening, the first code that is no more, with the references of all such code."""
    found: dict[str, Code] = {}
    for reading, variants in notation.codes.items():
        opening = reading[:DELIMITER_LENGTH]
        for code in variants.values():
            if reading not in readings and code.markup.startswith(opening):
                first = found.get(opening, code)
                found[opening] = first._replace(references=first.references | code.references)
    return found


def _rewritten(code: Code, source: SourceMap) -> Refusal:
    problem = f"the template code {brief(code.markup)} would be written anew, with other escapes"
    return Refusal(f"{problem}; make one change in each save", source.text, code.span[0])
