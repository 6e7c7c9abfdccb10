"""What each name means at some place in a program.

A macro is hygienic because the names in its template become aliases. An alias is a new name, so
binding it captures nothing. Unbound, it means what it meant where the macro was defined.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.nodes import Layout, Node, Site, Variable
from shtml.sexp.forms import Form, List, Name

if TYPE_CHECKING:  # A top level and the places within it refer to each other.
    from shtml.interpreter.environment import Cell, Environment


@dataclass(eq=False, slots=True)
class Alias(Name):
    """A name that a macro's template put into the code."""

    original: Name
    scope: "Scope"  # Where the macro was defined.
    use: object  # A token for the one use of the macro that made it.


def key_of(name: Name) -> object:
    """Return the key under which a name is bound. Aliases from different uses differ in it."""
    return (name.use, key_of(name.original)) if isinstance(name, Alias) else name.name


class Syntax:
    """What a keyword means: the base class of special forms and macros."""

    name: str
    usage = ""  # How it is written, if we can say.


Expander: TypeAlias = Callable[[List, "Scope"], Node]


@dataclass(eq=False)
class SpecialForm(Syntax):
    name: str
    expand: Expander
    usage: str = ""


@dataclass(eq=False)
class Macro(Syntax):
    name: str
    transform: Callable[[List, "Scope"], Form]
    is_library: bool


Binding: TypeAlias = "Variable | Cell | Syntax"

SPECIAL_FORMS: dict[str, Syntax] = {}


def special_form(name: str, usage: str) -> Callable[[Expander], Expander]:
    """Return a decorator that registers a function as the expander of a special form."""

    def register(expand: Expander) -> Expander:
        SPECIAL_FORMS[name] = SpecialForm(name, expand, usage)
        return expand

    return register


def malformed(form: List, part: Form | None = None) -> SchemeError:
    """The error for a special form that is not written as it should be, or for a part of it."""
    keyword = form.items[0]
    name = keyword.name if isinstance(keyword, Name) else ""
    usage = SPECIAL_FORMS[name].usage if name in SPECIAL_FORMS else ""
    advice = f"; write {usage}" if usage else ""
    return SchemeError(f"this {name} is malformed{advice}", "syntax", (part or form).span)


class Scope:
    """The names that one lambda, let or body binds, and the scope around it."""

    def __init__(self, parent: "Scope | None", layout: Layout, environment: "Environment") -> None:
        self.parent = parent
        self.layout = layout
        self.environment = environment
        self.bindings: dict[object, Binding] = {}

    @property
    def is_top_level(self) -> bool:
        return self.layout.parent is None

    def with_new_frame(self) -> "Scope":
        return Scope(self, Layout(self.layout, self.environment), self.environment)

    def inner(self) -> "Scope":
        """A scope whose variables share this one's frame."""
        return Scope(self, self.layout, self.environment)

    def site(self, form: Form) -> Site:
        return Site(form.span, self.layout)

    def bind(self, name: Name, is_definition: bool = False) -> Variable:
        variable = self.layout.add(name.name, is_definition)
        self.bindings[key_of(name)] = variable
        return variable

    def local(self, name: Name) -> "Binding | None":
        """Return a name's binding in this scope or one around it, or None if it is a global."""
        key = key_of(name)
        scope: Scope | None = self
        while scope:
            if key in scope.bindings:
                return scope.bindings[key]
            scope = scope.parent
        return name.scope.local(name.original) if isinstance(name, Alias) else None

    def home(self, name: Name) -> "Environment":
        """The top level in which a name is looked up, if no scope binds it."""
        return name.scope.home(name.original) if isinstance(name, Alias) else self.environment

    def meaning(self, name: Name) -> Binding:
        return self.local(name) or self.home(name).binding(name.name)

    def is_word(self, form: Form, word: str) -> bool:
        """Is this `else`, `=>` or the like, and not a variable of that name?"""
        return isinstance(form, Name) and form.name == word and not self.local(form)
