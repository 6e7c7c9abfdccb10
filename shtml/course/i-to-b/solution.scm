;; The node with every i element turned into a b.
(define (i-to-b node)
  (cond ((text? node)
         node)  ; blank
        ((and (element? node) (eq? (car node) 'i))
         (cons 'b (i-to-b-each (cdr node))))  ; blank
        ((or (element? node) (document? node))
         (cons (car node) (i-to-b-each (cdr node))))  ; blank
        (else  ; an attribute list, a comment or a doctype
         node)))  ; blank

;; A run of siblings, with every i element in them turned into a b.
(define (i-to-b-each nodes)
  (if (null? nodes)
      '()  ; blank
      (cons (i-to-b (car nodes)) (i-to-b-each (cdr nodes)))))  ; blank
