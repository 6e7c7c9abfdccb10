"""Where the parentheses and the indentation disagree.

A reader notices a missing parenthesis only at the end of the file. The indentation shows what the
writer meant. So each line that is indented against the parentheses suggests a repair, and the
repair that leaves the least disagreement is the one to report.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from shtml.errors import ParseError
from shtml.sexp.doubts import VARIADIC, doubts
from shtml.sexp.nesting import DEFINERS, Finding, Nest, Placed, Survey, placed_tokens
from shtml.sexp.tokens import CLOSERS, SCHEME, Token
from shtml.spans import SourceText, Span

_TAB_WIDTHS = (8, 4, 2)
_TOKENS_TO_TRY = 200_000  # Each repair is tried on all the tokens, so a long text gets few tries.
_CERTAIN = ()  # The least of all costs, since an empty tuple sorts first.
_BRACKET_NAMES = {")": "parenthesis", "]": "bracket", "}": "brace"}
_BRACKET_PLURALS = {")": "parentheses", "]": "brackets", "}": "braces"}
# A line's meaning depends on whether it is inside one of these. So it does for a clause.
_CONDITIONALS = {"if", "when", "unless", "for", "while"}


class Imbalance(NamedTuple):
    """Why a text cannot be read, and the offset of the first top-level form that is affected."""

    error: ParseError
    start: int


class Disagreement(NamedTuple):
    """A closing parenthesis that seems to be in the wrong place, in a text that can be read.

    `span` is where to point. `moved` runs from where the parenthesis is to where it should be, or
    the other way round. `within` is the top-level code that all this is in. If `is_likely`, more
    than loose indentation speaks for it, and it is worth a warning though nothing has failed.
    """

    message: str
    span: Span
    moved: Span
    within: Span
    is_likely: bool


class _Repair(NamedTuple):
    """A finding, and how many brackets to add or remove there. The least `cost` is the best."""

    cost: tuple[int, ...]
    tokens: list[Placed]
    finding: Finding
    brackets: int = 1


def imbalance(
    source: SourceText, syntax: re.Pattern[str] = SCHEME, start: int = 0
) -> Imbalance | None:
    """What is wrong with the brackets of a text, from an offset on.

    The answer is None if they balance, or if a string that never ends is to blame.

    >>> print(imbalance(SourceText("(define (f x)\\n  (g x))\\n  (h x))")).error.span.line)
    2
    """
    repairs = []
    for tokens in _layouts(source, syntax, start):
        survey = Survey(tokens)
        fault = survey.first_fault
        if fault is None:
            return None
        if fault.at == len(tokens) and tokens[-1].token.kind == "unclosed":
            return None  # The brackets that seem to be missing are in a string that never ends.
        first = max(index for index in survey.top_level_starts if index <= fault.at)
        repairs.append(_best_repair(source, tokens[first:], syntax is SCHEME))
    repair = min(repairs, key=lambda each: each.cost)
    tokens = repair.tokens
    finding = repair.finding
    if doubled := _doubled_opener(source, tokens, finding):
        problem = "one ( too many, it seems: this one holds nothing but the list after it"
        error = ParseError.at(Span(source, doubled.start, doubled.end), problem)
    else:
        error = ParseError.at(_place(source, tokens, finding), _problem(source, repair))
    return Imbalance(error, tokens[0].token.start)


def disagreements(source: SourceText, syntax: re.Pattern[str] = SCHEME) -> list[Disagreement]:
    """Each place where moving one parenthesis makes a form agree with all of its indentation.

    Sloppy indentation can do that by chance, so show one only if it `is_likely`, or when the
    program has failed there.
    """
    surveys = [(tokens, Survey(tokens)) for tokens in _layouts(source, syntax, 0)]
    tokens, survey = min(surveys, key=lambda pair: pair[1].weight)
    if survey.first_fault or not survey.findings:
        return []
    found = []
    for start, end in pairwise([*survey.top_level_starts, len(tokens)]):
        if disagreement := _misplaced(source, tokens[start:end], syntax is SCHEME):
            found.append(disagreement)
    return found


def _layouts(source: SourceText, syntax: re.Pattern[str], start: int) -> list[list[Placed]]:
    """The tokens, once for each width that the writer's tabs may have."""
    widths = _TAB_WIDTHS if "\t" in source.text else _TAB_WIDTHS[:1]
    return [placed_tokens(source.text, syntax, start, width) for width in widths]


