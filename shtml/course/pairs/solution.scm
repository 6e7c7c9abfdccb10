;; The second item of a list that has two or more.
(define (second items)
  (car (cdr items)))  ; blank

;; The list with its first two items in each other's place.
(define (swap items)
  (cons (second items) (cons (car items) (cdr (cdr items)))))  ; blank

;; The number of items in the list.
(define (length items)
  (if (null? items)  ; the base case
      0  ; blank
      (+ 1 (length (cdr items)))))  ; blank

;; The whole numbers from n down to 1, multiplied together. For 0, it is 1.
(define (factorial n)
  (if (= n 0)  ; the base case  ; blank: (= n 0)
      1  ; blank
      (* n (factorial (- n 1)))))  ; blank
