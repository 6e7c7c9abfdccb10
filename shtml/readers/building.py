"""What the readers share."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from shtml.errors import LimitError
from shtml.tree.grammar import ENCODING, URL, Element, noted


@contextmanager
def paused_collector() -> Iterator[None]:
    """Tuples under construction form no cycles, and searching them for some slows a parse."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    except MemoryError:
        raise LimitError("the document's tree does not fit in memory") from None
    finally:
        if was_running:
            gc.enable()


def with_origin(doc: Element, url: str | None, encoding: str | None) -> Element:
    """A fetched document notes its URL, and its encoding unless that is UTF-8."""
    if not isinstance(url, str):
        return doc
    return noted(doc, (URL, url), *([] if encoding == "utf-8" else [(ENCODING, encoding)]))
