import threading

import feedparser
import pytest
from PIL import Image

from shtml.practice.server import server
from tests.support.data import PROJECT, python

TITLES = "The cherry is in bloom | Acorns & where to find them | The maple turns red"
EXPECTED = {
    "tour.py": {'(i "small")': 1, "<b>very <b>thin</b></b>": 1, "queue of 5: /first-steps.html": 1},
    "feed_titles.py": {f" {TITLES}\n": 4},
    "tyres.py": {"toy|tire   ['12 mm, rubber']": 1, "['205/55 R16', '12 mm, rubber']": 1},
    "second_list.py": {"['rake', 'spade', 'trowel']": 3},
    "table_of_contents.py": {
        '<li><a href="#part-1">Dig</a></li><li><a href="#water">': 1,
        "track": 0,
    },
    "compare_prices.py": {"Rake             19.00   21.50  Spade": 1, "the same": 1, "\n": 7},
    "broken_links.py": {"lost.html: 404 Not Found\n  on http://shtml.test/odd-corners.html\n": 1},
}


def run(name, *arguments):
    path = PROJECT / "examples" / name
    done = python(*(["-m", "hy"] if name.endswith(".hy") else []), path, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", EXPECTED)
def test_what_they_print(name):
    printed = run(name)
    assert {piece: printed.count(piece) for piece in EXPECTED[name]} == EXPECTED[name]


def test_the_tour_is_the_same_in_hy():
    assert run("tour.hy") == run("tour.py")


def test_build_feed():
    feed = feedparser.parse(run("build_feed.py"))
    assert not feed.bozo
    assert feed.entries[1].link == "http://shtml.test/trees/pine.html"


def test_collage():
    assert run("collage.py") == "collage.png has 6 pictures\n"
    with Image.open("collage.png") as picture:
        assert picture.size == (392, 264)
        assert len(picture.getcolors()) > 8


def test_scrapy_spider():
    with server(0) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{running.server_port}/"
        printed = run("scrapy_spider.py", site)
        running.shutdown()
    assert f"{site}trees/oak.html Oak\n" in printed
    assert "nursery" not in printed


def test_the_tour_in_scheme():
    done = python("-m", "shtml", "run", PROJECT / "examples" / "tour.scm")
    assert "<b>i</b> is <b>very <b>thin</b></b>" in done.stdout
    assert done.stdout.endswith("odd-corners.html\n")
