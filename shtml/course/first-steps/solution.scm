;; Twice the price.
(define (double price)
  (* 2 price))  ; blank

;; A text that welcomes a visitor to the place.
(define (welcome place)
  (string-append "Welcome to " place "!"))  ; blank

;; What is left of the money, after buying two things at this price.
(define (money-left money price)
  (- money (double price)))  ; blank
