"""Answering for the practice site: in the process, or on loopback for a browser."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2

from shtml.errors import ShtmlError
from shtml.practice.pages import answer


def _respond(request: httpx2.Request) -> httpx2.Response:
    status, headers, body = answer(request.url.raw_path.decode())
    return httpx2.Response(status, headers=headers, content=body)


TRANSPORT = httpx2.MockTransport(_respond)


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self) -> None:
        status, headers, self.body = answer(self.path)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(self.body))}).items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self) -> None:
        self.do_HEAD()
        self.wfile.write(self.body)


def server(port: int) -> ThreadingHTTPServer:
    """A server for the site that only this machine can reach."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise ShtmlError(f"cannot listen on port {port}: {error.strerror}") from None
