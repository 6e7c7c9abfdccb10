(import shtml.scheme *)

(defn i-to-b [node]
  "The node with every i element turned into a b."
  (cond (text? node)
          node  ; blank
        (and (element? node) (eq? (car node) 'i))
          (cons 'b (i-to-b-each (cdr node)))  ; blank
        (or (element? node) (document? node))
          (cons (car node) (i-to-b-each (cdr node)))  ; blank
        True  ; an attribute list, a comment or a doctype
          node))  ; blank

(defn i-to-b-each [nodes]
  "A run of siblings, with every i element in them turned into a b."
  (if (null? nodes)
      '()  ; blank
      (cons (i-to-b (car nodes)) (i-to-b-each (cdr nodes)))))  ; blank
