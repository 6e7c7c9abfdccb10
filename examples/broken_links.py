"""List a site's broken links, each with the pages that hold it. Takes a URL."""

import sys
from collections import defaultdict

from shtml import crawl

start = sys.argv[1] if len(sys.argv) > 1 else "http://shtml.test/"
pages = crawl(start, depth=10)

linked_from = defaultdict(set)  # For each URL, the pages that link to it.
for page in pages:
    for link in page.links:
        url, _, _fragment = link.partition("#")
        linked_from[url].add(page.url)

for url, error in pages.site.broken.items():
    for source in sorted(linked_from[url]):
        print(f"{url}: {error}\n  on {source}")
if not pages.finished:
    print(f"{len(pages.left)} URLs were not checked")
