"""Learning one field again from the user's example.

An example settles its own row, and the rows that are like it. It says nothing of a row that has
more in it, such as a second price.
"""

from dataclasses import replace

from shtml.errors import brief
from shtml.scraping.infer import Row, Value
from shtml.scraping.recipes.looks import has_look, is_link, is_money, look_of, size_of
from shtml.scraping.recipes.plan import Plan
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.profile import ColumnProfile
from shtml.scraping.recipes.repair.cells import MOST_PLACES, as_list, by_place, cells_of
from shtml.scraping.recipes.repair.evidence import Evidence, InDoubt, Rows, by_values_alone
from shtml.scraping.recipes.repair.places import may_be_value
from shtml.scraping.recipes.repair.selectors import Candidate, Learner


def given_values(name: str, rows: Rows) -> dict[Row, Value]:
    """Return what the user's examples say of a field, by the row that each is in."""
    given = {}
    for row, example in rows.examples.items():
        if name in example and example[name].texts:
            value = example[name]
            cells = tuple(cell for cell in value.cells if row.root_of(cell.item))
            given[row] = replace(value, cells=cells)
    return given


def _as_whole_list(value: Value, row: Row) -> Value:
    """Return the list that a user meant, who may have given only one of its values."""
    if value.is_list or not value.cells:
        return value
    return as_list(value, row)


