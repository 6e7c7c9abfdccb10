"""From forms to nodes: names, calls, bodies, and the forms that the core language has itself."""

from shtml.interpreter.data import value_of
from shtml.interpreter.environment import LIBRARY, Cell
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.machine import evaluate
from shtml.interpreter.macros import (
    expand_macros,
    keyword_of,
    procedural_macro,
    transformer,
    with_macros,
)
from shtml.interpreter.nodes import (
    Assign,
    Call,
    CaseLambda,
    Constant,
    Global,
    If,
    Lambda,
    Local,
    Node,
    Sequence,
    Variable,
)
from shtml.interpreter.primitive import PRIMITIVES
from shtml.interpreter.scopes import (
    SPECIAL_FORMS,
    Alias,
    Macro,
    Scope,
    SpecialForm,
    Syntax,
    key_of,
    malformed,
    special_form,
)
from shtml.interpreter.values import String
from shtml.sexp.forms import Atom, Form, List, Name


def expand(form: Form, scope: Scope) -> Node:
    """The node for an expression, or at the top level for a definition too."""
    form, macro = expand_macros(form, scope)
    return _written_as(macro, _expand_core(form, scope))


def _written_as(macro: Macro | None, node: Node) -> Node:
    """Note on a node which of the library's macros made it, and return the node."""
    if macro and macro.is_library:
        node.written = macro.name
    return node


def _expand_core(form: Form, scope: Scope) -> Node:
    if isinstance(form, Name):
        return _reference(form, scope)
    if not isinstance(form, List):
        return Constant(scope.site(form), value_of(form))
    if not form.items:
        raise SchemeError("() calls nothing; the empty list is written '()", "syntax", form.span)
    if form.tail:
        problem = "a call cannot have a dot; for a pair, write (cons a b) or '(a . b)"
        raise SchemeError(problem, "syntax", form.span)
    keyword = keyword_of(form, scope)
    if isinstance(keyword, SpecialForm):
        return keyword.expand(form, scope)
    operator, *operands = expand_each(form.items, scope)
    return Call(scope.site(form), operator, operands)


def expand_each(forms: list[Form], scope: Scope) -> list[Node]:
    return [expand(form, scope) for form in forms]


def _reference(name: Name, scope: Scope) -> Node:
    """Return the node for a name. Unless page.url is bound, it is an attribute of page."""
    owner, dot, attribute = name.name.rpartition(".")
    if dot and owner and attribute and not _is_bound(name, scope):
        first = _part_of(name, name.name.partition(".")[0])
        if _is_bound(first, scope):
            site = scope.site(name)
            operands = [_reference(_part_of(name, owner), scope), Constant(site, String(attribute))]
            return Call(site, Constant(site, PRIMITIVES["%attribute"]), operands, written=".")
    return _variable(name, scope)


def _part_of(name: Name, part: str) -> Name:
    if isinstance(name, Alias):
        return Alias(part, name.span, _part_of(name.original, part), name.scope, name.use)
    return Name(part, name.span)


def _is_bound(name: Name, scope: Scope) -> bool:
    return bool(scope.local(name)) or scope.home(name).has(name.name)


def _variable(name: Name, scope: Scope) -> Local | Global:
    meaning = scope.meaning(name)
    if isinstance(meaning, Variable):
        return Local(scope.site(name), meaning)
    if isinstance(meaning, Cell):
        return Global(scope.site(name), meaning)
    problem = f"{name.name} is a keyword and has no value; it must come right after a parenthesis"
    raise SchemeError(problem, "syntax", name.span, culprit=name.name)


def sequence(nodes: list[Node], form: Form, scope: Scope) -> Node:
    """Return one node that evaluates these in turn. With none, its value is unspecified."""
    if not nodes:
        return Constant(scope.site(form), None)
    return nodes[0] if len(nodes) == 1 else Sequence(scope.site(form), nodes)


# Bodies.


