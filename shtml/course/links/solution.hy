(import shtml [attr children]
        shtml.scheme *)

(defn links [node]
  "A list of the URL of every link, in the order of the page."
  (cond (text? node)
          '()  ; blank
        (and (tag? 'a node) (is-not (attr 'href node) None))  ; a link  ; blank
          (cons (attr 'href node) (links-each (children node)))  ; blank
        True
          (links-each (children node))))  ; blank

(defn links-each [nodes]
  "One list of the URLs of all the links in a run of siblings."
  (if (null? nodes)
      '()  ; blank
      (append (links (car nodes)) (links-each (cdr nodes)))))  ; blank
