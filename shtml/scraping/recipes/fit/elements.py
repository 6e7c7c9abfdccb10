"""Whether a field still matches the element that it matched when it was recorded.

Each check takes a `Column`, and gives a `Problem` or None.
"""

from collections import Counter

from shtml.errors import brief
from shtml.markup.labels import GENERATED, rank
from shtml.scraping.recipes.fit.column import FEW_ROWS, MOSTLY, Column
from shtml.scraping.recipes.looks import is_badge, is_exact, look_of
from shtml.scraping.recipes.plan import first_text
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.readings import Piece, Row
from shtml.scraping.recipes.spots import Spot, is_former, is_struck

_LONGEST_BADGE = 24  # Room for "Only 3 left in stock". A longer part is a link or a quotation.


def second_match(column: Column) -> Problem | None:
    """Report a field with more matches in a row than it had, if the first may be wrong."""
    recorded = column.recorded
    if column.is_list or not recorded.filled:
        return None
    crowded = [row for row in column.rows if _match_count(column, row) > recorded.matches]
    is_everywhere = len(crowded) >= FEW_ROWS and len(crowded) == len(column.texts)
    if not is_everywhere:
        crowded = [row for row in crowded if _is_in_doubt(column, row)]
    if not crowded:
        return None
    texts = list(dict.fromkeys(crowded[0].cells[column.name].texts))
    return column.problem(
        f"has {len(texts)} matches in {column.where(crowded)}, such as {brief(texts[0])} and "
        f"{brief(texts[1])}; it had {recorded.matches}"
    )


def _match_count(column: Column, row: Row) -> int:
    return len(set(row.cells[column.name].texts))


def _is_in_doubt(column: Column, row: Row) -> bool:
    """May the first of a field's several matches in this row be the wrong one?

    It is not in doubt if it is the known element, and the others are plainly something else.
    """
    spots = row.cells[column.name].spots
    if not spots or not column.knows(spots[0]):
        return True
    if column.recorded.matches > 1 or _is_enumeration(column, row):
        return False
    rivals = [spot for spot in spots[1:] if column.knows(spot)]
    if column.recorded.classes or spots[0].position not in column.recorded.positions:
        return bool(rivals)
    return any(_parent(spot) == _parent(spots[0]) for spot in rivals)


def _is_enumeration(column: Column, row: Row) -> bool:
    """Are a row's matches several values of one kind, as two authors are?

    They are not if the first may be a badge: a text that is short, or is in other rows too.
    """
    cell = row.cells[column.name]
    first, *others = cell.spots
    if not column.is_text or any(map(is_badge, cell.texts)):
        return False
    if any(spot.path != first.path or spot.classes != first.classes for spot in others):
        return False
    text = cell.texts[0]
    if text in column.known_texts:
        return True
    for old, same_row in column.met_again():
        if same_row is row and first_text(old, column.name) in cell.texts[1:]:
            return False
    return len(text) >= column.shortest_known and column.texts.count(text) == 1


def _parent(spot: Spot) -> str:
    return spot.position.rpartition(" > ")[0]


def other_element(column: Column) -> Problem | None:
    """Report a field that matches another kind of element than it did, such as a badge."""
    strays = []
    for row in column.rows:
        spot = row.cells[column.name].spot
        if spot and row.text(column.name) and _is_stray(column, row, spot):
            strays.append(row)
    if not strays:
        return None
    cell = strays[0].cells[column.name]
    recorded = column.recorded
    now = _named(cell.spots[0].path, sorted(cell.spots[0].classes))
    then = _named(min(recorded.paths, default=""), recorded.classes)
    return column.problem(
        f"matches another element in {column.where(strays)}: {now}, "
        f"which reads {brief(cell.texts[0])}; it matched {then}"
    )


