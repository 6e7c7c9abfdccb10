"""Keeping cookies in memory and choosing those to send, by sections 5.3 and 5.4 of RFC 6265.

The standard library's jar follows older rules, which browsers do not.
"""

import threading
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from shtml.host import IN_BROWSER
from shtml.web.reply import Reply
from shtml.web.set_cookie import SetCookie, read_set_cookie
from shtml.web.urls import is_ip_address, parts

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# A browser's limits. Past them, the cookie that has gone unused for longest is dropped.
_MAX_PER_DOMAIN = 180
_MAX_IN_ALL = 3000


@dataclass
class Cookie:
    name: str
    value: str
    domain: str
    path: str
    is_host_only: bool  # It does not go to the subdomains of `domain`.
    is_secure: bool
    expires: float
    last_used: float

    def goes_to(self, url: str) -> bool:
        host = parts(url).host
        if self.is_secure and not url.startswith("https:"):
            return False
        if self.is_host_only and host != self.domain:
            return False
        return _domain_matches(host, self.domain) and _path_matches(_path(url), self.path)


class Jar:
    """The cookies of one load, crawl or block. Any thread may use it."""

    def __init__(self) -> None:
        self._cookies: dict[tuple[str, str, str], Cookie] = {}  # The oldest comes first.
        self._lock = threading.Lock()

    def header(self, url: str, given: bytes) -> bytes:
        """The Cookie header for a URL: those `given` by the user, then the jar's newer values."""
        now = time.time()
        with self._lock:
            self._drop_expired(now)
            chosen = [cookie for cookie in self._cookies.values() if cookie.goes_to(url)]
            for cookie in chosen:
                cookie.last_used = now
        chosen.sort(key=lambda cookie: len(cookie.path), reverse=True)
        pairs = [f"{cookie.name}={cookie.value}".encode("latin-1") for cookie in chosen]
        names = {cookie.name.encode("latin-1") for cookie in chosen}
        own = [pair for pair in given.split(b";") if pair.partition(b"=")[0].strip() not in names]
        if still_given := b";".join(own).strip():
            pairs.insert(0, still_given)
        return b"; ".join(pairs)

    def take(self, reply: Reply) -> None:
        """Keep the cookies that a reply sets, and note on it that it did."""
        now = time.time()
        for name, value in reply.raw_headers:
            if name.lower() != b"set-cookie":
                continue
            reply.may_change = True
            asked = read_set_cookie(value.decode("latin-1"), now)
            cookie = _accepted(asked, reply.url, now) if asked else None
            if cookie and self._store(cookie, now):
                reply.gave_cookie = True

    def _store(self, cookie: Cookie, now: float) -> bool:
        """Add, replace or delete a cookie. Return whether it is one that we did not have."""
        key = (cookie.name, cookie.domain, cookie.path)
        with self._lock:
            self._drop_expired(now)
            if cookie.expires <= now:
                self._cookies.pop(key, None)
                return False
            is_new = key not in self._cookies
            self._cookies[key] = cookie  # A replacement keeps the old one's place in the order.
            self._drop_excess(cookie.domain)
        return is_new

    def _drop_expired(self, now: float) -> None:
        expired = [key for key, cookie in self._cookies.items() if cookie.expires <= now]
        for key in expired:
            del self._cookies[key]

    def _drop_excess(self, domain: str) -> None:
        in_domain = [key for key, cookie in self._cookies.items() if cookie.domain == domain]
        if len(in_domain) > _MAX_PER_DOMAIN:
            crowded = in_domain
        elif len(self._cookies) > _MAX_IN_ALL:
            crowded = list(self._cookies)
        else:
            return
        least_used = min(crowded, key=lambda key: self._cookies[key].last_used)
        del self._cookies[least_used]


def _accepted(asked: SetCookie, url: str, now: float) -> Cookie | None:
    """The cookie to keep, or None if this URL may not set it."""
    host = parts(url).host
    if asked.domain and not _domain_matches(host, asked.domain):
        return None
    if not asked.domain or IN_BROWSER:  # A browser has no list of suffixes, so nothing is shared.
        is_host_only = True
    elif not _suffixes().is_public(asked.domain):
        is_host_only = False
    elif asked.domain == host:  # Such as localhost.
        is_host_only = True
    else:
        return None
    return Cookie(
        name=asked.name,
        value=asked.value,
        domain=host if is_host_only else asked.domain,
        path=asked.path or _default_path(url),
        is_host_only=is_host_only,
        is_secure=asked.is_secure,
        expires=asked.expires,
        last_used=now,
    )


@cache
def _suffixes() -> "PublicSuffixList":
    """The domains, such as co.uk and github.io, whose subdomains belong to different owners."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def _domain_matches(host: str, domain: str) -> bool:
    return host == domain or (host.endswith(f".{domain}") and not is_ip_address(host))


def _path_matches(path: str, cookie_path: str) -> bool:
    folder = cookie_path.removesuffix("/") + "/"
    return path == cookie_path or path.startswith(folder)


def _default_path(url: str) -> str:
    return _path(url).rpartition("/")[0] or "/"


def _path(url: str) -> str:
    return parts(url).target.partition("?")[0]
