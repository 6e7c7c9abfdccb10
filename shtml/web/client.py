"""All HTTP requests go through here: who may be asked, how often, and with what."""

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
from shtml.web.recorder import Recorder
from shtml.web.reply import (
    PRIVATE,
    REDIRECTS,
    TEMPORARY_STATUSES,
    Postponed,
    PrivateAddress,
    Reply,
    Stopped,
    Take,
    TemporaryFailure,
)
from shtml.web.runs import Job
from shtml.web.urls import PRACTICE_HOST, address, credentials, is_local, is_private, parts

_HEADERS = {
    "User-Agent": f"shtml/{__version__} (a Python library for reading and crawling pages)",
    "Accept": "text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_PAUSES_BEFORE_RETRY = (0.2, 0.4)
_MAX_REFUSALS = 3
_POLITE_DELAY = 1.0  # Seconds


class Client:
    """Fetches on behalf of the URLs that the user gave. Any thread may call `get`."""

    def __init__(
        self, starts: list[str], options: WebOptions, job: Job | None, workers: int | None = None
    ) -> None:
        """`job` is what the fetches are for, or None if there is only one."""
        block = current_block.get()
        addresses = [address(start) for start in starts]
        homes = [parts(url) for url in addresses]
        self._hosts = {home.host for home in homes}
        self._trusted: Container[str | None] = {block.origin}
        if "headers" in options:
            self._trusted = {home.origin for home in homes}
        secrets = zip(homes, map(credentials, starts), strict=True)
        self._passwords = {home.origin: secret for home, secret in secrets if secret}
        self._options = in_force(options)
        self._workers = workers
        self._jar = block.jar()
        self._lost_cookies: list[tuple[str, str | None]] = []  # Replayed requests that gave one.
        self._private: dict[str, bool] = {}
        self._network = Network(self._private)
        self._refusals: Counter[str] = Counter()
        self._stop = threading.Event()
        self._asking_again = threading.Lock()
        self.recorder = Recorder(options, job, addresses)

    def get(self, url: str, referrer: str | None, take: Take | None, delay: float = 0) -> Reply:
        """One hop: redirects are not followed. `take` reads the body of a good reply.

        With no `take`, the body is left to stream. `delay` is the least that the site asks for.
        """
        reply = self.recorder.replay(url, take, self._is_out_of_date)
        if reply:
            if reply.gave_cookie:
                self._lost_cookies.append((url, referrer))
            return reply
        try:
            self._win_cookies_back(url, delay)
            reply = self._with_retries(url, lambda: self._once(url, referrer, take, delay))
        except KeyboardInterrupt:
            self.recorder.run.note_interruption()
            raise
        except ShtmlError as error:
            if self._stop.is_set():
                raise Stopped("stopped", url) from None
            if parts(url).host.strip("[]") in self._network.unreachable:
                self.recorder.run.note_unreachable(url)
            self.recorder.add_failure(url, error)
            raise
        self.recorder.add(reply)
        return reply

    def close(self) -> None:
        """Hang up on every request under way."""
        self._stop.set()
        self._network.close()

    def reopened(self) -> "Client":
        """A client that carries on from this closed one, whose own requests stay stopped."""
        client = copy.copy(self)
        client._network = Network(self._private)
        client._stop = threading.Event()
        return client

    def _win_cookies_back(self, url: str, delay: float) -> None:
        """An archive has no cookies, so to go on from one we ask again where they came from."""
        with self._asking_again:
            while self._lost_cookies:
                source, referrer = self._lost_cookies.pop(0)
                if source == url:
                    return
                with suppress(ShtmlError):
                    self._once(source, referrer, lambda reply: None, delay)

    def _is_out_of_date(self, reply: Reply) -> bool:
        """A recorded redirect may lead to a login page, which a cookie or a secret now avoids."""
        if reply.status not in REDIRECTS:
            return False
        return not all(HARMLESS.fullmatch(name) for name in self._headers(reply.url))

    def _headers(self, url: str) -> httpx2.Headers:
        origin = parts(url).origin
        headers = httpx2.Headers(_HEADERS, encoding="latin-1")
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
        where = parts(url)
        options = self._options
        may_be_private = self._may_be_private(where.host, referrer)
        if not may_be_private and (is_private(where.host) or self._private.get(where.host)):
            raise PrivateAddress(PRIVATE, url)
        local = is_local(where.host)
        delay = options.get("delay")
        if delay is None:
            delay = 0.0 if local else _POLITE_DELAY
        at_a_time = None if local else self._workers or 1
        with pace.turn(_pace_name(url), max(least, delay), at_a_time, self._stop):
            if self._refusals[_pace_name(url)] >= _MAX_REFUSALS:
                raise Postponed(
                    "not asked for: the server keeps sending us away (Retry-After)", url
                )
            timeout = options["timeout"]
            attempt = Attempt(time.monotonic() + timeout, timeout, may_be_private)
            transport = self._transport(where.host)
            headers = self._headers(url)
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
            from shtml.practice.server import TRANSPORT

            return TRANSPORT
        return self._options.get("transport") or self._network


def _pace_name(url: str) -> str:
    where = parts(url)
    return where.authority if is_local(where.host) else where.host
