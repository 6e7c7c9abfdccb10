"""A loopback server, and a mock transport, that answer from a table.

A route is markup, a (status, headers, body) triple, or a function. The server gives a function
its request handler, to misbehave with; if it returns a route, that is sent.
"""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2

HTML = {"Content-Type": "text/html"}
MISSING = (404, {}, b"")


def redirect(location, status=302):
    return status, {"Location": location}, b""


def linking(*hrefs):
    return "".join(f'<a href="{href}">x</a>' for href in hrefs)


def _triple(route):
    status, headers, body = route if isinstance(route, tuple) else (200, HTML, route)
    return status, headers, body.encode() if isinstance(body, str) else body


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append((self.path, self.headers, time.monotonic()))
        routes = {"/robots.txt": MISSING} | self.server.routes
        route = routes.get(self.path, routes.get("*", MISSING))
        with suppress(OSError):
            if callable(route) and (route := route(self)) is None:
                self.close_connection = True
                return
            status, headers, body = _triple(route)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, routes, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes = routes
        self.requests = []
        self.stopped = threading.Event()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def paths(self):
        return [path for path, _, _ in self.requests if path != "/robots.txt"]

    def handle_error(self, *_):
        pass

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()


class Mock(httpx2.MockTransport):
    """Its routes are whole URLs."""

    def __init__(self, routes):
        super().__init__(self._respond)
        self.routes = routes
        self.requests = []

    @property
    def urls(self):
        return [url for url, _, _ in self.requests if not url.endswith("/robots.txt")]

    def _respond(self, request):
        self.requests.append((str(request.url), request.headers, time.monotonic()))
        route = self.routes.get(str(request.url), MISSING)
        status, headers, body = _triple(route(request) if callable(route) else route)
        raw = [(k.encode(), v.encode()) for k, v in headers.items()]
        return httpx2.Response(status, headers=raw, content=body)
