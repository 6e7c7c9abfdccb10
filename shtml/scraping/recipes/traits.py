"""What a selector relies on, as far as its text shows. The checks and repair both ask this."""

import re

from shtml.scraping.fields.field import Field

_COUNT = re.compile(r":(nth|first|last|only)-|\[\d+\]|last\(\)")  # In CSS, and in XPath.
_SIBLING = re.compile(r"(?<=\S)\s*[+~](?!=)|-sibling::")
_EXCLUSION = re.compile(r":(not|contains)\(")


def counts_elements(field: Field) -> bool:
    """Does a field find its element by counting, as `td:nth-child(2)` does?"""
    return bool(_COUNT.search(str(field.source)))


def depends_on_order(field: Field) -> bool:
    """Would one more element shift this field? It counts, or steps to a sibling."""
    return counts_elements(field) or bool(_SIBLING.search(str(field.source)))


def skips_rows(each: str) -> bool:
    """Does a selector leave out some rows on purpose, as `tr:not(.sold)` does?"""
    return bool(_EXCLUSION.search(each) or _COUNT.search(each))


def asks_for_a_part(each: str) -> bool:
    """Does a selector take only the rows that have some part, as `tr:has(.price)` does?"""
    return ":has(" in each
