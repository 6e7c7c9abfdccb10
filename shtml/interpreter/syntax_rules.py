"""syntax-rules: match a use of a macro against each pattern, and fill in the template."""

from dataclasses import dataclass
from typing import TypeAlias

from shtml.interpreter.data import value_of
from shtml.interpreter.equivalence import is_equal
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.scopes import Alias, Scope, key_of, malformed
from shtml.sexp.forms import Atom, Form, List, Name, Vector
from shtml.spans import Span

# What a pattern variable matched: a form, or under an ellipsis a list with one match for each.
Match: TypeAlias = "Form | list[Match]"
Matches: TypeAlias = dict[object, Match]


@dataclass(eq=False)
class _Use:
    """One use of a macro. The aliases that it makes are told from all others by it."""

    span: Span
    scope: Scope


class SyntaxRules:
    """The rules of one macro, and the scope in which it was defined."""

    def __init__(self, form: List, scope: Scope) -> None:
        self._scope = scope
        self._ellipsis: Name | None = None  # If it is not the usual one.
        rest = form.items[1:]
        if rest and isinstance(rest[0], Name):
            self._ellipsis = rest[0]
            rest = rest[1:]
        if not (rest and isinstance(rest[0], List)):
            raise malformed(form)
        self._literals = {key_of(name) for name in rest[0].items if isinstance(name, Name)}
        self._rules: list[tuple[List, Form]] = []
        for rule in rest[1:]:
            match rule:
                case List([List([_, *parts]) as pattern, template]):
                    self._rules.append((List(parts, pattern.span, pattern.tail), template))
                case _:
                    raise malformed(form, rule)

    def transform(self, form: List, scope: Scope) -> Form:
        """Return the expansion of a use, by the first rule whose pattern fits it."""
        use = _Use(form.span, scope)
        operands = List(form.items[1:], form.span, form.tail)
        for pattern, template in self._rules:
            matches: Matches = {}
            if self._match(pattern, operands, matches, use):
                return self._fill(template, matches, use)
        keyword = form.items[0]
        name = keyword.name.lstrip("%") if isinstance(keyword, Name) else "macro"
        problem = f"this {name} is malformed: it fits none of the macro's patterns"
        raise SchemeError(problem, "syntax", form.span)

    def _is_ellipsis(self, form: Form) -> bool:
        if not isinstance(form, Name) or key_of(form) in self._literals:
            return False
        if self._ellipsis:
            return key_of(form) == key_of(self._ellipsis)
        return self._scope.is_word(form, "...")

    # Patterns.

    def _match(self, pattern: Form, form: Form, matches: Matches, use: _Use) -> bool:
        """Does the form fit? What the pattern's variables match is added to `matches`."""
        if isinstance(pattern, Name):
            if key_of(pattern) in self._literals:
                return isinstance(form, Name) and self._means_the_same(pattern, form, use)
            if pattern.name != "_":
                matches[key_of(pattern)] = form
            return True
        if isinstance(pattern, List):
            listed = form if isinstance(form, List) else List([], form.span, form)
            return self._match_list(pattern, listed, matches, use)
        if isinstance(pattern, Vector):
            return isinstance(form, Vector) and self._match_list(
                List(pattern.items, pattern.span), List(form.items, form.span), matches, use
            )
        return type(form) is type(pattern) and is_equal(value_of(pattern), value_of(form))

    def _means_the_same(self, literal: Name, name: Name, use: _Use) -> bool:
        """Does a name in a use have the same binding as this literal of the macro?"""
        meaning = self._scope.local(literal)
        return meaning is use.scope.local(name) and (bool(meaning) or literal.name == name.name)

    def _match_list(self, pattern: List, form: List, matches: Matches, use: _Use) -> bool:
        patterns = pattern.items
        forms = form.items
        dots = next((n for n, item in enumerate(patterns) if n and self._is_ellipsis(item)), None)
        if dots:
            # The pattern before the ellipsis takes every form that the others leave over.
            start = dots - 1
            repeated = patterns[start]
            patterns = patterns[:start] + patterns[dots + 1 :]
            if len(forms) < len(patterns):
                return False
            end = start + len(forms) - len(patterns)
            if not self._match_each(repeated, forms[start:end], matches, use):
                return False
            forms = forms[:start] + forms[end:]
        if len(forms) < len(patterns):
            return False
        rest = _list(forms[len(patterns) :], form.span, form.tail)
        if pattern.tail is None:
            if not (isinstance(rest, List) and not rest.items):
                return False
        elif not self._match(pattern.tail, rest, matches, use):
            return False
        pairs = zip(patterns, forms, strict=False)
        return all(self._match(part, item, matches, use) for part, item in pairs)

    def _match_each(self, pattern: Form, forms: list[Form], matches: Matches, use: _Use) -> bool:
        """Match a pattern before an ellipsis to each form. Its variables are bound to lists."""
        each: list[Matches] = [{} for _ in forms]
        for form, found in zip(forms, each, strict=True):
            if not self._match(pattern, form, found, use):
                return False
        for name in _names_in(pattern):
            key = key_of(name)
            if not (key in self._literals or name.name == "_" or self._is_ellipsis(name)):
                matches[key] = [found[key] for found in each]
        return True

    # Templates.

    def _fill(self, template: Form, matches: Matches, use: _Use, is_escaped: bool = False) -> Form:
        """Return a template with its pattern variables replaced, and its other names aliased.

        The template's own parts get the span of the use, so that errors point there.
        """
        if isinstance(template, Name):
            found = matches.get(key_of(template))
            if isinstance(found, list):
                problem = f"{template.name} needs an ellipsis after it, as it has in the pattern"
                raise SchemeError(problem, "syntax", template.span)
            return found or Alias(template.name, use.span, template, self._scope, use)
        if isinstance(template, Vector):
            return Vector(self._fill_each(template.items, matches, use, is_escaped), use.span)
        if isinstance(template, Atom):
            return Atom(template.kind, template.value, use.span)
        if not isinstance(template, List):
            return template
        if not is_escaped and len(template.items) == 2 and self._is_ellipsis(template.items[0]):
            return self._fill(template.items[1], matches, use, is_escaped=True)
        items = self._fill_each(template.items, matches, use, is_escaped)
        tail = template.tail and self._fill(template.tail, matches, use, is_escaped)
        return _list(items, use.span, tail)

    def _fill_each(
        self, templates: list[Form], matches: Matches, use: _Use, is_escaped: bool
    ) -> list[Form]:
        groups: list[tuple[Form, list[Matches]]] = []  # Each template, and what to fill it with.
        for template in templates:
            if groups and not is_escaped and self._is_ellipsis(template):
                repeated, rounds = groups.pop()
                rounds = [inner for outer in rounds for inner in _repeats(repeated, outer, use)]
                groups.append((repeated, rounds))
            else:
                groups.append((template, [matches]))
        return [
            self._fill(template, each, use, is_escaped)
            for template, rounds in groups
            for each in rounds
        ]


