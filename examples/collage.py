"""Gather pictures with a recursive, depth-limited crawl, and write collage.png. Needs Pillow."""

import io
import math

from PIL import Image, ImageOps

from shtml import Site, images, open_url

TILE, GAP = 120, 8


def gather(site, urls, depth):
    """The images on these pages, and then on the pages that they link to."""
    if depth == 0 or not urls:
        return []
    pages = [page for url in urls if (page := site.visit(url)) and page.tree]
    here = [image for page in pages for image in images(page.tree)]
    return here + gather(site, [link for page in pages for link in page.links], depth - 1)


def collage(urls):
    columns = math.ceil(math.sqrt(len(urls)))
    rows = math.ceil(len(urls) / columns)
    sheet = Image.new("RGB", (columns * (TILE + GAP) + GAP, rows * (TILE + GAP) + GAP), "white")
    for index, url in enumerate(urls):
        with open_url(url) as file:
            tile = ImageOps.fit(Image.open(io.BytesIO(file.read())), (TILE, TILE))
        row, column = divmod(index, columns)
        sheet.paste(tile, (GAP + column * (TILE + GAP), GAP + row * (TILE + GAP)))
    return sheet


with Site("http://shtml.test/trees/") as site:
    found = [url for url in dict.fromkeys(gather(site, [site.start], 2)) if "-large" not in url]
collage(found).save("collage.png")
print(f"collage.png has {len(found)} pictures")