class ExampleRepair:
    """The search for a selector that gives the `given` values.

    `unchanged` has the remembered values that are still in their rows.
    """

    def __init__(
        self,
        learner: Learner,
        evidence: Evidence,
        given: dict[Row, Value],
        unchanged: dict[Row, Value],
    ) -> None:
        self._learner = learner
        self._evidence = evidence
        self._unchanged = unchanged
        self._old = learner.old
        self._given = given
        if learner.field.is_list:
            self._given = {row: _as_whole_list(value, row) for row, value in given.items()}
        self._row, self._value = next(iter(self._given.items()))

    def candidate(self) -> Candidate:
        """Return the candidate that gives the examples. Raise InDoubt if there is none."""
        if self._old_still_works():
            return self._old
        others = {row: old for row, old in self._unchanged.items() if row not in self._given}
        for known in (self._given | others, self._given):
            found = [self._first_settled(attempt) for attempt in self._attempts(known)]
            if any(found):
                return self._best_of([candidate for candidate in found if candidate])
        text = brief(self._value.texts[0])
        message = f"no selector that gives {text} fits {self._learner.name!r} in every row"
        raise InDoubt(self._learner.with_objection(message))

    def _best_of(self, candidates: list[Candidate]) -> Candidate:
        """Return the candidate with the most remembered values. Raise InDoubt if it may be luck."""
        best = max(candidates, key=self._remembered_values_in)
        if not self._may_be_chance():
            return best
        rivals = [other for other in candidates if not other.agrees_with(best)]
        if any(self._rows_unchanged(other) >= self._rows_unchanged(best) for other in rivals):
            raise InDoubt(
                f"the example's row has {brief(self._value.texts[0])} in several places, "
                f"and any of them may be the {self._learner.name!r}"
            )
        return best

    def _may_be_chance(self) -> bool:
        """Is the example's value a bare count, which its row has in several places?"""
        return self._value.texts[0].isdigit() and len(by_place(self._value.cells)) > 1

    def _rows_unchanged(self, candidate: Candidate) -> int:
        """Count the remembered rows for which a candidate gives the remembered value."""
        had = self._learner.had
        return len([row for row in had if candidate.text(row) == had[row][0]])

    def _old_still_works(self) -> bool:
        if not self._learner.gives(self._old, self._given) or self._doubtful_row(self._old):
            return False
        return self._learner.fits(self._old, self._evidence.recipe)

    def _attempts(self, known: dict[Row, Value]) -> list[dict[Row, Value]]:
        """Return the known values, and a variant for each place that has the example's text."""
        attempts = [known]
        for place in by_place(self._value.cells)[:MOST_PLACES]:
            if tuple(place) != self._value.cells:
                attempts.append(known | {self._row: replace(self._value, cells=tuple(place))})
        return attempts

    def _first_settled(self, known: dict[Row, Value]) -> Candidate | None:
        """Return the first proposal that gives the known values and meets no objection, or None."""
        for field in self._learner.proposals(known):
            candidate = self._learner.candidate(field)
            if not self._learner.gives(candidate, known):
                continue
            objections = self._objections(candidate)
            if not objections:
                return candidate
            self._learner.objections += objections
        return None

    def _remembered_values_in(self, candidate: Candidate) -> int:
        return len(set(self._learner.earlier).intersection(map(candidate.text, candidate.texts)))

    def _objections(self, candidate: Candidate) -> list[Problem]:
        """Return how a candidate differs from the profile, except where the example does too.

        An example can show a new look, a second match, or which of two prices is the right one.
        """
        recorded = self._learner.recorded
        if recorded is None:
            return []
        if objection := self._learner.wrong_gaps(candidate) or self._doubtful_row(candidate):
            return [Problem(objection)]
        doubt = self._learner.doubt_about(candidate, list(candidate.texts))
        if doubt and not self._learner.doubt_about(candidate, [self._row]):
            return [Problem(doubt)]
        if not (may_be_value(candidate.text(self._row), recorded) or is_link(recorded.written)):
            return []  # The column has a new look, so the old one says nothing of it.
        matches = max(recorded.matches, len(set(candidate.texts[self._row])))
        problems = self._learner.problems(candidate, self._with_matches(recorded, matches))
        if self._passes_a_lower_price(candidate, self._row):  # The user has chosen between them.
            return [problem for problem in problems if not problem.is_doubt]
        return problems

    def _passes_a_lower_price(self, candidate: Candidate, row: Row) -> bool:
        """Has this row a lower price than the candidate reads, with no mark of its own?"""
        recorded = self._learner.recorded
        if recorded is None or not is_money(look_of(candidate.text(row))):
            return False
        taken = size_of(candidate.text(row))
        for cell in cells_of(row, in_attributes=False):
            is_lower = has_look(cell.value, recorded.looks) and size_of(cell.value) < taken
            if is_lower and not self._learner.has_other_role(cell.item, row):
                return True
        return False

    def _with_matches(self, recorded: ColumnProfile, matches: int) -> Plan:
        """Return the recipe, to be judged by values alone, as if the field had so many matches."""
        profile = self._evidence.profile
        columns = profile.columns | {self._learner.name: replace(recorded, matches=matches)}
        recipe = replace(self._evidence.recipe, profile=replace(profile, columns=columns))
        return by_values_alone(recipe)

    def _doubtful_row(self, candidate: Candidate) -> str:
        """Name a row that has more in it than the example's, and is in doubt; or return "".

        It is in doubt if the candidate passes over its remembered value, or guesses among several.
        """
        example = self._row
        for number, row in enumerate(candidate.texts, 1):
            has_more_matches = len(self._old.texts[row]) > len(self._old.texts[example])
            is_fuller = has_more_matches or len(row.items) > len(example.items)
            if not (is_fuller and candidate.text(row)):
                continue
            if row in self._unchanged:
                is_in_doubt = not self._unchanged[row].is_given_by(candidate.texts[row])
            else:
                is_on_sale = self._may_be_on_sale(candidate, row)
                is_in_doubt = is_on_sale or self._is_a_guess(candidate, row)
            if is_in_doubt:
                reads = f"the field {self._learner.name!r} reads {brief(candidate.text(row))}"
                return f"{reads} in row {number}, which is unlike the example's row"
        return ""

    def _may_be_on_sale(self, candidate: Candidate, row: Row) -> bool:
        """Does the candidate pass over a lower price here, of which no example says anything?"""
        if any(self._passes_a_lower_price(candidate, example) for example in self._given):
            return False
        return self._passes_a_lower_price(candidate, row)

    def _is_a_guess(self, candidate: Candidate, row: Row) -> bool:
        """Has the old field gained values in this row, with nothing to show that this one is right?

        It is right if it is the only one that is marked as the example's value is.
        """
        learner = self._learner
        most = max(
            len(self._old.texts[self._row]), learner.recorded.matches if learner.recorded else 1
        )
        if learner.field.is_list or len(set(self._old.texts[row])) <= most:
            return False
        kinds = [item.kind for item in learner.items_of(self._old, self._row)]
        plain = [
            item
            for item in learner.items_of(self._old, row)
            if not learner.has_other_role(item, row)
        ]
        alike = [item for item in plain if item.kind in kinds]
        if len(alike) != 1:
            return bool(kinds)
        chosen = learner.items_of(candidate, row)[:1]
        return not any(item in alike[0].upward() or alike[0] in item.upward() for item in chosen)
