"""Getting HTML's entities and bare ampersands past expat.

Each such & is swapped for a noncharacter on the way in, and restored on the way out. Only then
is it known whether it stood in text, where it is decoded, or in CDATA or a comment, where it is
not. One character replaces one, so expat's columns stay true.
"""

import re
from collections.abc import Container, Mapping
from html.entities import html5

BARE, NAMED, ESCAPE = MASKS = "\ufdd0\ufdd1\ufdd2"
MASKED = re.compile(f"{BARE}|{NAMED}([^;]*);|{ESCAPE}([012])")

_PREDEFINED = {"amp", "lt", "gt", "quot", "apos"}
_TO_MASK = re.compile(
    r"&(?!amp;|lt;|gt;|quot;)"
    r"(?:(?P<mask>#x0*[fF][dD][dD][012]|#0*6497[678]);"
    r"|(?P<number>#[0-9]+|#x[0-9a-fA-F]+);"
    r"|(?P<name>[^\W\d][\w.:-]*);)?"
)


class Unacceptable(Exception):
    """Its arguments are the problem, and the masked text that has it."""


def mask(markup: str, declared: Container[str], in_dtd: bool) -> str:
    def masked(found: re.Match[str]) -> str:
        written, name = found[0], found["name"]
        if found["number"] or name in _PREDEFINED or name in declared:
            return written
        if name and in_dtd and f"{name};" not in html5:  # It may be declared further on.
            return written
        return BARE if written == "&" else NAMED + written[1:]

    for own in reversed(MASKS):  # Any that the document has itself.
        markup = markup.replace(own, f"{ESCAPE}{MASKS.index(own)}")
    return _TO_MASK.sub(masked, markup)


def undefined_in(markup: str, entities: Mapping[str, str]) -> str | None:
    """An entity that is not declared, to which this refers by way of those that are."""
    waiting, seen = [markup], set(_PREDEFINED)
    while waiting:
        for name in filter(None, (found["name"] for found in _TO_MASK.finditer(waiting.pop()))):
            if name not in seen and name not in entities:
                return name
            waiting += [] if name in seen else [entities[name]]
            seen.add(name)
    return None


def literal(masked: str) -> str:
    """The text as it was written."""
    if masked.isascii():
        return masked
    return MASKED.sub(lambda m: MASKS[int(m[2])] if m[2] else f"&{m[0][1:]}", masked)


def decoded(masked: str, strict: bool) -> str:
    """The text with what was masked decoded."""

    def meaning(found: re.Match[str]) -> str:
        name = found[1]
        if found[2]:
            return MASKS[int(found[2])]
        if name and name[0] == "#":
            return chr(int(name[2:], 16) if name[1] == "x" else int(name[1:].lstrip("0")))
        if name and (strict or f"{name};" not in html5):
            raise Unacceptable(f"the entity &{name}; is not defined", found[0])
        if strict:
            raise Unacceptable("a bare & must be written &amp;", found[0])
        return html5[f"{name};"] if name else "&"

    return masked if masked.isascii() else MASKED.sub(meaning, masked)
