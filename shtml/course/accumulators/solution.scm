;; The sum of a list of numbers.
(define (total items)
  (total-onto items 0))  ; blank: 0

;; `so-far`, plus the total of the items.
(define (total-onto items so-far)
  (if (null? items)
      so-far  ; blank
      (total-onto (cdr items) (+ so-far (car items)))))  ; blank

;; The list of the items from last to first.
(define (backward items)
  (backward-onto items '()))  ; blank: '()

;; The items from last to first, and then those of `so-far`.
(define (backward-onto items so-far)
  (if (null? items)
      so-far  ; blank
      (backward-onto (cdr items) (cons (car items) so-far))))  ; blank

;; The number at position n in the series 0, 1, 1, 2, 3, 5 and so on.
(define (fibonacci n)
  (fibonacci-from 0 1 n))  ; blank

;; The number n places after `this`, in the series that begins `this`, `following`.
(define (fibonacci-from this following n)
  (if (= n 0)  ; blank: (= n 0)
      this  ; blank
      (fibonacci-from following (+ this following) (- n 1))))  ; blank
