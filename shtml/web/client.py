"""The one door to the web: who may be asked, how often, with what, and what is recorded."""

import base64
import copy
import threading
import time
from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress

import httpx2

from shtml.errors import ShtmlError
from shtml.version import __version__
from shtml.web import pace
from shtml.web.exchange import exchange
from shtml.web.network import Attempt, Network
from shtml.web.options import HARMLESS, WebOptions, current_block, in_force
from shtml.web.reply import (
    PRIVATE,
    REDIRECTS,
    TEMPORARY_STATUSES,
    NotRecorded,
    Postponed,
    PrivateAddress,
    Reply,
    Stopped,
    Take,
    TemporaryFailure,
)
from shtml.web.urls import PRACTICE_HOST, address, credentials, is_local, is_private, parts

_HEADERS = {
    "User-Agent": f"shtml/{__version__} (a Python library for reading and crawling pages)",
    "Accept": "text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_PAUSES_BEFORE_RETRY = (0.2, 0.4)
_MAX_REFUSALS = 3


class Client:
    """Fetches on behalf of the URLs that the user gave. Any thread may call `get`."""

    def __init__(self, starts: list[str], options: WebOptions, workers: int | None = None) -> None:
        block, homes = current_block.get(), [parts(address(start)) for start in starts]
        self._hosts = {home.host for home in homes}
        self._trusted: Container[str | None] = (
            {home.origin for home in homes} if "headers" in options else {block.origin}
        )
        secrets = zip(homes, map(credentials, starts), strict=True)
        self._passwords = {home.origin: secret for home, secret in secrets if secret}
        self._options = options = in_force(options)
        self._workers, self._jar = workers, block.jar()
        self._replayed: set[str] = set()
        self._lost_cookies: list[tuple[str, str | None]] = []  # Replayed requests that gave one.
        self._private: dict[str, bool] = {}
        self._network = Network(self._private)
        self._refusals: Counter[str] = Counter()
        self._stop, self._asking_again = threading.Event(), threading.Lock()
        self._archive = None
        if path := options.get("archive"):
            from shtml.web.archive import open_archive

            self._archive = open_archive(path, read_only=options["offline"])
        elif options["offline"] and self._hosts != {PRACTICE_HOST}:
            raise ShtmlError("offline needs an archive to replay")

    def get(self, url: str, referrer: str | None, take: Take | None, delay: float = 0) -> Reply:
        """One hop: redirects are not followed. `take` reads the body of a good reply.

        With no `take`, the body is left to stream. `delay` is the least that the site asks for.
        """
        offline, log = self._options["offline"], self._options.get("log")
        if self._archive and (reply := self._archive.replay(url, take, self._stale(url))):
            reply.may_change = not offline
            self._replayed.add(url)
            self._lost_cookies += [(url, referrer)] * reply.gave_cookie
            if log:
                log(f"* {url}: {reply.status} from the archive")
            return reply
        if offline and parts(url).host != PRACTICE_HOST:
            what = "its body" if self._archive and url in self._archive else "this"
            raise NotRecorded(f"{what} is not in the archive, and we are offline", url)
        record = self._archive if not offline else None
        self._win_cookies_back(url, delay)
        try:
            reply = self._with_retries(url, lambda: self._once(url, referrer, take, delay))
        except ShtmlError as error:
            if self._stop.is_set():
                raise Stopped("stopped", url) from None
            if record and (not isinstance(error, Postponed) or error.status):
                record.add_failure(url, error)
            raise
        if record:
            record.add(reply)
        return reply

    @property
    def records(self) -> bool:
        return self._archive is not None

    def close(self) -> None:
        """Hang up on every request under way."""
        self._stop.set()
        self._network.close()

    def reopened(self) -> "Client":
        """A client that carries on from this closed one, whose own requests stay stopped."""
        client = copy.copy(self)
        client._network, client._stop = Network(self._private), threading.Event()
        return client

    def _win_cookies_back(self, url: str, delay: float) -> None:
        """An archive has no cookies, so to go on from one we ask again where they came from."""
        with self._asking_again:
            while self._lost_cookies and (source := self._lost_cookies.pop(0))[0] != url:
                with suppress(ShtmlError):
                    self._once(*source, lambda reply: None, delay)

    def _stale(self, url: str) -> frozenset[int] | None:
        """The recorded statuses to ask about again: what may have passed, or a key may open."""
        if self._options["offline"]:
            return None
        has_key = not all(map(HARMLESS.fullmatch, self._headers(url)))
        is_loop = url in self._replayed  # A recorded redirect has lost the cookie that it set.
        return TEMPORARY_STATUSES.union([401, 403] * has_key, [*REDIRECTS] * (has_key or is_loop))

    def _headers(self, url: str) -> httpx2.Headers:
        origin, headers = parts(url).origin, httpx2.Headers(_HEADERS, encoding="latin-1")
        given = {
            name.lower(): (name.encode(), value.encode())
            for name, value in (self._options.get("headers") or {}).items()
            if origin in self._trusted or HARMLESS.fullmatch(name)
        }
        if password := self._passwords.get(origin):
            given["authorization"] = b"Authorization", b"Basic " + base64.b64encode(password)
        if cookies := self._jar.header(url, given.get("cookie", (b"", b""))[1]):
            given["cookie"] = b"Cookie", cookies
        headers.update(list(given.values()))
        return headers

    def _with_retries(self, url: str, once: Callable[[], Reply]) -> Reply:
        host = _pace_name(url)
        for pause in (*_PAUSES_BEFORE_RETRY, None):
            try:
                reply = once()
            except TemporaryFailure:
                if pause is None:
                    raise
            else:
                wait = reply.retry_after
                self._refusals[host] = self._refusals[host] + 1 if wait > pace.MAX_WAIT else 0
                if wait > pace.MAX_WAIT:
                    raise Postponed(
                        f"{reply.status} {reply.reason}; Retry-After asks for {wait:.0f} s, "
                        f"more than the limit of {pace.MAX_WAIT:g} s",
                        url,
                        reply.status,
                    )
                pace.hold_off(host, wait)
                if pause is None or reply.status not in TEMPORARY_STATUSES:
                    break
            self._stop.wait(pause)
        return reply

    def _once(self, url: str, referrer: str | None, take: Take | None, least: float) -> Reply:
        where, options = parts(url), self._options
        may_be_private = self._may_be_private(where.host, referrer)
        if not may_be_private and (is_private(where.host) or self._private.get(where.host)):
            raise PrivateAddress(PRIVATE, url)
        local = is_local(where.host)
        delay = options.get("delay")
        delay = max(least, (0.0 if local else 1.0) if delay is None else delay)
        with pace.turn(_pace_name(url), delay, None if local else self._workers or 1, self._stop):
            if self._refusals[_pace_name(url)] >= _MAX_REFUSALS:
                raise Postponed(
                    "not asked for: the server keeps sending us away (Retry-After)", url
                )
            timeout = options["timeout"]
            attempt = Attempt(time.monotonic() + timeout, timeout, may_be_private)
            transport, headers = self._transport(where.host), self._headers(url)
            reply, hang_up = exchange(transport, url, headers, attempt, options.get("log"))
            self._jar.take(reply)
            if reply.ok and take is None:
                attempt.deadline = None
                return reply
            try:
                reply.body = take(reply) if reply.ok and take else None
            finally:
                hang_up()
        return reply

    def _may_be_private(self, host: str, referrer: str | None) -> bool:
        if self._private.get(host) is False:  # A public name stays so, whatever DNS says later.
            return False
        if referrer is None:
            return True
        source = parts(referrer).host
        # A page that was replayed tells us no address, but the user's own host is the user's word.
        return self._private.get(
            source, is_private(source) or (source == host and host in self._hosts)
        )

    def _transport(self, host: str) -> httpx2.BaseTransport:
        if host == PRACTICE_HOST:
            from shtml.practice.serving import TRANSPORT

            return TRANSPORT
        return self._options.get("transport") or self._network


def _pace_name(url: str) -> str:
    where = parts(url)
    return where.authority if is_local(where.host) else where.host
