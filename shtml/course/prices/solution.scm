;; The number of cents in a price. "$8.50" has 850.
(define (cents price)
  ;; digits is a list of the price's digits.
  (let ((digits (filter char-numeric? (string->list price))))  ; blank: (filter ...
    (string->number (list->string digits))))  ; blank

;; Given. An entry (name cents) for each product on one of The Spade's pages.
(define (spade-goods page)
  (map (lambda (item)
         (list (text (css-one ".name" item))
               (cents (text (css-one ".price" item)))))
       (css "li.product" page)))

;; The same for one of The Barrow's pages, where each product is a tr.
(define (barrow-goods page)
  ;; blank
  (map (lambda (row)
         (list (text (css-one "td" row))
               (cents (text (css-one "td + td" row)))))
       (css "tr:has(td)" page)))

;; One table of what the function goods finds on this page and on all that follow it.
(define (all-goods url goods)
  (let* ((page (load url))
         (onward (links page)))  ; A page has one link, to the next page; the last has none.
    (if (null? onward)
        (goods page)  ; blank
        (append (goods page) (all-goods (car onward) goods)))))  ; blank

;; The sorted names of what both sell and we sell for less. less? is a helper that only
;; cheaper can use, and it can see theirs.
(define (cheaper ours theirs)
  ;; Do they sell the product of this entry of ours, and at a higher price?
  (define (less? entry)
    (let ((other (assoc (car entry) theirs)))  ; blank
      (and other (< (cadr entry) (cadr other)))))
  (sort (map car (filter less? ours)) string<?))  ; blank
