"""The top-level definitions of a model answer: what each is called, and which others it needs."""

import ast
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shtml.labs.format.outline import WrittenForm, lisp_expressions, python_span
from shtml.language.code import identifier
from shtml.spans import SourceText, Span

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LISP_DEFINERS = re.compile(r"define.*|defn|defmacro|defclass|setv")
_QUASIQUOTING_MACROS = ("define-macro", "defmacro")
_LISP_LAMBDAS = ("lambda", "lambda*", "fn")
_LISP_CONTAINERS = ("list", "vector", "cons")
_REST_OF_LINE = re.compile(r"[ \t]*;.*")
_INDENTED_COMMENTS = re.compile(r"[ \t]*(?:#.*)?(?:\n+[ \t]+#.*)*")


class Body(NamedTuple):
    """The part of a function that a student could be asked to write, and what stands in for it."""

    span: Span
    stub: str


@dataclass(frozen=True, eq=False)
class Definition:
    name: str  # As an identifier, like those of `mentions`.
    span: Span
    bodies: list[Body]  # A class has one for each method.
    mentions: set[str]
    kind: str  # "function" (or class, or macro), "data" (a literal or a record type), or "value".


def definitions_in(source: SourceText, suffix: str) -> list[Definition]:
    """Each top-level definition, in order.

    >>> [each.name for each in definitions_in(SourceText("(define (my-sum xs) 0)"), "scm")]
    ['my_sum']
    """
    if suffix == "py":
        return list(_python_definitions(source, ast.parse(source.text).body))
    return list(_lisp_definitions(lisp_expressions(source, suffix)))


def reached_from(
    roots: Iterable[Definition], definitions: list[Definition], closed: Container[str] = ()
) -> list[Definition]:
    """The roots and all that they need. The definitions named in `closed` are not entered."""
    reached = list(roots)
    for definition in reached:  # The list grows as it is read.
        for other in definitions:
            is_new = other not in reached and other.name not in closed
            if is_new and other.name in definition.mentions:
                reached.append(other)
    return reached


