(import functools [cache]
        shtml [FetchError images links load]
        shtml.scheme *)

;; Given. You need not understand how it works: cache remembers the pages that were fetched,
;; and try catches the error of a page that is missing.
(defn [cache] fetch [url]
  "The page at a URL. A missing page is an empty one."
  (try (load url)
       (except [FetchError] #("html"))))

(defn gather [url depth]
  "The set of the images on the pages within this depth of the URL."
  (if (= depth 0)  ; blank: (= depth 0)
      (set)  ; blank
      (let [page (fetch url)]
        (| (set (images page)) (gather-each (links page) (- depth 1))))))  ; blank

(defn gather-each [urls depth]
  "The union of what is gathered from each of the URLs, at this depth."
  (if (null? urls)
      (set)  ; blank
      (| (gather (car urls) depth) (gather-each (cdr urls) depth))))  ; blank

(defn collage [urls]
  "A div with an img for each URL, in sorted order."
  ;; pictures is the list of the img nodes.
  (let [pictures (lfor url (sorted urls) `(img (@ (src ~url))))]  ; blank: (lfor ...
    `(div ~@pictures)))  ; blank