def expand_body(forms: list[Form], whole: List, scope: Scope) -> Node:
    """Return the node for the body of a lambda or a let.

    All of its definitions are declared before any is expanded, so each can use the others.
    """
    scope = scope.inner()
    found: list[tuple[Form, Macro | None, Scope]] = []
    waiting = [(form, scope) for form in reversed(forms)]
    while waiting:
        form, own = waiting.pop()
        form, macro = expand_macros(form, own)
        keyword = keyword_of(form, own)
        name = keyword.name if keyword else ""
        if not isinstance(form, List):
            found.append((form, macro, own))
        elif name == "begin":
            waiting += [(part, own) for part in reversed(form.items[1:])]
        elif name in ("let-syntax", "letrec-syntax") and ends_with_definition(form):
            inner = with_macros(form, own)
            waiting += [(part, inner) for part in reversed(form.items[2:])]
        elif name in ("define-syntax", "define-macro"):
            define_macro(form, own, scope)
        else:
            if name == "define":
                _declare(defined_name(form), scope)
            found.append((form, macro, own))
    if not found:
        raise malformed(whole)
    return sequence([_in_body(*each) for each in found], whole, scope)


def ends_with_definition(form: List) -> bool:
    match form.items[-1]:
        case List([Name(name), *_]):
            return name.startswith("define")
    return False


def _declare(name: Name, scope: Scope) -> None:
    if not isinstance(scope.bindings.get(key_of(name)), Variable):
        scope.bind(name, is_definition=True)


def _in_body(form: Form, macro: Macro | None, scope: Scope) -> Node:
    if isinstance(form, List) and keyword_of(form, scope) is SPECIAL_FORMS["define"]:
        target = _variable(defined_name(form), scope)
        return Assign(scope.site(form), target, defined_value(form, scope), is_definition=True)
    return _written_as(macro, _expand_core(form, scope))


# Definitions.


def defined_name(form: List) -> Name:
    """Return the name that a definition binds: f, for (define ((f a) b) ...)."""
    target = form.items[1] if len(form.items) > 1 else None
    while isinstance(target, List) and target.items:
        target = target.items[0]
    if not isinstance(target, Name):
        raise malformed(form)
    return target


def defined_value(form: List, scope: Scope) -> Node:
    """Return the node for the value of a definition.

    (define (f x) body) is (define f (lambda (x) body)), and so on inward if f is a list too.
    """
    _, target, *body = form.items
    while isinstance(target, List):
        head, *parameters = target.items
        formals = List(parameters, target.span, target.tail) if parameters else target.tail
        if not body:
            raise malformed(form)
        keyword = Name("lambda", form.span)
        written = List([keyword, formals or List([], target.span), *body], form.span)
        if not isinstance(head, List):
            return named(expand_lambda(written, scope), defined_name(form))
        written.items[0] = core_name("lambda", form)
        body = [written]
        target = head
    if len(body) > 1:
        raise malformed(form)
    if not body:
        return Constant(scope.site(form), None)
    return named(expand(body[0], scope), defined_name(form))


def define_macro(form: List, scope: Scope, holder: Scope) -> None:
    """Carry out a define-syntax or define-macro that stands in `scope`, binding it in `holder`."""
    name = defined_name(form)
    if keyword_of(form, scope) is SPECIAL_FORMS["define-macro"]:
        definition = List([core_name("define", form), *form.items[1:]], form.span)
        procedure = evaluate(defined_value(definition, scope.environment.scope))
        macro: Syntax = procedural_macro(name, procedure)
    elif len(form.items) == 3 and isinstance(form.items[1], Name):
        macro = transformer(name, form.items[2], scope)
    else:
        raise malformed(form)
    if holder.is_top_level:
        holder.environment.bindings[name.name] = macro
    else:
        holder.bindings[key_of(name)] = macro


def named(node: Node, name: Name) -> Node:
    """Give a name to a lambda that has none yet, and return the node."""
    for function in node.clauses if isinstance(node, CaseLambda) else [node]:
        if isinstance(function, Lambda) and not function.name:
            function.name = name.name
            function.is_implicit = is_from_library(name)
    return node


def is_from_library(name: Form) -> bool:
    """Did a macro of the library's put this name here?"""
    return isinstance(name, Alias) and name.scope.home(name.original) is LIBRARY


