"""XML, and HTML as it is written, as a stream of events."""

from shtml.stream.building import build, subtrees
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Namespace, Start, Text
from shtml.stream.parsing import Push, pull, sax

__all__ = [
    "pull", "Push", "sax", "build", "subtrees",
    "Event", "Start", "End", "Text", "Comment", "Instruction", "Doctype", "Namespace",
]  # fmt: skip
