;; A section element: an h2 that holds the title, and then each of the nodes.
(define (titled title nodes)
  `(section (h2 ,title) ,@nodes))  ; blank

;; Code that gives the list of the nodes if the test is false, and else the empty list.
;; `nodes` is a list of expressions. They must not be evaluated if the test is true.
(define-macro (html-unless test . nodes)
  `(if ,test '() (list ,@nodes)))  ; blank

;; Given. It says who won, unless there is nobody.
(define (winner names)
  `(p "Prize: " ,@(html-unless (null? names) `(b ,(car names)) " wins")))

;; Code that gives one list: all the nodes for the first item, then for the second, and so on.
;; In the nodes, the name stands for the item.
(define-macro (html-for name items . nodes)
  `(append-map (lambda (,name) (list ,@nodes)) ,items))  ; blank

;; Given. Each word, with its meaning. An entry is a list of those two texts.
(define (glossary entries)
  `(dl ,@(html-for entry entries `(dt ,(car entry)) `(dd ,(cadr entry)))))

;; Code that gives a list of one node. That is `missing` if the value is #f.
;; Otherwise it is `found`, in which the name stands for the value.
(define-macro (html-with name value found missing)
  ;; blank
  `(let ((,name ,value))
     (if ,name (list ,found) (list ,missing))))

;; Given. A picture's alt text in capitals, if it has one.
(define (caption picture)
  `(p ,@(html-with words (attr 'alt picture)
                   `(b ,(string-upcase words))
                   '(i "A picture"))))

;; Code that builds the tree that the form shows. A list is an element, and its parts are forms.
;; Any other form, such as a text or a variable, is left to be evaluated.
(define-macro (markup form)
  (if (pair? form)
      `(list ',(car form) ,@(map (lambda (part) `(markup ,part)) (cdr form)))  ; blank
      form))  ; blank

;; Given. One product of a shop.
(define (product name price url)
  (markup (li (a (@ (href url)) name) " costs " (b price) (br))))
