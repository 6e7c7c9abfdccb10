"""Reading a tree that was stored as JSON, where tuples have become lists."""

import json
from typing import Any

from shtml.errors import ParseError, TreeError, too_deep
from shtml.markup.files import Source, errors_in, origin, plain_text
from shtml.tree.checking import validate
from shtml.tree.grammar import Forest, Node


def read_json(source: Source, encoding: str | None, max_bytes: int) -> Node | Forest:
    with errors_in(origin(source).name):
        try:
            return validate(_as_tuples(json.loads(plain_text(source, encoding, max_bytes))))
        except json.JSONDecodeError as error:
            raise ParseError(error.msg, error.lineno, error.colno) from None
        except (TreeError, ValueError) as error:
            raise ParseError(f"this JSON is not a tree: {error}") from None
        except RecursionError:
            raise too_deep() from None


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
