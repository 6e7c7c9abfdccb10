(import shtml.scheme *)

(defn second [items]
  "The second item of a list that has two or more."
  (car (cdr items)))  ; blank

(defn swap [items]
  "The list with its first two items in each other's place."
  (cons (second items) (cons (car items) (cdr (cdr items)))))  ; blank

(defn length [items]
  "The number of items in the list."
  (if (null? items)  ; the base case
      0  ; blank
      (+ 1 (length (cdr items)))))  ; blank

(defn factorial [n]
  "The whole numbers from n down to 1, multiplied together. For 0, it is 1."
  (if (= n 0)  ; the base case  ; blank: (= n 0)
      1  ; blank
      (* n (factorial (- n 1)))))  ; blank
