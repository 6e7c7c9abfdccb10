;; The textbook walkers in Scheme.
;;
;; They come in pairs. One function takes a node, and has a case for each kind of node. Its partner
;; takes a run of siblings, and has two cases: the run is empty, or it has a car and a cdr.
;;
;; The cdr of an element may open with its attribute list. That is neither an element nor a text,
;; and it has no children, so the walkers pass it by, as they do a comment.

;; The number of elements and texts.
(define (size tree)
  (cond ((text? tree) 1)
        ((element? tree) (+ 1 (size-each (cdr tree))))
        (else (size-each (children tree)))))

(define (size-each nodes)
  (if (null? nodes)
      0
      (+ (size (car nodes)) (size-each (cdr nodes)))))

;; The number of elements and texts along the longest path down.
(define (depth tree)
  (cond ((text? tree) 1)
        ((element? tree) (+ 1 (depth-each (cdr tree))))
        (else (depth-each (children tree)))))

(define (depth-each nodes)
  (if (null? nodes)
      0
      (max (depth (car nodes)) (depth-each (cdr nodes)))))

;; The tree with every `old` element called `new`. Both are symbols.
(define (rename old new tree)
  (cond ((tag? old tree) (cons new (rename-each old new (cdr tree))))
        ((or (element? tree) (document? tree))
         (cons (car tree) (rename-each old new (cdr tree))))
        ((forest? tree) (rename-each old new tree))
        (else tree)))

(define (rename-each old new nodes)
  (if (null? nodes)
      '()
      (cons (rename old new (car nodes))
            (rename-each old new (cdr nodes)))))

;; The queue with the href of every `a` added at its back.
(define (extract-urls tree queue)
  (if (and (tag? 'a tree) (attr 'href tree))
      (extract-each (children tree) (enqueue (attr 'href tree) queue))
      (extract-each (children tree) queue)))

(define (extract-each nodes queue)
  (if (null? nodes)
      queue
      (extract-each (cdr nodes) (extract-urls (car nodes) queue))))

;; The href of every `a`, as it is written.
(define (hrefs tree)
  (let drain ((queue (extract-urls tree (Queue))) (found '()))
    (if (empty? queue)
        (reverse found)
        (drain (dequeue queue) (cons (front queue) found)))))

;; The URLs of the site's pages within `depth` of this one, nearest first. The site keeps the
;; seen-set and the manners: it has no page for a URL that it has visited.
(define (crawl url depth)
  (let* ((site (Site url))
         (urls (crawl-level site (Queue (list site.start)) (Queue) depth)))
    (site.close)
    urls))

(define (crawl-level site urls next depth)
  (cond ((<= depth 0) '())
        ((empty? urls) (if (empty? next) '() (crawl-level site next (Queue) (- depth 1))))
        (else
         (let ((page (site.visit (front urls))))
           (if (or (void? page) (string? page.error))
               (crawl-level site (dequeue urls) next depth)
               (let ((found (if (void? page.tree) next (extract-urls (absolutize page.tree) next))))
                 (cons page.url (crawl-level site (dequeue urls) found depth))))))))
