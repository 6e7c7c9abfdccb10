"""Sockets under httpx2 that keep a deadline, shun private addresses and can be cut from outside."""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import httpcore2
import httpx2

from shtml.errors import FetchError
from shtml.web.heads import HeadFilter
from shtml.web.reply import PRIVATE, PrivateAddress
from shtml.web.urls import is_private

A = TypeVar("A")
R = TypeVar("R")

_NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_LONGEST_WAIT = 1e6  # Seconds. A socket takes no infinite timeout.
_MAX_IDLE_CONNECTIONS = 8  # In each pool, where they lead to different origins.
_IDLE_SECONDS = 4  # Many servers close an idle connection after five.


@dataclass
class Attempt:
    """One request. It travels in the request's extensions under the key "attempt"."""

    deadline: float | None  # On the monotonic clock.
    silence: float  # The seconds for each wait, if there is no deadline.
    may_be_private: bool
    has_hung_up: bool = False  # The server has closed the connection.

    def time_left(self) -> float:
        """The seconds for which to wait. Raises TimeoutError if there are none."""
        left = self.silence if self.deadline is None else self.deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return min(left, _LONGEST_WAIT)


class Network(httpx2.BaseTransport, httpcore2.NetworkBackend):
    """The connections of one client.

    `private[host]` is true as long as every connection to that host has been to a private address.

    Each request borrows a pool for itself. A pool goes through all of its connections twice for
    every request, so one that all the workers shared would be slow; see benchmarks/crawl.py.
    """

    def __init__(self, private: dict[str, bool]) -> None:
        self._private = private
        self._pools: list[httpcore2.ConnectionPool] = []
        self._free_pools: dict[bytes, list[httpcore2.ConnectionPool]] = {b"http": [], b"https": []}
        self._lock = threading.Lock()
        self.closed = False
        self.wires: set[socket.socket] = set()  # A handle on each connection, to cut it by.
        self.current = threading.local()  # Its `attempt` is the one that this thread is making.
        self.unreachable: set[str] = set()  # The hosts to which the last try did not connect.

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        attempt = request.extensions["attempt"]
        self.current.attempt = attempt
        exact = httpcore2.URL(
            scheme=url.raw_scheme,
            host=url.raw_host,
            port=url.port,
            target=request.extensions["path"],
        )
        pool = self._borrow_pool(url.raw_scheme)
        give_back = partial(self._free_pools[url.raw_scheme].append, pool)
        try:
            answer = pool.handle_request(
                httpcore2.Request("GET", exact, headers=request.headers.raw)
            )
        except BaseException:
            give_back()
            raise
        body = _Body(answer, attempt, self, give_back)
        return httpx2.Response(
            answer.status, headers=answer.headers, stream=body, extensions=answer.extensions
        )

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.NetworkStream:
        """Connect to the very address that was checked: a second look-up could answer otherwise."""
        attempt: Attempt = self.current.attempt
        self.unreachable.add(host)
        before_look_up = time.monotonic()
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        if attempt.deadline is not None:  # The timeout does not count the look-up.
            attempt.deadline += time.monotonic() - before_look_up
        allowed = [
            (family, where)
            for family, _kind, _protocol, _name, where in found
            if attempt.may_be_private or not is_private(str(where[0]))
        ]
        failure: Exception = PrivateAddress(PRIVATE)
        for index, (family, where) in enumerate(allowed):
            addresses_left = len(allowed) - index  # They share the time that is left.
            try:
                stream = self._connect(family, where, attempt.time_left() / addresses_left)
            except OSError as error:
                failure = error
            else:
                self._private[host] = self._private.get(host, True) and is_private(str(where[0]))
                self.unreachable.discard(host)
                return stream
        raise failure

    def close(self) -> None:
        """Cut every connection. A shutdown wakes the thread that waits on it; a close would not."""
        with self._lock:
            self.closed = True
            for wire in self.wires.copy():
                with suppress(OSError):
                    wire.shutdown(socket.SHUT_RDWR)
        for pool in self._pools.copy():
            pool.close()

    def _connect(self, family: int, where: Any, timeout: float) -> "_Stream":
        with self._lock:
            if self.closed:
                raise FetchError("stopped")
            stream = _Stream(socket.socket(family), self)
        try:
            stream.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            stream.sock.settimeout(timeout)
            stream.sock.connect(where)
            stream.sock.setblocking(False)
        except BaseException:
            stream.close()
            raise
        return stream

    def _borrow_pool(self, scheme: bytes) -> httpcore2.ConnectionPool:
        """Return the free pool that was used last, whose connection is the likeliest to be open."""
        with self._lock:
            if self._free_pools[scheme]:
                return self._free_pools[scheme].pop()
            pool = httpcore2.ConnectionPool(
                ssl_context=self._tls if scheme == b"https" else None,
                max_connections=None,
                max_keepalive_connections=_MAX_IDLE_CONNECTIONS,
                keepalive_expiry=_IDLE_SECONDS,
                network_backend=self,
            )
            self._pools.append(pool)
            return pool

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        try:
            return httpx2.create_ssl_context()
        except OSError as error:
            raise FetchError(f"the certificates of SSL_CERT_FILE cannot be read: {error}") from None


