;; Is the first thing after its name a list that starts with @?
(define (has-attributes element)
  (and (pair? (cdr element))  ; blank
       (pair? (cadr element))
       (eq? (car (cadr element)) '@)))

;; A list of its children: all after its name, except for an attribute list.
(define (content element)
  (if (has-attributes element)
      (cddr element)  ; blank
      (cdr element)))  ; blank

;; All the text in a node or a document, joined.
(define (words node)
  (cond ((text? node)
         node)  ; blank
        ((or (element? node) (document? node))  ; blank: (or ...
         (words-each (cdr node)))
        (else  ; an attribute list, a comment or a doctype
         "")))  ; blank

;; All the text in a run of siblings, joined.
(define (words-each nodes)
  (if (null? nodes)
      ""  ; blank
      (string-append (words (car nodes)) (words-each (cdr nodes)))))  ; blank
