;; The whole job on the practice site: a page as a tree, its links, i to b, and a crawl.
;; Run it with: shtml run examples/tour.scm

(define site "http://shtml.test/")

(define (page-at url)
  (html->shtml (get-pure-port (string->url url))))

(define (say . parts)
  (for-each display parts)
  (newline))

(define doc (trim (page-at site)))
(say "1. A page is a list\n\n" (to-sexp doc))

(say "\n2. Its links: found by car and cdr, and as a browser resolves them\n")
(for-each (lambda (written absolute) (say written "  " absolute))
          (textbook.hrefs doc)
          (links doc))

(define (i->b tree)
  (cond ((eq? tree 'i) 'b)
        ((pair? tree) (cons (i->b (car tree)) (i->b (cdr tree))))
        (else tree)))

(say "\n3. Every i becomes a b\n")
(let ((page (page-at (string-append site "italics.html"))))
  (say (shtml->html page))
  (say (shtml->html (i->b page))))

(say "\n4. A crawl takes a URL from the front of a queue, and adds its links at the back\n")
(for-each say (textbook.crawl site 2))
