"""Whether a field that counts elements, as `td:nth-child(2)` does, still counts to its own.

Each check takes a `Column`, and gives a `Problem` or None.
"""

from shtml.errors import brief
from shtml.scraping.recipes.fit.column import FEW_ROWS, Column
from shtml.scraping.recipes.looks import is_badge
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.readings import Row
from shtml.scraping.recipes.spots import Spot


def successor(column: Column) -> Problem | None:
    """Report a field that reads what used to follow it, as when "3 pm - 6 pm" loses its start."""
    after = column.recorded.after
    if not after or not column.is_counted:
        return None
    for row in column.rows:
        spot = row.cells[column.name].spot
        if spot and spot.before == after and spot.after != after:
            return column.problem(
                f"reads {brief(row.text(column.name))} in row {row.number}, which stands after "
                f"{brief(after)}; it stood before that"
            )
    return None


def shifted(column: Column) -> Problem | None:
    """Report a field that is found by position, if the elements around it have changed."""
    if not column.is_counted or not column.recorded.positions:
        return None
    moved = [row for row in column.rows if _has_moved(column, row)]
    is_everywhere = len(moved) >= max(FEW_ROWS, len(column.texts))
    if not is_everywhere and not (len(moved) >= FEW_ROWS and _has_lost_its_words(column)):
        moved = [row for row in moved if _is_suspect(column, row)]
    if not moved:
        return None
    spot = moved[0].cells[column.name].spots[0]
    return column.problem(
        f"is found by its position, and the elements around it have changed in "
        f"{column.where(moved)}: it is {spot.position} and reads "
        f"{brief(moved[0].text(column.name))}; it was {column.recorded.positions[0]}"
    )


def _has_lost_its_words(column: Column) -> bool:
    """Has a column of kinds, such as "In stock", none of those that it had?"""
    words = set(column.recorded.words)
    return column.is_text and bool(words) and words.isdisjoint(column.texts)


def _is_suspect(column: Column, row: Row) -> bool:
    """Is there a second sign that the field reads the wrong element, in a row where it moved?

    Rows differ by nature, so a move in only some of them proves nothing.
    """
    spot = row.cells[column.name].spots[0]
    text = row.text(column.name)
    has_new_class = not spot.classes.issubset(column.profile.classes)
    if _differs_by_nature(column, spot) and not column.is_text:
        return has_new_class and any(column.is_usual(piece.text) for piece in row.unclaimed)
    if column.is_by_position and spot.path.startswith("td"):
        return True
    if column.is_text and (text in column.known_texts or column.has_own_label(text)):
        return False
    if has_new_class:
        return True
    if not column.is_text:
        return not column.is_usual(text)
    is_short = len(text) < column.shortest_known / 2 or is_badge(text)
    return column.is_by_position and (is_short or column.texts.count(text) > 1)


def _has_moved(column: Column, row: Row) -> bool:
    """Is the field's element in a new position in this row, with no proof that it is the same?

    Its label is such a proof. So is a path, a class or a look that no other element of the row
    has.
    """
    recorded = column.recorded
    spot = row.cells[column.name].spot
    if spot is None or column.keeps_its_place(spot) or column.is_borne_out(row):
        return False
    if column.knows(spot) and column.is_alone_on_its_path(row):
        return False
    if column.has_own_label(row.text(column.name)) and column.on_path <= recorded.on_path:
        return False
    if column.is_vouched_by_label(row):
        return False
    if _has_taken_a_gone_place(column, row, spot):
        return True
    if recorded.classes and column.knows(spot) and not column.rivals(row):
        return False
    if not column.is_text and column.is_usual(row.text(column.name)):
        others = [piece.text for piece in row.pieces if piece.text != row.text(column.name)]
        if not any(map(column.is_usual, others)):
            return False
    steps = _counted_steps(column, spot.position)
    return all(steps != _counted_steps(column, known) for known in recorded.positions)


def _has_taken_a_gone_place(column: Column, row: Row, spot: Spot) -> bool:
    """Is an element of the field's kind gone, so that the next may have taken its turn?"""
    recorded = column.recorded
    were_built_alike = len(recorded.positions) == 1
    if were_built_alike and column.on_path < recorded.on_path:
        return True
    if column.matches_in(row) >= recorded.matches:
        return False
    known = [_places(position.split(" > ")) for position in recorded.positions]
    return _places(spot.position.split(" > ")) not in known


def _differs_by_nature(column: Column, spot: Spot) -> bool:
    """Has only the number of an element's siblings changed, where that varied before too?"""
    steps = _counted_steps(column, spot.position)
    known = [_counted_steps(column, position) for position in column.recorded.positions]
    alike = [other for other in known if _places(other) == _places(steps)]
    for depth, step in enumerate(steps):
        sizes = {other[depth] for other in alike}
        if len(sizes) <= 1 and step not in sizes:
            return False
    return True


def _counted_steps(column: Column, position: str) -> list[str]:
    """Return the steps of a position that the field's selector counts, or else all of them.

    In `td:nth-child(2) a`, the cell's place matters, and the link's place in the cell does not.
    """
    steps = position.split(" > ")
    written = str(column.recorded.written)
    counted = [step for step in steps if f"{step.partition(' ')[0]}:" in written]
    return counted or steps


def _places(steps: list[str]) -> list[str]:
    """Steps such as "td 2/6", without the number of siblings."""
    return [step.partition("/")[0] for step in steps]
