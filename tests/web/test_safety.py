"""Private addresses, credentials and certificates. Private addresses are only given to mocks."""

import gzip
import socket
import ssl
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme

from shtml import FetchError, Site, crawl, load, text, to_sexp
from shtml.web import network
from tests.support.data import command
from tests.support.servers import Mock, linking, redirect

PRIVATE = [
    "127.0.0.1", "2130706433", "0x7f.1", "localhost", "app.localhost.", "0.0.0.0", "[::1]",
    "[::ffff:127.0.0.1]", "[64:ff9b::a00:1]", "10.0.0.1", "192.168.0.1", "169.254.1.1", "[fe80::1]",
    "100.64.0.1",
]  # fmt: skip


@pytest.mark.parametrize("host", PRIVATE)
def test_a_public_page_cannot_lead_to_a_private_number(host):
    web = Mock(
        {"http://shop.test/": linking(f"//{host}/"), "http://shop.test/r": redirect(f"//{host}/")}
    )
    _, refused = crawl("http://shop.test/", follow=bool, transport=web, delay=0)
    with pytest.raises(FetchError, match="private address"):
        load("http://shop.test/r", transport=web, delay=0)
    assert "private address" in refused.error
    assert all(url.startswith("http://shop.test/") for url, _, _ in web.requests)


@pytest.fixture
def names(monkeypatch):
    """Every name leads to this machine. To the guard, those listed in `public` seem public."""
    public = set()
    look_up = socket.getaddrinfo
    last = []

    def getaddrinfo(host, port, **options):
        last[:] = [host]
        return look_up("127.0.0.1", port, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    monkeypatch.setattr(network, "is_private", lambda _: last[0] not in public)
    return public


def test_nor_to_a_private_name(serve, names):
    names.add("shop.test")
    inner = serve({"/": "secret"})
    inside = inner.url.replace("127.0.0.1", "intranet.test")
    site = serve({"/": redirect(inside)})
    with pytest.raises(FetchError, match="private address"):
        load(site.url.replace("127.0.0.1", "shop.test"), delay=0)
    assert inner.requests == []
    assert text(load(inside, delay=0)) == text(load(site.url, delay=0)) == "secret"


def test_nor_by_changing_what_its_own_name_means(serve, names):
    names.add("shop.test")
    site = serve({"/admin": "secret"})
    site.routes["/"] = lambda _: (
        names.clear() or (302, {"Location": "/admin", "Connection": "close"}, "")
    )
    with pytest.raises(FetchError, match="private address"):
        load(site.url.replace("127.0.0.1", "shop.test"), delay=0)
    assert site.paths == ["/"]


def test_secrets_stay_with_their_origin(serve):
    other = serve({"/": ""})
    site = serve({"/": redirect("/next"), "/next": redirect(other.url)})
    doc = load(site.url.replace("//", "//me:s%40cret@"), headers={"X-Key": "token"})
    for _, sent, _ in site.requests:
        assert (sent["Authorization"], sent["X-Key"]) == ("Basic bWU6c0BjcmV0", "token")
    assert not {"Authorization", "X-Key"} & set(other.requests[0][1])
    assert "cret" not in to_sexp(doc)


def test_secrets_are_not_printed_or_archived(serve):
    cookie = {"Content-Type": "text/html", "Set-Cookie": "id=secret", "X": "\x9b2J"}
    site = serve({"/": redirect("/a"), "/a": (200, cookie, linking("/gone"))})
    run = command("crawl", site.url.replace("//", "//me:secret@"), "-v", "--archive", "a.warc.gz")
    everything = run.stdout + run.stderr + gzip.decompress(Path("a.warc.gz").read_bytes()).decode()
    assert "> GET /a HTTP/1.1\n" in run.stderr
    assert "< HTTP/1.1 302 Found\n" in run.stderr
    assert not any(leak in everything for leak in ("secret", "bWU6c2VjcmV0", "\x9b"))
    assert "secret" not in command("parse", "http://me:secret@[bad").stderr


def test_certificates_are_verified(serve, monkeypatch):
    authority = trustme.CA()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    site = serve({"/": "hello"}, tls=tls)
    with pytest.raises(FetchError, match="certificate cannot be trusted"):
        load(site.url)
    authority.cert_pem.write_to_path("ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
    assert text(load(site.url)) == "hello"
    with pytest.raises(FetchError, match="certificate cannot be trusted"):
        load(site.url.replace("127.0.0.1", "localhost"))


def test_the_guard_goes_by_who_links():
    home = "http://10.0.0.1/"
    public = "http://shop.test/"
    inner = "http://10.0.0.2/"
    web = Mock({home: linking(public, f"{inner}b"), public: redirect(inner), f"{inner}b": ""})
    _, refused, allowed = crawl(home, follow=bool, transport=web, delay=0)
    assert "private address" in refused.error
    assert allowed.status == 200
    web.routes[public] = linking(inner)
    with Site(home, follow=bool, transport=web, delay=0) as site:
        assert "private address" in [site.visit(url) for url in (home, public, inner)][-1].error


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--parsers", "browser,written"], ["-o", "diff.txt"]])
@pytest.mark.parametrize("second", ["/b", "/gone"])
def test_diff_prints_no_password(serve, options, second):
    url = serve({"/a": "<p>a", "/b": "<p>b"}).url.replace("//", "//me:sekret@")
    run = command("diff", f"{url}/a", url + second, *options)
    assert run.returncode
    assert "sekret" not in run.stdout + run.stderr


def test_the_timeout_does_not_count_the_name_look_up(serve, monkeypatch):
    look_up = socket.getaddrinfo
    clock = time.monotonic
    waited = []

    def slow_look_up(host, port, **options):
        waited.append(100)
        return look_up(host, port, **options)

    site = serve({"/": "<p>Hi"})
    monkeypatch.setattr(socket, "getaddrinfo", slow_look_up)
    monkeypatch.setattr(network, "time", SimpleNamespace(monotonic=lambda: clock() + sum(waited)))
    assert load(site.url, timeout=30) is not None
    assert len(site.requests) == 1
