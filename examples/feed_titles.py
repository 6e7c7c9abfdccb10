"""The titles of a feed's items, and never the channel's own, in each of four parsing styles."""

from xml.sax import ContentHandler

from shtml import css, open_url, parse_xml, stream, text

FEED = "http://shtml.test/news/rss.xml"
CHUNK_BYTES = 64  # Any size will do. A small one shows that a chunk may end anywhere.


class Titles(ContentHandler):
    """SAX calls us, so we must remember where we are: two flags do it."""

    def __init__(self):
        self.in_item = False
        self.in_title = False
        self.titles = []

    def startElement(self, name, attrs):
        if name == "item":
            self.in_item = True
        elif name == "title" and self.in_item:
            self.in_title = True
            self.titles.append("")

    def endElement(self, name):
        if name == "item":
            self.in_item = False
        elif name == "title":
            self.in_title = False

    def characters(self, content):
        if self.in_title:
            self.titles[-1] += content


def by_callbacks(file):
    """The parser calls a handler for each start tag, end tag and text."""
    handler = Titles()
    stream.sax(handler, file)
    return handler.titles


def by_pulling(file):
    """We call the parser, and take only as much as we want: here, an item at a time."""
    titles = []
    for item in stream.subtrees("item", stream.pull(file)):
        titles += [text(title) for title in css("item > title", item)]
    return titles


def by_pushing(file):
    """We hand over bytes as they come, and get the events that they complete."""
    parser = stream.Push()
    path = []  # The names of the elements that are open.
    titles = []
    while chunk := file.read(CHUNK_BYTES):
        for event in parser.feed(chunk):
            match event:
                case stream.Start(name):
                    path.append(name)
                case stream.End():
                    path.pop()
                case stream.Text(data) if path[-2:] == ["item", "title"]:
                    titles.append(data)
    parser.close()
    return titles


def by_tree(file):
    """The whole document is in memory, so a query says it all."""
    return [text(title) for title in css("item > title", parse_xml(file))]


for style in (by_callbacks, by_pulling, by_pushing, by_tree):
    with open_url(FEED) as file:
        print(f"{style.__name__:13}", " | ".join(style(file)))