def _python_definitions(source: SourceText, statements: list[ast.stmt]) -> Iterator[Definition]:
    for statement in statements:
        span = _with_decorators(source, statement)
        mentions = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        match statement:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield Definition(
                    name, span, _python_bodies(source, statement), mentions, "function"
                )
            case ast.ClassDef(name=name):
                methods = [each for each in statement.body if isinstance(each, _FUNCTIONS)]
                bodies = [body for each in methods for body in _python_bodies(source, each)]
                yield Definition(name, span, bodies, mentions, "function" if bodies else "data")
            case (
                ast.Assign(targets=[ast.Name(id=name), *_], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                kind = "value" if len(mentions) > 1 else "data"
                if isinstance(value, ast.Lambda):
                    kind = "function"
                    value = value.body
                body = Body(python_span(source, value), "todo()")
                yield Definition(name, span, [body], mentions, kind)
            case ast.If() | ast.Try():
                yield from _python_definitions(source, [*statement.body, *statement.orelse])


def _with_decorators(source: SourceText, statement: ast.stmt) -> Span:
    span = python_span(source, statement)
    if decorators := getattr(statement, "decorator_list", None):
        first = python_span(source, decorators[0])
        return span._replace(start=source.text.rindex("@", 0, first.start))
    return span


def _python_bodies(
    source: SourceText, function: ast.FunctionDef | ast.AsyncFunctionDef
) -> list[Body]:
    """All that follows the docstring, with the comments among it."""
    statements = function.body[1:] if ast.get_docstring(function) else function.body
    if not statements:
        return []
    first = _with_decorators(source, statements[0])
    start = first.start
    if not source.line(first.line)[: first.column - 1].strip():
        header_end = function.lineno
        if statements[0] is not function.body[0]:
            header_end = function.body[0].end_lineno or header_end
        for number in range(first.line - 1, header_end, -1):
            line = source.line(number)
            if line.strip() and not line.lstrip().startswith("#"):
                break
            if line.strip():
                start = source.line_starts[number - 1] + min(line.index("#"), first.column - 1)
    missing_indent = " " * (first.column - source.position(start)[1])
    end = python_span(source, function).end
    if comments := _INDENTED_COMMENTS.match(source.text, end):
        end = comments.end()
    stub = "return todo()" if _gives_a_value(function) else "todo()"
    return [Body(Span(source, start, end), missing_indent + stub)]


def _gives_a_value(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    for node in ast.walk(function):
        if isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value:
            return True
    return False


def _lisp_definitions(expressions: list[WrittenForm]) -> Iterator[Definition]:
    for expression in expressions:
        if expression.head in ("begin", "do"):
            yield from _lisp_definitions(expression.items[1:])
        elif _LISP_DEFINERS.fullmatch(expression.head) and len(expression.items) > 2:
            words = [each.text for each in expression.walk() if each.kind == "word"]
            mentions = {_lisp_identifier(word) for word in words}
            kind, bodies = _lisp_kind_and_bodies(expression)
            yield Definition(_lisp_name(expression), expression.span, bodies, mentions, kind)


def _lisp_identifier(word: str) -> str:
    return word if "." in word else identifier(word)


def _lisp_name(definition: WrittenForm) -> str:
    if definition.head.startswith("define"):
        names = definition.items[1].walk()
    else:
        names = definition.items[1:]  # Decorators, in brackets, may come first.
    for each in names:
        if each.kind == "word" and not each.text.startswith(":"):
            return _lisp_identifier(each.text)
    return ""


def _lisp_kind_and_bodies(definition: WrittenForm) -> tuple[str, list[Body]]:
    head = definition.head
    _, target, value, *_ = definition.items
    if head in ("define-record-type", "define-struct"):
        return "data", []
    if head == "defclass":
        methods = [each for each in definition.items if each.head == "defn"]
        bodies = [_hy_body(method) for method in methods]
        return "function" if bodies else "data", bodies
    if head in ("defn", "defmacro"):
        return "function", [_hy_body(definition)]
    if target.kind == "open":
        return "function", [_lisp_body(definition, target)]
    if value.head in _LISP_LAMBDAS and len(value.items) > 2:
        return "function", [_lisp_body(definition, value.items[1], closers="))")]
    body = Body(value.span, "(todo)")
    if head == "define-syntax":
        return "function", [body._replace(stub="(syntax-rules () ((_ . operands) (todo)))")]
    return "data" if _is_literal(value) else "value", [body]


def _is_literal(value: WrittenForm) -> bool:
    if value.kind == "prefix":
        return value.text.startswith("'")
    if value.kind != "open":
        return True
    if value.head in _LISP_CONTAINERS or not value.text.startswith("("):
        return all(map(_is_literal, value.items))
    return value.head == "quote"


def _hy_body(function: WrittenForm) -> Body:
    """All that follows the parameters, and the docstring if there is one."""
    rest = function.items[1:]
    while len(rest) > 1 and (rest[0].kind != "word" or rest[0].text.startswith(":")):
        rest = rest[1:]  # Decorators and annotations come before the name.
    header = rest[:2]
    if len(rest) > 3 and rest[2].kind == "string":
        header = rest[:3]
    return _lisp_body(function, header[-1])


def _lisp_body(definition: WrittenForm, header: WrittenForm, closers: str = ")") -> Body:
    """From the end of the header to the end of the definition, and a comment on that line."""
    source, _, end = definition.span
    if definition.text.endswith("]"):
        closers = closers[:-1] + "]"
    if comment := _REST_OF_LINE.match(source.text, end):
        end = comment.end()
    indent = " " * (definition.span.column + 1)
    body = Span(source, header.span.end, end)
    return Body(body, f"\n{indent}{_todo_within(definition, body)}{closers}")


def lisp_todo(blank: Span, suffix: str) -> str:
    """Return what stands for a blank in a starter of Scheme or Hy."""
    for definition in lisp_expressions(blank.source, suffix):
        if definition.span.holds(blank):
            return _todo_within(definition, blank)
    return "(todo)"


def _todo_within(definition: WrittenForm, blank: Span) -> str:
    """A macro expands to its todo, so that the starter loads, and only a use of the macro fails."""
    if definition.head not in _QUASIQUOTING_MACROS:
        return "(todo)"
    around = [each for each in definition.walk() if each.span.holds(blank) and each.span != blank]
    prefixes = [each for each in around if each.kind == "prefix"]
    if prefixes and prefixes[-1].text.startswith(("`", "'")):
        return "(todo)"
    return "`(todo)"
