"""Peak memory while 200 MB of XML, and then of HTML, goes through `subtrees`. Needs Linux."""

import resource
import time

from shtml.stream import pull, subtrees

MEGABYTES = 200
ITEMS_PER_CHUNK = 80
ITEM = "<item><name>Item {}</name><p>" + "Café &amp; more words. " * 30 + "</p></item>\n"


class Generated:
    """A file of numbered items that is never held whole."""

    def __init__(self):
        self.size = 0
        self.items = 0
        self._chunks = self._generate()

    def read(self, _size):
        return next(self._chunks, b"")

    def _generate(self):
        yield b"<rss>"
        while self.size < MEGABYTES * 10**6:
            numbers = range(self.items, self.items + ITEMS_PER_CHUNK)
            chunk = "".join(ITEM.format(number) for number in numbers).encode()
            self.size += len(chunk)
            self.items += ITEMS_PER_CHUNK
            yield chunk
        yield b"</rss>"


def peak():
    """Return the most memory that this process has held, in megabytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


idle = peak()
for syntax in ("xml", "html"):
    file = Generated()
    start = time.process_time()
    count = sum(1 for _ in subtrees("item", pull(file, syntax=syntax)))
    assert count == file.items
    print(
        f"{syntax}: {file.size / 1e6:.0f} MB in {time.process_time() - start:.0f} s;"
        f" peak {peak() - idle:.1f} MB above the idle process ({idle:.0f} MB)"
    )
