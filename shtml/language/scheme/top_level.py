"""Scheme's top level for a prompt or a file, and the module through which Python sees it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from shtml.errors import ParseError, ShtmlError
from shtml.interpreter.bridge import scheme_name
from shtml.interpreter.conversion import ConstantPair, to_python, to_scheme
from shtml.interpreter.environment import Cell, Environment
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.program import name_defined_by, read_program, run_form
from shtml.interpreter.scopes import SPECIAL_FORMS
from shtml.interpreter.values import UNBOUND, Pair, String, Value, Values
from shtml.language.carets import with_caret
from shtml.language.code import identifier
from shtml.language.scheme.habits import Advice, advice, warnings
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.sexp.indentation import disagreements
from shtml.sexp.reader import read_forms
from shtml.spans import SourceText

_ATTRIBUTE = "__scheme__"  # Where a module keeps its TopLevel.
_NEAR_ENOUGH = 0.82  # How alike two names must be for one to be offered in place of the other.


def top_level_of(module: ModuleType) -> "TopLevel":
    if _ATTRIBUTE not in vars(module):
        setattr(module, _ATTRIBUTE, TopLevel(vars(module)))
    top_level: TopLevel = getattr(module, _ATTRIBUTE)
    return top_level


class TopLevel:
    """A Scheme environment that shares its definitions with a module's `variables`.

    A name has hyphens in Scheme where it has underscores in Python.
    """

    def __init__(self, variables: dict[str, Any]) -> None:
        self.environment = Environment()
        self._variables = variables
        self._names: dict[str, str] = {}  # For each variable that was copied, its name in Scheme.
        self._copied: dict[str, tuple[Any, Value]] = {}  # And what each side had at the time.
        self._last: Value = None

    def run(self, text: str, filename: str, hint: Callable[[str], object]) -> Iterator[Any]:
        """Run each form of a text, and yield its value as Python sees it."""
        source = SourceText(text, filename)
        warned: set[str] = set()
        with self.advising(warned):
            forms = read_program(source, self.environment)
        procedures = {name_defined_by(form) for form in forms if _defines_procedure(form)}

        def is_procedure(name: str) -> bool:
            return name in procedures or self._is_procedure(name)

        misplaced = [each for each in disagreements(source) if each.is_likely]
        for form in forms:
            self._take_changes()
            in_form = [each for each in misplaced if each.within.holds(form.span)]
            for each in in_form:
                message = with_caret(each.message, each.span)
                if message not in warned:
                    warned.add(message)
                    hint(message)
            # A misplaced parenthesis is the cause of whatever else looks odd in its form.
            for warning in [] if in_form else warnings(form, is_procedure):
                warned.add(warning.message)
                hint(_placed(warning))
            with self.advising(warned):
                value = run_form(self._with_help_quoted(form), self.environment)
            for result in value.items if isinstance(value, Values) else [value]:
                self._last = result
                yield to_python(result)

    def remember(self, names: Sequence[str], shown: Any) -> None:
        """Make the last value $1. It is the very value, and not the copy that was shown."""
        self._take_changes()
        value = self._last
        for name in names:
            earlier = self.environment.cell(name).value
            if value is not UNBOUND:
                self.environment.define(name, value)
            value = earlier

    def names(self) -> list[str]:
        self._take_changes()
        return self.environment.names()

    def lookup(self, name: str) -> Any:
        self._take_changes()
        binding = self.environment.binding(name)
        if not (isinstance(binding, Cell) and self.environment.has(name)):
            raise KeyError(name)
        return to_python(binding.get())

    # Sharing with Python and Hy.

    def share(self) -> None:
        """Copy to each side what has changed on the other."""
        self._take_changes()
        defined = self.environment.defined()
        for name, value in defined.items():
            if "_" in name and name.replace("_", "-") in defined:
                continue  # Python has one name for both, and it goes to the usual spelling.
            variable = identifier(name)
            _, copied = self._copied.get(variable, (None, UNBOUND))
            if value is not copied or _may_have_changed(value):
                self._variables[variable] = to_python(value)
                self._names[variable] = name
                self._copied[variable] = (self._variables[variable], value)

    def _take_changes(self) -> None:
        """Define in Scheme each variable that Python or Hy has set since the last copy."""
        for variable, value in list(self._variables.items()):
            copied, _ = self._copied.get(variable, (UNBOUND, None))
            if value is not copied and not variable.startswith("_"):
                converted = value if isinstance(value, Iterator) else to_scheme(value)
                name = self._names.setdefault(variable, scheme_name(variable))
                self.environment.define(name, converted)
                self._copied[variable] = (value, converted)

    # Help and advice.

    def _with_help_quoted(self, form: Form) -> Form:
        """Turn (help cond) into (help "cond") if the name is no variable."""
        match form:
            case List([Name("help") as head, Name(topic) as name]):
                if not isinstance(self.environment.binding(topic), Cell):
                    return List([head, Atom("string", topic, name.span)], form.span)
        return form

    def _is_procedure(self, name: str) -> bool:
        if not self.environment.has(name):
            return False
        binding = self.environment.binding(name)
        if isinstance(binding, Cell) and binding.is_programs:
            return callable(binding.value)
        return isinstance(binding, Cell) and callable(binding.get())

    @contextmanager
    def advising(self, warned: set[str]) -> Iterator[None]:
        """Attach advice to any Scheme error raised in the block, except what is in `warned`."""
        try:
            yield
        except (SchemeError, ParseError) as error:
            found = [each for each in self._advice(error) if each.message not in warned]
            error.advice = [each.message for each in found] or self._near_name(error)  # type: ignore[union-attr]
            raise

    def _advice(self, error: SchemeError | ParseError) -> list[Advice]:
        forms: list[Form] = []
        if error.span:
            with suppress(ShtmlError):
                forms += read_forms(error.span.source)
        return advice(forms, error, self.environment.has)

    def _near_name(self, error: SchemeError | ParseError) -> list[str]:
        if not (isinstance(error, SchemeError) and error.kind == "unbound"):
            return []
        names = [name for name in self.environment.names() if name != error.culprit]
        if error.span and not error.span.source.text.endswith("(", 0, error.span.start):
            names = [name for name in names if name not in SPECIAL_FORMS]  # None can stand there.
        layout = getattr(error, "layout", None)
        while layout:
            names += [variable.name for variable in layout.variables]
            layout = layout.parent
        near = get_close_matches(str(error.culprit), names, n=1, cutoff=_NEAR_ENOUGH)
        return [f"Perhaps you mean {name}." for name in near if name != error.culprit]


def _defines_procedure(form: Form) -> bool:
    match form:
        case List([Name("define"), List(), *_] | [Name("define"), _, List([Name("lambda"), *_])]):
            return True
    return False


def _may_have_changed(value: Value) -> bool:
    """Could Scheme have mutated this value, so that Python's copy is out of date?"""
    return isinstance(value, Pair | String) and not isinstance(value, ConstantPair)


def _placed(warning: Advice) -> str:
    if warning.span.source.name.startswith("<"):
        return warning.message
    return f"{warning.message} (On line {warning.span.line}.)"


def hints_for_file(text: str) -> list[str]:
    """Advice on the slips in a file that has not been run."""
    source = SourceText(text)
    forms: list[Form] = []
    with suppress(ShtmlError):
        forms += read_forms(source)
    library = TopLevel({})
    procedures = {name_defined_by(form) for form in forms if _defines_procedure(form)}

    def is_procedure(name: str) -> bool:
        return name in procedures or library._is_procedure(name)

    found = [_placed(warning) for form in forms for warning in warnings(form, is_procedure)]
    misplaced = [with_caret(each.message, each.span) for each in disagreements(source)]
    return [*misplaced, *found]
