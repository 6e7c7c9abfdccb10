"""Noticing Python where Hy was expected, and saying how Hy writes it."""

import ast
import re
import warnings

from shtml.language.hy.from_python import in_hy

IN_PYTHON = "Or write Python itself, in shtml repl --python."

# A name with a bracket right after it, which Hy reads as two forms.
_CALL = re.compile(r"(?<!\S)(?<!defn )(?<!defmacro )(?<!for )(?!fn\[)([a-zA-Z][\w?!.-]*)[(\[]")
_STRING_OR_CALLEE = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\b[a-zA-Z]\w*(?:-[a-zA-Z]\w*)+(?=\()"""
)
_BEGINS_STATEMENT = re.compile(r"\s*(def|class|for|while|if|with) .*:[ \t]*(\n|\Z)")


def hint_for_program(source: str) -> str | None:
    """Return advice if the whole input is Python, and cannot have been meant as Hy.

    >>> hint_for_program('css("a", doc)')
    'In Hy, write (css "a" doc).'
    >>> hint_for_program("(f (g))") is None
    True
    """
    source = source.strip()
    if source.startswith("("):
        return None
    program = _as_python(source)
    if program is None and _BEGINS_STATEMENT.match(source):  # Its block is yet to be typed.
        program = _as_python(f"{source} ...")
    if program is None or not any(_is_only_python(node, source) for node in ast.walk(program)):
        return None
    if translation := in_hy(program):
        return f"In Hy, write {translation}."
    return "In Hy, a form is in parentheses with its name first, as in (defn f [x] (print x))."


def hint_for_call(source: str, code: str) -> str | None:
    """Return advice on the first call or subscript within Hy that is written as in Python.

    `code` is the source with each character of its strings and comments blanked out.
    """
    found = _CALL.search(code)
    if not found:
        return None
    name = found[1]
    end = _end_of_brackets(code, found.end(1))
    written = source[found.start() : end]
    bracketed = source[found.end(1) : end]
    program = _as_python(written)
    translation = in_hy(program) if program else None
    if translation is None:
        head = name if bracketed.startswith("(") else f"get {name}"
        translation = f"({head} {bracketed[1:-1]})"
    return f"In Hy, {' '.join(written.split())} is written {translation}."


def _end_of_brackets(code: str, start: int) -> int:
    """Return the offset just after the bracket that closes the one at `start`.

    What is inside is Python, so Hy's tokens are of no use here.
    """
    depth = 0
    for offset in range(start, len(code)):
        if code[offset] in "([{":
            depth += 1
        elif code[offset] in ")]}":
            depth -= 1
        if depth == 0:
            return offset + 1
    return len(code)


def _as_python(source: str) -> ast.Module | None:
    """Parse as Python, where the name in a call may have Hy's hyphens, as in css-one(...)."""

    def with_underscores(found: re.Match[str]) -> str:
        return found["string"] or found[0].replace("-", "_")

    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_STRING_OR_CALLEE.sub(with_underscores, source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_only_python(node: ast.AST, source: str) -> bool:
    """Is this a statement, or a call or subscript that makes no sense as two forms of Hy?

    `f (g)` could be Hy. `f(g)`, `f (a, b)` and `f ("a")` could not.
    """
    match node:
        case ast.Expr() | ast.AnnAssign():  # Hy's `x :key` reads as an annotation.
            return False
        case ast.stmt() | ast.Call(ast.Name(), [_, _, *_] | [ast.Constant()]):
            return True
        case ast.Call(head) | ast.Subscript(head) if isinstance(head, ast.Name | ast.Attribute):
            whole = ast.get_source_segment(source, node) or ""
            name = ast.get_source_segment(source, head) or ""
            return whole.startswith((f"{name}(", f"{name}["))
    return False
