"""Quasiquote: a template with holes, which is filled by a call.

`(a ,x ,@ys) is a call of the procedure for (a _ _...), with x and ys as its operands.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from shtml.interpreter import values
from shtml.interpreter.data import value_of
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.expander import expand
from shtml.interpreter.nodes import Call, Constant, Node
from shtml.interpreter.primitive import Primitive, items
from shtml.interpreter.scopes import Scope, malformed, special_form
from shtml.interpreter.values import NIL, Pair, Value, make_list, split_list
from shtml.sexp.forms import Atom, Form, List, Name, Vector

_LEVELS = {"quasiquote": 1, "unquote": -1, "unquote-splicing": -1}


@dataclass(frozen=True)
class Hole:
    is_spliced: bool


class Template(Primitive):
    """The procedure that fills a quasiquote. Its `datum` has a Hole for each unquote."""

    def __init__(self, datum: Value) -> None:
        super().__init__("quasiquote", lambda *fillers: fill(datum, iter(fillers)))
        self.datum = datum


def fill(template: Value, fillers: Iterator[Value]) -> Value:
    """Return a copy of a template, with the next of `fillers` in each Hole."""
    if isinstance(template, Hole):
        return next(fillers)
    if isinstance(template, values.Vector):
        return values.Vector(items("quasiquote", fill(make_list(template.items), fillers)))
    if not isinstance(template, Pair):
        return template
    parts, end = split_list(template)
    found = []
    for index, part in enumerate(parts, 1):
        if not (isinstance(part, Hole) and part.is_spliced):
            found.append(fill(part, fillers))
        elif index == len(parts) and end is NIL:  # As with append, the last list is shared.
            return make_list(found, next(fillers))
        else:
            found += items("unquote-splicing", next(fillers))
    return make_list(found, fill(end, fillers))


@special_form("quasiquote", "`(datum ,value ,@list ...)")
def _quasiquote(form: List, scope: Scope) -> Node:
    if len(form.items) != 2:
        raise malformed(form)
    operands: list[Node] = []

    def with_holes(part: Form, level: int, may_splice: bool = False) -> Form:
        """Return a form with a Hole for each unquote of level 1, whose node joins `operands`."""
        if isinstance(part, Vector):
            return Vector([with_holes(item, level, True) for item in part.items], part.span)
        if not isinstance(part, List):
            return part
        word = _quoting_word(part.items, scope) if not part.tail else ""
        if word and level + _LEVELS[word] == 0:
            if word == "unquote-splicing" and not may_splice:
                raise SchemeError(",@ must stand inside a list", "syntax", part.span)
            operands.append(expand(part.items[1], scope))
            return Atom("value", Hole(word == "unquote-splicing"), part.span)
        if word:
            inner = with_holes(part.items[1], level + _LEVELS[word], True)
            return List([part.items[0], inner], part.span)
        leading = part.items
        tail = part.tail
        if not tail and _quoting_word(leading[-2:], scope):  # (a . ,b) reads as (a unquote b).
            tail = List(leading[-2:], part.span)
            leading = leading[:-2]
        filled = [with_holes(item, level, True) for item in leading]
        return List(filled, part.span, tail and with_holes(tail, level))

    datum = value_of(with_holes(form.items[1], 1))
    site = scope.site(form)
    if not operands:
        return Constant(site, datum)
    return Call(site, Constant(site, Template(datum)), operands, written="quasiquote")


def _quoting_word(forms: list[Form], scope: Scope) -> str:
    """The first of two forms, if it is quasiquote or one of the unquotes."""
    match forms:
        case [Name(word) as name, _] if word in _LEVELS and not scope.local(name):
            return word
    return ""


@special_form("unquote", ",value inside a quasiquote")
@special_form("unquote-splicing", ",@list inside a quasiquote")
def _stray_unquote(form: List, scope: Scope) -> Node:
    problem = "a comma is not allowed here"
    raise SchemeError(problem, "syntax", form.span)
