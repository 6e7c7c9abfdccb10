"""An unfinished run resumes, a finished one fetches afresh, and offline replays."""

import gzip
import re
import shutil
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import pytest

from shtml import FetchError, QueryError, Site, crawl, load, open_url, records, text, web_defaults
from tests.support.data import command
from tests.support.servers import Mock
from tests.web.test_damage import members_of

ARCHIVE = Path("site.warc.gz")
PATHS = ["/1", "/2", "/3", "/4"]
DATE = r"\d{4}-\d\d-\d\d \d\d:\d\d UTC"


def chain(price):
    routes = {f"/{n}": f"<li><b>{price}</b></li><a href=/{n + 1}></a>" for n in (1, 2, 3)}
    return routes | {"/4": f"<li><b>{price}</b></li>"}


@pytest.fixture
def shop(serve):
    return serve(chain("old"))


def reprice(shop):
    shop.routes = chain("new")
    shop.requests.clear()


def pages_of(shop, **options):
    return crawl(f"{shop.url}/1", follow="a", archive=ARCHIVE, **options)


def prices(shop, **options):
    return [row["price"] for row in records("li", {"price": "b"}, pages_of(shop, **options))]


def redate(date, which=slice(None)):
    """Change when some of the archive's records were made."""
    plain = [gzip.decompress(member) for member in members_of(ARCHIVE.read_bytes())]
    plain[which] = [re.sub(rb"WARC-Date: \S+", b"WARC-Date: " + date, old) for old in plain[which]]
    ARCHIVE.write_bytes(b"".join(map(gzip.compress, plain)))


def test_a_finished_crawl_is_fetched_afresh_and_offline_gives_the_last(shop):
    assert prices(shop) == ["old"] * 4
    reprice(shop)
    assert prices(shop, offline=True) == ["old"] * 4
    assert prices(shop) == prices(shop, offline=True) == ["new"] * 4
    assert shop.paths == PATHS


def test_a_lone_fetch_is_always_fresh(shop):
    url = f"{shop.url}/4"
    load(url, archive=ARCHIVE)
    reprice(shop)
    assert text(load(url, archive=ARCHIVE)) == "new"
    with open_url(url, archive=ARCHIVE) as file:
        assert file.archived is None


@pytest.mark.parametrize("workers", [1, 3])
def test_a_crawl_that_was_left_resumes_and_says_so(shop, workers, caplog):
    list(islice(pages_of(shop, workers=workers), 2))
    reprice(shop)
    pages = list(pages_of(shop, workers=workers))
    assert [text(page.tree) for page in pages] == ["old", "old", "new", "new"]
    assert [page.archived is not None for page in pages] == [True, True, False, False]
    assert len(re.findall(f"Resuming a run.*{DATE}", caplog.text)) == 1
    assert prices(shop) == ["new"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("outage", [lambda _: None, (503, {}, ""), (429, {}, "")])
def test_an_outage_leaves_the_run_to_be_resumed(shop, outage):
    shop.routes["/3"] = outage
    with pytest.raises(FetchError):
        prices(shop)
    reprice(shop)
    assert prices(shop) == ["old", "old", "new", "new"]


def test_a_page_that_always_fails_does_not_keep_the_others_old(shop):
    shop.routes["/4"] = (500, {}, "")
    for _ in range(2):
        list(pages_of(shop))
    reprice(shop)
    assert prices(shop) == ["new"] * 4


@pytest.mark.parametrize("block", [(403, {}, "no"), "<h1>Are you a robot?</h1><a href=/4></a>"])
def test_a_block_page_is_not_replayed(shop, block):
    shop.routes["/3"] = block
    with pytest.raises((FetchError, QueryError)) as kept:  # It keeps the crawl alive.
        prices(shop)
    reprice(shop)
    assert prices(shop) == ["new"] * 4
    assert "/3" in str(kept.value)


def test_a_block_page_in_a_loop_of_your_own_is_not_replayed(shop):
    def read_all():
        pages = crawl([shop.url + path for path in PATHS], archive=ARCHIVE)
        return [records("li", {"price": "b"}, page) for page in pages]

    shop.routes["/2"] = "<h1>Are you a robot?</h1>"
    with pytest.raises(QueryError):
        read_all()
    reprice(shop)
    assert read_all() == [[{"price": "new"}]] * 4


def test_a_refusal_is_asked_for_again_by_a_resumed_run(shop):
    starts = [shop.url + path for path in PATHS]
    shop.routes["/1"] = (403, {}, "no")
    list(islice(crawl(starts, archive=ARCHIVE), 2))
    reprice(shop)
    list(crawl(starts, archive=ARCHIVE))
    assert shop.paths == ["/1", "/3", "/4"]


def test_last_months_unfinished_run_is_not_resumed(shop):
    next(pages_of(shop))
    redate(b"2020-01-02T03:04:05Z")
    [page] = pages_of(shop, offline=True, max_pages=1)
    assert page.archived == datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)
    reprice(shop)
    assert prices(shop) == ["new"] * 4


