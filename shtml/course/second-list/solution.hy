(import shtml [children text]
        shtml.scheme *)

(defn find-all [name node]
  "A list of the elements of that name, in the order of the page."
  (if (tag? name node)
      (cons node (find-each name (children node)))  ; blank
      (find-each name (children node))))  ; blank

(defn find-each [name nodes]
  "One list of the elements of that name in a run of siblings."
  (if (null? nodes)
      '()  ; blank
      (append (find-all name (car nodes)) (find-each name (cdr nodes)))))  ; blank

(defn second-list [page]
  "The text of each item of the second ul; the empty list if there is no second."
  (let [lists (find-all 'ul page)]  ; every ul in the page  ; blank: (find-all 'ul page)
    (if (< (length lists) 2)  ; there is no second  ; blank: (< (length lists) 2)
        '()
        (lfor node (children (cadr lists)) :if (tag? 'li node) (text node)))))  ; blank
