"""From some known cells of a field to selectors for it, and whether those fit the recipe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from shtml.errors import brief
from shtml.markup.labels import classes
from shtml.scraping.fields.field import Field, Pattern, Selected
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.notation import as_field
from shtml.scraping.fields.rows import locate_rows
from shtml.scraping.infer import Cell, Column, Reading, Row, Value, learn_column, without_extras
from shtml.scraping.items import Item
from shtml.scraping.recipes.elements import matched_elements
from shtml.scraping.recipes.fit.checks import problems_with
from shtml.scraping.recipes.looks import TEXT
from shtml.scraping.recipes.plan import Plan, texts_in
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.repair.badges import badges_inside, excluding, selectors_past_badge
from shtml.scraping.recipes.repair.cells import has_other_role, may_be_old_price
from shtml.scraping.recipes.repair.evidence import Evidence, Rows, by_values_alone
from shtml.scraping.recipes.repair.gaps import missed_twin, too_few_gaps
from shtml.scraping.recipes.repair.places import items_in_place, may_be_value, wording
from shtml.scraping.recipes.spots import spot_of
from shtml.scraping.recipes.traits import counts_elements
from shtml.scraping.steps import identifier, tag_of

_MOST_EXCLUSIONS = 4
_MOST_BADGE_TEXTS = 3  # Badges say the same few things, and names do not.


@dataclass(frozen=True)
class Candidate:
    """A field, with its matches in each row. `place` is where it was learnt from.

    One with a `doubt` cannot be the repair. It cannot be ruled out in favour of another, either.
    """

    field: Field
    texts: dict[Row, list[str]]
    place: tuple[Cell, ...] = ()
    doubt: str = ""

    def text(self, row: Row) -> str:
        """Its first match in a row, or "" if it has none."""
        return next(iter(self.texts[row]), "")

    def agrees_with(self, other: "Candidate") -> bool:
        """Do the two give the same column?"""
        if self.field.is_list:
            return self.texts == other.texts
        return all(self.text(row) == other.text(row) for row in self.texts)


def _direct_selectors(item: Item, row: Row) -> Iterator[str]:
    """An element by each of its classes, then by its parent's too, and then by its place."""
    if item is row.head or row.root_of(item) is not row.head:
        return
    own = [f".{identifier(word)}" for word in classes(item.at.node)]
    yield from own
    if item.parent and item.parent is not row.head:
        last_step = own[0] if own else tag_of(item)
        for word in classes(item.parent.at.node):
            yield f".{identifier(word)} > {last_step}"
    path = [f"{tag_of(step)}:nth-child({step.place})" for step in reversed(row.path_to(item))]
    yield " > ".join([":scope", *path])