def _best_repair(source: SourceText, tokens: list[Placed], is_scheme: bool) -> _Repair:
    """Return the cheapest repair for the first bracket that makes the tokens unreadable."""
    survey = Survey(tokens)
    fault = survey.first_fault
    assert fault is not None
    if _is_wrong_kind(tokens, fault):
        return _Repair(_CERTAIN, tokens, fault)
    from_brackets = [finding for finding in survey.findings if finding.witness is None]
    unclosed = len([finding for finding in from_brackets if finding.at == len(tokens)])
    # A closer that does not match gives two findings: it may be extra, or another be missing.
    at_fault = [finding for finding in from_brackets if finding.at == fault.at][:2]
    candidates = _from_indentation(survey, at_fault)[: max(2, _TOKENS_TO_TRY // len(tokens))]
    candidates += at_fault
    if fault.at == len(tokens) and _is_flat(tokens):
        repairs = [_by_shape(source, tokens, finding, is_scheme) for finding in candidates]
    else:
        repairs = [_by_indentation(tokens, finding, unclosed) for finding in candidates]
    return min(repairs, key=lambda each: each.cost)


def _from_indentation(survey: Survey, at_fault: list[Finding]) -> list[Finding]:
    """Return the findings of the indentation that come before a fault, and could explain it."""
    kinds = {finding.kind for finding in at_fault}
    if "extra" in kinds:
        kinds.add("unopened")
    earlier = [finding for finding in survey.findings if finding.at <= at_fault[0].at]
    return [finding for finding in earlier if finding.witness and finding.kind in kinds]


def _by_indentation(tokens: list[Placed], finding: Finding, unclosed: int) -> _Repair:
    """Return the repair for a finding, costed by the bad indentation that it leaves.

    It closes as many of the `unclosed` lists there as the next line's indentation asks for.
    """
    repaired = _repaired(tokens, finding)
    survey = Survey(repaired)
    brackets = 1
    while finding.kind == "missing" and brackets < unclosed:
        if not any(_lacks_closer(each, finding.at + brackets) for each in survey.findings):
            break
        repaired = _repaired(repaired, finding)
        survey = Survey(repaired)
        brackets += 1
    is_mere_style = finding.weight == 0 and not _is_at_closer(finding)
    cost = (survey.weight, is_mere_style, finding.witness is None)
    return _Repair(cost, tokens, finding, brackets)


def _lacks_closer(finding: Finding, index: int) -> bool:
    return finding.kind == "missing" and finding.at == index and finding.weight > 0


def _is_flat(tokens: list[Placed]) -> bool:
    """Is the first definition spread over lines that are not indented at all?"""
    opened_on_line = 0
    has_continuation = False
    for index, (placed, following) in enumerate(pairwise(tokens)):
        if placed.indent > 0:
            return False
        if placed.column == 0:
            if index > 0 and following.token.text in DEFINERS:
                break
            opened_on_line = 0
        if placed.token.kind == "open":
            opened_on_line += 1
        elif placed.token.kind == "close":
            opened_on_line -= 1
        if opened_on_line < 0 or (placed.column == 0 and placed.token.kind == "word"):
            has_continuation = True
    return has_continuation


def _by_shape(
    source: SourceText, tokens: list[Placed], finding: Finding, is_scheme: bool
) -> _Repair:
    """Return the repair for a finding in unindented code, costed by the odd forms it leaves.

    Among equals, one before a blank line is best, and then the latest.
    """
    repaired = _repaired(tokens, finding)
    survey = Survey(repaired)
    oddities = survey.misshapen + doubts([placed.token for placed in repaired], is_scheme)
    gap = source.text[_offset(tokens, finding) : finding.witness.start] if finding.witness else ""
    is_before_gap = re.search(r"\n\s*\n", gap) is not None
    return _Repair((oddities, not is_before_gap, -finding.at), tokens, finding)


def _is_at_closer(finding: Finding) -> bool:
    return finding.witness is not None and finding.witness.kind == "close"


def _is_mismatch(tokens: list[Placed], finding: Finding) -> bool:
    """Is this about a closer that does not match its opener, and not about indentation?"""
    return finding.witness is None and finding.at < len(tokens)


def _is_wrong_kind(tokens: list[Placed], fault: Finding) -> bool:
    """Is there the right number of brackets, with one of the wrong kind, as in [a b)?"""
    if fault.nest is None or fault.at == len(tokens):
        return False
    kinds = [placed.token.kind for placed in tokens]
    return kinds.count("open") == kinds.count("close")


def _doubled_opener(source: SourceText, tokens: list[Placed], finding: Finding) -> Token | None:
    """Return the first ( of ((if ...), if to remove it is better than to add a )."""
    if finding.kind != "missing" or _is_mismatch(tokens, finding):
        return None
    for nest in Survey(_repaired(tokens, finding)).wrappers:
        between = tokens[nest.closer : finding.at]
        if nest.closer > finding.at or any(placed.token.kind != "close" for placed in between):
            continue
        # On one line it may be a clause that lacks its result, and the line is right anyway.
        if "\n" in source.text[nest.opener.token.start : _offset(tokens, finding)]:
            return nest.opener.token
    return None


def _repaired(tokens: list[Placed], finding: Finding) -> list[Placed]:
    """Return the tokens with the bracket of a finding added or removed."""
    if finding.kind == "extra":
        return tokens[: finding.at] + tokens[finding.at + 1 :]
    if finding.kind == "unopened":
        name = tokens[finding.at]
        opener = name._replace(token=Token("open", "(", name.token.start))
        moved = name._replace(column=name.column + 1)
        return [*tokens[: finding.at], opener, moved, *tokens[finding.at + 1 :]]
    end = tokens[finding.at - 1].token.end
    any_closer = Placed(Token("close", "", end), column=1, indent=0)
    return [*tokens[: finding.at], any_closer, *tokens[finding.at :]]


def _misplaced(source: SourceText, tokens: list[Placed], is_scheme: bool) -> Disagreement | None:
    """Return the Disagreement if moving one bracket makes a form fit its indentation."""
    before = Survey(tokens)
    first = _first_evidence(before)
    if first is None or first.nest is None or first.nest.is_quoted:
        return None
    half_repaired = _repaired(tokens, first)
    second = _first_evidence(Survey(half_repaired))
    if second is None or {first.kind, second.kind} != {"missing", "extra"}:
        return None
    repaired = _repaired(half_repaired, second)
    after = Survey(repaired)
    if _first_evidence(after):
        return None
    if after.misshapen > before.misshapen or after.overfull > before.overfull:
        return None
    start, end = sorted([_offset(tokens, first), _offset(half_repaired, second)])
    other_line = source.position(_offset(half_repaired, second))[0]
    doubts_before = doubts([placed.token for placed in tokens], is_scheme)
    doubts_after = doubts([placed.token for placed in repaired], is_scheme)
    is_likely = doubts_after < doubts_before
    if doubts_after == doubts_before:
        is_likely = _is_lined_up(repaired, first)
    return Disagreement(
        _advice(source, tokens, first, other_line),
        _place(source, tokens, first),
        Span(source, start, end),
        Span(source, tokens[0].token.start, tokens[-1].token.end),
        is_likely,
    )


def _is_lined_up(repaired: list[Placed], finding: Finding) -> bool:
    """Does the line stand exactly below an operand of the list that the repair puts it in?

    It counts only in a list whose meaning would change with no error.
    """
    index = next(i for i, placed in enumerate(repaired) if placed.token == finding.witness)
    stack = Survey(repaired[:index]).stack
    holder = stack[-1]
    if repaired[index].column not in holder.columns or holder.opener.token.text != "(":
        return False
    if repaired[index + 1].token.text == "else":
        return False  # A clause belongs in no other clause, however it is indented.
    is_clause = stack[-2].head in ("cond", "case") and holder.head in ("", "else")
    if finding.kind == "extra" and (is_clause or holder.head in _CONDITIONALS):
        return True
    return holder.head in VARIADIC


def _first_evidence(survey: Survey) -> Finding | None:
    return next((finding for finding in survey.findings if finding.weight), None)


def _offset(tokens: list[Placed], finding: Finding) -> int:
    """Where the repair is made."""
    if finding.kind == "extra":
        return tokens[finding.at].token.start
    return tokens[finding.at - 1].token.end


def _place(source: SourceText, tokens: list[Placed], finding: Finding) -> Span:
    """Return the span at which the message for a finding should point.

    For a list that is unclosed on its only line, that is its opening bracket.
    """
    if finding.kind == "unopened":
        name = tokens[finding.at].token
        return Span(source, name.start, name.end)
    offset = _offset(tokens, finding)
    if finding.kind == "extra":
        return Span(source, offset, offset + 1)
    if _is_mismatch(tokens, finding):
        closer = tokens[finding.at].token
        return Span(source, closer.start, closer.end)
    assert finding.nest is not None
    opener = finding.nest.opener.token
    if "\n" not in source.text[opener.start : offset]:
        return Span(source, opener.start, opener.end)
    return Span(source, offset, offset)


def _problem(source: SourceText, repair: _Repair) -> str:
    """The message for a text that cannot be read."""
    tokens = repair.tokens
    finding = repair.finding
    nest = finding.nest
    witness = finding.witness
    if nest is None:
        return f"this {tokens[finding.at].token.text} closes nothing"
    if finding.kind == "unopened":
        name = tokens[finding.at].token.text[:30]
        return f"missing an opening parenthesis before {name}, to judge by the indentation"
    closer = CLOSERS[nest.opener.token.text[-1]]
    named = _named(source, nest, _place(source, tokens, finding).line)
    if _is_mismatch(tokens, finding):
        written = tokens[finding.at].token.text
        return f"this {written} does not match {named}, which needs a {closer}"
    if finding.kind == "missing":
        missing = f"a closing {_BRACKET_NAMES[closer]}"
        if repair.brackets > 1:
            missing = f"{repair.brackets} closing {_BRACKET_PLURALS[closer]}"
        problem = f"missing {missing}: {named} is never closed"
        if witness and not _is_flat(tokens):
            return f"{problem}, to judge by the indentation"
        return problem
    assert witness is not None
    return (
        f"one {closer} too many: this one ends {named}, "
        f"but line {source.position(witness.start)[0]} is indented as a part of it"
    )


def _advice(source: SourceText, tokens: list[Placed], finding: Finding, other_line: int) -> str:
    """Return the message for a misplaced bracket in a text that can be read."""
    assert finding.nest is not None
    assert finding.witness is not None
    closer = CLOSERS[finding.nest.opener.token.text[-1]]
    line = _place(source, tokens, finding).line
    witness_line = source.position(finding.witness.start)[0]
    named = _named(source, finding.nest, witness_line)
    if finding.kind == "missing":
        return (
            f"Line {witness_line} is inside {named}, but is not indented so. If the indentation "
            f"is right, line {line} needs one more {closer} and line {other_line} one fewer."
        )
    return (
        f"Line {witness_line} is indented as a part of {named}, which has ended. "
        f"If the indentation is right, line {line} needs one {closer} fewer "
        f"and line {other_line} one more."
    )


def _named(source: SourceText, nest: Nest, from_line: int) -> str:
    """Return words for a list, such as "the (define ... of line 3".

    The line is left out if it is `from_line`.
    """
    opener = nest.opener.token
    beginning = re.match(r"[#(\[{]{1,4}[^\s()\[\]{};\"]{0,30}", source.text[opener.start :])
    name = f"{beginning[0] if beginning else opener.text} ..."
    line = source.position(opener.start)[0]
    return name if line == from_line else f"the {name} of line {line}"
