"""CPU time to crawl 1,000 pages of 30 KB on loopback with 16 workers, beside Scrapy.

Each crawler is a process of its own, so start-up counts. Needs Unix, for the children's CPU time.
"""

import os
import random
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGES, WORKERS, ROUNDS = 1000, 16, 3

SHTML = f"""
import sys, shtml
pages = shtml.crawl(sys.argv[1], depth={PAGES}, max_pages={2 * PAGES}, workers={WORKERS})
print(sum(page.tree is not None for page in pages))
"""

SCRAPY = f"""
import sys, scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor

seen, done, extractor = {{sys.argv[1]}}, [], LinkExtractor()

class Spider(scrapy.Spider):
    name, start_urls = "all", [sys.argv[1]]

    def parse(self, response):
        done.append(response.url)
        for link in extractor.extract_links(response):
            if link.url not in seen:
                seen.add(link.url)
                yield scrapy.Request(link.url)

process = CrawlerProcess(dict(
    CONCURRENT_REQUESTS={WORKERS}, CONCURRENT_REQUESTS_PER_DOMAIN={WORKERS}, DOWNLOAD_DELAY=0,
    LOG_ENABLED=False, TELNETCONSOLE_ENABLED=False, REMOTE_CONTROL_ENABLED=False,
    COOKIES_ENABLED=False,
))
process.crawl(Spider)
process.start()
print(len(done))
"""


def page(number):
    """50 links and about 400 elements, which is near the density of real pages."""
    chance = random.Random(number)
    targets = [(number + 1) % PAGES, *chance.sample(range(PAGES), 49)]
    menu = "".join(f'<li><a href="/{target}.html">Page {target}</a></li>\n' for target in targets)
    story = '<div class="story"><p>' + "Some words about a tree. " * 10 + "<i>More.</i></p></div>\n"
    return f"<!DOCTYPE html><title>{number}</title><ul>{menu}</ul>{story * 95}".encode()


SITE = {f"/{number}.html": page(number) for number in range(PAGES)}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = SITE.get(self.path, b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def cpu_seconds(code, url):
    before = os.times()
    printed = subprocess.check_output([sys.executable, "-c", code, url], timeout=300)
    if int(printed) != PAGES:
        sys.exit(f"a crawler saw {int(printed)} pages of {PAGES}")
    return sum(os.times()[2:4]) - sum(before[2:4])


ThreadingHTTPServer.request_queue_size = 64
with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
    threading.Thread(target=server.serve_forever, daemon=True).start()
    start = f"http://127.0.0.1:{server.server_port}/0.html"
    rounds = [[cpu_seconds(code, start) for code in (SHTML, SCRAPY)] for _ in range(ROUNDS)]
    server.shutdown()
ours, theirs = map(min, zip(*rounds, strict=True))
print(f"{PAGES} pages of {len(page(0)) / 1000:.0f} KB, best of {ROUNDS}")
print(f"shtml {ours:.2f} s, Scrapy {theirs:.2f} s of CPU: {theirs / ours:.1f} times as much")
