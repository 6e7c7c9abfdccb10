"""Learning one field again, once the rows are known.

The evidence is the user's example, or else the remembered values that are still in their rows.
If those have changed, as prices do, it is what they look like and where they stood.
Each place that the evidence allows gives a column, and exactly one of those must fit.
"""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from shtml.errors import brief
from shtml.markup.labels import classes
from shtml.scraping.fields.field import PageUrl
from shtml.scraping.infer.cells import Cell, Row
from shtml.scraping.infer.examples import Value
from shtml.scraping.recipes.looks import TEXT, has_look
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.repair.cells import (
    by_place,
    cells_of,
    cells_showing,
    has_other_role,
    is_marked_as_before,
    may_have_become,
    stands_as_before,
    texts_in,
    value_in,
)
from shtml.scraping.recipes.repair.places import (
    items_in_place,
    may_be_value,
    resembles,
    shape_of,
    wording,
)
from shtml.scraping.recipes.repair.rows import NotSure, Rows, Scene
from shtml.scraping.recipes.repair.selectors import Candidate, Learner
from shtml.scraping.recipes.spots import spot_of

_MOSTLY = 0.7  # The share of the rows that must bear a column out. The others may have changed.
_TELLING_LENGTH = 4  # A shorter text, such as "0", may be in one row by chance.
_MOST_PLACES = 6
_ROWS_SEARCHED = 8
_BY_POSITION = re.compile(r":(nth|first|last)-")