def _is_stray(column: Column, row: Row, spot: Spot) -> bool:
    """Is the element at this spot, which the field matches in a row, not the field's own?

    A rival is an element of the recorded kind that no field reads. It is the main sign.
    """
    recorded = column.recorded
    if not spot.path or not recorded.filled or column.asks_for(spot) or column.is_borne_out(row):
        return False
    text = row.text(column.name)
    rivals = [piece for piece in row.unclaimed if column.knows(piece.spot)]
    if column.knows(spot):
        return any(_is_displaced(column, piece, spot) for piece in rivals)
    if recorded.classes:
        return bool(rivals) or _has_other_classes(column, spot)
    were_names = recorded.commonest == 1 and (column.is_text or not column.is_usual(text))
    is_repeated = were_names and column.texts.count(text) > 1
    if not (rivals and column.is_by_position):
        return bool(rivals) and is_repeated
    return is_repeated or _is_ever_known(column) or spot.position not in recorded.positions


def _is_displaced(column: Column, rival: Piece, spot: Spot) -> bool:
    """Has the element at this spot, which has a new class, pushed aside the recorded one?"""
    seen = column.profile.classes
    if not seen or spot.classes.issubset(seen) or not rival.spot.classes.issubset(seen):
        return False
    if rival.spot.path != spot.path or _parent(rival.spot) != _parent(spot):
        return False
    is_in_place = spot.position in column.recorded.positions
    return column.is_usual(rival.text) and (is_former(spot) or not is_in_place)


def _has_other_classes(column: Column, spot: Spot) -> bool:
    """Do this element's classes show that it is not the field's?

    It must have none of the recorded ones. If other rows still have those, its classes may only
    tell a state, such as "sold-out", and more is needed.
    """
    if not spot.classes.isdisjoint(column.recorded.classes):
        return False
    is_new = not spot.classes.issubset(column.profile.classes)
    if spot.position in column.recorded.positions:
        return is_new and not _is_ever_known(column) and not _is_generated(column, spot)
    return is_new or (bool(spot.classes) and not _is_ever_known(column))


def _is_generated(column: Column, spot: Spot) -> bool:
    """Is a new class of this element one that a build tool made? Those change with each release."""
    new_classes = spot.classes.difference(column.profile.classes)
    return any(rank(word) == GENERATED for word in new_classes)


def _is_ever_known(column: Column) -> bool:
    """Does the field match its usual kind of element in some row?"""
    spots = filter(None, (row.cells[column.name].spot for row in column.rows))
    return any(map(column.knows, spots))


def _named(path: str, classes: list[str]) -> str:
    return ".".join([path, *classes[:2]])


def struck_out(column: Column) -> Problem | None:
    """Report a field whose text is struck out, as an old price is, if it never was before."""
    paths = column.recorded.paths
    if not paths or any(map(is_struck, paths)):
        return None
    for row in column.rows:
        spot = row.cells[column.name].spot
        if spot and is_struck(spot.path):
            text = brief(row.text(column.name))
            return column.problem(f"reads {text} in row {row.number}, where that is struck out")
    return None


def new_part(column: Column) -> Problem | None:
    """Report a new element inside a field's own, such as a badge, which adds to its text."""
    recorded = column.recorded
    grown = [row for row in column.rows if len(row.parts(column.name)) > recorded.parts]
    counts = Counter(part.text for row in grown for part in row.parts(column.name))
    for row in grown:
        for part in row.parts(column.name):
            if column.is_text and not _is_attached(part.text, row.text(column.name)):
                continue
            if len(part.text) > _LONGEST_BADGE and len(grown) < len(column.texts):
                continue
            is_new = not part.spot.classes.issubset(column.profile.classes)
            is_everywhere = counts[part.text] >= max(FEW_ROWS, len(column.texts))
            is_repeated = counts[part.text] > 1
            if is_everywhere or (is_new and (is_repeated or not recorded.parts)):
                return column.problem(
                    f"reads {brief(row.text(column.name))} in row {row.number}, of which "
                    f"{brief(part.text)} is in an element that is new"
                )
    return None


def _is_attached(part: str, whole: str) -> bool:
    """Is this part a word or a number at one end of the whole text, as a badge is?"""
    is_at_an_end = whole.startswith(part) or whole.endswith(part)
    return is_at_an_end and any(character.isalnum() for character in part)


