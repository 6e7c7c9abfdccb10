(import shtml [css css-one links load text]
        shtml.scheme *)

(defn cents [price]
  "The number of cents in a price. $8.50 has 850."
  ;; digits is a list of the price's digits.
  (let [digits (lfor c price :if (.isdigit c) c)]  ; blank: (lfor ...
    (int (.join "" digits))))  ; blank

(defn spade-goods [page]
  "Given. A dict from the name of each product on one of The Spade's pages to its cents."
  (dfor item (css "li.product" page)
        (text (css-one ".name" item))
        (cents (text (css-one ".price" item)))))

(defn barrow-goods [page]
  "The same for one of The Barrow's pages, where each product is a tr."
  (dfor row (css "tr:has(td)" page)  ; blank
        (text (css-one "td" row))
        (cents (text (css-one "td + td" row)))))

(defn all-goods [url goods]
  "One dict of what the function goods finds on this page and on all that follow it."
  (let [page (load url)
        onward (links page)]  ; A shop's page has one link, to the next page; the last has none.
    (if (null? onward)
        (goods page)  ; blank
        (| (goods page) (all-goods (car onward) goods)))))  ; blank

(defn cheaper [ours theirs]
  "The sorted names of what both sell and we sell for less."
  (let [names (lfor name ours  ; blank: (lfor ...
                    :if (and (in name theirs) (< (get ours name) (get theirs name)))
                    name)]
    (sorted names)))  ; blank
