;; A list of the URL of every link, in the order of the page.
(define (links node)
  (cond ((text? node)
         '())  ; blank
        ((and (tag? 'a node) (attr 'href node))  ; a link  ; blank: (and ...
         (cons (attr 'href node) (links-each (children node))))  ; blank
        (else
         (links-each (children node)))))  ; blank

;; One list of the URLs of all the links in a run of siblings.
(define (links-each nodes)
  (if (null? nodes)
      '()  ; blank
      (append (links (car nodes)) (links-each (cdr nodes)))))  ; blank