def other_label(column: Column) -> Problem | None:
    """Report a field that stands under another heading, or after another label, than it did."""
    label = column.recorded.label
    for row in column.rows:
        spot = row.cells[column.name].spot
        if not (label and spot and spot.label) or spot.label == label:
            continue
        if spot.label in map(row.text, row.cells):
            continue  # It is no label, but a title that ends with a colon.
        is_elsewhere = any(piece.spot.label == label for piece in row.pieces)
        if is_elsewhere or column.is_by_position:
            return column.problem(
                f"is labelled {brief(spot.label)} in row {row.number}; "
                f"it was labelled {brief(label)}"
            )
    return None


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
    if _differs_by_nature(column, spot) and not column.is_text:
        return False
    if column.is_by_position and spot.path.startswith("td"):
        return True
    if column.is_text and (text in column.known_texts or column.has_own_label(text)):
        return False
    if not spot.classes.issubset(column.profile.classes):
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
    if spot is None or spot.position in recorded.positions or column.is_borne_out(row):
        return False
    if column.knows(spot) and column.is_alone_on_its_path(row):
        return False
    if column.has_own_label(row.text(column.name)) and column.on_path <= recorded.on_path:
        return False
    if column.is_vouched_by_label(row):
        return False
    if _has_taken_a_gone_place(column, row, spot):
        return True
    if recorded.classes and column.knows(spot):
        rivals = [piece for piece in row.unclaimed if column.knows(piece.spot)]
        if not rivals:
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
    if _match_count(column, row) >= recorded.matches:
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


def moved_text(column: Column) -> Problem | None:
    """Report a remembered value that is still in its row, but that the field no longer finds."""
    missed = []
    is_still_found = False
    remembered = [(first_text(old, column.name), row) for old, row in column.met_again()]
    remembered = [(text, row) for text, row in remembered if text]
    for text, row in remembered:
        if text == row.text(column.name):
            is_still_found = True
        elif any(piece.text == text for piece in _stand_ins(column, row)):
            missed.append((row, text))
    is_gone = any(not row.text(column.name) for row, _ in missed)
    # In a row of many figures, a few may equal the field's old one by chance.
    are_figures = all(text.isdigit() for _, text in missed)
    is_chance = len(missed) < 2 or (are_figures and len(missed) < MOSTLY * len(remembered))
    if not is_gone and (is_still_found or is_chance):
        return None
    row, text = missed[0]
    return column.problem(f"no longer finds {brief(text)}, which is still in row {row.number}")


def _stand_ins(column: Column, row: Row) -> list[Piece]:
    """Return the unread pieces of a row that could be what the field should read.

    When a price falls, the remembered one may rightly stay in the row as the old price. So an
    old price counts only if the field is empty in some row. And if the field's element has its
    classes and its position still, only a twin of it counts.
    """
    pieces = row.unclaimed
    if len(column.texts) == len(column.rows):
        pieces = [piece for piece in pieces if not is_former(piece.spot)]
    spot = row.cells[column.name].spot
    if spot and column.recorded.classes and column.knows(spot) and column.stood_at(spot):
        return [one for one in pieces if one.spot.path == spot.path and column.knows(one.spot)]
    return pieces


def renamed(column: Column) -> Problem | None:
    """Report a row that lacks the field, but has a value like the field's under a new class."""
    if not column.profile.classes:
        return None
    for row in column.rows:
        if row.text(column.name):
            continue
        for piece in row.unclaimed:
            new_classes = sorted(piece.spot.classes.difference(column.profile.classes))
            if new_classes and _could_be_its_value(column, piece):
                return column.problem(
                    f"is not in row {row.number}, but {brief(piece.text)} is, "
                    f"in an element that is new: {_named(piece.spot.path, new_classes)}"
                )
    return None


def _could_be_its_value(column: Column, piece: Piece) -> bool:
    """Has this piece a text that the field had, or a usual one in the field's old place?"""
    if piece.text in column.known_texts:
        return True
    if column.texts and column.recorded.filled < column.profile.rows:
        return False  # The field lives, and was often missing before.
    if piece.spot.position in column.recorded.positions:
        return column.is_usual(piece.text)
    is_in_place = piece.spot.path in column.recorded.paths
    return is_in_place and is_exact(look_of(piece.text)) and column.is_usual(piece.text)
