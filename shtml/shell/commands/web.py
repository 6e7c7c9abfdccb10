"""The commands for the web: crawl and serve."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import click

import shtml
from shtml.errors import counted
from shtml.pictures.display import check_picture_name
from shtml.shell.commands.progress import progress
from shtml.shell.common import example, fetching, given_headers, warn
from shtml.web.urls import address, hide_credentials

_FIELDS = ("url", "status", "depth", "referrer", "links", "error")
_REFERRERS_SHOWN = 5


@click.command(epilog=example("shtml crawl http://shtml.test/ --depth 2"))
@click.argument("url")
@click.option("--depth", default=3, show_default=True, help="The start page has depth 1.")
@click.option("--max-pages", default=200, show_default=True)
@click.option("--workers", default=1, show_default=True, help="Requests at a time.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each page.")
@click.option(
    "--map", "map_file", metavar="FILE", help="Draw which page led to which: .svg or .txt."
)
@fetching
def crawl(
    url: str, as_json: bool, map_file: str | None, depth: int, max_pages: int, workers: int
) -> None:
    """Visit a site's pages, nearest first, politely.

    Each line has a page's depth, status and URL. A summary follows on stderr.
    """
    # For each URL, the pages that link to it. A dict with no values is a set that keeps its order.
    referrers: dict[str, dict[str, None]] = defaultdict(dict)
    seen: list[shtml.Page] = []
    if map_file:
        check_picture_name(map_file)
    with shtml.crawl(
        url, depth=depth, max_pages=max_pages, workers=workers, headers=given_headers()
    ) as pages:
        try:
            with progress(pages) as show:
                for page in pages:
                    seen.append(replace(page, tree=None, links=[]))
                    show(_as_json(page) if as_json else _as_line(page))
                    for link in page.links:
                        referrers[address(link)][page.url] = None
        except KeyboardInterrupt:
            warn(_summary(pages, referrers, "Interrupted"))
            raise
    if seen and seen[0].error:
        raise shtml.FetchError(seen[0].error, seen[0].url)
    endings = {
        None: "Finished" if pages.finished else "Stopped short",
        "depth": f"Stopped at the limit of --depth {depth}",
        "max_pages": f"Stopped at the limit of --max-pages {max_pages}",
    }
    warn(_summary(pages, referrers, endings[pages.limit]))
    if map_file:
        shtml.draw_crawl(seen).save(map_file)


def _as_json(page: shtml.Page) -> str:
    fields = {name: getattr(page, name) for name in _FIELDS}
    return json.dumps(fields | {"links": [hide_credentials(link) for link in page.links]})


def _as_line(page: shtml.Page) -> str:
    line = f"{page.depth}  {page.status or '---'}  {page.url}"
    return f"{line}  ({page.error})" if page.error else line


def _summary(pages: shtml.Crawl, referrers: dict[str, dict[str, None]], ending: str) -> str:
    broken = {url: error for url, error in pages.site.broken.items() if url in referrers}
    lines = [
        f"{ending}: {counted(pages.count, 'page')}, {len(broken)} broken, "
        f"{counted(len(pages.left), 'URL')} left."
    ]
    for url, error in broken.items():
        found = list(referrers[url])
        lines.append(f"Broken: {url} ({error})")
        lines += [f"  linked from {page}" for page in found[:_REFERRERS_SHOWN]]
        if len(found) > _REFERRERS_SHOWN:
            lines.append(f"  and {counted(len(found) - _REFERRERS_SHOWN, 'more page')}")
    return "\n".join(lines)


@click.command(epilog=example("shtml serve --port 8080"))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve the practice site to a browser on this machine."""
    from shtml.practice.server import server

    with server(port) as running, suppress(KeyboardInterrupt):
        print(f"The practice site is at http://127.0.0.1:{running.server_port}/", flush=True)
        running.serve_forever()
