from shtml import css, text
from shtml.shell.workbench import crawl_player

SITE = "http://shtml.test"


def test_a_redirect_is_told_and_mapped(shell):
    player = shell.run(f'watch(crawl("{SITE}/old-map.html", depth=1))')
    assert "/old-map.html redirects to /map.html at depth 1" in text(css(".captions", player))
    assert text(css(".branches span", player)) == "/old-map.html → /map.html"


def test_a_redirect_to_a_visited_page_is_told(shell):
    for paths in (["/", "/index.html"], ["/", "/index.html", "/hello.html"]):
        player = shell.run(f"watch(crawl({[SITE + path for path in paths]}, depth=1))")
        assert "by way of a redirect: /index.html" in text(css(".captions", player))


def test_links_beyond_the_depth_limit_are_told(shell):
    player = shell.run(f'watch(crawl("{SITE}/ring/1.html", depth=2))')
    assert text(css("p.left", player)) == "Not visited: 1 link beyond the depth limit: /ring/3.html"
    assert text(css(".captions > div", player)[-1]).endswith("It stops with 1 link left.")


def test_links_beyond_the_page_limit_are_told(shell):
    player = shell.run(f'watch(crawl("{SITE}/ring/1.html", max_pages=1))')
    assert text(css("p.left", player)) == "Not visited: 1 link beyond the page limit: /ring/2.html"


def test_the_players_own_limit_is_told(shell, monkeypatch):
    monkeypatch.setattr(crawl_player, "_MAX_PAGES", 2)
    player = shell.run(f'watch(crawl("{SITE}/ring/1.html"))')
    assert "beyond the 2 pages that watch plays: /ring/3.html" in text(css("p.left", player))


def test_a_whole_crawl_leaves_nothing(shell):
    player = shell.run(f'watch(crawl("{SITE}/ring/1.html"))')
    assert css("p.left", player) == []
    assert "left" not in text(css(".captions", player))
    assert "redirect" not in text(css(".captions", player))
