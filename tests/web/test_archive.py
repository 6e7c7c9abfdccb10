import gzip
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from shtml import FetchError, ShtmlError, crawl, load, open_url, text
from tests.support.data import command, python
from tests.support.servers import HTML, linking, redirect

ARCHIVE = Path("site.warc.gz")
ROUTES = {
    "/": linking("/moved", "/gone", "/film", "/é", "/cut"),
    "/moved": redirect("/packed"),
    "/packed": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(b"unpacked", mtime=0)),
    "/film": (200, {"Content-Type": "video/mp4"}, b"frames"),
    "/%C3%A9": (200, {"Content-Type": "text/html; charset=koi8-r"}, "да".encode("koi8-r")),
}


def passes_warcio_check():
    return python("-m", "warcio.cli", "check", ARCHIVE).returncode == 0


def test_replay_is_the_same_crawl_and_asks_for_nothing(serve):
    site = serve(ROUTES | {"/cut": lambda _: None})
    live = list(crawl(site.url, archive=ARCHIVE, workers=3))
    recorded = ARCHIVE.read_bytes()
    site.requests.clear()
    assert list(crawl(site.url, archive=ARCHIVE, offline=True)) == live
    assert text(load(f"{site.url}/moved", archive=ARCHIVE, offline=True)) == "unpacked"
    assert (
        command("parse", f"{site.url}/é", "--archive", ARCHIVE, "--offline", "--to", "text").stdout
        == "да\n"
    )
    for path in ("/other", "/film"):
        with pytest.raises(FetchError, match="not in the archive"):
            open_url(site.url + path, archive=ARCHIVE, offline=True)
    assert site.requests == []
    assert ARCHIVE.read_bytes() == recorded
    assert passes_warcio_check()


def test_a_body_that_a_crawl_passed_over_can_be_added(serve):
    site = serve(ROUTES)
    list(crawl(site.url, archive=ARCHIVE))
    for offline in (False, True):
        assert open_url(f"{site.url}/film", archive=ARCHIVE, offline=offline).read() == b"frames"


def test_resuming_from_a_cut_at_any_point(serve):
    site = serve(ROUTES)
    whole = list(crawl(site.url, archive=ARCHIVE))
    recorded = ARCHIVE.read_bytes()
    asked = [path for path, _, _ in site.requests]
    for length in [*range(0, 60, 7), *range(60, len(recorded), 131), len(recorded) - 1]:
        ARCHIVE.write_bytes(recorded[:length])
        site.requests.clear()
        assert list(crawl(site.url, archive=ARCHIVE)) == whole
        again = [path for path, _, _ in site.requests]
        assert again == asked[len(asked) - len(again) :]
        assert gzip.decompress(ARCHIVE.read_bytes()).count(b"WARC-Type: response") == len(asked)
    assert again == []


def test_resuming_after_a_kill(serve):
    reached = threading.Event()
    site = serve(ROUTES | {"/gone": lambda h: reached.set() or (h.server.stopped.wait() and None)})
    arguments = ["crawl", site.url, "--archive", str(ARCHIVE)]
    with subprocess.Popen([sys.executable, "-m", "shtml", *arguments]) as child:
        assert reached.wait(60)
        child.kill()
    del site.routes["/gone"]
    site.requests.clear()
    assert len(command(*arguments).stdout.splitlines()) == 6
    assert site.paths == ["/gone", "/film", "/%C3%A9", "/cut"]
    assert passes_warcio_check()


@pytest.mark.parametrize(
    "content", [b"my notes", b"x", gzip.compress(b"my notes", mtime=0), gzip.compress(b"", mtime=0)]
)
def test_another_file_is_never_overwritten(content):
    ARCHIVE.write_bytes(content)
    with pytest.raises(ShtmlError, match="not a .warc.gz"):
        crawl("http://shtml.test/", archive=ARCHIVE)
    assert ARCHIVE.read_bytes() == content


def test_offline_needs_an_archive_that_exists():
    with pytest.raises(ShtmlError, match="No such file"):
        load("http://shop.test/", archive=ARCHIVE, offline=True)
    with pytest.raises(ShtmlError, match="needs an archive"):
        load("http://shop.test/", offline=True)


@pytest.mark.parametrize("padding", [0, 600_000])
def test_a_robots_txt_that_redirects_to_the_home_page(serve, padding):
    site = serve({"/robots.txt": redirect("/"), "/": " " * padding + linking("/a"), "/a": ""})
    for offline in (False, True):
        assert len(list(crawl(site.url, archive=ARCHIVE, offline=offline))) == 2
    assert site.paths == ["/"] * (2 if padding else 1) + ["/a"]


def test_replay_keeps_an_at_sign_and_asks_again_with_a_password(serve):
    def guarded(handler):
        return "in" if handler.headers["Authorization"] else (401, {}, "")

    site = serve({"/": redirect("/a//b@2x"), "/a//b@2x": guarded})
    with pytest.raises(FetchError, match="401"):
        load(site.url, archive=ARCHIVE)
    assert text(load(site.url.replace("//", "//me:key@"), archive=ARCHIVE)) == "in"


