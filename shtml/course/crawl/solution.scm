;; Given. The page at a URL, with a whole URL in each href. A missing page is an empty one.
;; You need not understand how it works: guard catches the error of a page that is missing.
(define (fetch url)
  (guard (problem ((error-object? problem) '(html)))
    (absolutize (load url))))

;; The queue with the href of every a added at its back.
(define (extract-urls tree queue)
  (if (and (tag? 'a tree) (attr 'href tree))
      (extract-each (children tree) (enqueue (attr 'href tree) queue))  ; blank
      (extract-each (children tree) queue)))  ; blank

;; The queue with the links of each of the nodes added, in order.
(define (extract-each nodes queue)
  (if (null? nodes)
      queue  ; blank
      (extract-each (cdr nodes) (extract-urls (car nodes) queue))))  ; blank

;; A list of the URLs visited: nearest first, each once, and at most limit of them.
(define (crawl start limit)
  (visit (Queue (list start)) '() limit))

;; Finish a crawl. queue has the URLs that wait, and seen lists those visited so far.
(define (visit queue seen limit)
  (cond ((or (empty? queue) (>= (length seen) limit))  ; Is it time to stop?  ; blank: (or ...
         seen)  ; blank
        ((member (front queue) seen)  ; Has the front URL been visited?  ; blank: (member ...
         (visit (dequeue queue) seen limit))  ; blank
        (else
         ;; let* is like let, but each value may use the names before it.
         (let* ((url (front queue))
                ;; The queue after this page.
                (waiting (extract-urls (fetch url) (dequeue queue))))  ; blank: (extract-urls ...
           (visit waiting (append seen (list url)) limit)))))  ; blank
