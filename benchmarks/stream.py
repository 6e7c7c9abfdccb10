"""Peak memory while 200 MB of XML, and then of HTML, goes through `subtrees`. Needs Linux."""

import resource
import time

from shtml.stream import pull, subtrees

MEGABYTES = 200


class Generated:
    """A file of numbered items that is never held whole."""

    def __init__(self):
        self.size = self.items = 0
        self.ending = [b"", b"</rss>"]

    def read(self, _size):
        if self.size >= MEGABYTES * 10**6:
            return self.ending.pop()
        item = "<item><name>Item {}</name><p>" + "Café &amp; more words. " * 30 + "</p></item>\n"
        chunk = "".join(item.format(self.items + n) for n in range(80)).encode()
        chunk = chunk if self.size else b"<rss>" + chunk
        self.size, self.items = self.size + len(chunk), self.items + 80
        return chunk


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


idle = peak()
for syntax in ("xml", "html"):
    file, start = Generated(), time.process_time()
    count = sum(1 for _ in subtrees("item", pull(file, syntax=syntax)))
    assert count == file.items
    print(
        f"{syntax}: {file.size / 1e6:.0f} MB in {time.process_time() - start:.0f} s;"
        f" peak {peak() - idle:.1f} MB above the idle process ({idle:.0f} MB)"
    )
