(defn delivery [total]
  "The cost of delivery for an order with this total."
  (if (< total 50)  ; blank: (< total 50)
      5  ; blank
      0))  ; blank

(defn stock-label [count]
  "The label for a thing of which this many are left."
  (cond (= count 0) "sold out"
        (< count 5) "few left"
        True        "in stock"))

(defn gate-sign [day hour]
  "What the sign on the gate says on this day, at this hour."
  (if (and (!= day "Monday") (>= hour 9) (<= hour 16))
      "open"
      "closed"))

(defn ticket-price [day age]
  "What a visitor of this age pays on this day."
  (cond (or (= day "Sunday") (< age 6)) 0
        (or (< age 18) (>= age 65))     4
        True                            9))
