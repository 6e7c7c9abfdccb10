"""The rules in a robots.txt, by RFC 9309."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

MAX_BYTES = 512 * 1024  # The RFC has a crawler read at least 500 KiB.

_RECORD = re.compile(rb"\s*(user agent|[\w-]+)(?:\s*:\s*|\s+)(.*)", re.IGNORECASE)
_KEYS = {  # With the misspellings that the large crawlers accept.
    **dict.fromkeys([b"user-agent", b"useragent", b"user agent"], "agent"),
    **dict.fromkeys(b"disallow dissallow dissalow disalow diasllow disallaw".split(), "disallow"),
    b"allow": "allow",
    b"crawl-delay": "delay",
    b"sitemap": "sitemap",
    b"site-map": "sitemap",
}
_ESCAPE = re.compile(rb"%[0-9a-fA-F]{2}")
_AGENT_NAME = re.compile(rb"\*(?!\S)|[a-z_-]*")  # Without a version or comment after it.
_SECONDS = re.compile(rb"\d+\.?\d*|\.\d+")
_BEFORE_PATH = re.compile(r"^[^/?]*//[^/?]*/?")


@dataclass(frozen=True, order=True)
class Rule:
    """Of the rules that match, the greatest decides: the longest, and then one that allows."""

    length: int
    allows: bool
    pieces: list[bytes]  # What lies between the stars of a pattern for the whole path.

    def matches(self, path: bytes) -> bool:
        """Is the path made of the pieces in order, with anything between them?"""
        if len(self.pieces) == 1:
            return path == self.pieces[0]
        first, *middle, last = self.pieces
        if not path.startswith(first):
            return False
        position = len(first)
        for piece in middle:
            found_at = path.find(piece, position)
            if found_at < 0:
                return False
            position = found_at + len(piece)
        return path.endswith(last, position)


@dataclass
class Group:
    """All that the file says to one crawler."""

    rules: list[Rule] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)

    def add(self, key: str, value: bytes) -> None:
        """Take in one line of the file, if it is a rule or a delay."""
        if key == "delay" and _SECONDS.fullmatch(value):
            self.delays.append(float(value))
        elif key in ("allow", "disallow") and value:
            self.rules.append(_rule(value, allows=key == "allow"))

    def allows(self, url: str) -> bool:
        target = _BEFORE_PATH.sub("/", url.partition("#")[0])
        path = _comparable(target.encode(errors="surrogateescape")) or b"/"
        best = max((rule for rule in self.rules if rule.matches(path)), default=None)
        return best is None or best.allows or path == b"/robots.txt"


def group_for(agent: str, data: bytes) -> Group:
    """Return the groups that name this crawler, as one; or if none does, those for `*`."""
    own_name = agent.lower().encode()
    groups: dict[bytes, Group] = {}
    addressed: set[bytes] = set()  # Which of our name and `*` the lines at hand are for.
    has_rules = False
    for key, value in _records(data):
        if key == "agent":
            if has_rules:  # A new group begins.
                addressed = set()
                has_rules = False
            name = _AGENT_NAME.findall(value.lower())[0]
            if name in (own_name, b"*"):
                addressed.add(name)
                groups.setdefault(name, Group())
        elif key in ("allow", "disallow"):
            has_rules = True
        for name in addressed:
            groups[name].add(key, value)
    return groups.get(own_name) or groups.get(b"*") or Group()


def sitemaps_in(data: bytes) -> list[str]:
    """The URLs on the Sitemap lines, as written. They belong to no group."""
    listed = [value for key, value in _records(data) if key == "sitemap" and value]
    return [value.decode(errors="replace") for value in listed]


def _records(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the key and value of each line that we understand."""
    if len(data) > MAX_BYTES:  # Only whole lines, for half a rule could allow too much.
        last_line_end = max(data.rfind(b"\r", 0, MAX_BYTES), data.rfind(b"\n", 0, MAX_BYTES))
        data = data[: last_line_end + 1]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    for line in data.lstrip(codecs.BOM_UTF8).splitlines():
        found = _RECORD.match(line.partition(b"#")[0])
        if found and found[1].lower() in _KEYS:
            yield _KEYS[found[1].lower()], found[2].strip()


def _rule(pattern: bytes, allows: bool) -> Rule:
    pieces = [_comparable(piece) for piece in pattern.removesuffix(b"$").split(b"*")]
    length = len(b"*".join(pieces))
    if pattern.endswith(b"$"):
        return Rule(length + len(b"$"), allows, pieces)
    return Rule(length, allows, [*pieces, b""])  # Anything may follow, as after a last star.


def _comparable(path: bytes) -> bytes:
    """Undo each escape in a path, unless its character would then mean something in a URL."""

    def undone(escape: re.Match[bytes]) -> bytes:
        byte = unquote_to_bytes(escape[0])
        return escape[0].upper() if byte in b"/?#&=+%" else byte

    return _ESCAPE.sub(undone, path)
