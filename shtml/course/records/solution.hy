(import dataclasses [dataclass])
(import shtml.scheme *)

;; The two representations, and the functions that know them.

(defclass [dataclass] Until []
  #^ int start
  #^ int end)

(defclass [dataclass] Lasting []
  #^ int start
  #^ int hours)

(defn tour-until [start end]
  (Until start end))

(defn tour-lasting [start hours]
  (Lasting start hours))

(defn start-of [tour]
  "The hour at which a tour starts."
  tour.start)  ; blank

(defn end-of [tour]
  "The hour at which a tour ends."
  (if (isinstance tour Until)
      tour.end  ; blank
      (+ tour.start tour.hours)))  ; blank

;; The clients. They use only the constructors and the accessors.

(defn hours-of [tour]
  "How many hours a tour takes."
  (- (end-of tour) (start-of tour)))

(defn delayed [hours tour]
  "A tour that is as long as this one, and starts so many hours later."
  (tour-until (+ (start-of tour) hours) (+ (end-of tour) hours)))

(defn clashes [tour others]
  "How many of the others are on at the same time as this tour."
  (cond (null? others)
          0
        (and (< (start-of (car others)) (end-of tour))
             (< (start-of tour) (end-of (car others))))
          (+ 1 (clashes tour (cdr others)))
        True
          (clashes tour (cdr others))))
