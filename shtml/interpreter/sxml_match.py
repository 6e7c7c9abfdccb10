"""Guile's sxml-match, as a translation to `match`. library/sxml-match.scm has what it calls.

    ,x                            any node, which it names
    "text"  42                    that leaf
    (name pattern ...)            an element, whatever its attributes
    (name (@ (key ,x)) ...)       one that has this attribute; (key (,x default)) if it need not
    (list pattern ...)            a list of nodes
    pattern ...                   any number of nodes. In the body, `...` repeats what is before it
    . ,rest                       the other children, or the other attributes
    ,(x)  ,(f -> x)               a node, for which x is the result of this sxml-match, or of f

This is in Python because syntax-rules cannot well rewrite the ellipses of a body.
"""

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.expander import core_name
from shtml.interpreter.scopes import SPECIAL_FORMS, Macro, Scope, key_of
from shtml.sexp.forms import Atom, Form, List, Name

Depths = dict[object, int]  # For each variable, the number of ellipses that it is under.


def _call(keyword: str, near: Form, *operands: Form) -> List:
    return List([core_name(keyword, near), *operands], near.span)


def _quoted(form: Form) -> List:
    return _call("quote", form, form)


def _is_ellipsis(form: Form) -> bool:
    return isinstance(form, Name) and form.name == "..."


def _groups(forms: list[Form]) -> list[tuple[Form, bool]]:
    """Each form, and whether an ellipsis follows it."""
    groups: list[tuple[Form, bool]] = []
    for form in forms:
        if groups and _is_ellipsis(form) and not groups[-1][1]:
            groups[-1] = groups[-1][0], True
        else:
            groups.append((form, False))
    return groups


def _split_rest(forms: list[Form]) -> tuple[list[Form], Form | None]:
    """Return the forms before ". ,rest" and that name, or else all the forms and None.

    The reader gives (a . ,rest) as (a unquote rest).
    """
    match forms:
        case [*front, Name("unquote"), Name() as rest]:
            return front, rest
    return forms, None


def _bad_pattern(form: Form) -> SchemeError:
    problem = f"sxml-match: {form.span.text} is no pattern here; ,x matches any node"
    return SchemeError(problem, "syntax", form.span)


class _Pattern:
    """Translates one clause's pattern to one of `match`, and notes its variables."""

    def __init__(self, recur: Name) -> None:
        self.recur = recur
        self.depths: Depths = {}
        self.results: list[Form] = []  # The bindings for ,(x), which wait until the clause fits.

    def node(self, form: Form, depth: int) -> Form:
        match form:
            case Atom():
                return form
            case List([Name("unquote"), Name() as name]):
                self.depths[key_of(name)] = depth
                return name
            case List([Name("unquote"), List([procedure, Name("->"), *names])]):
                return self.result(procedure, names, depth)
            case List([Name("unquote"), List(names)]):
                return self.result(self.recur, names, depth)
            case List([Name("list"), *parts]):
                return _call("?", form, core_name("nodeset?", form), self.nodes(parts, form, depth))
            case List([Name() as name, List([Name("@"), *attributes]), *parts]):
                tests = self.attributes(attributes, form, depth)
                return _call("and", form, self.node(List([name, *parts], form.span), depth), *tests)
            case List([Name() as name, *parts]):
                head = List([_quoted(name)], form.span, core_name("_", form))
                children = self.nodes(parts, form, depth)
                return _call(
                    "and", form, head, _call("=", form, core_name("children", form), children)
                )
        raise _bad_pattern(form)

    def nodes(self, forms: list[Form], near: Form, depth: int) -> Form:
        forms, rest = _split_rest(forms)
        patterns = []
        for form, repeats in _groups(forms):
            if repeats:
                patterns += [self.node(form, depth + 1), core_name("...", form)]
            else:
                patterns.append(self.node(form, depth))
        if isinstance(rest, Name):
            self.depths[key_of(rest)] = depth
            if not patterns:
                return rest
        return List(patterns, near.span, rest)

    def attributes(self, forms: list[Form], near: Form, depth: int) -> list[Form]:
        forms, rest = _split_rest(forms)
        keys: list[Form] = []
        tests: list[Form] = []
        for form in forms:
            match form:
                case List([Name() as key, List([List() as value, default])]):
                    finder = _call("%attribute-values", form, _quoted(key), default)
                case List([Name() as key, value]):
                    finder = _call("%attribute-values", form, _quoted(key))
                case _:
                    raise _bad_pattern(form)
            keys.append(key)
            tests.append(_call("=", form, finder, List([self.node(value, depth)], form.span)))
        if isinstance(rest, Name):
            self.depths[key_of(rest)] = depth
            others = _call("%other-attributes", near, _quoted(List(keys, near.span)))
            tests.append(_call("=", near, others, rest))
        return tests

    def result(self, procedure: Form, names: list[Form], depth: int) -> Form:
        node = core_name("node", procedure)
        pattern: Form = List(names, procedure.span)
        for _ in range(depth):
            pattern = List([pattern, core_name("...", procedure)], procedure.span)
        for name in names:
            if not isinstance(name, Name):
                raise _bad_pattern(name)
            self.depths[key_of(name)] = depth
        results = _call("%results", node, procedure, node, Atom("number", depth, node.span))
        self.results.append(List([pattern, results], node.span))
        return node


