"""Getting HTML's entities and bare ampersands past expat.

Each such & is *masked*: swapped for a noncharacter on the way in, and restored on the way out.
Only then is it known whether it stood in text, where it is decoded, or in CDATA or a comment,
where it is not. One character replaces one, so expat's columns stay true.
"""

import re
from collections.abc import Container, Mapping
from html.entities import html5

_BARE = "\ufdd0"  # Masks an & that begins no reference.
_NAMED = "\ufdd1"  # Masks the & of a reference.
_ESCAPE = "\ufdd2"  # With a digit, stands for one of these three that the document has itself.
_MASKS = (_BARE, _NAMED, _ESCAPE)
_MASKED = re.compile(f"{_BARE}|{_NAMED}(?P<name>[^;]*);|{_ESCAPE}(?P<digit>[012])")

_PREDEFINED = {"amp", "lt", "gt", "quot", "apos"}
_AMPERSAND = re.compile(
    r"&(?!amp;|lt;|gt;|quot;)"
    r"(?:(?P<mask>#x0*[fF][dD][dD][012]|#0*6497[678]);"  # A reference to one of the masks.
    r"|(?P<number>#[0-9]+|#x[0-9a-fA-F]+);"
    r"|(?P<name>[^\W\d][\w.:-]*);)?"
)


class Unacceptable(Exception):
    """A masked & cannot be decoded. `masked` is the piece of text that is at fault."""

    def __init__(self, problem: str, masked: str) -> None:
        super().__init__(problem, masked)
        self.problem = problem
        self.masked = masked


def mask(markup: str, declared: Container[str], in_dtd: bool) -> str:
    """The markup with each & masked that expat would refuse, given the `declared` entities."""

    def masked(found: re.Match[str]) -> str:
        written = found[0]
        name = found["name"]
        if found["number"] or name in _PREDEFINED or name in declared:
            return written
        if name and in_dtd and f"{name};" not in html5:  # It may be declared further on.
            return written
        if written == "&":
            return _BARE
        return _NAMED + written[1:]

    for character in reversed(_MASKS):  # The escape goes first, or it would be escaped twice.
        markup = markup.replace(character, f"{_ESCAPE}{_MASKS.index(character)}")
    return _AMPERSAND.sub(masked, markup)


def undefined_in(markup: str, entities: Mapping[str, str]) -> str | None:
    """The name of an undeclared entity that the markup uses, directly or through `entities`."""
    waiting = [markup]
    seen = set(_PREDEFINED)
    while waiting:
        for found in _AMPERSAND.finditer(waiting.pop()):
            name = found["name"]
            if not name or name in seen:
                continue
            if name not in entities:
                return name
            seen.add(name)
            waiting.append(entities[name])
    return None


def literal(masked: str) -> str:
    """The text as it was written, before it was masked."""

    def unmasked(found: re.Match[str]) -> str:
        if found["digit"]:
            return _MASKS[int(found["digit"])]
        return "&" + found[0][1:]

    if masked.isascii():
        return masked
    return _MASKED.sub(unmasked, masked)


def decoded(masked: str, strict: bool) -> str:
    """The text with each masked reference replaced by what it means. May raise Unacceptable."""

    def meaning(found: re.Match[str]) -> str:
        if found["digit"]:
            return _MASKS[int(found["digit"])]
        name = found["name"]
        if not name:
            if strict:
                raise Unacceptable("a bare & must be written &amp;", found[0])
            return "&"
        if name.startswith("#x"):
            return chr(int(name[2:], 16))
        if name.startswith("#"):
            return chr(int(name[1:].lstrip("0")))  # int() refuses thousands of digits, even zeros.
        if strict or f"{name};" not in html5:
            raise Unacceptable(f"the entity &{name}; is not defined", found[0])
        return html5[f"{name};"]

    if masked.isascii():
        return masked
    return _MASKED.sub(meaning, masked)
