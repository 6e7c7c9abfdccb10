(import shtml.scheme *)

(defn my-map [f items]
  "The list of what `f` gives for each item."
  (if (null? items)
      '()  ; blank
      (cons (f (car items)) (my-map f (cdr items)))))  ; blank

(defn my-filter [keep items]
  "The list of the items that pass the test `keep`, in order."
  (cond (null? items)      '()  ; blank: '()
        (keep (car items)) (cons (car items) (my-filter keep (cdr items)))  ; blank: (cons ...
        True               (my-filter keep (cdr items))))  ; blank: (my-filter ...

(defn my-foldr [f start items]
  "The items combined from the right: (my-foldr f 0 '(1 2)) is (f 1 (f 2 0))."
  (if (null? items)
      start  ; blank
      (f (car items) (my-foldr f start (cdr items)))))  ; blank

(defn sum-odd-squares [items]
  "The sum of the squares of the odd items."
  (my-foldr (fn [n total] (+ n total))  ; blank
            0
            (my-map (fn [n] (* n n))
                    (my-filter (fn [n] (= (% n 2) 1)) items))))
