"""The attributes of a start tag, as they are written.

The parser finds every tag, so this never has to tell markup from text. It only looks inside one
tag, for what no parser reports: where each value is, and any attribute that is repeated.
"""

import re
from html import unescape

from shtml.markup.elements import XML
from shtml.markup.files import Span
from shtml.writers.patch.syntax import Scope, name_in

_ATTRIBUTE = re.compile(
    r"""[\s/]*+ (?P<name>[^\s/>][^\s/>=]*+)
        (?: \s*+=\s*+ (?P<value>"[^"]*+"|'[^']*+'|[^\s>]*+) )?""",
    re.VERBOSE | re.ASCII,
)


def attributes_in(source: str, tag: Span) -> list[re.Match[str]]:
    """A match for each attribute and the blanks before it, with the groups `name` and `value`."""
    found = []
    position = tag[0] + 1 + len(name_in(source[slice(*tag)]))
    while attribute := _ATTRIBUTE.match(source, position, tag[1]):
        found.append(attribute)
        position = attribute.end()
    return found


def scope_inside(start_tag: str, scope: Scope) -> dict[str, str]:
    """The prefixes in scope after a start tag."""
    inside = {"xml": XML, **(scope or {})}
    if "xmlns" in start_tag:
        for attribute in attributes_in(start_tag, (0, len(start_tag))):
            word, _, prefix = attribute["name"].partition(":")
            if word == "xmlns":
                inside[prefix] = unescape((attribute["value"] or "")[1:-1])
    return inside
