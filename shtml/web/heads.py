"""Reading the head of a response as a browser does."""

import re
from functools import lru_cache

_TOKEN = r"[\w!#$%&'*+.^`|~-]+"
_FIELD = re.compile(rf"({_TOKEN})[ \t]*:(.*)".encode(), re.DOTALL)
_MEDIA_TYPE = re.compile(
    rf"\s*(?P<type>{_TOKEN}/{_TOKEN})\s*(?P<parameters>;.*)?", re.ASCII | re.DOTALL
)
# Its second branch passes over a quoted parameter, in which "charset=" means nothing.
_CHARSET = re.compile(r""";\s*(?:charset=("[^"]*|[^;]+)|[^;"]*"[^"]*"?)""", re.IGNORECASE)
_LIST_ITEM = re.compile(r'(?:[^,"]|"[^"]*"?)+')  # A comma within quotes does not end one.
_UNKNOWN_TYPES = ("unknown/unknown", "application/unknown")

_HEAD_START = b"HTTP/"
_HEAD_END = re.compile(rb"\n\r?\n")
_MAX_HEAD = 100 * 1024
_INTERIM_STATUS = re.compile(rb"\S+ 1")  # Such as 103 Early Hints, after which comes another head.
_FOLD = re.compile(rb"(?<=[^\r\n])\r?\n[ \t]+")  # An indented line continues the one before it.
_LINE_END = re.compile(rb"\r?\n")
_CONTROL = re.compile(rb"[\0\r\v\f]")
_LENGTHS = re.compile(rb"[\s,]*\d[\d\s,]*")
_CHUNKED = b"Transfer-Encoding: chunked"


class HeadFilter:
    """Passes one response on, less the header lines that a browser skips and h11 would refuse."""

    def __init__(self) -> None:
        self._held = b""  # The start of a head whose end has not come yet.
        self._is_past_head = False

    def feed(self, data: bytes) -> bytes:
        """Take the next bytes, and return those that are ready. No data means the end."""
        if self._is_past_head:
            return data
        ready = b""
        rest = self._held + data
        while rest.startswith(_HEAD_START) and (end := _HEAD_END.search(rest, 0, _MAX_HEAD)):
            head = rest[: end.start()]
            rest = rest[end.end() :]
            ready += _repaired(head)
            if not _INTERIM_STATUS.match(head):
                self._is_past_head = True
                return ready + rest
        if data and _may_become_head(rest):
            self._held = rest
            return ready
        self._is_past_head = True  # It is not HTTP, and h11 will say so.
        return ready + rest


def _may_become_head(data: bytes) -> bool:
    return len(data) <= _MAX_HEAD and _HEAD_START.startswith(data[: len(_HEAD_START)])


def _repaired(head: bytes) -> bytes:
    """Return a head with only the lines that a browser would heed, and its closing blank line."""
    status, *lines = _LINE_END.split(_FOLD.sub(b" ", head.rstrip(b"\r")))
    kept = [status]
    for line in lines:
        field = _FIELD.fullmatch(line)
        if field is None:
            continue
        name, value = field.groups()
        if name.lower() == b"transfer-encoding":
            if b"chunked" in value.lower() and _CHUNKED not in kept:
                kept.append(_CHUNKED)
        elif name.lower() != b"content-length" or _LENGTHS.fullmatch(value):
            kept.append(name + b":" + _CONTROL.sub(b" ", value))
    return b"\r\n".join(kept) + b"\r\n\r\n"


@lru_cache(maxsize=64)  # Each reply is asked for its type several times, and a site has few.
def content_type(header: str) -> tuple[str, str | None]:
    """Return the media type and charset, by the Fetch standard. The type is "" if it is unknown.

    The last type counts. It keeps the charset of the one before it, if that is the same type.

    >>> content_type("text/plain, text/html; charset=gbk, text/html, */*")
    ('text/html', 'gbk')
    """
    media_type = ""
    charset = None
    for item in _LIST_ITEM.findall(header):
        found = _MEDIA_TYPE.fullmatch(item)
        if found is None or found["type"] == "*/*":
            continue
        if found["type"].lower() != media_type:
            media_type = found["type"].lower()
            charset = None
        charset = _charset_in(found["parameters"] or "") or charset
    if media_type in _UNKNOWN_TYPES:
        return "", charset
    return media_type, charset


def _charset_in(parameters: str) -> str:
    """Return the first charset in a text such as "; a=b; charset=gbk", or "" if it has none."""
    for found in _CHARSET.finditer(parameters):
        if found[1]:
            return found[1].strip(" \t\"'")
    return ""