class FieldRepair:
    """The search for one field in some rows."""

    def __init__(self, name: str, rows: Rows, scene: Scene) -> None:
        self._name = name
        self._rows = rows
        self._scene = scene
        self._in_attribute = scene.is_in_attribute(name)
        self._learner = Learner(name, rows, scene)
        self._field = self._learner.field
        self._recorded = self._learner.recorded
        self._old = self._learner.old
        remembered = {row: texts_in(old, name) for row, old in rows.remembered.items()}
        self._had = {row: texts for row, texts in remembered.items() if texts}
        self._earlier = [text for old in scene.recipe.rows for text in texts_in(old, name)]
        self._wordings = set(map(wording, self._earlier))
        self._is_text = self._recorded is not None and TEXT in self._recorded.looks

    def candidates(self) -> list[Candidate]:
        """The old field if it still works, and else each column that fits. If none, NotSure."""
        if self._given:
            return [self._from_examples()]
        if self._recorded is None or isinstance(self._field.source, PageUrl) or self._still_works():
            return [self._old]
        for candidate in self._learner.past_badges():
            if self._is_old_field_mended(candidate):
                return [candidate]
        if self._unchanged:
            return self._from_remembered()
        if self._field.is_optional and self._is_just_absent():
            return [self._old]
        return self._from_looks()

    # The evidence.

    @cached_property
    def _given(self) -> dict[Row, Value]:
        """What the user's examples say of this field."""
        given = {}
        for row, example in self._rows.examples.items():
            if self._name in example and example[self._name].texts:
                value = example[self._name]
                cells = tuple(cell for cell in value.cells if row.root_of(cell.item))
                given[row] = replace(value, cells=cells)
        return given

    @cached_property
    def _unchanged(self) -> dict[Row, Value]:
        """The remembered values that are still in their rows, if most are."""
        found = {}
        for row, texts in self._had.items():
            roots = [row.head, *row.siblings]
            places = [cells_showing(text, roots, self._in_attribute) for text in texts]
            cells = self._plain(places[0], row)
            if places[0] and not cells and not self._places_alike(row):
                cells = places[0]  # Whatever its class says, it is the only such value.
            if cells and all(places):
                found[row] = value_in(texts, cells, self._field.is_list)
        different = {value.texts[0] for value in found.values()}
        if 2 * len(found) <= len(self._had) or len("".join(different)) < _TELLING_LENGTH:
            return {}
        return found

    def _plain(self, cells: list[Cell], row: Row) -> list[Cell]:
        """The cells, less old prices and badges, and the wrappers of those."""
        recorded = self._recorded
        if recorded is None or TEXT in recorded.looks:
            return cells
        return [
            cell
            for place in by_place(cells)
            if not has_other_role(place[0], row, self._name, recorded)
            for cell in place
        ]

    def _still_works(self) -> bool:
        """In new rows, the old field must also be borne out, and be unable to have slipped."""
        if not self._learner.gives(self._old, self._unchanged):
            return False
        if self._rows.each != self._scene.recipe.each:
            has_one_match = all(len(texts) <= 1 for texts in self._old.texts.values())
            is_by_position = _BY_POSITION.search(str(self._field.source))
            is_borne_out = self._unchanged and not any(map(self._old.text, self._learner.lacked))
            if is_by_position or not (has_one_match and is_borne_out):
                return False
            if self._learner.doubt_about(self._old, self._rows.every):
                return False
        return self._learner.fits(self._old, self._scene.recipe)

    def _is_old_field_mended(self, candidate: Candidate) -> bool:
        if self._rows.each != self._scene.recipe.each:
            return False
        if not self._learner.gives(candidate, self._unchanged):
            return False
        had_one_match = self._recorded is not None and self._recorded.matches == 1
        if had_one_match and self._learner.doubt_about(candidate, self._rows.every):
            return False
        return self._learner.fits(candidate)

    def _is_just_absent(self) -> bool:
        """An optional field may be in no row today. It is not if the markup around it is new."""
        if self._had or any(self._old.texts.values()):
            return False
        if self._scene.examples:
            return self._learner.fits(self._old)
        present = {
            word for row in self._rows.every for i in row.items for word in classes(i.at.node)
        }
        known = self._scene.profile.classes
        is_familiar = len(present.intersection(known)) >= _MOSTLY * len(present)
        return is_familiar and self._learner.fits(self._old)

    # The three ways to a column.

    def _from_examples(self) -> Candidate:
        row, value = next(iter(self._given.items()))
        if self._field.is_list and not value.is_list:
            value = self._as_list(value, row)
            self._given.clear()
            self._given[row] = value
        if self._learner.gives(self._old, self._given) and self._learner.fits(
            self._old, self._scene.recipe
        ):
            return self._old
        others = {row: old for row, old in self._unchanged.items() if row not in self._given}
        for known in (self._given | others, self._given):
            attempts = [known]  # The example's value may stand in several places of its row.
            for place in by_place(value.cells)[:_MOST_PLACES]:
                attempts.append(known | {row: replace(value, cells=tuple(place))})
            found = [self._first_settled(attempt, row) for attempt in attempts]
            if any(found):
                return max(filter(None, found), key=self._remembered_values_in)
        message = f"no selector that gives {brief(value.texts[0])} fits {self._name!r} in every row"
        raise NotSure(self._learner.with_objection(message))

    def _first_settled(self, known: dict[Row, Value], example: Row) -> Candidate | None:
        for field in self._learner.proposals(known):
            candidate = self._learner.candidate(field)
            if self._learner.gives(candidate, known) and self._is_settled(candidate, example):
                return candidate
        return None

    def _remembered_values_in(self, candidate: Candidate) -> int:
        return len(set(self._earlier).intersection(map(candidate.text, self._rows.every)))

    def _is_settled(self, candidate: Candidate, example: Row) -> bool:
        """An example overrules the profile only in what it shows: a new look, or a second match."""
        if self._recorded is None:
            return True
        doubt = self._learner.doubt_about(candidate, self._rows.every)
        if doubt and not self._learner.doubt_about(candidate, [example]):
            self._learner.objections.append(Problem(doubt))
            return False
        counts = {row: len(set(texts)) for row, texts in candidate.texts.items()}
        is_most_crowded = self._recorded.matches < counts[example] == max(counts.values())
        has_new_look = not has_look(candidate.text(example), self._recorded.looks)
        return is_most_crowded or has_new_look or self._learner.fits(candidate)

    def _as_list(self, member: Value, row: Row) -> Value:
        """One value, given for a list, stands for all of its kind in the row."""
        model = member.cells[0]
        alike = [item for item in model.item.same_path if item.kind == model.item.kind]
        cells = [Cell(item, model.reading) for item in alike if row.root_of(item)]
        cells = [cell for cell in cells if cell.value and cell.item.is_visible] or [model]
        return value_in([cell.value for cell in cells], cells[:1], is_list=True)

    def _from_remembered(self) -> list[Candidate]:
        model, value = min(self._unchanged.items(), key=lambda pair: len(by_place(pair[1].cells)))
        others = {row: other for row, other in self._unchanged.items() if row is not model}
        found = []
        for place in by_place(value.cells)[:_MOST_PLACES]:
            known = {model: replace(value, cells=tuple(place)), **others}
            found += self._learner.learnt(known)
        if len(self._learner.different(found)) > 1:  # A title may be there twice, once cut short.
            found = [one for one in found if self._is_where_it_was(one, model)] or found
        text = brief(value.texts[0])
        if found and all(self._may_be_an_echo(one, model) for one in found):
            raise NotSure(
                f"the field {self._name!r} may be gone: {text} is still there, "
                "but in another place, which only some of its remembered values bear out"
            )
        cause = ", but no one selector gives it and the other rows' remembered values"
        return self._those_found(found, f"{text} is still there", cause)

    def _may_be_an_echo(self, candidate: Candidate, row: Row) -> bool:
        """Some titles are repeated among the tags of their rows, which stay if the titles go."""
        remembered = [old for old in self._scene.recipe.rows if texts_in(old, self._name)]
        if not self._is_text or self._field.is_list or len(self._unchanged) == len(remembered):
            return False
        if self._is_marked(candidate, row) or self._keeps_its_place(candidate):
            return False
        if self._has_old_tags(candidate, row) and self._is_where_it_was(candidate, row):
            return False
        is_one_of_several = len(candidate.texts[row]) > 1
        return is_one_of_several or bool(_BY_POSITION.search(str(candidate.field.source)))

    def _from_looks(self) -> list[Candidate]:
        searched = list(self._had) or self._rows.every[:_ROWS_SEARCHED]
        places = {row: self._places_alike(row) for row in searched}
        model = max(places, key=lambda row: len(places[row]))
        found: list[Candidate] = []
        for place in places[model][:_MOST_PLACES]:
            if self._field.is_list:
                value = self._as_list(value_in([place[0].value], place), model)
            else:
                value = value_in([place[0].value], place)
            found += filter(self._follows_on, self._learner.learnt({model: value}))
        if self._is_text:
            found = [one for one in found if self._is_text_borne_out(one, model)]
        cause = ", and nothing like them stands where they did"
        different = self._those_found(found, "its remembered values are not in the rows", cause)
        marked = [one for one in found if self._is_marked(one, model)]
        if len(self._learner.different(marked)) == 1:
            return self._learner.different(marked)
        placed = [one for one in found if self._is_where_it_was(one, model) or self._recurs(one)]
        if not all(any(map(one.agrees_with, placed)) for one in different):
            texts = " or ".join(brief(one.text(model)) for one in different)
            raise NotSure(
                f"the field {self._name!r} may now be {texts}; its remembered values are gone, "
                "and the markup does not settle it"
            )
        return different

    def _places_alike(self, row: Row) -> list[list[Cell]]:
        """The places in a row with a value like the field's.

        Free text must be marked as it was, be worded as it was, or stand where it did.
        """
        recorded = self._recorded
        if recorded is None:
            return []
        cells = self._plain(cells_of(row, self._in_attribute), row)
        if TEXT in recorded.looks:
            places = by_place(cells)
            marked = [
                place
                for place in places
                if any(is_marked_as_before(cell, row, recorded) for cell in place)
            ]
            worded = [place for place in places if wording(place[0].value) in self._wordings]
            in_place = items_in_place(row, recorded)
            placed = [place for place in places if any(cell.item in in_place for cell in place)]
            return marked or worded or placed
        if row in self._had:
            old = self._had[row][0]
            return by_place(cell for cell in cells if may_have_become(old, cell.value, recorded))
        return by_place(
            cell
            for cell in cells
            if any(may_have_become(old, cell.value, recorded) for old in self._earlier)
        )

    def _is_text_borne_out(self, candidate: Candidate, row: Row) -> bool:
        """Any text looks like any other, so free text needs more evidence than a price does."""
        recorded = self._recorded
        if recorded is None:
            return False
        if self._recurs(candidate):
            return True
        texts = [text for text in map(candidate.text, self._rows.every) if text]
        is_alike = resembles(texts, self._earlier, recorded)
        if self._is_marked(candidate, row):
            # When a value is taken away, its label is left standing before the next one.
            return is_alike or not recorded.label or self._has_old_tags(candidate, row)
        if self._in_attribute or not is_alike:
            return False
        return self._keeps_its_place(candidate) and not self._has_rival(candidate, row)

    def _recurs(self, candidate: Candidate) -> bool:
        """Is free text worded as it was in most rows, as the names of a blog's few authors are?"""
        if not self._is_text:
            return False
        if self._had:
            same = [
                row
                for row, texts in self._had.items()
                if wording(candidate.text(row)) == wording(texts[0])
            ]
            return len(same) == len(self._had) > 1
        texts = [text for text in map(candidate.text, self._rows.every) if text]
        known = [text for text in texts if wording(text) in self._wordings]
        return len(known) > 1 and len(known) >= _MOSTLY * len(texts)

    def _keeps_its_place(self, candidate: Candidate) -> bool:
        """Has it, in every row, a place of the shape that the field's had?"""
        recorded = self._recorded
        if recorded is None:
            return False
        for row in filter(candidate.text, self._rows.every):
            if candidate.text(row) not in [
                item.full_text for item in items_in_place(row, recorded)
            ]:
                return False
        return True

    def _has_rival(self, candidate: Candidate, model: Row) -> bool:
        """Is there another column that resembles the field, and could have changed places with it?

        While the field has its old tags, only a column with the same tags could.
        """
        recorded = self._recorded
        own = self._learner.items_of(candidate, model)
        if recorded is None or not own:
            return True
        has_old_tags = self._has_old_tags(candidate, model)
        columns = defaultdict(list)
        for row in self._rows.every:
            taken = candidate.text(row)
            for cell, *_ in by_place(cells_of(row, in_attributes=False)):
                is_apart = taken not in cell.value and cell.value not in taken
                could_swap = cell.item.path == own[0].path or not has_old_tags
                if is_apart and could_swap and may_be_value(cell.value, recorded):
                    columns[shape_of(cell.item, row), cell.reading].append(cell.value)
        least = _MOSTLY * len(list(filter(candidate.text, self._rows.every)))
        full = [texts for texts in columns.values() if len(texts) >= least]
        unclaimed = [texts for texts in full if not self._is_another_field(texts)]
        return any(resembles(texts, self._earlier, recorded) for texts in unclaimed)

    def _is_another_field(self, texts: list[str]) -> bool:
        """Has this column some values that another field had, and none that this one had?"""
        recipe = self._scene.recipe
        remembered = {
            text for old in recipe.rows for name in recipe.fields for text in texts_in(old, name)
        }
        known = [text for text in texts if text in remembered]
        return len(known) > 1 and set(known).isdisjoint(self._earlier)

    def _has_old_tags(self, candidate: Candidate, row: Row) -> bool:
        """Do the same tags lead from the row to it as led to the field?"""
        items = self._learner.items_of(candidate, row)
        if self._recorded is None or not items:
            return False
        return spot_of(items[0].at, row.head.at).path in self._recorded.paths

    def _follows_on(self, candidate: Candidate) -> bool:
        """Could this column be what the remembered values have become?"""
        recorded = self._recorded
        if recorded is None or TEXT in recorded.looks:
            return True
        rows = [
            row
            for row, texts in self._had.items()
            if may_have_become(texts[0], candidate.text(row), recorded)
        ]
        return len(rows) >= _MOSTLY * len(self._had)

    def _is_marked(self, candidate: Candidate, row: Row) -> bool:
        recorded = self._recorded
        return recorded is not None and any(
            is_marked_as_before(cell, row, recorded) for cell in candidate.place
        )

    def _is_where_it_was(self, candidate: Candidate, row: Row) -> bool:
        """Without its old marks, it must stand as before in every row, since rows differ."""
        recorded = self._recorded
        if recorded is None or self._is_marked(candidate, row) or self._keeps_its_place(candidate):
            return True
        for other in filter(candidate.text, self._rows.every):
            roots = [other.head, *other.siblings]
            cells = cells_showing(candidate.text(other), roots, self._in_attribute)
            if not any(stands_as_before(cell, other, recorded) for cell in cells):
                return False
        return True

    def _those_found(
        self, candidates: list[Candidate], finding: str, cause: str
    ) -> list[Candidate]:
        if candidates:
            return self._learner.different(candidates)
        raise NotSure(
            self._learner.with_objection(
                f"no column fits the field {self._name!r}; {finding}", cause
            )
        )
