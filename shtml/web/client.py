"""All HTTP requests go through here: who may be asked, how often, and with what."""

import base64
import copy
import threading
import time
from collections import Counter
from collections.abc import Callable, Container
from contextlib import AbstractContextManager, suppress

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

_USUAL_HEADERS = {
    "User-Agent": f"shtml/{__version__} (a Python library for reading and crawling pages)",
    "Accept": "text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_PAUSES_BEFORE_RETRY = (0.2, 0.4)  # Seconds
_MAX_REFUSALS = 3  # A host that asks for too long a wait this often in a row is left alone.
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
        # The origins that may be sent headers that hold a secret.
        self._trusted: Container[str | None] = {block.origin}
        if "headers" in options:
            self._trusted = {home.origin for home in homes}
        self._passwords: dict[str, bytes] = {}  # By origin.
        for home, start in zip(homes, starts, strict=True):
            if password := credentials(start):
                self._passwords[home.origin] = password
        self._options = in_force(options)
        self._workers = workers
        self._jar = block.jar()
        self._lost_cookies: list[tuple[str, str | None]] = []  # Replayed requests that gave one.
        self._private: dict[str, bool] = {}  # Did each host have a private address?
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
            if parts(url).host in self._network.unreachable:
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
        """Repeat the replayed requests that once gave a cookie, since an archive keeps none."""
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
        return not all(HARMLESS.fullmatch(name.decode()) for name, _ in self._headers(reply.url))

    def _headers(self, url: str) -> list[tuple[bytes, bytes]]:
        """Return the headers to send: the usual ones, less any that the particular ones replace."""
        particular = self._particular_headers(url)
        usual = [
            (name.encode(), value.encode())
            for name, value in _USUAL_HEADERS.items()
            if name.lower() not in particular
        ]
        return [*usual, *particular.values()]

    def _particular_headers(self, url: str) -> dict[str, tuple[bytes, bytes]]:
        """Return the user's headers, password and cookies for a URL, by name in lower case."""
        origin = parts(url).origin
        headers = {
            name.lower(): (name.encode(), value.encode())
            for name, value in (self._options.get("headers") or {}).items()
            if origin in self._trusted or HARMLESS.fullmatch(name)
        }
        if password := self._passwords.get(origin):
            headers["authorization"] = (b"Authorization", b"Basic " + base64.b64encode(password))
        _, given_cookies = headers.get("cookie", (b"Cookie", b""))
        if cookies := self._jar.header(url, given_cookies):
            headers["cookie"] = (b"Cookie", cookies)
        return headers

    def _with_retries(self, url: str, once: Callable[[], Reply]) -> Reply:
        """Call `once`, and again after each pause for as long as its failure may be temporary."""
        for pause in _PAUSES_BEFORE_RETRY:
            with suppress(TemporaryFailure):
                reply = once()
                self._heed_retry_after(url, reply)
                if reply.status not in TEMPORARY_STATUSES:
                    return reply
            self._stop.wait(pause)
        reply = once()
        self._heed_retry_after(url, reply)
        return reply

    def _heed_retry_after(self, url: str, reply: Reply) -> None:
        """Keep away from the host for as long as it asks. Raise Postponed if that is too long."""
        host = _pace_name(url)
        wait = reply.retry_after
        if wait > pace.MAX_WAIT:
            self._refusals[host] += 1
            raise Postponed(
                f"{reply.status} {reply.reason}; Retry-After asks for {wait:.0f} s, "
                f"more than the limit of {pace.MAX_WAIT:g} s",
                url,
                reply.status,
            )
        self._refusals[host] = 0
        if wait:
            pace.hold_off(host, wait)

    def _once(self, url: str, referrer: str | None, take: Take | None, site_delay: float) -> Reply:
        """Make one request, if the host may be asked, and when its turn comes."""
        host = parts(url).host
        may_be_private = self._may_be_private(host, referrer)
        if not may_be_private and (is_private(host) or self._private.get(host)):
            raise PrivateAddress(PRIVATE, url)
        with self._turn(url, site_delay):
            if self._refusals[_pace_name(url)] >= _MAX_REFUSALS:
                raise Postponed(
                    "not asked for: the server keeps sending us away (Retry-After)", url
                )
            return self._send(url, take, may_be_private)

    def _turn(self, url: str, site_delay: float) -> AbstractContextManager[None]:
        """Wait as long as is polite. The user's own machine needs no delay and has no limit."""
        if is_local(parts(url).host):
            usual_delay = 0.0
            at_a_time = None
        else:
            usual_delay = _POLITE_DELAY
            at_a_time = self._workers or 1
        delay = self._options.get("delay")
        if delay is None:
            delay = usual_delay
        return pace.turn(_pace_name(url), max(site_delay, delay), at_a_time, self._stop)

    def _send(self, url: str, take: Take | None, may_be_private: bool) -> Reply:
        timeout = self._options["timeout"]
        attempt = Attempt(time.monotonic() + timeout, timeout, may_be_private)
        transport = self._transport(parts(url).host)
        log = self._options.get("log")
        reply, hang_up = exchange(transport, url, self._headers(url), attempt, log)
        self._jar.take(reply)
        if reply.ok and take is None:
            attempt.deadline = None  # A stream may last, so long as it is not silent.
            return reply
        try:
            if reply.ok and take:
                reply.body = take(reply)
        finally:
            hang_up()
        return reply

    def _may_be_private(self, host: str, referrer: str | None) -> bool:
        """May this request go to a private address? Only the user or a private page leads there."""
        if self._private.get(host) is False:  # A public name stays so, whatever DNS says later.
            return False
        if referrer is None:
            return True
        source = parts(referrer).host
        if source in self._private:
            return self._private[source]
        # A replayed page has no known address. A host that the user named may link to itself.
        return is_private(source) or (source == host and host in self._hosts)

    def _transport(self, host: str) -> httpx2.BaseTransport:
        if host == PRACTICE_HOST:
            from shtml.practice.server import TRANSPORT

            return TRANSPORT
        return self._options.get("transport") or self._network


def _pace_name(url: str) -> str:
    """Return the name under which a URL waits its turn. On this machine each port is a server."""
    where = parts(url)
    return where.authority if is_local(where.host) else where.host
