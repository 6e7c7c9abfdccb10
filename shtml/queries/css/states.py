"""The pseudo-classes for links, forms and languages, as a browser matches them on a fresh page."""

import re
from itertools import chain, pairwise

from shtml.markup.elements import XLINK, html_name
from shtml.queries.css.relations import Test
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import attr, attrs, children, has_tag, is_element, is_text
from shtml.tree.search import descendants

_FIELDS = ("input", "select", "textarea")
_CONTROLS = ("button", *_FIELDS)
_NEVER_BLANK = ("hidden", "range", "color", "submit", "image", "reset", "button")
_MORE_THAN_ONE = re.compile(r"\s*\+?0*([2-9]|1\d)")  # As HTML reads a number.


def has_no_content(at: Cursor) -> bool:
    """For `:empty`. Comments and empty texts are no content, but white space is."""
    return not any(is_element(node) or (is_text(node) and node) for node in children(at))


def is_link(at: Cursor) -> bool:
    given = attrs(at)
    has_xlink = "xlink:href" in given or f"{XLINK}:href" in given
    if _name(at) == "a" and has_xlink and _around("svg", at):
        return True
    return _name(at) in ("a", "area") and "href" in given


def is_open(at: Cursor) -> bool:
    return _name(at) in ("details", "dialog") and "open" in attrs(at)


def is_required(at: Cursor) -> bool:
    can_be_blank = _name(at) in _FIELDS and _type(at) not in _NEVER_BLANK
    return can_be_blank and "required" in attrs(at)


def is_optional(at: Cursor) -> bool:
    return _name(at) in _CONTROLS and not is_required(at)


def is_enabled(at: Cursor) -> bool:
    return _name(at) in (*_CONTROLS, "fieldset", "optgroup", "option") and not is_disabled(at)


def is_disabled(at: Cursor) -> bool:
    if _name(at) in ("option", "optgroup"):
        holders = [at, _around("optgroup", at), _around("select", at)]
        return any(holder and "disabled" in attrs(holder) for holder in holders)
    if _name(at) not in (*_CONTROLS, "fieldset"):
        return False
    return "disabled" in attrs(at) or _is_in_disabled_fieldset(at)


def is_checked(at: Cursor) -> bool:
    if _name(at) == "option":
        select = _around("select", at)
        return at.indices in select.cached(_chosen) if select else "selected" in attrs(at)
    if _type(at) == "radio":
        return at.indices in at.document().cached(_checked_radios)
    return _type(at) == "checkbox" and "checked" in attrs(at)


def is_default(at: Cursor) -> bool:
    if _type(at) in ("checkbox", "radio"):
        return "checked" in attrs(at)
    if _is_submit(at):
        form = _around("form", at)
        return form is not None and next(filter(_is_submit, descendants(form))) == at
    return _name(at) == "option" and "selected" in attrs(at)


def in_language(ranges: list[str]) -> Test:
    """For `:lang`, which compares tags as RFC 4647's extended filtering does."""
    patterns = map(_language_pattern, ranges)
    pattern = re.compile(f"({'|'.join(patterns)})(-|$)", re.IGNORECASE)

    def check(at: Cursor) -> object:
        for given in map(attrs, chain([at], at.ancestors())):
            language = given.get("lang", given.get("xml:lang"))
            if language is not None:
                return pattern.match(language)
        return False

    return check


def _language_pattern(language_range: str) -> str:
    """Return a pattern in which other subtags may come between: de-DE matches de-Latn-DE."""
    subtags = [r"\w+" if part == "*" else re.escape(part) for part in language_range.split("-")]
    return r"(-\w{2,})*-".join(subtags)


def _name(at: Cursor) -> str:
    return html_name(at.node[0])


def _type(at: Cursor) -> str:
    """Return the type of an `input`, or "" for any other element."""
    return attrs(at).get("type", "").lower() if _name(at) == "input" else ""


def _around(name: str, at: Cursor) -> Cursor | None:
    """Return the nearest ancestor of this name."""
    return next((outer for outer in at.ancestors() if _name(outer) == name), None)


def _is_in_disabled_fieldset(at: Cursor) -> bool:
    """A fieldset disables all that is in it, except for what is in its first legend."""
    for inner, outer in pairwise([at, *at.ancestors()]):
        is_disabling = _name(outer) == "fieldset" and "disabled" in attrs(outer)
        if is_disabling and not _is_first_legend(inner):
            return True
    return False


def _is_first_legend(at: Cursor) -> bool:
    earlier = at.parent.node[: at.index] if at.parent else ()
    return _name(at) == "legend" and not any(has_tag(at.node[0], node) for node in earlier)


def _is_submit(at: Cursor) -> bool:
    if _name(at) == "button":
        return attrs(at).get("type", "").lower() not in ("button", "reset")
    return _type(at) in ("submit", "image")


def _chosen(select: Cursor) -> set[tuple[int, ...]]:
    """Return the positions of the options that are selected.

    In a single-choice list the last marked option wins. A drop-down with none shows its first.
    """
    options = [at for at in descendants(select) if _name(at) == "option"]
    marked = [at for at in options if "selected" in attrs(at)]
    if "multiple" not in attrs(select):
        marked = marked[-1:]
        is_drop_down = not _MORE_THAN_ONE.match(attrs(select).get("size", ""))
        if is_drop_down and not marked:
            marked = [at for at in options if not _is_unselectable(at)][:1]
    return {at.indices for at in marked}


def _is_unselectable(option: Cursor) -> bool:
    return any(at and "disabled" in attrs(at) for at in (option, _around("optgroup", option)))


def _checked_radios(document: Cursor) -> set[tuple[int, ...]]:
    """Return the positions of the radio buttons that are checked.

    Of those with one name in one form, the last that is marked wins. One with no name stands alone.
    """
    elements = [at for at in chain([document], descendants(document)) if is_element(at)]
    forms = {attr("id", at): at for at in reversed(elements) if _name(at) == "form"}
    winners = {}
    for at in elements:
        given = attrs(at)
        if _type(at) == "radio" and "checked" in given:
            form = forms.get(given["form"]) if "form" in given else _around("form", at)
            winners[form, given.get("name") or at] = at.indices
    return set(winners.values())
