"""The practice site's calendar, which has no last page. No other page links to it."""

import re

_DAY_PATH = re.compile(r"/calendar/([1-9][0-9]{0,99})\.html")  # int() refuses a very long number.
_DAYS_IN_WEEK = 7
_DAYS_BETWEEN_WALKS = 3


def day_at(path: str) -> int | None:
    """Return the number of the day whose page is at this path, or None if no day's page is.

    >>> day_at("/calendar/12.html"), day_at("/calendar/0.html")
    (12, None)
    """
    found = _DAY_PATH.fullmatch(path)
    if found is None:
        return None
    return int(found[1])


def day_body(day: int) -> str:
    """Return the markup of a day's event, if it has one, and its links. The next day's is first."""
    parts = []
    if day % _DAYS_BETWEEN_WALKS == 0:
        parts.append('<p class="event">Guided walk</p>')
    parts.append(f'<a rel="next" href="{day + 1}.html">Next day</a>')
    parts.append(f'<a href="{day + _DAYS_IN_WEEK}.html">A week later</a>')
    if day > 1:
        parts.append(f'<a rel="prev" href="{day - 1}.html">The day before</a>')
    return "\n".join(parts)
