from functools import cache

from shtml import FetchError, car, cdr, images, is_null, links, load


# Given. You need not understand how it works: @cache remembers the pages that were fetched,
# and try catches the error of a page that is missing.
@cache
def fetch(url):
    """The page at a URL. A missing page is an empty one."""
    try:
        return load(url)
    except FetchError:
        return ("html",)


def gather(url, depth):
    """The set of the images on the pages within this depth of the URL."""
    if depth == 0:  # blank
        return set()  # blank
    page = fetch(url)
    return set(images(page)) | gather_each(links(page), depth - 1)  # blank


def gather_each(urls, depth):
    """The union of what is gathered from each of the URLs, at this depth."""
    if is_null(urls):
        return set()  # blank
    return gather(car(urls), depth) | gather_each(cdr(urls), depth)  # blank


def collage(urls):
    """A div with an img for each URL, in sorted order."""
    pictures = [("img", ("@", ("src", url))) for url in sorted(urls)]  # The img nodes.  # blank
    return ("div", *pictures)  # blank
