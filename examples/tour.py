"""The whole job on the practice site: a page as a tree, its links, i to b, and a crawl."""

from shtml import crawl, links, load, to_html, to_sexp, trim
from shtml.textbook.in_python import hrefs, rename

SITE = "http://shtml.test/"
SHOWN = 3  # How many URLs of the queue to print.


def describe(queue):
    """Return a queue's length, and the paths of its first few URLs."""
    paths = [url.replace(SITE, "/") for url in queue]
    words = [f"queue of {len(paths)}:", *paths[:SHOWN]]
    if len(paths) > SHOWN:
        words.append("...")
    return " ".join(words)


doc = trim(load(SITE))
print("1. A page is a list\n")
print(to_sexp(doc))

print("\n2. Its links: found by car and cdr, and as a browser resolves them\n")
for written, absolute in zip(hrefs(doc), links(doc), strict=True):
    print(f"{written:20} {absolute}")

print("\n3. Every i becomes a b\n")
page = load(SITE + "italics.html")
print(to_html(page))
print(to_html(rename("i", "b", page)))

print("\n4. A crawl takes a URL from the front of a queue, and adds its links at the back\n")
pages = crawl(SITE, depth=3)
for page in pages:
    if page.error:
        print(f"depth {page.depth}  {page.url}  {page.error}")
    else:
        print(f"depth {page.depth}  {page.url}")
    print(f"         {describe(pages.queue)}")
