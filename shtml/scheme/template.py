"""The `sxml` macro: from a template to the code that builds its tuples."""

from typing import Any

from hy.models import Expression, List, String, Symbol, Tuple

from shtml.errors import TreeError
from shtml.tree.checking import validate
from shtml.tree.grammar import ATTRS, Forest, Node, describe, is_forest
from shtml.tree.plain import plain


def expand_template(template: Any) -> Any:
    is_forest_template = isinstance(template, List) or (
        is_list(template) and all(map(_is_subtree, template[:1]))
    )
    code = List(map(_code, template)) if is_forest_template else _code(template)
    return call("template", "finish", code)


def finish(built: Any) -> Node | Forest:
    return validate(built)


def spliced(nodes: Any) -> list[Any]:
    """What ~@ puts in. A string or an element would come apart, and is surely a slip."""
    if isinstance(nodes, str) or (isinstance(nodes, tuple) and not is_forest(nodes)):
        raise TreeError(f"~@ takes a forest, not {describe(nodes)}; put in one node with ~")
    return list(nodes or ())


def attribute_list(*pairs: Any) -> list[Any]:
    """The format leaves an empty attribute list out."""
    return [(ATTRS, *pairs)] if pairs else []


def call(module: str, function: str, *arguments: Any) -> Any:
    """Code that calls one of our functions, whatever the macro's user has imported."""
    path = [Symbol(name) for name in (".", "hy", "I", f"shtml/scheme/{module}", function)]
    return Expression([Expression(path), *arguments])


def unquotation(form: Any) -> tuple[str, Any] | None:
    """("~", x) for ~x, and ("~@", x) for ~@x."""
    if isinstance(form, Expression) and len(form) == 2:
        if form[0] == Symbol("unquote"):
            return "~", form[1]
        if form[0] == Symbol("unquote-splice"):
            return "~@", form[1]
    return None


def literal(form: Any) -> Any:
    """The code for a name or text. A comma is Scheme's way to unquote, and no name."""
    if isinstance(form, Symbol) and form.startswith(","):
        raise TreeError(f"write ~{form[1:]} for Scheme's {form}")
    value = plain(form)
    return String(value) if isinstance(value, str) else form


def is_list(form: Any) -> bool:
    """Is this parenthesised, and not Hy's reading of a dotted name?"""
    return isinstance(form, Expression) and not isinstance(plain(form), str)


def _is_subtree(form: Any) -> bool:
    return is_list(form) and (unquotation(form) or ("",))[0] != "~"


def _splice(code: Any) -> Any:
    return Expression([Symbol("unpack-iterable"), code])


def _code(form: Any) -> Any:
    match unquotation(form):
        case ("~", code):
            return code
        case ("~@", code):
            return _splice(call("template", "spliced", code))
    if not is_list(form):
        return literal(form)
    items = [_code(item) for item in form]
    for index, item in enumerate(form):
        if is_list(item) and item[:1] and item[0] == Symbol(ATTRS):
            items[index] = _splice(call("template", "attribute_list", *items[index][1:]))
    return Tuple(items)
