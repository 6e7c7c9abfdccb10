(import shtml.scheme *)

(defn total [items]
  "The sum of a list of numbers."
  (total-onto items 0))  ; blank: 0

(defn total-onto [items so-far]
  "`so-far`, plus the total of the items."
  (if (null? items)
      so-far  ; blank
      (total-onto (cdr items) (+ so-far (car items)))))  ; blank

(defn backward [items]
  "The list of the items from last to first."
  (backward-onto items '()))  ; blank: '()

(defn backward-onto [items so-far]
  "The items from last to first, and then those of `so-far`."
  (if (null? items)
      so-far  ; blank
      (backward-onto (cdr items) (cons (car items) so-far))))  ; blank

(defn fibonacci [n]
  "The number at position n in the series 0, 1, 1, 2, 3, 5 and so on."
  (fibonacci-from 0 1 n))  ; blank

(defn fibonacci-from [this following n]
  "The number n places after `this`, in the series that begins `this`, `following`."
  (if (= n 0)  ; blank: (= n 0)
      this  ; blank
      (fibonacci-from following (+ this following) (- n 1))))  ; blank
