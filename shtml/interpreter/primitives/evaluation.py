"""Running code that the program has as data, or in a file."""

from pathlib import Path

from shtml.interpreter import top_forms
from shtml.interpreter.data import form_of
from shtml.interpreter.environment import Environment
from shtml.interpreter.machine import current_machine
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.parameters import TOP_LEVEL
from shtml.interpreter.primitive import primitive
from shtml.interpreter.procedures import control
from shtml.interpreter.sources import read_source
from shtml.interpreter.states import Continuation, State, frames_of, waiting_node
from shtml.interpreter.values import NIL, Opaque, Pair, String, Symbol, Value, make_list
from shtml.sexp.forms import Form
from shtml.spans import SourceText, Span


class TopLevel(Opaque):
    """An environment, as a program holds it."""

    __slots__ = ("environment",)
    kind = "environment"

    def __init__(self, environment: Environment) -> None:
        self.environment = environment


class _Code(Opaque):
    """A form of a file, which keeps its spans."""

    __slots__ = ("form",)
    kind = "code"

    def __init__(self, form: Form) -> None:
        self.form = form


@primitive("environment", "scheme-report-environment", "null-environment")
def fresh_environment(*_: Value) -> TopLevel:
    """A new top level for `eval`, which has the library and none of the program's definitions."""
    return TopLevel(Environment())


@primitive("interaction-environment", "current-module", "the-environment")
def own_environment() -> TopLevel:
    """The program's own top level, for `eval`."""
    return TopLevel(TOP_LEVEL.value()) if TOP_LEVEL.value() else fresh_environment()


@control("eval", "primitive-eval")
def evaluate(k: Continuation, expression: Value, top_level: Value = None) -> State:
    """The value of an expression that is given as data."""
    top_level = own_environment() if top_level is None else top_level
    if not isinstance(top_level, TopLevel):
        raise wrong_type("eval", "an environment", top_level)
    form = expression.form if isinstance(expression, _Code) else form_of(expression, _caller(k))
    node = top_forms.expand_at_top(form, top_level.environment)
    return current_machine().analyze(node)(None, k)


@control("%read-program")
def read_program(k: Continuation, path: Value) -> State:
    """Give the forms of a file, which is sought beside the caller's file and then here."""
    if not isinstance(path, String):
        raise wrong_type("load", "a string", path)
    beside = Path(_caller(k).source.name).parent / path.text
    source = read_source(str(beside) if beside.is_file() else path.text)
    forms = top_forms.read_program(source, own_environment().environment)
    return k[0], make_list(map(_Code, forms)), k


def _caller(k: Continuation) -> Span:
    """The user's innermost expression that is under way."""
    for link in frames_of(k):
        node = waiting_node(link)
        if node and not node.is_library:
            return node.site.span
    return Span(SourceText("", "<eval>"), 0, 0)


@primitive("add-to-load-path", has_effect=True)
def add_to_load_path(folder: String) -> None:
    """Look in this folder first for modules. The module (a b) is the file a/b.scm."""
    own_environment().environment.load_path.insert(0, folder.text)


@primitive("%kept", has_effect=True)
def kept(name: Symbol) -> Value:
    """A pair that is this program's own, for the library to remember something in its car."""
    return own_environment().environment.kept.setdefault(name.name, Pair(False, NIL))
