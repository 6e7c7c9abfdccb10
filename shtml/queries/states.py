"""The pseudo-classes on which the engine, on a mirror, would differ from a browser.

Each is respelt as another selector. Where no selector can say it, the elements in that state are
marked with an attribute, the first time that a query asks.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from shtml.markup.elements import XLINK
from shtml.queries.css_mirror import Mirror
from shtml.tree.grammar import CHILDLESS

LENT_LANG = "§lent"  # This element has a `lang` only because its xml:lang lent it one.

_DISABLED = (
    ":is(:disabled, select:disabled :is(option, optgroup), fieldset[disabled] > fieldset,"
    " fieldset[disabled] > :not(legend:first-of-type) fieldset)"
)
_NEVER_BLANK = ("hidden", "range", "color", "submit", "image", "reset", "button")
_REQUIRED = f":required:not({','.join(f'input[type={kind}]' for kind in _NEVER_BLANK)})"
_RESPELT = {
    ":disabled": _DISABLED,
    ":enabled": f":enabled:not({_DISABLED})",
    ":required": _REQUIRED,
    ":optional": f":is(input, select, textarea, button):not({_REQUIRED})",
    ":open": ":is(details, dialog)[open]",
}


def respelt(pseudo_class: str, mirror: Mirror) -> str:
    """A selector that the engine answers on this mirror as a browser answers the pseudo-class."""
    name = pseudo_class.lower()
    if name.startswith(":lang("):
        _marked(LENT_LANG, _lent_a_lang, mirror)
    elif name in _MARKED:
        return _marked(f"§{_MARKED[name].__name__}", _MARKED[name], mirror)
    return _RESPELT.get(name, pseudo_class)


def _marked(mark: str, find: Callable[[Mirror], Iterable[Any]], mirror: Mirror) -> str:
    with mirror.lock:
        if mark not in mirror.marks:
            for element in find(mirror):
                element.attrs[mark] = ""
            mirror.marks.add(mark)
    return f"[{mark}]"


def _lent_a_lang(mirror: Mirror) -> Iterator[Any]:
    if key := mirror.keys.get("xml:lang"):
        for element in mirror.top.select(f"[{key}]:not([lang])"):
            element.attrs["lang"] = element.attr(key)
            yield element


def _outermost(mirror: Mirror) -> Iterable[Any]:
    return list(mirror.top)


def _empty(mirror: Mirror) -> Iterator[Any]:
    for element, (node, _, _) in mirror.places.items():
        if not any(
            child if type(child) is str else child[0] not in CHILDLESS for child in node[1:]
        ):
            yield element


def _links(mirror: Mirror) -> Iterable[Any]:
    in_svg = [
        f"svg a[{mirror.keys[n]}]" for n in ("xlink:href", f"{XLINK}:href") if n in mirror.keys
    ]
    return list(mirror.top.select(",".join([":any-link", *in_svg])))


def _checked(mirror: Mirror) -> Iterator[Any]:
    """In a group of radio buttons or a single-choice list, the last that is marked so wins."""
    top = mirror.top
    yield from top.select("input[type=checkbox][checked], :checked:is(option):not(select *)")
    forms = {form.attr("id"): form for form in reversed(top.select("form[id]"))}
    winners = {}
    for radio in top.select("input[type=radio][checked]"):
        form = forms.get(radio.attr("form")) if "form" in radio.attrs else radio.closest("form")
        winners[form, radio.attr("name") or radio] = radio
    yield from winners.values()
    for select in top.select("select"):
        chosen = select.select("option[selected]")
        if "multiple" in select.attrs:
            yield from chosen
        elif chosen or re.match(r"\s*\+?0*([2-9]|1\d)", select.attr("size", "")):
            yield from chosen[-1:]
        else:  # A drop-down shows its first option.
            yield from select.select("option:not([disabled], optgroup[disabled] *)")[:1]


_MARKED: dict[str, Callable[[Mirror], Iterable[Any]]] = {
    ":root": _outermost,
    ":scope": _outermost,
    ":empty": _empty,
    ":link": _links,
    ":any-link": _links,
    ":checked": _checked,
}
