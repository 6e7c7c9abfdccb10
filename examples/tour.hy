;; The whole job on the practice site: a page as a tree, its links, i to b, and a crawl.

(import shtml [crawl links to-sexp trim]
        shtml.scheme *
        shtml.textbook.in-hy [hrefs rename])

(setv site "http://shtml.test/")
(setv shown 3)  ; How many URLs of the queue to print.

(defn page-at [url]
  (html->shtml (get-pure-port (string->url url))))

(defn describe [queue]
  "Return a queue's length, and the paths of its first few URLs."
  (setv paths (lfor url queue (.replace url site "/")))
  (setv words [f"queue of {(len paths)}:" #* (cut paths shown)])
  (when (> (len paths) shown)
    (.append words "..."))
  (.join " " words))

(setv doc (trim (page-at site)))
(print "1. A page is a list\n")
(print (to-sexp doc))

(print "\n2. Its links: found by car and cdr, and as a browser resolves them\n")
(for [[written absolute] (zip (hrefs doc) (links doc))]
  (print f"{written :20} {absolute}"))

(print "\n3. Every i becomes a b\n")
(setv page (page-at (+ site "italics.html")))
(print (shtml->html page))
(print (shtml->html (rename 'i 'b page)))

(print "\n4. A crawl takes a URL from the front of a queue, and adds its links at the back\n")
(setv pages (crawl site :depth 3))
(for [page pages]
  (if page.error
      (print f"depth {page.depth}  {page.url}  {page.error}")
      (print f"depth {page.depth}  {page.url}"))
  (print f"         {(describe pages.queue)}"))
