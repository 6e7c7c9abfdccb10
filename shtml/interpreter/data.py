"""Code as data: from a form to a value for `quote`, and from a value to a form for `eval`."""

from typing import Any

from shtml.interpreter import values
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.values import (
    NIL,
    Char,
    Keyword,
    Pair,
    String,
    Symbol,
    Value,
    split_list,
    symbol,
)
from shtml.sexp.forms import Atom, Form, Labelled, List, Name, Vector
from shtml.spans import Span


def value_of(form: Form) -> Value:
    """The value that a form stands for. It is built from the outside in, so it can hold itself."""
    holder = Pair(None, NIL)
    labels: dict[int, Value] = {}
    waiting: list[tuple[Form, Any, str | int]] = [(form, holder, "car")]
    while waiting:
        form, parent, place = waiting.pop()
        own_labels = []
        while isinstance(form, Labelled):
            own_labels.append(form.label)
            form = form.form
        value, parts = _shell(form, labels)
        labels.update(dict.fromkeys(own_labels, value))
        waiting.extend(reversed(parts))
        if isinstance(place, int):
            parent[place] = value
        else:
            setattr(parent, place, value)
    return holder.car


def _shell(form: Form, labels: dict[int, Value]) -> tuple[Value, list[tuple[Form, Any, str | int]]]:
    """Return a form's value without its parts, and the parts that are still to be filled in.

    Each part is a form, the object that will hold its value, and the attribute or index there.
    """
    parts: list[tuple[Form, Any, str | int]] = []
    match form:
        case Name():
            return symbol(form.name), parts
        case Vector():
            vector = values.Vector([None] * len(form.items))
            return vector, [(item, vector.items, n) for n, item in enumerate(form.items)]
        case List():
            pairs = [Pair(None, NIL) for _ in form.items]
            for pair, following in zip(pairs, pairs[1:], strict=False):
                pair.cdr = following
            parts += [(item, pair, "car") for item, pair in zip(form.items, pairs, strict=True)]
            if form.tail:
                parts.append((form.tail, pairs[-1], "cdr"))
            return (pairs[0] if pairs else NIL), parts
    assert isinstance(form, Atom)
    return _atom(form, labels), parts


def _atom(form: Atom, labels: dict[int, Value]) -> Value:
    match form.kind:
        case "string":
            return String(form.value, is_constant=True)
        case "character":
            return Char(form.value)
        case "keyword":
            return Keyword(form.value)
        case "value" if isinstance(form.value, SchemeError):
            raise form.value
        case "reference" if form.value not in labels:
            raise SchemeError(f"nothing has the label #{form.value}=", "syntax", form.span)
        case "reference":
            return labels[form.value]
    return form.value


def form_of(value: Value, span: Span) -> Form:
    """The form that stands for a value. Each of its parts is given this span."""
    if isinstance(value, Symbol):
        return Name(value.name, span)
    if isinstance(value, values.Vector):
        return Vector([form_of(item, span) for item in value.items], span)
    if isinstance(value, String):
        return Atom("string", value.text, span)
    if isinstance(value, Char):
        return Atom("character", value.text, span)
    if isinstance(value, Keyword):
        return Atom("keyword", value.name, span)
    items, end = split_list(value)
    if value is NIL or (items and not isinstance(end, Pair)):
        tail = None if end is NIL else form_of(end, span)
        return List([form_of(item, span) for item in items], span, tail)
    return Atom("value", value, span)
