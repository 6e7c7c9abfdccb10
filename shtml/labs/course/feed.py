"""The lab feed."""

import xml.sax
from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.tree.plain import Symbol

PYTHON = '''
from xml.sax import ContentHandler

from shtml import children, fold, has_tag, text


class Titles(ContentHandler):
    """Gathers the items' titles in `titles`, as the parser calls its methods."""

    def __init__(self):
        self.in_item = self.in_title = False
        self.titles = []

    def startElement(self, name, attrs):
        if name == "item":
            self.in_item = <<True>>
        elif <<name == "title" and self.in_item>>:
            self.in_title = True
            self.titles.append("")

    def endElement(self, name):
        if name == "item":
            self.in_item = <<False>>
        elif name == "title":
            self.in_title = <<False>>

    def characters(self, content):
        if self.in_title:
            self.titles[-1] = <<self.titles[-1] + content>>


def titles(feed):
    """The items' titles again, from a tree, by one fold. The seed is the list so far."""

    def up(before, found, element):
        if has_tag("item", element):
            return <<found + [text(node) for node in children(element) if has_tag("title", node)]>>
        return <<found>>

    return fold(lambda found, element: found, up, lambda found, leaf: found, [], feed)


def make_feed(name, headlines):
    """The tree of a feed of that name, with an item for each headline."""
    items = <<[("item", ("title", headline)) for headline in headlines]>>
    return ("rss", ("@", ("version", "2.0")), <<("channel", ("title", name), *items)>>)
'''

HY = """
(import xml.sax [ContentHandler]
        shtml [children fold text]
        shtml.scheme *)
(require shtml.scheme *)

(defclass Titles [ContentHandler]
  "Gathers the items' titles in `titles`, as the parser calls its methods."

  (defn __init__ [self]
    (setv self.in-item False  self.in-title False  self.titles []))

  (defn startElement [self name attrs]
    (cond (= name "item")
            (setv self.in-item <<True>>)
          <<(and (= name "title") self.in-item)>>
            (do (setv self.in-title True)
                (.append self.titles ""))))

  (defn endElement [self name]
    (cond (= name "item")  (setv self.in-item <<False>>)
          (= name "title") (setv self.in-title <<False>>)))

  (defn characters [self content]
    (when self.in-title
      (setv (get self.titles -1) <<(+ (get self.titles -1) content)>>))))

(defn titles [feed]
  "The items' titles again, from a tree, by one fold. The seed is the list so far."
  (defn up [before found element]
    (if (tag? 'item element)
        <<(+ found (lfor node (children element) :if (tag? 'title node) (text node)))>>
        <<found>>))
  (fold (fn [found element] found) up (fn [found leaf] found) [] feed))

(defn make-feed [name headlines]
  "The tree of a feed of that name, with an item for each headline."
  ;; sxml is a template: ~x puts in a value, and ~@xs splices in a list.
  (let [items <<(lfor headline headlines (sxml (item (title ~headline))))>>]
    (sxml (rss (@ (version "2.0")) ~<<(sxml (channel (title ~name) ~@items))>>))))
"""

SCHEME = """
;; Scheme has no classes, so here the handler is a loop over the events, which are
;; (start item), (text "...") and (end item). Its arguments are what it remembers.
(define (Titles events)
  (let loop ((events events) (in-item #f) (in-title #f) (found '()))  ; The newest is first.
    (cond ((null? events)
           (reverse found))
          ((equal? (car events) '(start item))
           <<(loop (cdr events) #t #f found)>>)
          ((equal? (car events) '(end item))
           <<(loop (cdr events) #f #f found)>>)
          (<<(and in-item (equal? (car events) '(start title)))>>
           (loop (cdr events) in-item #t (cons "" found)))
          ((and in-title (eq? (caar events) 'text))
           (loop (cdr events) in-item #t
                 <<(cons (string-append (car found) (cadar events)) (cdr found))>>))
          (else
           (loop (cdr events) in-item #f found)))))

;; The items' titles again, from a tree, by one fold. The seed is the list so far.
(define (titles feed)
  (define (up before found element)
    (if (tag? 'item element)
        <<(append found (map text (filter (lambda (node) (tag? 'title node)) (children element))))>>
        <<found>>))
  (shtml.fold (lambda (found element) found) up (lambda (found leaf) found) '() feed))

;; The tree of a feed of that name, with an item for each headline.
(define (make-feed name headlines)
  (let ((items <<(map (lambda (headline) `(item (title ,headline))) headlines)>>))
    `(rss (@ (version "2.0")) ,<<`(channel (title ,name) ,@items)>>)))
"""

