"""For type checkers, which cannot read Hy: its walkers have the types of Python's."""

from shtml.textbook.in_python import crawl, depth, extract_urls, hrefs, rename, size

__all__ = ["crawl", "depth", "extract_urls", "hrefs", "rename", "size"]
