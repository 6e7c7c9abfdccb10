"""List a site's broken links, each with the pages that hold it. Takes a URL."""

import sys
from collections import defaultdict

from shtml import crawl

pages = crawl(sys.argv[1] if len(sys.argv) > 1 else "http://shtml.test/", depth=10)
holders = defaultdict(set)
for page in pages:
    for link in page.links:
        holders[link.partition("#")[0]].add(page.url)

for url, error in pages.site.broken.items():
    for holder in sorted(holders[url]):
        print(f"{url}: {error}\n  on {holder}")
if not pages.finished:
    print(f"{len(pages.left)} URLs were not checked")