def _repeated_names(form: Form, depths: Depths) -> dict[object, Name]:
    if isinstance(form, Name) and depths.get(key_of(form)):
        return {key_of(form): form}
    found = {}
    for part in form.items if isinstance(form, List) else []:
        found.update(_repeated_names(part, depths))
    return found


def _each(form: Form, depths: Depths) -> Form:
    """The expression for the list of a form's values, as its variables go through their lists."""
    names = _repeated_names(form, depths)
    inner = depths | {key: depths[key] - 1 for key in names}
    procedure = _call("lambda", form, List([*names.values()], form.span), _expression(form, inner))
    return _call("map", form, procedure, *names.values())


def _expression(form: Form, depths: Depths) -> Form:
    """Rewrite the ellipses in an expression: (f x ...) becomes an `apply` of f to the xs."""
    match form:
        case List([Name("quasiquote") as keyword, template]):
            return List([keyword, _template(template, depths)], form.span)
        case List([Name("quote"), _]):
            return form
        case List([operator, *operands]):
            groups = _groups(operands)
        case _:
            return form
    if not any(repeats and _repeated_names(part, depths) for part, repeats in groups):
        return List([_expression(part, depths) for part in form.items], form.span, form.tail)
    lists = [
        _each(part, depths) if repeats else _call("list", part, _expression(part, depths))
        for part, repeats in groups
    ]
    return _call("apply", form, _expression(operator, depths), _call("append", form, *lists))


def _template(form: Form, depths: Depths) -> Form:
    """Rewrite a quasiquote's template, so that a part before `...` is spliced for each match."""
    if not isinstance(form, List):
        return form
    match form.items:
        case [Name("unquote" | "unquote-splicing") as keyword, expression]:
            return List([keyword, _expression(expression, depths)], form.span)
    parts: list[Form] = []
    for part, repeats in _groups(form.items):
        if not repeats:
            parts.append(_template(part, depths))
        elif _repeated_names(part, depths):
            lists = _each(_call("quasiquote", part, List([part], part.span)), depths)
            parts.append(_call("unquote-splicing", part, _call("concatenate", part, lists)))
        else:
            parts += [_template(part, depths), Name("...", part.span)]
    return List(parts, form.span, form.tail)


def _clause(clause: Form, recur: Name) -> Form:
    match clause:
        case List([written, List([Name("guard"), *tests]), *body]) if body:
            pass
        case List([written, *body]) if body:
            tests = []
        case _:
            problem = "sxml-match: a clause is (pattern body ...), or has a (guard test ...) too"
            raise SchemeError(problem, "syntax", clause.span)
    pattern = _Pattern(recur)
    translated = pattern.node(written, 0)
    body = [_expression(form, pattern.depths) for form in body]
    result = _call("match-let*", clause, List(pattern.results, clause.span), *body)
    give_up = core_name("next", clause)
    guarded = _call(
        "if", clause, _call("and", clause, *tests), result, List([give_up], clause.span)
    )
    return List([translated, _call("=>", clause, give_up), guarded], clause.span)


def _clauses(form: List, scope: Scope) -> Form:
    """Expand (%sxml-clauses recur node clause ...) to a `match`."""
    _, recur, node, *clauses = form.items
    assert isinstance(recur, Name)
    otherwise = List([core_name("_", form), _call("%no-sxml-match", form, node)], form.span)
    return _call("match", form, node, *(_clause(each, recur) for each in clauses), otherwise)


SPECIAL_FORMS["%sxml-clauses"] = Macro("%sxml-clauses", _clauses, is_library=True)
