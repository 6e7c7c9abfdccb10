"""Sparing a document the check of its shape when it has only just been made or checked.

In `to_html(rename("i", "b", parse(page)))` two checks would take a fifth of the time, and tuples
cannot change between them. A tuple cannot be referred to weakly either. So the latest document
is held by an object that nothing but itself keeps alive, until the garbage collector next runs.
"""

import weakref
from typing import TypeVar

T = TypeVar("T")


class _Holder:
    def __init__(self) -> None:
        self.itself = self
        self.doc: object = self


_latest = weakref.ref(_Holder())


def vouched(doc: T) -> T:
    """Note that this document is sound, in place of the last one."""
    global _latest
    holder = _latest() or _Holder()
    holder.doc, _latest = doc, weakref.ref(holder)
    return doc


def is_vouched(doc: object) -> bool:
    holder = _latest()
    return holder is not None and holder.doc is doc


def forget() -> None:
    """Let the latest document go, so that its memory can serve the next."""
    if holder := _latest():
        holder.doc = holder
