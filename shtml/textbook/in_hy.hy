"The textbook walkers in Hy.

They come in pairs. One function takes a node, and has a case for each kind of node. Its partner
takes a run of siblings, and has two cases: the run is empty, or it has a car and a cdr.

The cdr of an element may open with its attribute list. That is neither an element nor a text,
and it has no children, so the walkers pass it by, as they do a comment."

(import shtml.queue [Queue dequeue enqueue front]
        shtml.scheme
          [car cdr cons document? element? empty? forest? null? string->symbol tag? text?]
        shtml.tree.grammar [attr attrs children]
        shtml.recursion [deep-recursion]
        shtml.web.links [absolutize]
        shtml.web.site [Site])

(export :objects [crawl depth extract-urls hrefs rename size])


(defn [deep-recursion] size [tree]
  "The number of elements and texts."
  (cond (text? tree)    1
        (element? tree) (+ 1 (size-each (cdr tree)))
        True            (size-each (children tree))))

(defn size-each [nodes]
  (if (null? nodes)
      0
      (+ (size (car nodes)) (size-each (cdr nodes)))))


(defn [deep-recursion] depth [tree]
  "The number of elements and texts along the longest path down."
  (cond (text? tree)    1
        (element? tree) (+ 1 (depth-each (cdr tree)))
        True            (depth-each (children tree))))

(defn depth-each [nodes]
  (if (null? nodes)
      0
      (max (depth (car nodes)) (depth-each (cdr nodes)))))


(defn [deep-recursion] rename [old new tree]
  "The tree with every `old` element called `new`."
  (cond (tag? old tree)
          (cons (string->symbol (str new)) (rename-each old new (cdr tree)))
        (or (element? tree) (document? tree))
          (cons (car tree) (rename-each old new (cdr tree)))
        (forest? tree)
          (list (rename-each old new tree))
        True
          tree))

(defn rename-each [old new nodes]
  (if (null? nodes)
      #()
      (cons (rename old new (car nodes))
            (rename-each old new (cdr nodes)))))


(defn [deep-recursion] extract-urls [tree queue]
  "The queue with the href of every `a` added at its back."
  (if (and (tag? "a" tree) (in "href" (attrs tree)))
      (extract-each (children tree) (enqueue (attr "href" tree) queue))
      (extract-each (children tree) queue)))

(defn extract-each [nodes queue]
  (if (null? nodes)
      queue
      (extract-each (cdr nodes) (extract-urls (car nodes) queue))))


(defn hrefs [tree]
  "The href of every `a`, as it is written.

  They gather in a queue, since joining lists with + would copy them at every sibling."
  (list (extract-urls tree (Queue))))


(defn [deep-recursion] crawl [url depth]
  "The URLs of the site's pages within `depth` of this one, nearest first."
  (with [site (Site url)]
    (crawl-level site (Queue [site.start]) depth)))

(defn crawl-level [site urls depth]
  "Visit one level, and then the level that its links make."
  (if (or (<= depth 0) (empty? urls))
      []
      (let [pages (visit-each site urls)
            trees (lfor page pages :if page.tree (absolutize page.tree))]
        (+ (lfor page pages page.url)
           (crawl-level site (extract-urls trees (Queue)) (- depth 1))))))

(defn visit-each [site urls]
  "The site keeps the seen-set and the manners: it has no page for a URL that it has visited."
  (if (empty? urls)
      #()
      (let [page (.visit site (front urls))]
        (if (or (is page None) page.error)
            (visit-each site (dequeue urls))
            (cons page (visit-each site (dequeue urls)))))))
