"""The textbook walkers in Python.

They come in pairs. One function takes a node, and has a case for each kind of node. Its partner
takes a run of siblings, and has two cases: the run is empty, or it has a car and a cdr.

The cdr of an element may open with its attribute list. That is neither an element nor a text,
and it has no children, so the walkers pass it by, as they do a comment.
"""

from collections.abc import Sequence

from shtml.queue import Queue, dequeue, enqueue, front, is_empty
from shtml.recursion import deep_recursion
from shtml.tree.grammar import (
    Node,
    Tree,
    attrs,
    children,
    has_tag,
    is_document,
    is_element,
    is_forest,
    is_text,
)
from shtml.tree.pairs import car, cdr, cons, is_null
from shtml.web.links import absolutize
from shtml.web.site import Page, Site

__all__ = ["crawl", "depth", "extract_urls", "hrefs", "rename", "size"]


@deep_recursion
def size(tree: Tree) -> int:
    """The number of elements and texts.

    >>> size(("p", "a", ("b", "c")))
    4
    """
    if is_text(tree):
        return 1
    if is_element(tree):
        return 1 + size_each(cdr(tree))
    return size_each(children(tree))


def size_each(nodes: Sequence[Node]) -> int:
    if is_null(nodes):
        return 0
    return size(car(nodes)) + size_each(cdr(nodes))


@deep_recursion
def depth(tree: Tree) -> int:
    """The number of elements and texts along the longest path down.

    >>> depth(("p", "a", ("b", "c")))
    3
    """
    if is_text(tree):
        return 1
    if is_element(tree):
        return 1 + depth_each(cdr(tree))
    return depth_each(children(tree))


def depth_each(nodes: Sequence[Node]) -> int:
    if is_null(nodes):
        return 0
    return max(depth(car(nodes)), depth_each(cdr(nodes)))


@deep_recursion
def rename(old: str, new: str, tree: Tree) -> Tree:
    """The tree with every `old` element called `new`.

    >>> rename("i", "b", ("p", ("i", "i")))
    ('p', ('b', 'i'))
    """
    if has_tag(old, tree):
        return cons(new, rename_each(old, new, cdr(tree)))
    if is_element(tree) or is_document(tree):
        return cons(car(tree), rename_each(old, new, cdr(tree)))
    if is_forest(tree):
        return list(rename_each(old, new, tree))
    return tree


def rename_each(old: str, new: str, nodes: Tree) -> Sequence[Node]:
    if is_null(nodes):
        return ()
    return cons(rename(old, new, car(nodes)), rename_each(old, new, cdr(nodes)))


@deep_recursion
def extract_urls(tree: Tree, queue: Queue[str]) -> Queue[str]:
    """The queue with the href of every `a` added at its back.

    >>> extract_urls(("a", ("@", ("href", "/new"))), Queue(["/old"]))
    Queue(['/old', '/new'])
    """
    if has_tag("a", tree) and "href" in attrs(tree):
        return extract_each(children(tree), enqueue(attrs(tree)["href"], queue))
    return extract_each(children(tree), queue)


def extract_each(nodes: Sequence[Node], queue: Queue[str]) -> Queue[str]:
    if is_null(nodes):
        return queue
    return extract_each(cdr(nodes), extract_urls(car(nodes), queue))


def hrefs(tree: Tree) -> list[str]:
    """The href of every `a`, as it is written.

    They gather in a queue, since joining lists with + would copy them at every sibling.

    >>> hrefs(("p", ("a", ("@", ("href", "/x")), "link")))
    ['/x']
    """
    return list(extract_urls(tree, Queue()))


@deep_recursion
def crawl(url: str, depth: int) -> list[str]:
    """The URLs of the site's pages within `depth` of this one, nearest first.

    >>> crawl("http://shtml.test/ring/1.html", 2)
    ['http://shtml.test/ring/1.html', 'http://shtml.test/ring/2.html']
    """
    with Site(url) as site:
        return crawl_level(site, Queue([site.start]), depth)


def crawl_level(site: Site, urls: Queue[str], depth: int) -> list[str]:
    """Visit one level, and then the level that its links make."""
    if depth <= 0 or is_empty(urls):
        return []
    pages = visit_each(site, urls)
    below = extract_urls([absolutize(page.tree) for page in pages if page.tree], Queue())
    return [page.url for page in pages] + crawl_level(site, below, depth - 1)


def visit_each(site: Site, urls: Queue[str]) -> Sequence[Page]:
    """The site keeps the seen-set and the manners: it has no page for a URL that it has visited."""
    if is_empty(urls):
        return ()
    page = site.visit(front(urls))
    if page is None or page.error:
        return visit_each(site, dequeue(urls))
    return cons(page, visit_each(site, dequeue(urls)))
