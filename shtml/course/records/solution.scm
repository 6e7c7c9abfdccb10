;; The two representations, and the functions that know them.

(define-record-type <until>
  (tour-until start end)
  until?
  (start until-start)
  (end until-end))

(define-record-type <lasting>
  (tour-lasting start hours)
  lasting?
  (start lasting-start)
  (hours lasting-hours))

;; The hour at which a tour starts.
(define (start-of tour)
  (if (until? tour)
      (until-start tour)  ; blank
      (lasting-start tour)))  ; blank

;; The hour at which a tour ends.
(define (end-of tour)
  (if (until? tour)
      (until-end tour)
      (+ (lasting-start tour) (lasting-hours tour))))

;; The clients. They use only the constructors and the accessors.

;; How many hours a tour takes.
(define (hours-of tour)
  (- (end-of tour) (start-of tour)))

;; A tour that is as long as this one, and starts so many hours later.
(define (delayed hours tour)
  (tour-until (+ (start-of tour) hours) (+ (end-of tour) hours)))

;; How many of the others are on at the same time as this tour.
(define (clashes tour others)
  (cond ((null? others)
         0)
        ((and (< (start-of (car others)) (end-of tour))
              (< (start-of tour) (end-of (car others))))
         (+ 1 (clashes tour (cdr others))))
        (else
         (clashes tour (cdr others)))))
