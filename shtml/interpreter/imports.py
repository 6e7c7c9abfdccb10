"""The forms that choose what a program has: import, use-modules, define-library, cond-expand."""

from pathlib import Path
from typing import TypeAlias

from shtml.interpreter.data import value_of
from shtml.interpreter.environment import LIBRARY, Cell, Environment
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.expander import core_name, defined_name, expand
from shtml.interpreter.machine import call, evaluate
from shtml.interpreter.modules import MODULES
from shtml.interpreter.nodes import Constant, Node
from shtml.interpreter.primitive import items
from shtml.interpreter.printer import written
from shtml.interpreter.scopes import SPECIAL_FORMS, Binding, Macro, Scope, malformed, special_form
from shtml.interpreter.sources import read_source
from shtml.interpreter.top_forms import read_program, run_form
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.sexp.reader import read_forms

# For each name that is imported: a program's own binding, or a name in the library.
Exports: TypeAlias = "dict[str, Binding | str]"


@special_form("import", "(import (library name) ...)")
def _import(form: List, scope: Scope) -> Node:
    for import_set in form.items[1:]:
        _bind(_import_set(import_set, form, scope.environment), scope.environment)
    return Constant(scope.site(form), None)


@special_form("use-modules", "(use-modules (module name) ...)")
def _use_modules(form: List, scope: Scope) -> Node:
    for interface in form.items[1:]:
        _bind(_interface(interface, form, scope.environment), scope.environment)
    return Constant(scope.site(form), None)


@special_form("define-module", "(define-module (name) #:use-module (module name) ...)")
def _define_module(form: List, scope: Scope) -> Node:
    for option, interface in _options(form.items[2:]):
        if option == "use-module":
            _bind(_interface(interface, form, scope.environment), scope.environment)
    return Constant(scope.site(form), None)


@special_form("%lang", "#lang sicp")
def _lang(form: List, scope: Scope) -> Node:
    _bind(_exports(form.items[1], scope.environment), scope.environment)
    return Constant(scope.site(form), None)


def _exports(name: Form, environment: Environment) -> Exports:
    """Return what a module exports: the program's own library, a file, or a built-in module.

    A built-in module exports the whole library, and may have its own meaning for a few names.
    """
    key = written(value_of(name))
    if key in environment.libraries:
        return dict(environment.libraries[key])
    if key not in MODULES and (path := _file_of_module(name, environment)):
        return dict(_load_module(key, path, environment))
    if key not in MODULES:
        raise SchemeError(f"the module {key} is left out of this Scheme", "refused", name.span)
    names = LIBRARY.names()
    exports: Exports = {each: each for each in names if environment.sees(each)}
    prefix = f"%{MODULES[key]}:"
    return exports | {each.removeprefix(prefix): each for each in names if each.startswith(prefix)}


def _file_of_module(name: Form, environment: Environment) -> Path | None:
    if not isinstance(name, List):
        return None
    relative = "/".join(part.span.text for part in name.items) + ".scm"
    paths = (Path(folder, relative) for folder in environment.load_path)
    return next((path for path in paths if path.is_file()), None)


def _load_module(key: str, path: Path, environment: Environment) -> dict[str, Binding]:
    """Run a module's file at a top level of its own, and return what it exports."""
    inner = Environment()
    inner.libraries = environment.libraries
    inner.load_path = environment.load_path
    inner.kept = environment.kept
    forms = read_program(read_source(str(path)), inner)
    inner.libraries[key] = {}  # So that modules which use each other are run only once.
    try:
        for form in forms:
            run_form(form, inner)
    except BaseException:
        del inner.libraries[key]
        raise
    for form in forms:
        inner.libraries[key] |= {name: inner.binding(name) for name in _exported_by(form)}
    return inner.libraries[key]


def _exported_by(form: Form) -> list[str]:
    """The names that one form of a Guile module makes public."""
    names: list[Form] = []
    match form:
        case List([Name("export"), *listed]):
            names = listed
        case List([Name("define-public" | "define*-public"), *_]):
            names = [defined_name(form)]
        case List([Name("define-module"), _, *options]):
            for option, value in _options(options):
                if option in ("export", "export-syntax", "replace") and isinstance(value, List):
                    names += value.items
    return [name.name for name in names if isinstance(name, Name)]


def _import_set(form: Form, whole: List, environment: Environment) -> Exports:
    match form:
        case List([Name("only"), List() as inner, *names]):
            return _selected(_import_set(inner, whole, environment), names, whole)
        case List([Name("except"), List() as inner, *names]):
            exports = _import_set(inner, whole, environment)
            left_out = _selected(exports, names, whole)
            return {name: each for name, each in exports.items() if name not in left_out}
        case List([Name("prefix"), List() as inner, Name(prefix)]):
            return _prefixed(_import_set(inner, whole, environment), prefix)
        case List([Name("rename"), List() as inner, *pairs]):
            exports = _import_set(inner, whole, environment)
            renamed = _selected(exports, pairs, whole)
            moved = list(renamed.values())
            return {name: each for name, each in exports.items() if each not in moved} | renamed
    return _exports(form, environment)


def _interface(form: Form, whole: List, environment: Environment) -> Exports:
    """Return the exports for (module name), or ((module name) #:select (name ...) ...)."""
    if not (isinstance(form, List) and form.items and isinstance(form.items[0], List)):
        return _exports(form, environment)
    exports = _exports(form.items[0], environment)
    options = dict(_options(form.items[1:]))
    if isinstance(names := options.pop("select", None), List):
        exports = _selected(exports, names.items, whole)
    if isinstance(names := options.pop("hide", None), List):
        hidden = _selected(exports, names.items, whole)
        exports = {name: each for name, each in exports.items() if name not in hidden}
    if isinstance(prefix := options.pop("prefix", None), Name):
        exports = _prefixed(exports, prefix.name)
    for option, value in options.items():
        raise SchemeError(f"#:{option} is left out of this Scheme", "refused", value.span)
    return exports


