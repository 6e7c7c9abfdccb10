(defn notice []
  "A paragraph that says that dogs may not come in."
  '(p "No " (b "dogs")))  ; blank

(defn heading [title]
  "An h1 element that holds the title."
  `(h1 ~title))  ; blank

(defn offer [product price]
  "An li element that says what the product costs."
  `(li (b ~product) " costs " ~price))  ; blank

(defn web-page [title words]
  "A whole page, with a title, a heading and one paragraph."
  `(html (head (title ~title))
         (body ~(heading title) (p ~words))))
