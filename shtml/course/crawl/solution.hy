(import functools [cache]
        shtml [FetchError absolutize attr children load]
        shtml.queue [Queue dequeue enqueue front is-empty]
        shtml.scheme *)

;; Given. You need not understand how it works: cache remembers the pages that were fetched,
;; and try catches the error of a page that is missing.
(defn [cache] fetch [url]
  "The page at a URL, with a whole URL in each href. A missing page is an empty one."
  (try (absolutize (load url))
       (except [FetchError] #("html"))))

(defn extract-urls [tree queue]
  "The queue with the href of every a added at its back."
  (if (and (tag? 'a tree) (is-not (attr 'href tree) None))
      (extract-each (children tree) (enqueue (attr 'href tree) queue))  ; blank
      (extract-each (children tree) queue)))  ; blank

(defn extract-each [nodes queue]
  "The queue with the links of each of the nodes added, in order."
  (if (null? nodes)
      queue  ; blank
      (extract-each (cdr nodes) (extract-urls (car nodes) queue))))  ; blank

(defn crawl [start limit]
  "A list of the URLs visited: nearest first, each once, and at most limit of them."
  (visit (Queue [start]) [] limit))

(defn visit [queue seen limit]
  "Finish a crawl. queue has the URLs that wait, and seen lists those visited so far."
  (cond (or (is-empty queue) (>= (len seen) limit))  ; Is it time to stop?  ; blank: (or ...
          seen  ; blank
        (in (front queue) seen)  ; Has the front URL been visited?  ; blank
          (visit (dequeue queue) seen limit)  ; blank
        True
          ;; A let may make several names. Each value may use the names before it.
          (let [url (front queue)
                ;; The queue after this page.
                waiting (extract-urls (fetch url) (dequeue queue))]  ; blank: (extract-urls ...
            (visit waiting (+ seen [url]) limit))))  ; blank
