;; Give (on-text node) for a text, and (on-element name results) for an element.
(define (fold-tree on-text on-element node)
  (if (text? node)
      (on-text node)  ; blank
      ;; blank: (map ...
      (let ((results (map (lambda (child) (fold-tree on-text on-element child)) (cdr node))))
        (on-element (car node) results))))  ; blank

;; How many elements and texts there are.
(define (size node)
  ;; blank: 1
  ;; blank: (+ 1 (apply + sizes))
  (fold-tree (lambda (words) 1) (lambda (name sizes) (+ 1 (apply + sizes))) node))

;; How many elements and texts are on the longest path down.
(define (depth node)
  (fold-tree (lambda (words) 1) (lambda (name depths) (+ 1 (apply max 0 depths))) node))  ; blank

;; The same tree, with a b element for each i element.
(define (i-to-b node)
  (fold-tree (lambda (words) words)  ; blank
             (lambda (name new) (cons (if (eq? name 'i) 'b name) new))
             node))
