(defn double [price]
  "Twice the price."
  (* 2 price))  ; blank

(defn welcome [place]
  "A text that welcomes a visitor to the place."
  (+ "Welcome to " place "!"))  ; blank

(defn money-left [money price]
  "What is left of the money, after buying two things at this price."
  (- money (double price)))  ; blank
