"""XML, and HTML as it is written, as a stream of events."""

from shtml.stream.builder import build
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Namespace, Start, Text
from shtml.stream.parsers import Push, pull, sax
from shtml.stream.selection import subtrees

__all__ = [
    "pull", "Push", "sax", "build", "subtrees",
    "Event", "Start", "End", "Text", "Comment", "Instruction", "Doctype", "Namespace",
]  # fmt: skip