@pytest.mark.parametrize(
    ("max_pages", "expected"), [(1, "new"), (2, "new new"), (3, "old old new")]
)
def test_only_a_greater_limit_goes_on_from_a_chosen_one(shop, max_pages, expected):
    prices(shop, max_pages=2)
    reprice(shop)
    assert prices(shop, max_pages=max_pages) == expected.split()


def test_runs_that_share_a_file_keep_apart(shop):
    list(islice(pages_of(shop), 2))
    reprice(shop)
    assert [text(page.tree) for page in crawl(f"{shop.url}/2", archive=ARCHIVE)] == ["new"] * 3
    assert text(load(f"{shop.url}/1", archive=ARCHIVE)) == "new"
    assert prices(shop) == ["old", "old", "new", "new"]


def test_a_block_is_one_run(shop):
    def read_all(stop_at=None):
        with web_defaults(archive=ARCHIVE):
            found = []
            for path in PATHS:
                if path == stop_at:
                    raise KeyboardInterrupt
                found.append(text(load(shop.url + path)))
            return [*found, text(load(f"{shop.url}/1"))]

    with pytest.raises(KeyboardInterrupt):
        read_all(stop_at="/3")
    reprice(shop)
    assert read_all() == ["old", "old", "new", "new", "new"]
    assert read_all() == ["new"] * 5


def test_linked_pages_resume_with_their_run(shop):
    def read_all(paths):
        with Site(f"{shop.url}/1", archive=ARCHIVE) as site:
            return [text(site.linked_page(path, site.start).tree) for path in paths]

    def interrupted():
        yield "/2"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_all(interrupted())
    reprice(shop)
    assert read_all(["/2", "/3"]) == ["old", "new"]
    assert read_all(["/2", "/3"]) == ["new", "new"]


def test_a_released_archive_is_kept_and_fetched_afresh():
    shutil.copy(Path(__file__).parents[1] / "stored" / "site.warc.gz", ARCHIVE)
    before = ARCHIVE.read_bytes()
    web = Mock({"http://shop.test/": "today"})
    [page] = crawl("http://shop.test/", archive=ARCHIVE, transport=web, delay=0)
    assert text(page.tree) == "today"
    assert ARCHIVE.read_bytes().startswith(before)
    assert text(load("http://shop.test/here", archive=ARCHIVE, offline=True)) == "é"


def test_a_crawl_does_not_hide_a_body_that_it_passes_over(serve):
    site = serve({"/": "<a href=/film></a>", "/film": (200, {"Content-Type": "video/mp4"}, "reel")})
    open_url(f"{site.url}/film", archive=ARCHIVE).close()
    list(crawl(site.url, archive=ARCHIVE))
    assert open_url(f"{site.url}/film", archive=ARCHIVE, offline=True).read() == b"reel"


def test_a_command_says_once_how_old_its_pages_are(shop):
    arguments = ["css", "b", f"{shop.url}/1", f"{shop.url}/2", "--text", "--archive", ARCHIVE]
    assert command(*arguments).stderr == ""
    redate(b"2020-01-02T03:04:05Z")
    redate(b"2020-02-03T04:05:06.789Z", slice(2, None))
    assert command(*arguments, "--offline").stderr == (
        "Answered from the archive site.warc.gz, "
        "recorded from 2020-01-02 03:04 UTC to 2020-02-03 04:05 UTC.\n"
    )


def test_extract_with_several_sources_is_one_run(shop):
    sources = [shop.url + path for path in PATHS]
    arguments = ["extract", *sources, "--each", "li", "price=b", "--archive", ARCHIVE]
    shop.routes["/3"] = lambda _: None
    assert command(*arguments).returncode == 2
    reprice(shop)
    resumed = command(*arguments)
    assert resumed.stdout.split() == ["price", "old", "old", "new", "new"]
    assert len(re.findall(f"archive site.warc.gz, recorded .*{DATE}", resumed.stderr)) == 1
    fresh = command(*arguments)
    assert fresh.stdout.split() == ["price", *["new"] * 4]
    assert "archive" not in fresh.stderr


def test_tries_while_the_network_is_down_do_not_lose_the_run(shop, monkeypatch):
    def refuse(*_arguments, **_options):
        raise OSError("Network is unreachable")

    list(islice(pages_of(shop), 2))
    with monkeypatch.context() as outage:
        outage.setattr("socket.getaddrinfo", refuse)
        for _ in range(2):
            with pytest.raises(FetchError):
                prices(shop)
    reprice(shop)
    assert prices(shop) == ["old", "old", "new", "new"]


def test_a_page_that_always_hangs_up_does_not_keep_the_others_old(shop):
    shop.routes["/4"] = lambda _: None
    for _ in range(2):
        list(pages_of(shop))
    reprice(shop)
    assert prices(shop) == ["new"] * 4
