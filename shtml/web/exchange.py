"""One request and its response through httpx2, with every failure put in plain words."""

import re
import socket
import ssl
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import httpcore2
import httpx2

from shtml.errors import FetchError, printable
from shtml.markup.compression import inflate
from shtml.web.network import Attempt, Network
from shtml.web.reply import Reply, TemporaryFailure
from shtml.web.urls import hide_credentials, parts

# A control character near the start, in what is not UTF-16.
_BINARY = re.compile(rb"(?!\xff\xfe|\xfe\xff).{,512}?[\0-\x08\x0e-\x1a\x1c-\x1f]", re.DOTALL)
_SUPPORTED_PACKINGS = {"gzip", "x-gzip", "deflate"}
_OTHER_PACKINGS = {"br", "zstd", "compress", "x-compress"}
_MAX_URL_LENGTH = 65_536  # httpx2 refuses a longer one.
_SHOWN_AS_SENT = {"host", "user-agent", "accept", "accept-encoding"}


def exchange(
    transport: httpx2.BaseTransport,
    url: str,
    headers: list[tuple[bytes, bytes]],
    attempt: Attempt,
    log: Callable[[str], object] | None,
) -> tuple[Reply, Callable[[], None]]:
    """The reply, with its body still to come, and a function that hangs up."""
    with _plain_words(url, None, attempt):
        # httpx2 would escape a URL in its own way, so the browser's form of it travels beside it.
        extensions = {"attempt": attempt, "path": parts(url).target.encode()}
        request = httpx2.Request(
            "GET", _url_to_parse(url, transport), headers=headers, extensions=extensions
        )
    response = None
    try:
        with _plain_words(url, None, attempt):
            response = transport.handle_request(request)
    finally:
        if log:  # Both at once, so that the workers' lines do not mingle.
            log(_transcript(url, request, response))
    reply = Reply(
        url, response.status_code, response.reason_phrase, response.headers, response.headers.raw
    )
    reply.chunks = unpacked(reply, response, attempt)
    return reply, response.close


def _url_to_parse(url: str, transport: httpx2.BaseTransport) -> str:
    """Return as much of a URL as httpx2 has to see.

    Our own transport takes the path from the request's extensions. So only the origin is needed,
    which httpx2 remembers, and a crawl is spared a slow parse; see benchmarks/crawl.py.
    """
    if isinstance(transport, Network) and len(url) <= _MAX_URL_LENGTH:
        return parts(url).origin
    return url


def unpacked(reply: Reply, response: httpx2.Response, attempt: Attempt) -> Iterator[bytes]:
    """Yield the body, with any compression undone.

    Some servers give a Content-Encoding such as "utf-8". It is ignored if the body is a text.
    """
    packing = response.headers.get("content-encoding", "").lower()
    labels = [label for label in re.findall(r"[^\s,]+", packing) if label != "identity"]
    if len(labels) > 1 or _OTHER_PACKINGS.intersection(labels):
        raise _wrongly_packed(reply, packing)
    is_packed = bool(_SUPPORTED_PACKINGS.intersection(labels))
    must_be_text = bool(labels) and not is_packed
    with _plain_words(reply.url, reply.status, attempt):
        chunks = iter(cast(httpx2.SyncByteStream, response.stream))
        for number, chunk in enumerate(inflate(chunks) if is_packed else chunks):
            if must_be_text and number == 0 and _BINARY.match(chunk):
                raise _wrongly_packed(reply, packing)
            attempt.time_left()  # It raises an error past the deadline.
            yield chunk
        response.close()


def _wrongly_packed(reply: Reply, packing: str) -> FetchError:
    return reply.failure(f"the body is packed as {printable(packing)}, which we did not ask for")


@contextmanager
def _plain_words(url: str, status: int | None, attempt: Attempt) -> Iterator[None]:
    """Turn each error of the network or of httpx2 in the block into a FetchError."""
    try:
        yield
    except FetchError as error:
        raise type(error)(error.problem, url, status) from None
    except (TimeoutError, httpx2.TimeoutException):
        what = "the answer took longer than" if attempt.deadline else "the server was silent for"
        problem = f"timed out: {what} the limit of {attempt.silence:g} s; timeout= changes it"
        raise FetchError(problem, url, status) from None
    except ssl.SSLCertVerificationError as error:
        reason = getattr(error, "verify_message", error)
        raise FetchError(f"the certificate cannot be trusted: {reason}", url) from None
    except socket.gaierror as error:
        kind = TemporaryFailure if error.errno == socket.EAI_AGAIN else FetchError
        raise kind(f"the host {parts(url).host} was not found", url) from None
    except zlib.error as error:
        raise FetchError(f"the compressed body is damaged or cut ({error})", url, status) from None
    except (OSError, httpcore2.RemoteProtocolError, httpx2.TransportError) as error:
        what = "the body was cut short" if status else "the connection failed"
        # What the server sent is left out, for it may be a cookie.
        reason = getattr(error, "strerror", None) or str(error).partition(": ")[0]
        if isinstance(error, httpcore2.RemoteProtocolError) and not attempt.has_hung_up:
            # A malformed line will be the same at a second try.
            raise FetchError(f"the answer is not valid HTTP: {reason}", url, status) from None
        raise TemporaryFailure(f"{what}: {reason}", url, status) from None
    except (httpx2.InvalidURL, httpcore2.LocalProtocolError, UnicodeError):
        # The library's own message would quote the header, which may be a secret.
        raise FetchError("the URL or a header holds something that HTTP cannot", url) from None


def _transcript(url: str, request: httpx2.Request, response: httpx2.Response | None) -> str:
    """Return the heads of a request and of any response, with their secrets hidden."""
    if response is None:
        return _request_head(url, request)
    return f"{_request_head(url, request)}\n{_response_head(response)}"


def _request_head(url: str, request: httpx2.Request) -> str:
    lines = [f"GET {parts(url).target} HTTP/1.1"]
    for name, value in _texts(request.headers):
        lines.append(f"{name}: {value if name.lower() in _SHOWN_AS_SENT else '(hidden)'}")
    return printable("\n".join(f"> {line}" for line in lines))


def _response_head(response: httpx2.Response) -> str:
    lines = [f"{response.http_version} {response.status_code} {response.reason_phrase}"]
    for name, value in _texts(response.headers):
        shown = "(hidden)" if name.lower().startswith("set-cookie") else hide_credentials(value)
        lines.append(f"{name}: {shown}")
    return printable("\n".join(f"< {line}" for line in lines))


def _texts(headers: httpx2.Headers) -> list[tuple[str, str]]:
    return [(name.decode("latin-1"), value.decode(errors="replace")) for name, value in headers.raw]