def core_name(name: str, near: Form) -> Name:
    """A name with the library's meaning, whatever the program has done with it."""
    return Alias(name, near.span, Name(name, near.span), LIBRARY.scope, object())


@special_form("define", "(define name value) or (define (name parameter ...) body ...)")
def _define(form: List, scope: Scope) -> Node:
    if not scope.is_top_level:
        problem = "a definition belongs in a body or at the top level, not inside an expression"
        raise SchemeError(problem, "syntax", form.span)
    name = defined_name(form)
    environment = scope.environment
    if scope.home(name) is environment:
        cell = environment.cell(name.name)
    else:  # A macro from elsewhere made the name up, so it clashes with none of the program's.
        cell = Cell(name.name, environment)
        environment.scope.bindings[key_of(name)] = cell
    cell.claim()
    target = Global(scope.site(name), cell)
    return Assign(scope.site(form), target, defined_value(form, scope), is_definition=True)


@special_form("set!", "(set! name value)")
def _set(form: List, scope: Scope) -> Node:
    match form.items:
        case [_, Name() as name, value]:
            target = _variable(name, scope)
            if isinstance(target, Local):
                target.variable.is_assigned = True
            elif is_from_library(name) and not scope.local(name):
                raise SchemeError(f"{name.name} belongs to the library", "syntax", form.span)
            else:
                target.cell.claim()
            return Assign(scope.site(form), target, expand(value, scope), is_definition=False)
    raise malformed(form)


# The other forms of the core.


@special_form("quote", "(quote datum), or 'datum")
def _quote(form: List, scope: Scope) -> Node:
    if len(form.items) != 2:
        raise malformed(form)
    return Constant(scope.site(form), value_of(form.items[1]))


@special_form("if", "(if test then else)")
def _if(form: List, scope: Scope) -> Node:
    if len(form.items) not in (3, 4):
        raise malformed(form)
    test, consequent = expand_each(form.items[1:3], scope)
    alternative = sequence(expand_each(form.items[3:], scope), form, scope)
    return If(scope.site(form), test, consequent, alternative)


@special_form("begin", "(begin expression ...)")
def _begin(form: List, scope: Scope) -> Node:
    return sequence(expand_each(form.items[1:], scope), form, scope)


@special_form("lambda", "(lambda (parameter ...) body ...)")
def expand_lambda(form: List, scope: Scope) -> Lambda:
    if len(form.items) < 3:
        raise malformed(form)
    keyword, formals, *body = form.items
    function = make_lambda(formals, body, form, scope)
    function.is_implicit = is_from_library(keyword)
    return function


@special_form("case-lambda", "(case-lambda ((parameter ...) body ...) ...)")
def _case_lambda(form: List, scope: Scope) -> Node:
    clauses = []
    for clause in form.items[1:]:
        if not (isinstance(clause, List) and len(clause.items) > 1):
            raise malformed(form, clause)
        clauses.append(make_lambda(clause.items[0], clause.items[1:], form, scope))
    return CaseLambda(scope.site(form), clauses)


def make_lambda(formals: Form, body: list[Form], whole: List, scope: Scope) -> Lambda:
    required = formals.items if isinstance(formals, List) else []
    rest = formals.tail if isinstance(formals, List) else formals
    inner = scope.with_new_frame()
    bind_each([*required, rest] if rest else required, inner)
    if len(body) > 1 and isinstance(body[0], Atom) and body[0].kind == "string":
        body = body[1:]  # It is documentation.
    node = expand_body(body, whole, inner)
    function = Lambda(scope.site(whole), inner.layout, len(required), rest is not None, node)
    inner.layout.function = function
    return function


def bind_each(names: list[Form], scope: Scope) -> None:
    """Bind each name in a scope. Raise a SchemeError for a repeat, or for what is no name."""
    for name in names:
        if not isinstance(name, Name):
            raise SchemeError(f"expected a name, got {name.span.text}", "syntax", name.span)
        if key_of(name) in scope.bindings:
            raise SchemeError(f"{name.name} is bound twice here", "syntax", name.span)
        scope.bind(name)
