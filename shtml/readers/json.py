"""Reading a tree that was stored as JSON, where tuples have become lists."""

import json
import re
from contextlib import suppress
from typing import Any

from shtml.errors import ParseError, TreeError, brief, too_deep
from shtml.markup.files import Source, errors_in, origin, plain_text
from shtml.tree.grammar import Forest, Node
from shtml.tree.validation import validate

_OPEN_STRING = re.compile(r'"(?:[^"\\]|\\.)*+\\?', re.DOTALL)
_SLIPS = {
    **dict.fromkeys("'“”", 'JSON puts text in straight double quotes, as in "text"'),
    **dict.fromkeys("/#", "JSON has no comments"),
    "(": "JSON has square brackets in place of parentheses",
}


def read_json(source: Source, encoding: str | None, max_bytes: int) -> Node | Forest:
    """The tree in a file of JSON, as `save` writes it."""
    with errors_in(origin(source).name):
        try:
            return validate(_as_tuples(json.loads(plain_text(source, encoding, max_bytes))))
        except json.JSONDecodeError as error:
            raise ParseError(_cause(error), error.lineno, error.colno) from None
        except (TreeError, ValueError) as error:
            raise ParseError(f"this JSON is not a tree: {error}") from None
        except RecursionError:
            raise too_deep() from None


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _cause(error: json.JSONDecodeError) -> str:
    """Why the text is not JSON, in plain words."""
    before = error.doc[: error.pos].strip()
    rest = error.doc[error.pos :].strip()
    if not before and not rest:
        return "there is no JSON: the file is empty"
    if not rest or _OPEN_STRING.fullmatch(rest):
        return "the JSON is cut short"
    if not before and rest[0] == "<":
        return "this is markup, not JSON"
    if not before and rest[0] in "(;":
        return "this is an s-expression, not JSON"
    if (before.endswith(",") and rest[0] in "]}") or re.match(r",\s*[\]}]", rest):
        return "JSON allows no comma before a closing bracket"
    with suppress(json.JSONDecodeError):
        json.loads(before)
        return "there is more after the end of the JSON; a file holds one tree"
    return _SLIPS.get(rest[0]) or f"this is not valid JSON: {brief(rest[:20])} is out of place"