OWN, ITEM = ("title", "News"), ("item", ("title", "a"))
LINKED, SPLIT = (*ITEM, ("link", "/x")), ("item", ("title", "Q&A"))
PARTS: list[Any] = [[], [OWN], [ITEM], [ITEM, OWN], [LINKED], [SPLIT], [OWN, ITEM, LINKED]]
FEEDS = [(("rss", ("channel", *parts)),) for parts in PARTS]
ANY_FEED = st.lists(st.sampled_from([ITEM, OWN, LINKED, SPLIT])).map(
    lambda parts: (("rss", ("channel", *parts)),)
)
CHANNELS = "The channel's own title was taken. Only one inside an item counts."


def events(node: Any) -> list[Any]:
    """For Scheme. A text comes in pieces here too."""
    if isinstance(node, str):
        return [("text", piece) for piece in node.partition("&") if piece]
    inside = [event for child in shtml.children(node) for event in events(child)]
    return [("start", Symbol(node[0])), *inside, ("end", Symbol(node[0]))]


def by_sax(code: Any, feed: Any) -> Any:
    """The standard library's parser, which may hand over one text in several pieces."""
    if not isinstance(code.Titles, type):
        return code.Titles(events(feed))
    xml.sax.parseString(shtml.to_xml(feed), handler := code.Titles())
    return handler.titles


LAB = Lab(
    name="feed",
    title="A feed's titles by SAX and by fold; then build a feed",
    brief="""
        A feed's items have titles, and so has its channel. Gather only those of the items, twice.

        A SAX handler sees no tree. It is called at each start tag, end tag and piece of text, and
        must remember where it is: two flags will do. One text may come in several pieces.

        fold does have the tree, and threads a seed through it. Its function up is called after
        each element, with the seed from before it and the seed that its children gave.

        Last, write make_feed, which builds this shape:
    """,
    picture=("rss", ("@", ("version", "2.0")), ("channel", OWN, ITEM)),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "Titles",
            FEEDS,
            ANY_FEED,
            [
                Mistake(CHANNELS, " and self.in_item", ""),
                Mistake("The item ended, but its flag stayed up.", "self.in_item = False", "pass"),
                Mistake(
                    "The title ended, but its flag stayed up.",
                    "    self.in_title = False",
                    "    pass",
                ),
                Mistake(
                    "A text may come in pieces, and only the last was kept.",
                    "self.titles[-1] + content",
                    "content",
                ),
            ],
            run=by_sax,
            hints=[
                "Each flag goes up at its start tag and down at its end tag.",
                "A piece of text adds to the last title; it does not replace it.",
            ],
        ),
        Task(
            "titles",
            FEEDS,
            ANY_FEED,
            [
                Mistake("What was found before this item was dropped.", "found + [", "["),
                Mistake(
                    "Not every child of an item is its title.", ' if has_tag("title", node)', ""
                ),
                Mistake(
                    "What the children found was thrown away.", "return found\n", "return before\n"
                ),
            ],
            banned=[shtml.css, shtml.xpath, shtml.sxpath, shtml.walk],
            uses=shtml.fold,
            hints=[
                "up is called after every element, and most of them change nothing.",
                "At an item, add its titles to what has been found. Anywhere else, pass that "
                "along.",
            ],
        ),
        Task(
            "make_feed",
            [("News", []), ("News", ["a"]), ("News", ["a", "b"])],
            st.tuples(st.just("News"), st.lists(st.sampled_from("abc"))),
            [Mistake("The items are in a list of their own. Splice them in.", "*items", "items")],
            hints=[
                "Make the list of items first.",
                "The items go into the channel one by one, after its title, and not as one list.",
            ],
        ),
    ],
)
