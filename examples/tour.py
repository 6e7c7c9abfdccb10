"""The whole job on the practice site: a page as a tree, its links, i to b, and a crawl."""

from shtml import crawl, links, load, to_html, to_sexp, trim
from shtml.textbook.in_python import hrefs, rename

SITE = "http://shtml.test/"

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
    waiting = [url.removeprefix(SITE[:-1]) for url in pages.queue]
    print(f"depth {page.depth}  {page.url}  {page.error or ''}".rstrip())
    print(f"         queue of {len(waiting)}:", *waiting[:3], "..." * (len(waiting) > 3))
