"""Symbols, keywords and booleans."""

from itertools import count, pairwise

from shtml.interpreter.primitive import primitive
from shtml.interpreter.values import Keyword, String, Symbol, Value, symbol

_serial_numbers = count(1)


@primitive("symbol->string")
def symbol_to_string(name: Symbol) -> String:
    """The symbol's name, as a string that cannot be changed."""
    return String(name.name, is_constant=True)


@primitive("string->symbol")
def string_to_symbol(string: String) -> Symbol:
    """The symbol of this name."""
    return symbol(string.text)


@primitive("symbol-append")
def symbol_append(*names: Symbol) -> Symbol:
    """The symbol whose name is these names, joined."""
    return symbol("".join(each.name for each in names))


@primitive("gensym", has_effect=True)
def generate_symbol(prefix: String | Symbol | None = None) -> Symbol:
    """A symbol with a new name, for a variable that a macro brings in."""
    stem = " g"  # A name has a space in it only if it is written between bars.
    if isinstance(prefix, String):
        stem = prefix.text
    if isinstance(prefix, Symbol):
        stem = prefix.name
    return symbol(f"{stem}{next(_serial_numbers)}")


@primitive("symbol=?")
def are_same_symbol(*names: Symbol) -> bool:
    """Are the symbols all the same?"""
    return all(a is b for a, b in pairwise(names))


@primitive("boolean=?")
def are_same_boolean(*booleans: bool) -> bool:
    """Are these all #t, or all #f?"""
    return all(a is b for a, b in pairwise(booleans))


@primitive("keyword?")
def is_keyword(value: Value) -> bool:
    """Is this a keyword, such as #:depth?"""
    return isinstance(value, Keyword)


@primitive("keyword->symbol")
def keyword_to_symbol(keyword: Keyword) -> Symbol:
    """The symbol that has the keyword's name."""
    return symbol(keyword.name)


@primitive("symbol->keyword")
def symbol_to_keyword(name: Symbol) -> Keyword:
    """The keyword that has the symbol's name."""
    return Keyword(name.name)
