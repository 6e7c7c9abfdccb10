(import shtml [css load text]
        shtml.scheme *)

(defn evaluate [expr env]
  "Given. The value of an expression in an environment. It is always a list of nodes."
  (cond (text? expr)
          [expr]
        (eq? (car expr) 'get)
          (lookup (cadr expr) env)
        (eq? (car expr) 'if)
          (evaluate-if (cadr expr) (caddr expr) (cadddr expr) env)
        (eq? (car expr) 'for)
          (evaluate-for (cadr expr) (caddr expr) (cadddr expr) env)
        (eq? (car expr) 'find)
          (append-map (fn [node] (css (cadr expr) node)) (evaluate (caddr expr) env))
        (eq? (car expr) 'text)
          (lfor node (evaluate (cadr expr) env) (text node))
        True
          (evaluate-element expr env)))

(defn extend [name value env]
  "Given. A new environment, in which the name has this value."
  (| env {name value}))

(defn render [program url]
  "Given. The value of a program, when the variable page holds the page at this URL."
  (evaluate program {"page" [(load url)]}))

(defn lookup [name env]
  "The value of a variable, or the empty list if the environment does not have it."
  (if (in name env) (get env name) []))  ; blank

(defn evaluate-each [exprs env]
  "The values of a run of expressions, joined into one list."
  (append-map (fn [expr] (evaluate expr env)) exprs))  ; blank

(defn evaluate-element [expr env]
  "A list of one element. It has the expression's name, and then the values of its parts."
  [(cons (car expr) (evaluate-each (cdr expr) env))])  ; blank

(defn evaluate-if [test yes no env]
  "The value of `no` if the value of `test` is empty, and else the value of `yes`."
  (if (null? (evaluate test env))  ; blank
      (evaluate no env)
      (evaluate yes env)))

(defn evaluate-for [name source body env]
  "The values of the body, joined: one for each node in the value of `source`."
  (append-map (fn [node] (evaluate body (extend name [node] env)))  ; blank
              (evaluate source env)))

(defn price-list []
  "A program in Sprig, which lists the products on a page."
  ;; blank
  '(if (find ".product" (get "page"))
       (ul (for "item" (find ".product" (get "page"))
             (li (text (find ".name" (get "item")))
                 ": "
                 (text (find ".price" (get "item"))))))
       (p "Nothing for sale in " (text (find "h1" (get "page"))))))
