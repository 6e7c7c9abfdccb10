;; The list of what `f` gives for each item.
(define (my-map f items)
  (if (null? items)
      '()  ; blank
      (cons (f (car items)) (my-map f (cdr items)))))  ; blank

;; The list of the items that pass the test `keep`, in order.
(define (my-filter keep items)
  (cond ((null? items) '())  ; blank: '()
        ((keep (car items)) (cons (car items) (my-filter keep (cdr items))))  ; blank: (cons ...
        (else (my-filter keep (cdr items)))))  ; blank: (my-filter ...

;; The items combined from the right: (my-foldr f 0 '(1 2)) is (f 1 (f 2 0)).
(define (my-foldr f start items)
  (if (null? items)
      start  ; blank
      (f (car items) (my-foldr f start (cdr items)))))  ; blank

;; The sum of the squares of the odd items.
(define (sum-odd-squares items)
  (my-foldr + 0 (my-map (lambda (n) (* n n)) (my-filter odd? items))))  ; blank
