"""Cookies, kept in memory by the standard library's jar."""

import io
from email.message import Message
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.request import Request
from urllib.response import addinfourl

from shtml.web.reply import Reply


class Jar:
    def __init__(self) -> None:
        host_only = DefaultCookiePolicy.DomainStrictNonDomain  # As in a browser.
        self._jar = CookieJar(DefaultCookiePolicy(strict_domain=True, strict_ns_domain=host_only))

    def header(self, url: str, given: bytes) -> bytes:
        """The Cookie header for a URL: those `given` by the user, then the jar's newer values."""
        request = Request(url)
        self._jar.add_cookie_header(request)
        kept = request.get_header("Cookie", "").encode("latin-1")
        pairs = [pair.strip() for pair in kept.split(b";") if pair]
        names = {pair.partition(b"=")[0] for pair in pairs}
        own = [pair for pair in given.split(b";") if pair.partition(b"=")[0].strip() not in names]
        return b"; ".join(filter(None, [b";".join(own).strip(), *pairs]))

    def take(self, reply: Reply) -> None:
        """Keep the cookies that a reply sets, and note on it that it did."""
        head = Message()
        for name, value in reply.raw_headers:
            if name.lower() == b"set-cookie":
                head["Set-Cookie"] = value.decode("latin-1")
        response: Any = addinfourl(io.BytesIO(), head, reply.url)
        count = len(self._jar)
        self._jar.extract_cookies(response, Request(reply.url))
        reply.may_change, reply.gave_cookie = bool(head), len(self._jar) > count
