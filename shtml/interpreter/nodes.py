"""The core language. The expander turns every form into these, and the analyzer runs them.

At run time the local variables live in frames. A frame is a list: first the frame around it, then
one slot for each variable of its `Layout`. A variable of the top level is a `Cell`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from shtml.interpreter.values import Value
from shtml.spans import Span

if TYPE_CHECKING:  # A top level and the places within it refer to each other.
    from shtml.interpreter.environment import Cell, Environment


class Layout:
    """Which variables a frame has. The top level's has none, and no parent."""

    def __init__(self, parent: "Layout | None", top_level: "Environment") -> None:
        self.parent = parent
        self.top_level = top_level
        self.depth: int = parent.depth + 1 if parent else 0
        self.variables: list[Variable] = []
        self.function: Lambda | None = None  # The one whose calls make such frames, if any does.

    def add(self, name: str, is_definition: bool = False) -> "Variable":
        variable = Variable(name, self, len(self.variables) + 1, is_definition)
        self.variables.append(variable)
        return variable

    def procedure_name(self) -> str:
        """The name of the innermost procedure around this place that has one."""
        layout: Layout | None = self
        while layout:
            if layout.function and layout.function.name and not layout.function.is_implicit:
                return layout.function.name
            layout = layout.parent
        return ""


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    layout: Layout = field(repr=False)
    index: int  # In its frame.
    is_definition: bool  # Then it has no value until its `define` has run.
    is_assigned: bool = False  # Is there a set! of it?


class Site(NamedTuple):
    """Where an expression is: in the source, and among the frames."""

    span: Span
    layout: Layout


@dataclass(eq=False, slots=True)
class Node:
    site: Site
    written: str = field(default="", kw_only=True)  # The derived form that it stands for, if any.

    @property
    def is_library(self) -> bool:
        return self.site.span.source.is_library

    def parts(self) -> list["Node"]:
        """The expressions directly inside this one."""
        return []

    def walk(self) -> Iterator["Node"]:
        """This node and all inside it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.parts()))


@dataclass(eq=False, slots=True)
class Constant(Node):
    value: Value


@dataclass(eq=False, slots=True)
class Local(Node):
    variable: Variable


@dataclass(eq=False, slots=True)
class Global(Node):
    cell: "Cell"


@dataclass(eq=False, slots=True)
class Assign(Node):
    """A set!, or a define."""

    target: Local | Global
    value: Node
    is_definition: bool

    def parts(self) -> list[Node]:
        return [self.value]


@dataclass(eq=False, slots=True)
class If(Node):
    test: Node
    consequent: Node
    alternative: Node

    def parts(self) -> list[Node]:
        return [self.test, self.consequent, self.alternative]


@dataclass(eq=False, slots=True)
class Or(Node):
    first: Node
    rest: Node

    def parts(self) -> list[Node]:
        return [self.first, self.rest]


@dataclass(eq=False, slots=True)
class Case(Node):
    key: Node
    clauses: list[tuple[list[Value], Node]]
    otherwise: Node

    def parts(self) -> list[Node]:
        return [self.key, *(body for _, body in self.clauses), self.otherwise]


@dataclass(eq=False, slots=True)
class Sequence(Node):
    nodes: list[Node]

    def parts(self) -> list[Node]:
        return self.nodes


@dataclass(eq=False, slots=True)
class Let(Node):
    """A let. Its `values` fill the first slots of a new frame, and its definitions the rest."""

    layout: Layout
    values: list[Node]
    body: Node

    def parts(self) -> list[Node]:
        return [*self.values, self.body]


@dataclass(eq=False, slots=True)
class Lambda(Node):
    """A lambda. A call's arguments fill the first slots of a frame, and definitions the rest."""

    layout: Layout
    required: int
    has_rest: bool
    body: Node
    name: str = ""
    is_implicit: bool = False  # Did a macro of the library write it, rather than the user?
    enter: Any = field(default=None, repr=False)  # The step that runs the body, once analyzed.
    enter_in_detail: Any = field(default=None, repr=False)  # The same, for an observer.
    count: int | None = field(init=False)  # Of its arguments, if it has no rest parameter.

    def __post_init__(self) -> None:
        self.count = None if self.has_rest else self.required

    @property
    def parameters(self) -> list[Variable]:
        count = self.required + 1 if self.has_rest else self.required
        return self.layout.variables[:count]

    def parts(self) -> list[Node]:
        return [self.body]


@dataclass(eq=False, slots=True)
class CaseLambda(Node):
    clauses: list[Lambda]

    def parts(self) -> list[Node]:
        return [*self.clauses]


@dataclass(eq=False, slots=True)
class Call(Node):
    operator: Node
    operands: list[Node]

    def parts(self) -> list[Node]:
        return [self.operator, *self.operands]
