;; Given. A selector for the nodes that fit each of these two.
(define (both one other)
  (lambda (node)
    (and (one node) (other node))))

;; A selector for the nodes that have this attribute, with this value.
(define (with-attribute name value)
  (lambda (node)
    (equal? (attr name node) value)))  ; blank

;; A selector for the nodes that do not fit this one.
(define (opposite selector)
  (lambda (node)
    (not (selector node))))  ; blank

;; A selector for the nodes that fit one of these two, or both.
(define (either one other)
  (lambda (node)
    (or (one node) (other node))))

;; A selector for the nodes that have a child which fits this one.
(define (with-child selector)
  (lambda (node)
    (any selector (children node))))

;; A selector for the nodes that fit each of these.
(define (all-of selectors)
  (lambda (node)
    (if (null? selectors)
        #t
        (and ((car selectors) node) ((all-of (cdr selectors)) node)))))

;; A selector for the nodes that hold, at any depth, a node which fits this one.
(define (with-inside selector)
  (lambda (node)
    ((with-child (either selector (with-inside selector))) node)))
