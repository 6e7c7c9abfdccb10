"""Gather pictures with a recursive, depth-limited crawl, and write collage.png. Needs Pillow."""

import io
import math

from PIL import Image, ImageOps

from shtml import Site, images, open_url

TILE = 120  # The width and height of each picture, in pixels.
GAP = 8
STEP = TILE + GAP


def gather(site, urls, depth):
    """Return the images on these pages, and then those on the pages that they link to."""
    if depth == 0 or not urls:
        return []
    found = []
    next_urls = []
    for url in urls:
        page = site.visit(url)  # None if it has been visited, or is on another site.
        if page and page.tree:
            found += images(page.tree)
            next_urls += page.links
    return found + gather(site, next_urls, depth - 1)


def tile(url):
    """Download a picture, and crop it to a square."""
    with open_url(url) as file:
        picture = Image.open(io.BytesIO(file.read()))
    return ImageOps.fit(picture, (TILE, TILE))


def collage(urls):
    """Return one image that has these pictures in a grid."""
    columns = math.ceil(math.sqrt(len(urls)))
    rows = math.ceil(len(urls) / columns)
    sheet = Image.new("RGB", (GAP + columns * STEP, GAP + rows * STEP), "white")
    for index, url in enumerate(urls):
        row, column = divmod(index, columns)
        sheet.paste(tile(url), (GAP + column * STEP, GAP + row * STEP))
    return sheet


with Site("http://shtml.test/trees/") as site:
    gathered = gather(site, [site.start], depth=2)

pictures = []
for url in gathered:
    if url not in pictures and "-large" not in url:  # The oak comes in two sizes.
        pictures.append(url)

collage(pictures).save("collage.png")
print(f"collage.png has {len(pictures)} pictures")