class _Body(httpx2.SyncByteStream):
    """The body of a response, which is read within the limits of its own attempt."""

    def __init__(
        self,
        answer: httpcore2.Response,
        attempt: Attempt,
        network: Network,
        on_close: Callable[[], None],
    ) -> None:
        self._answer = answer
        self._on_close = on_close
        self._attempt = attempt
        self._network = network

    def __iter__(self) -> Iterator[bytes]:
        chunks = self._answer.iter_stream()
        while True:
            self._network.current.attempt = self._attempt  # Any thread may read a stream.
            if (chunk := next(chunks, None)) is None:
                return
            yield chunk

    def close(self) -> None:
        self._answer.close()
        self._on_close()  # httpx2 closes a body only once.


class _Stream(httpcore2.NetworkStream):
    """One connection. It takes its timeouts from the current attempt, and not from httpcore2."""

    def __init__(self, plain: socket.socket, network: Network) -> None:
        self.sock = plain
        self._network = network
        self._head = HeadFilter()
        self._wire = plain.dup()  # TLS takes the socket over, but this still reaches the line.
        self._wire.setblocking(False)
        network.wires.add(self._wire)

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        while True:
            data = self._patiently(self.sock.recv, max_bytes)
            if not data and self._network.closed:  # Our cut must not pass for the end of a body.
                raise FetchError("stopped")
            self._network.current.attempt.has_hung_up = not data
            filtered = self._head.feed(data)
            if filtered or not data:
                return filtered

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer:
            self._head = HeadFilter()
        while buffer:
            sent = self._patiently(self.sock.send, buffer)
            buffer = buffer[sent:]

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "_Stream":
        try:
            self.sock.settimeout(self._network.current.attempt.time_left())
            self.sock = ssl_context.wrap_socket(self.sock, server_hostname=server_hostname)
            self.sock.setblocking(False)
        except BaseException:
            self.close()
            raise
        return self

    def get_extra_info(self, info: str) -> Any:
        if info != "is_readable":
            return None
        try:  # On an idle connection, anything to read means that the server has hung up.
            self._wire.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def close(self) -> None:
        self._network.wires.discard(self._wire)
        self._wire.close()
        self.sock.close()

    def _patiently(self, operation: Callable[[A], R], argument: A) -> R:
        """Call a method of the socket. If the socket is not ready, wait for the time that is left.

        It is tried first without a timeout, because to set one takes system calls, and each of
        those hands Python's lock to another worker; see benchmarks/crawl.py.
        """
        time_left = self._network.current.attempt.time_left()
        try:
            return operation(argument)
        except _NOT_READY:
            self.sock.settimeout(time_left)
        try:
            return operation(argument)
        finally:
            self.sock.setblocking(False)
