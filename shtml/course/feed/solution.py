from xml.sax import ContentHandler

from shtml import children, fold, has_tag, text


class Titles(ContentHandler):
    """A handler that gathers the titles of the items in self.titles."""

    def __init__(self):
        self.in_item = False
        self.in_title = False  # True only inside the title of an item.
        self.titles = []

    def startElement(self, name, attrs):
        if name == "item":
            self.in_item = True  # blank
        if name == "title" and self.in_item:  # Does the title of an item start?  # blank
            self.in_title = True
            self.titles.append("")  # This adds a new title, still empty, at the end of the list.

    def endElement(self, name):
        if name == "item":
            self.in_item = False  # blank
        if name == "title":
            self.in_title = False  # blank

    def characters(self, content):
        if self.in_title:
            # self.titles[-1] is the last title in the list: the one that is being read.
            self.titles[-1] = self.titles[-1] + content  # blank


def titles(feed):
    """Given. The titles of the items of a tree. The seed is the list of the titles so far."""
    return fold(unchanged, up, unchanged, [], feed)


def unchanged(seed, node):
    return seed


def up(before, found, element):
    """The seed after an element. found has the titles of the earlier items, oldest first."""
    if has_tag("item", element):
        # blank
        return found + [text(node) for node in children(element) if has_tag("title", node)]
    return found  # blank


def make_feed(name, headlines):
    """The tree of a feed of that name, with an item for each headline."""
    items = [("item", ("title", headline)) for headline in headlines]  # blank
    channel = ("channel", ("title", name), *items)  # blank
    return ("rss", ("@", ("version", "2.0")), channel)
