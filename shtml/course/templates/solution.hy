(import shtml [attr]
        shtml.scheme *)

(defn titled [title nodes]
  "A section element: an h2 that holds the title, and then each of the nodes."
  `(section (h2 ~title) ~@nodes))  ; blank

(defmacro html-unless [test #* nodes]
  "Code that gives the list of the nodes if the test is false, and else the empty list.
  The nodes are expressions. They must not be evaluated if the test is true."
  `(if ~test [] [~@nodes]))  ; blank

(defn winner [names]
  "Given. It says who won, unless there is nobody."
  `(p "Prize: " ~@(html-unless (null? names) `(b ~(car names)) " wins")))

(defmacro html-for [name items #* nodes]
  "Code that gives one list: all the nodes for the first item, then for the second, and so on.
  In the nodes, the name stands for the item."
  `(append-map (fn [~name] [~@nodes]) ~items))  ; blank

(defn glossary [entries]
  "Given. Each word, with its meaning. An entry is a list of those two texts."
  `(dl ~@(html-for entry entries `(dt ~(car entry)) `(dd ~(cadr entry)))))

(defmacro html-with [name value found missing]
  "Code that gives a list of one node. That is `missing` if the value is None.
  Otherwise it is `found`, in which the name stands for the value."
  ;; blank
  `(let [~name ~value]
     (if (is ~name None) [~missing] [~found])))

(defn caption [picture]
  "Given. A picture's alt text in capitals, if it has one."
  `(p ~@(html-with words (attr 'alt picture)
                   `(b ~(.upper words))
                   '(i "A picture"))))

(defmacro markup [form]
  "Code that builds the tree that the form shows. A form in parentheses is an element, and its
  parts are forms. Any other form, such as a text or a variable, is left to be evaluated."
  (if (isinstance form hy.models.Expression)
      (let [[name #* parts] form]
        `(cons '~name [~@(lfor part parts `(markup ~part))]))  ; blank
      form))  ; blank

(defn product [name price url]
  "Given. One product of a shop."
  (markup (li (a (@ (href url)) name) " costs " (b price) (br))))