def _repeats(template: Form, matches: Matches, use: _Use) -> list[Matches]:
    """The matches for each round of a template that an ellipsis follows."""
    columns = {}
    for name in _names_in(template):
        found = matches.get(key_of(name))
        if isinstance(found, list):
            columns[key_of(name)] = found
    if not columns:
        problem = "this has an ellipsis after it, but nothing in it repeats"
        raise SchemeError(problem, "syntax", template.span)
    if len({len(column) for column in columns.values()}) > 1:
        problem = "the parts that this macro repeats together differ in number"
        raise SchemeError(problem, "syntax", use.span)
    rows = zip(*columns.values(), strict=True)
    return [matches | dict(zip(columns, row, strict=True)) for row in rows]


def _names_in(form: Form | None) -> list[Name]:
    if isinstance(form, Name):
        return [form]
    if isinstance(form, List):
        return [name for part in [*form.items, form.tail] for name in _names_in(part)]
    if isinstance(form, Vector):
        return [name for part in form.items for name in _names_in(part)]
    return []


def _list(items: list[Form], span: Span, tail: Form | None) -> Form:
    """The list (items . tail), in the one way that the reader would give it."""
    if isinstance(tail, List):
        return List(items + tail.items, span, tail.tail) if items else tail
    return tail if tail and not items else List(items, span, tail)
