;; A list of the elements of that name, in the order of the page.
(define (find-all name node)
  (if (tag? name node)
      (cons node (find-each name (children node)))  ; blank
      (find-each name (children node))))  ; blank

;; One list of the elements of that name in a run of siblings.
(define (find-each name nodes)
  (if (null? nodes)
      '()  ; blank
      (append (find-all name (car nodes)) (find-each name (cdr nodes)))))  ; blank

;; The text of each item of the second ul; the empty list if there is no second.
(define (second-list page)
  (let ((lists (find-all 'ul page)))  ; every ul in the page  ; blank: (find-all 'ul page)
    (if (< (length lists) 2)  ; there is no second  ; blank: (< (length lists) 2)
        '()
        (map text (filter (lambda (node) (tag? 'li node)) (children (cadr lists)))))))  ; blank