def test_what_is_missing_offline_is_left_and_not_broken(serve):
    site = serve(ROUTES)
    list(crawl(site.url, archive=ARCHIVE, depth=1))
    run = command("crawl", site.url, "--archive", ARCHIVE, "--offline")
    assert run.stderr.startswith("Stopped short: 6 pages, 0 broken, 5 URLs left.\n")


def test_a_crawl_does_not_go_on_unrecorded():
    pages = crawl("http://shtml.test/", archive=ARCHIVE)
    next(pages)
    ARCHIVE.unlink()
    ARCHIVE.mkdir()
    with pytest.raises(ShtmlError, match="site.warc.gz"):
        next(pages)


def test_a_loaded_page_replays_in_a_crawl_and_in_its_charset(serve):
    typed = {"Content-Type": "text/html;\tcharset=koi8-r"}
    site = serve({"/": (200, typed, "да".encode("koi8-r"))})
    load(site.url, archive=ARCHIVE)
    assert [text(page.tree) for page in crawl(site.url, archive=ARCHIVE, offline=True)] == ["да"]


def test_a_page_that_was_put_off_replays_so(serve):
    site = serve({"/": linking("/b"), "/b": (503, {"Retry-After": "120"}, "")})
    live, again = (crawl(site.url, archive=ARCHIVE, offline=offline) for offline in (False, True))
    assert list(live) == list(again)
    assert live.left == again.left == [f"{site.url}/b"]


OK = b"HTTP/1.1 200 OK\r\n"
PACKED = gzip.compress(b"<p>hello", mtime=0)


def from_another_tool(response):
    head = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/\r\nContent-Length: "
    ARCHIVE.write_bytes(
        gzip.compress(f"{head}{len(response)}\r\n\r\n".encode() + response + b"\r\n\r\n", mtime=0)
    )
    return load("http://a.test/", archive=ARCHIVE, offline=True)


def test_another_tools_record_is_unpacked():
    head = b"Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n"
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(PACKED), PACKED)
    assert text(from_another_tool(OK + head + body)) == "hello"


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (OK + b"Content-Length: 500\r\n\r\n<p>hel", "cut short"),
        (OK + b"Content-Encoding: gzip\r\n\r\n" + PACKED[:-12], "damaged or cut"),
        (OK + b"Content-Encoding: br\r\n\r\nxx", "packed as br"),
        (OK + b"Transfer-Encoding: chunked\r\n\r\n50\r\n<p>hel", "cut short"),
        (b"", "no HTTP response"),
    ],
)
def test_another_tools_cut_record_is_no_page(response, cause):
    with pytest.raises(FetchError, match=cause):
        from_another_tool(response)


def test_processes_that_record_at_once_lose_nothing(serve):
    site = serve({"*": lambda handler: handler.path})
    code = "import shtml, sys\nfor n in range(30): shtml.load(f'{sys.argv[1]}/{n}', archive=%r)"
    jobs = [
        subprocess.Popen([sys.executable, "-c", code % ARCHIVE.name, f"{site.url}/{job}"])
        for job in "abcd"
    ]
    assert [job.wait() for job in jobs] == [0] * 4
    paths = [f"/{job}/{n}" for job in "abcd" for n in range(30)]
    assert [text(load(site.url + path, archive=ARCHIVE, offline=True)) for path in paths] == paths


def test_a_redirect_to_a_login_page_is_asked_for_again_with_the_cookie(serve):
    def home(handler):
        return linking("/a") if handler.headers["Cookie"] else redirect("/login")

    site = serve({"/": home, "/login": linking("/help")})
    [page] = crawl(site.url, archive=ARCHIVE, max_pages=1)
    assert page.url == f"{site.url}/login"
    page, _ = crawl(site.url, archive=ARCHIVE, headers={"Cookie": "id=1"})
    assert page.url == f"{site.url}/"


def test_wgets_records():
    def record(kind, path, fields, block):
        head = (
            f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <http://a.test{path}>\r\n{fields}"
        )
        head += f"Content-Type: application/http;msgtype=response\r\nContent-Length: {len(block)}"
        return gzip.compress(f"{head}\r\n\r\n{block}\r\n\r\n".encode())

    ok = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    digest = "WARC-Payload-Digest: sha1:"
    ARCHIVE.write_bytes(
        record("response", "/a%7Cb", f"{digest}A\r\n", ok + "2;x\r\nab\r\n0\r\nTrailer: 1\r\n\r\n")
        + record("revisit", "/again", f"{digest}A\r\nWARC-Truncated: length\r\n", ok)
        + record("revisit", "/elsewhere", f"{digest}B\r\n", ok)
    )
    for path in ("/a|b", "/a%7Cb", "/again"):
        assert text(load(f"http://a.test{path}", archive=ARCHIVE, offline=True)) == "ab"
    with pytest.raises(FetchError, match="not in the archive"):
        load("http://a.test/elsewhere", archive=ARCHIVE, offline=True)


def test_a_resumed_crawl_has_its_cookies(serve):
    home = (200, HTML | {"Set-Cookie": "a=1"}, linking("/in"))
    site = serve({"/": home, "/in": lambda h: "in" if h.headers["Cookie"] else redirect("/out")})
    list(crawl(site.url, archive=ARCHIVE, max_pages=1))
    assert [page.url for page in crawl(site.url, archive=ARCHIVE)][-1] == f"{site.url}/in"
    assert site.paths == ["/", "/", "/in"]