def _options(forms: list[Form]) -> list[tuple[str, Form]]:
    pairs = zip(forms, forms[1:], strict=False)
    return [(key.value, value) for key, value in pairs if isinstance(key, Atom)]


def _prefixed(exports: Exports, prefix: str) -> Exports:
    return {prefix + name: each for name, each in exports.items()}


def _selected(exports: Exports, choices: list[Form], whole: List) -> Exports:
    """Return the chosen exports. Each choice is a name, or an old name and a new one."""
    selected: Exports = {}
    for choice in choices:
        match choice:
            case Name(old):
                new = old
            case List([Name(old), Name(new)]) | List([Name(old)], tail=Name(new)):
                pass
            case _:
                raise malformed(whole, choice)
        if old not in exports:
            raise SchemeError(f"{old} is not in that module here", "refused", choice.span)
        selected[new] = exports[old]
    return selected


def _bind(exports: Exports, environment: Environment) -> None:
    """Give a top level these exports. A built-in one does not replace the program's own."""
    for name, export in exports.items():
        own = environment.bindings.get(name)
        if not isinstance(export, str):
            environment.bindings[name] = export
        elif export == name:
            pass  # Every program has it already.
        elif isinstance(own, Cell) and own.is_programs:
            pass  # The program's own definition wins.
        elif syntax := LIBRARY.syntax(export):
            environment.bindings[name] = syntax
        else:
            environment.cell(name).redirect(export)


@special_form("define-library", "(define-library (name) (export name ...) (begin definition ...))")
def _define_library(form: List, scope: Scope) -> Node:
    if len(form.items) < 2:
        raise malformed(form)
    inner = Environment()
    inner.libraries = scope.environment.libraries
    exported: list[Form] = []
    waiting = list(reversed(form.items[2:]))
    while waiting:
        match waiting.pop():
            case List([Name("export"), *names]):
                exported += names
            case List([Name("cond-expand"), *_]) as choice:
                waiting += reversed(_chosen(choice, inner.scope))
            case List([Name("include-library-declarations"), *_]) as files:
                waiting += reversed(_included(files))
            case declaration:
                evaluate(expand(declaration, inner.scope))
    exports: dict[str, Binding] = {}
    for export in exported:
        match export:
            case Name(name):
                exports[name] = inner.binding(name)
            case List([Name("rename"), Name(old), Name(new)]):
                exports[new] = inner.binding(old)
            case _:
                raise malformed(form, export)
    scope.environment.libraries[written(value_of(form.items[1]))] = exports
    return Constant(scope.site(form), None)


def _chosen(form: List, scope: Scope) -> list[Form]:
    """The body of the first clause of a cond-expand whose requirement is met."""
    features = [feature.name for feature in items("features", call(LIBRARY.cell("features").get()))]

    def is_met(requirement: Form) -> bool:
        match requirement:
            case Name(name):
                return name == "else" or name in features
            case List([Name("and"), *parts]):
                return all(map(is_met, parts))
            case List([Name("or"), *parts]):
                return any(map(is_met, parts))
            case List([Name("not"), part]):
                return not is_met(part)
            case List([Name("library"), name]):
                key = written(value_of(name))
                return key in MODULES or key in scope.environment.libraries
        raise malformed(form, requirement)

    for clause in form.items[1:]:
        if not (isinstance(clause, List) and clause.items):
            raise malformed(form, clause)
        if is_met(clause.items[0]):
            return clause.items[1:]
    return []


def _included(form: List, prefix: str = "") -> list[Form]:
    """The forms of the files that a form names. They are found beside the file that it is in."""
    found: list[Form] = []
    for name in form.items[1:]:
        if not (isinstance(name, Atom) and name.kind == "string"):
            raise malformed(form, name)
        path = Path(form.span.source.name).parent / name.value
        found += read_forms(read_source(str(path), prefix))
    return found


def _as_begin(forms: list[Form], near: Form) -> Form:
    return List([core_name("begin", near), *forms], near.span)


def _current_filename(form: List, scope: Scope) -> Form:
    """The full name of the file that the form is in, or #f at a prompt."""
    name = form.span.source.name
    if not Path(name).is_file():
        return Atom("boolean", False, form.span)
    return Atom("string", str(Path(name).resolve()), form.span)


def _place(form: List, scope: Scope) -> Form:
    """(%place form) is "file:line: " for that form, or "" at a prompt."""
    span = form.items[1].span
    path = Path(span.source.name)
    return Atom("string", f"{path.resolve()}:{span.line}: " if path.is_file() else "", form.span)


SPECIAL_FORMS["current-filename"] = Macro("current-filename", _current_filename, False)
SPECIAL_FORMS["%place"] = Macro("%place", _place, False)

# These are macros, so that the definitions which they give count in a body.
for _macro in [
    Macro("cond-expand", lambda form, scope: _as_begin(_chosen(form, scope), form), False),
    Macro("include", lambda form, _: _as_begin(_included(form), form), False),
    Macro("include-ci", lambda form, _: _as_begin(_included(form, "#!fold-case "), form), False),
]:
    SPECIAL_FORMS[_macro.name] = _macro
