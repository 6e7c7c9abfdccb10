(import shtml.scheme *)

(defn has-attributes [element]
  "Is the first thing after its name a list that starts with @?"
  (and (pair? (cdr element))  ; blank
       (pair? (cadr element))
       (eq? (car (cadr element)) '@)))

(defn content [element]
  "A list of its children: all after its name, except for an attribute list."
  (if (has-attributes element)
      (cddr element)  ; blank
      (cdr element)))  ; blank

(defn words [node]
  "All the text in a node or a document, joined."
  (cond (text? node)
          node  ; blank
        (or (element? node) (document? node))  ; blank
          (words-each (cdr node))
        True  ; an attribute list, a comment or a doctype
          ""))  ; blank

(defn words-each [nodes]
  "All the text in a run of siblings, joined."
  (if (null? nodes)
      ""  ; blank
      (+ (words (car nodes)) (words-each (cdr nodes)))))  ; blank
