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
        self._send_head()

    def do_GET(self) -> None:
        body = self._send_head()
        self.wfile.write(body)

    def _send_head(self) -> bytes:
        """Send the status and headers, and return the body that goes with them."""
        status, headers, body = answer(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body


def server(port: int) -> ThreadingHTTPServer:
    """A server for the site that only this machine can reach."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise ShtmlError(f"cannot listen on port {port}: {error.strerror}") from None
