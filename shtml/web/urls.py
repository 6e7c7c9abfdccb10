"""URLs as browsers read them."""

import ipaddress
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias
from urllib.parse import quote, unquote_to_bytes

from shtml.errors import FetchError, brief
from shtml.host import IN_BROWSER

PRACTICE_HOST = "shtml.test"

Resolve: TypeAlias = Callable[[str], str | None]  # From a reference to its URL, if it has one.

_OUTER_SPACE = "".join(map(chr, range(0x21)))
_ASCII = "".join(map(chr, range(0x80)))
# A path from the root that the parser would leave as it is: nothing to escape, no "//" and no "..".
_PLAIN_PATH = re.compile(r"(?:/[\w-][\w.-]*+)++/?", re.ASCII)
_UP_TO_PATH = re.compile(r"https?://[^/\\?#\s]+(?=[/\\?#]|\Z)")
_AROUND_QUERY = re.compile(r"(?P<before>[^?#]*\?)(?P<query>[^#]*)(?P<after>.*)", re.DOTALL)
_OTHER_SCHEME = re.compile(r"(?!https?:)\w+:", re.IGNORECASE)
# An IPv6 address in one of these networks stands for the IPv4 address in its last four bytes.
_CARRIES_IPV4 = [ipaddress.ip_network(net) for net in ("::/96", "::ffff:0:0/96", "64:ff9b::/96")]


def resolver(base: str | None, encoding: str = "utf-8") -> Resolve:
    """Return a function from a reference to its absolute URL, or to None if it is not a URL.

    With no base, a relative reference comes back as written.

    >>> resolver("http://shtml.test/trees/")("../map.html")
    'http://shtml.test/map.html'
    """
    join_url, normalize_url = _url_parser()
    root = root_of(base)

    def resolve(reference: str) -> str | None:
        # Most links are plain paths, and this spares them the parser; see benchmarks/crawl.py.
        if root and _PLAIN_PATH.fullmatch(reference):
            return root + reference
        written = reference if reference.isascii() else _encode_query(reference, encoding)
        try:
            return join_url(base, written) if base else normalize_url(written)
        except ValueError:
            if not base and _is_relative(reference):
                return reference
            return None

    return resolve


def resolve_all(references: Sequence[str | None], resolve: Resolve) -> list[str]:
    """Return the URL of each reference that has one, in order. Repeats are resolved only once."""
    written = [reference for reference in references if reference is not None]
    resolved = {reference: resolve(reference) for reference in set(written)}
    urls = [resolved[reference] for reference in written]
    return [url for url in urls if url is not None]


def root_of(url: str | None) -> str | None:
    """Return all that comes before the path of a web URL, in normal form; or else None."""
    found = _UP_TO_PATH.match(url or "")
    return _normal_root(found[0]) if found else None


@lru_cache(maxsize=256)  # The pages of a site share their root.
def _normal_root(root: str) -> str | None:
    join_url, _ = _url_parser()
    try:
        return join_url(root, "/").removesuffix("/")
    except ValueError:
        return None


def _is_relative(reference: str) -> bool:
    """Would this reference, which is no URL by itself, be one if it had a base?"""
    return resolver("ftp://any.invalid/")(reference) is not None


def _url_parser() -> tuple[Callable[[str, str], str], Callable[[str], str]]:
    """One function for a base and a reference, and one for a whole URL. Both raise ValueError."""
    if IN_BROWSER:
        return _join_in_browser, partial(_join_in_browser, None)
    from ada_url import join_url, normalize_url

    return join_url, normalize_url


def _join_in_browser(base: str | None, reference: str) -> str:
    from js import URL

    if not URL.canParse(reference, base):
        raise ValueError(reference)
    return str(URL.new(reference, base).href)


def _encode_query(reference: str, encoding: str) -> str:
    """A browser sends the query in the page's own encoding, and all the rest in UTF-8."""
    found = _AROUND_QUERY.match(reference.strip(_OUTER_SPACE))
    if not found or encoding.startswith("utf-") or _OTHER_SCHEME.match(found["before"]):
        return reference
    import webencodings

    def encoded(character: str) -> str:
        try:
            return quote(webencodings.encode(character, encoding), safe=_ASCII.replace("#", ""))
        except (UnicodeError, LookupError):
            return quote(f"&#{ord(character)};")

    return found["before"] + "".join(map(encoded, found["query"])) + found["after"]


def is_web(url: str) -> bool:
    """Is this an http or https URL? It must be in normal form, with its scheme in lower case."""
    return url.startswith(("http://", "https://"))


def address(url: str) -> str:
    """What identifies a page: an absolute URL less its fragment and any credentials."""
    return hide_credentials(url.partition("#")[0])


def hide_credentials(url: str) -> str:
    """Return the URL without its `user:password@`, if it has one."""
    if "@" not in url:
        return url
    return re.sub(r"^(\s*(?:[a-zA-Z][\w+.-]*:)?//)[^/?#]*@", r"\1", url)


def web_url(url: object) -> str:
    """The normal form of a URL that the user wants fetched."""
    if not isinstance(url, str):
        raise FetchError(f"expected a URL, got {brief(url)}")
    shown = re.sub(r"(?<=//).*@|^[^/]*@", "", url)  # No password, even if the URL is malformed.
    normal = resolver(None)(url)
    if normal is None:
        raise FetchError("this is not a valid URL", shown)
    if not is_web(normal):
        raise FetchError("a URL to fetch must start with http:// or https://", shown)
    return normal


def credentials(url: str) -> bytes | None:
    """The `user:password` in a normal URL."""
    found = re.match(r"https?://([^/?#:]*):?([^/?#]*)@", url)
    return unquote_to_bytes(f"{found[1]}:{found[2]}") if found else None


class Parts(NamedTuple):
    origin: str  # https://example.test:8443
    authority: str  # example.test:8443
    host: str  # example.test, or an IP address without brackets
    target: str  # /path?query


@lru_cache(maxsize=256)
def parts(url: str) -> Parts:
    """The parts of an `address` on the web."""
    scheme, _, rest = url.partition("://")
    authority, _, path = rest.partition("/")
    host = re.sub(r":\d+$", "", authority).strip("[]")
    return Parts(f"{scheme}://{authority}", authority, host, f"/{path}")


def is_ip_address(host: str) -> bool:
    return _ip(host) is not None


def is_local(host: str) -> bool:
    """Is this the user's own machine or the practice site, which need no politeness?"""
    ip = _ip(host)
    if ip:
        return ip.is_loopback
    return host == PRACTICE_HOST or host.rstrip(".").rpartition(".")[2] == "localhost"


def is_private(host: str) -> bool:
    """Is this name or number plainly not on the public internet? No name is looked up."""
    ip = _ip(host)
    if ip:
        return not ip.is_global or ip.is_multicast or getattr(ip, "is_site_local", False)
    return host != PRACTICE_HOST and is_local(host)


@lru_cache(maxsize=256)
def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Return the address that a host really stands for, or None if the host is a name."""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    if ip.version == 4 or ip.is_loopback:
        return ip
    if any(ip in net for net in _CARRIES_IPV4):
        return ipaddress.IPv4Address(ip.packed[-4:])
    return ip.sixtofour or ip
