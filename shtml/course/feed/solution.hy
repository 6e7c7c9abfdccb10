(import xml.sax [ContentHandler]
        shtml [children fold text]
        shtml.scheme *)

(defclass Titles [ContentHandler]
  "A handler that gathers the titles of the items in self.titles."

  (defn __init__ [self]
    (setv self.in-item False)
    (setv self.in-title False)  ; True only inside the title of an item.
    (setv self.titles []))

  (defn startElement [self name attrs]
    (when (= name "item")
      (setv self.in-item True))  ; blank: True
    (when (and (= name "title") self.in-item)  ; Does the title of an item start?  ; blank: (and ...
      (setv self.in-title True)
      (.append self.titles "")))  ; This adds a new title, still empty, at the end of the list.

  (defn endElement [self name]
    (when (= name "item")
      (setv self.in-item False))  ; blank: False
    (when (= name "title")
      (setv self.in-title False)))  ; blank: False

  (defn characters [self content]
    (when self.in-title
      ;; (get self.titles -1) is the last title in the list: the one that is being read.
      ;; This setv puts a new value in its place.
      (setv (get self.titles -1) (+ (get self.titles -1) content)))))  ; blank: (+ ...

(defn titles [feed]
  "Given. The titles of the items of a tree. The seed is the list of the titles so far."
  (fold unchanged up unchanged [] feed))

(defn unchanged [seed node]
  seed)

(defn up [before found element]
  "The seed after an element. found has the titles of the earlier items, oldest first."
  (if (tag? 'item element)
      (+ found (lfor node (children element) :if (tag? 'title node) (text node)))  ; blank
      found))  ; blank

(defn make-feed [name headlines]
  "The tree of a feed of that name, with an item for each headline."
  ;; After a backquote, ~ puts in one value, and ~@ splices in a list.
  (let [items (lfor headline headlines `(item (title ~headline)))  ; blank: (lfor ...
        channel `(channel (title ~name) ~@items)]  ; blank: `(channel ...
    `(rss (@ (version "2.0")) ~channel)))
