;; The cost of delivery for an order with this total.
(define (delivery total)
  (if (< total 50)  ; blank: (< total 50)
      5  ; blank
      0))  ; blank

;; The label for a thing of which this many are left.
(define (stock-label count)
  (cond ((= count 0) "sold out")
        ((< count 5) "few left")
        (else        "in stock")))

;; What the sign on the gate says on this day, at this hour.
(define (gate-sign day hour)
  (if (and (not (string=? day "Monday")) (>= hour 9) (<= hour 16))
      "open"
      "closed"))

;; What a visitor of this age pays on this day.
(define (ticket-price day age)
  (cond ((or (string=? day "Sunday") (< age 6)) 0)
        ((or (< age 18) (>= age 65))            4)
        (else                                   9)))