class Learner:
    """Proposes and tests selectors for one field in some rows.

    `old` is the recipe's own field as a candidate. Of the remembered rows that are on the page,
    `had` gives the texts of those that had a value, and `lacked` lists the others. `earlier` has
    the texts of all the remembered rows. `objections` say why proposals failed.
    """

    def __init__(self, name: str, rows: Rows, evidence: Evidence) -> None:
        self.name = name
        self._rows = rows
        self._evidence = evidence
        self.field = as_field(evidence.recipe.fields[name])
        self.recorded = evidence.profile.columns.get(name)
        self._cursors = dict(zip(rows.every, locate_rows(rows.each, evidence.tree), strict=True))
        self.old = self.candidate(self.field)
        remembered = {row: texts_in(old, name) for row, old in rows.remembered.items()}
        self.had = {row: texts for row, texts in remembered.items() if texts}
        self.lacked = [row for row in remembered if row not in self.had]
        self.earlier = [text for old in evidence.recipe.rows for text in texts_in(old, name)]
        self.wordings = set(map(wording, self.earlier))
        self.objections: list[Problem] = []

    def learnt(self, known: dict[Row, Value]) -> list[Candidate]:
        """Return a list of the first proposal that gives the known values and fits the profile.

        One with a doubt is returned only if there is none without. The list is empty if none
        fits.
        """
        place = next(iter(known.values())).cells
        tried = []
        doubtful = []
        for field in self.proposals(known):
            if field in tried:
                continue
            tried.append(field)
            candidate = self.candidate(field, place)
            gained = [row for row in self.lacked if candidate.text(row)]
            if len(gained) > max(1, len(self.lacked) / 2):
                self._note_objection(
                    f"has {brief(candidate.text(gained[0]))} in a row that had no value"
                )
                continue
            if not self.gives(candidate, known):
                continue
            if objection := self.wrong_gaps(candidate):
                self.objections.append(Problem(objection))
                continue
            if self._strays(candidate):
                continue
            problems = self.problems(candidate)
            if not all(problem.is_doubt for problem in problems):
                continue
            doubt = self.doubt_about(candidate, self._rows.every) or "".join(map(str, problems[:1]))
            if not doubt:
                return [candidate]
            doubtful.append(replace(candidate, doubt=doubt))
        return doubtful[:1]

    def wrong_gaps(self, candidate: Candidate) -> str:
        """Say why its empty rows cannot be just those that lack the field; or return ""."""
        if self.recorded is None:
            return ""
        complaint = ""
        if all(map(candidate.text, self._cursors)):
            complaint = too_few_gaps(len(self._cursors), self.recorded, self._evidence.profile)
        elif counts_elements(candidate.field):
            found: dict[Row, list[Item]] = {row: [] for row in self._cursors}
            for row in filter(candidate.text, self._cursors):
                found[row] = self.items_of(candidate, row)[:1]
            complaint = missed_twin(found)
        return f"the field {self.name!r} {complaint}" if complaint else ""

    def _note_objection(self, objection: str) -> None:
        self.objections.append(Problem(f"the field {self.name!r} {objection}"))

    def items_of(self, candidate: Candidate, row: Row) -> list[Item]:
        """The elements that a candidate matches in a row, if they are known."""
        found = matched_elements(candidate.field.source, candidate.texts[row], self._cursors[row])
        by_place = {item.at.indices: item for item in row.items}
        return [by_place[at.indices] for at in found if at.indices in by_place]

    def _values_in_place(self, row: Row) -> list[str]:
        """The texts that stand where the field did, and could be its value.

        A field that was the first of several matches may have been an old price all along.
        """
        recorded = self.recorded
        if recorded is None:
            return []
        items = items_in_place(row, recorded)
        if recorded.matches == 1:
            items = [item for item in items if not self.has_other_role(item, row)]
        return [item.full_text for item in items if may_be_value(item.full_text, recorded)]

    def has_other_role(self, item: Item, row: Row) -> bool:
        """Is this element marked as an old price, an extra cost or a badge, and the field not?"""
        if self.recorded is None:
            return False
        return has_other_role(Cell(item), row, self.name, self.recorded)

    def _strays(self, candidate: Candidate) -> bool:
        """Does it keep to the field's place in most rows, and take another amount in the rest?"""
        if self.recorded is None or TEXT in self.recorded.looks:
            return False
        in_place = {
            row: self._values_in_place(row) for row in filter(candidate.text, self._cursors)
        }
        kept = [row for row, texts in in_place.items() if candidate.text(row) in texts]
        strayed = [row for row, texts in in_place.items() if texts and row not in kept]
        if not strayed or len(kept) <= len(strayed):
            return False
        taken = candidate.text(strayed[0])
        passed = in_place[strayed[0]][0]
        self._note_objection(
            f"reads {brief(taken)} in a row that has {brief(passed)} in the old place"
        )
        return True

    def past_badges(self) -> Iterator[Candidate]:
        """The old field, made to pass over badges that it has begun to match, and nothing else."""
        source = self.field.source
        if self.recorded is None or not (isinstance(source, Selected) and source.selector):
            return
        matched = {
            row: self.items_of(self.old, row) for row in filter(self.old.text, self._cursors)
        }
        known = {*self._evidence.profile.classes, *self.recorded.classes}
        for selector in selectors_past_badge(source.selector, list(matched.values()), known):
            field = replace(self.field, source=replace(source, selector=selector))
            candidate = self.candidate(field)
            if all(map(candidate.text, matched)) and self._drops_only_badges(candidate, matched):
                yield candidate

    def _drops_only_badges(self, candidate: Candidate, matched: dict[Row, list[Item]]) -> bool:
        """Does the candidate leave out some of the old field's matches, and only badges?"""
        recorded = self.recorded
        if recorded is None:
            return False
        dropped = []
        unmarked = []  # The texts that might have been values, if their classes are believed.
        for row, items in matched.items():
            kept = self.items_of(candidate, row)
            for item in items:
                if item in kept:
                    continue
                dropped.append(item)
                if may_be_value(item.full_text, recorded) and not self.has_other_role(item, row):
                    unmarked.append(item.full_text)
        if TEXT not in recorded.looks or not unmarked:
            return bool(dropped) and not unmarked
        earlier = set(self.earlier)
        different = set(unmarked)
        is_repeated = len(different) <= min(_MOST_BADGE_TEXTS, len(unmarked) / 2)
        is_confirmed = any(candidate.text(row) in earlier for row in matched)
        is_unexpected = recorded.were_unique or is_confirmed
        return is_repeated and different.isdisjoint(earlier) and is_unexpected

    def doubt_about(self, candidate: Candidate, rows: list[Row]) -> str:
        """Why it may be wrong in these rows though it fits, or "" if there is no reason."""
        if self.recorded is None:
            return ""
        for row in rows:
            text = candidate.text(row)
            cursor = self._cursors[row]
            for at in matched_elements(candidate.field.source, candidate.texts[row], cursor)[:1]:
                if may_be_old_price(text, spot_of(at, cursor), row, self.name, self.recorded):
                    return f"the field {self.name!r} may be an old price, such as {brief(text)}"
        return ""

    def proposals(self, known: dict[Row, Value]) -> Iterator[Field]:
        """Yield the fields that may give the known values, the likeliest first.

        First comes what `infer` learns from them. Then come the old field without its new
        matches, the plainest selectors for the first value, and fields that leave out a part of
        their element.
        """
        attempts = [known | self._absent(known), known] if self.lacked else [known]
        if self.recorded and self.recorded.matches == 1 and not self.field.is_list:
            # Asked for as a list of one, it gets a selector with no second match.
            attempts.append({row: replace(value, is_list=True) for row, value in known.items()})
        for values in attempts:
            if column := learn_column(values, self._rows.every, self._evidence.survey, None):
                field = self._with_source(column.reading, column.selector)
                yield field
                yield from self._narrowed(field, self._classes_in(column))
        yield from self._narrowed(self.field, set(self._evidence.profile.classes))
        row, value = next(iter(known.items()))
        for cell in value.cells:
            for selector in _direct_selectors(cell.item, row):
                yield self._with_source(cell.reading, selector)
        yield from self._without_parts(known)

    def _without_parts(self, known: dict[Row, Value]) -> Iterator[Field]:
        """Yield fields that leave out a new part of their element: a badge, or an old price."""
        source = self.field.source
        if self.field.is_list or self._evidence.is_in_attribute(self.name):
            return
        if isinstance(source, Selected):
            elements = []
            for row, cursor in self._cursors.items():
                elements += matched_elements(source, self.old.texts[row], cursor)[:1]
            for badge in badges_inside(elements, self._evidence.profile.classes):
                without = ", ".join(filter(None, [source.without, badge]))
                yield replace(self.field, source=replace(source, without=without))
        rows = self._rows.every
        trimmed = {row: without_extras(self.name, value, row, rows) for row, value in known.items()}
        if trimmed == known:
            return
        if column := learn_column(trimmed, rows, self._evidence.survey, None):
            yield self._with_source(column.reading, column.selector)

    def _absent(self, known: dict[Row, Value]) -> dict[Row, Value]:
        """Return a missing value for each remembered row that lacked the field."""
        return {row: Value(is_list=self.field.is_list) for row in self.lacked if row not in known}

    def _classes_in(self, column: Column) -> set[str]:
        return {word for cell in column.cells.values() for word in classes(cell.item.at.node)}

    def _narrowed(self, field: Field, kept: set[str]) -> Iterator[Field]:
        """The field, made to pass over one class of its matches that is not to be kept."""
        source = field.source
        if not (isinstance(source, Selected) and source.selector):
            return
        words: dict[str, None] = {}
        for row in self._cursors.values():
            for at in matched_elements(source, matches(field, row), row):
                words |= dict.fromkeys(word for word in classes(at.node) if word not in kept)
        for word in list(words)[:_MOST_EXCLUSIONS]:
            selector = excluding(source.selector, f".{identifier(word)}")
            yield replace(field, source=replace(source, selector=selector))

    def _with_source(self, reading: Reading, selector: str) -> Field:
        """Return the field with a new selector and reading, and with its old steps.

        The reading's pattern is added only if it has no steps, since those may cut out the same
        part.
        """
        whole = replace(reading, pattern=None)
        source = as_field(whole.written(selector, is_optional=False)).source
        old = self.field.source
        if isinstance(old, Selected) and isinstance(source, Selected) and not source.attribute:
            source = replace(source, without=source.without or old.without)
        field = replace(self.field, source=source)
        if reading.pattern and not field.steps:
            return replace(field, steps=(Pattern(re.compile(reading.pattern)),))
        return field

    def candidate(self, field: Field, place: tuple[Cell, ...] = ()) -> Candidate:
        """A field, with what it finds in each row."""
        texts = {}
        for row, cursor in self._cursors.items():
            texts[row] = [str(text) for text in matches(field, cursor)]
        return Candidate(field, texts, place)

    def gives(self, candidate: Candidate, known: dict[Row, Value]) -> bool:
        """Does it give each known value in its row?"""
        return all(value.is_given_by(candidate.texts[row]) for row, value in known.items())

    def fits(self, candidate: Candidate, recipe: Plan | None = None) -> bool:
        """Would a recipe with only this field run on the page? See `problems`."""
        return not self.problems(candidate, recipe)

    def problems(self, candidate: Candidate, recipe: Plan | None = None) -> list[Problem]:
        """Return the problems that a recipe with only this field would have on the page.

        If a `recipe` is given, the markup must fit its profile too. If not, only the values
        must, and any problems are noted as objections.
        """
        fields = {self.name: candidate.field.written()}
        trial = recipe or by_values_alone(self._evidence.recipe)
        trial = replace(trial, each=self._rows.each, fields=fields, next=None)
        problems = problems_with(trial, self._evidence.tree)
        if recipe is None:
            self.objections += problems
        return problems

    def different(self, candidates: list[Candidate]) -> list[Candidate]:
        """One candidate for each column, which is the old field if that gives the same."""
        different: list[Candidate] = []
        for candidate in candidates:
            if any(map(candidate.agrees_with, different)):
                continue
            if self._old_does_as_well(candidate) and self.fits(self.old):
                candidate = replace(candidate, field=self.field, texts=self.old.texts)
            if not any(map(candidate.agrees_with, different)):
                different.append(candidate)
        return different

    def _old_does_as_well(self, candidate: Candidate) -> bool:
        """Does the old field give the candidate's column, or enough of it to be kept?

        An optional field that has lost no values is not widened to the rows that it left empty.
        """
        if self.old.agrees_with(candidate):
            return True
        if self.recorded is None or self.field.is_list:
            return False
        filled = list(filter(self.old.text, self._cursors))
        if len(filled) / len(self._cursors) < self.recorded.filled / self._evidence.profile.rows:
            return False
        if any(row not in filled for row in self.had):
            return False
        return bool(filled) and all(self.old.text(row) == candidate.text(row) for row in filled)

    def with_objection(self, message: str, otherwise: str = "") -> str:
        """A message, and what spoke against the first proposal that gave the known values."""
        if not self.objections:
            return message + otherwise
        return f"{message}. With the likeliest, {self.objections[0]}"
