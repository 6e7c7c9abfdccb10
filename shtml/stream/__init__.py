"""XML, and HTML as it is written, as a stream of events."""

from shtml.stream.building import build
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Namespace, Start, Text
from shtml.stream.parsing import Push, pull, sax
from shtml.stream.picking import subtrees

__all__ = [
    "pull", "Push", "sax", "build", "subtrees",
    "Event", "Start", "End", "Text", "Comment", "Instruction", "Doctype", "Namespace",
]  # fmt: skip
