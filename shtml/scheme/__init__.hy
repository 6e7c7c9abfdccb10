"shtml as a Scheme course spells it.

    (import shtml.scheme *)
    (require shtml.scheme *)
    (html->shtml (get-pure-port (string->url \"http://shtml.test/\")))"

(import shtml.errors [ShtmlError]
        shtml.scheme.match [expand-match]
        shtml.scheme.template [expand-template]
        shtml.queue [Queue is-empty]
        shtml.readers.html [parse]
        shtml.tree.grammar [has-tag :as tag?
                            is-document :as document?
                            is-element :as element?
                            is-forest :as forest?
                            is-text :as text?]
        shtml.tree.pairs [caddr cadr car cddr cdr cons is-null :as null? is-pair :as pair?]
        shtml.tree.plain [plain unwrap]
        shtml.tree.tail [Tail]
        shtml.tree.rewrite [rewrite]
        shtml.web.fetch [open-url]
        shtml.web.urls [web-url]
        shtml.compare.writing [to-html :as shtml->html])

(export
  :objects [car cdr cons cadr cddr caddr
            null? pair? eq? equal? text? element? document? forest? tag? empty?
            html->shtml shtml->html string->url get-pure-port open-pure-port pre-post-order]
  :macros [sxml sxml-match])

;; Hy's printer goes by exact type, and a tail should print as the tuple that it equals.
(hy.repr-register Tail (fn [tail] (hy.repr (tuple tail))))


(defn string->url [string]
  "A URL to fetch, checked and in its normal form.

  => (string->url \"HTTP://shtml.test\")
  \"http://shtml.test/\""
  (web-url (plain string)))

(defn get-pure-port [url #** options]
  "A port from which the body at `url` can be read, once.

  => (.readline (get-pure-port \"http://shtml.test/robots.txt\"))
  b\"User-agent: *\\n\""
  (open-url url #** options))

(setv open-pure-port get-pure-port)

(defn html->shtml [source #** options]
  "The tree of a page, from a string or a port. The port is closed afterwards.

  => (html->shtml \"Hi\")
  (*TOP* (html (head) (body \"Hi\")))"
  (when (getattr source "closed" False)
    (raise (ShtmlError "this port has been read already; a port can be read once, so get another")))
  (if (hasattr source "close")
      (with [source] (parse source #** options))
      (parse source #** options)))

(defn empty? [items]
  "Is this queue or list empty?

  => (empty? '())
  True"
  (if (isinstance items Queue) (is-empty items) (null? items)))

(defn eq? [a b]
  "Are these the same name, number or object? Unlike `=`, it takes 'i and \"i\" to be the same.

  => (eq? (car #(\"i\" \"text\")) 'i)
  True"
  (if (and (pair? (unwrap a)) (pair? (unwrap b)))
      (is a b)
      (equal? a b)))

(defn equal? [a b]
  "Do these have the same shape and the same leaves, quoted or not?

  => (equal? (cdr '(p (b \"x\"))) '((b \"x\")))
  True"
  (setv waiting [#(a b)])
  (while waiting
    (setv [a b] (map unwrap (.pop waiting)))
    (if (and (isinstance a #(tuple list)) (isinstance b #(tuple list)))
        (if (= (len a) (len b))
            (.extend waiting (zip a b))
            (return False))
        (when (!= a b)
          (return False))))
  True)

(defn pre-post-order [tree rules]
  "`rewrite` as SXML calls it: the tree first, and a rule takes a name and then the children.

  => (pre-post-order '(p (i \"hi\")) {'i (fn [name #* rest] (cons 'b rest))})
  (p (b \"hi\"))"
  (rewrite (spread-rules rules) tree))

(defn spread-rules [rules]
  "Rules for `rewrite`, from a dict of Scheme's or from a list of (name how? function)."
  (if (isinstance rules dict)
      (dfor [name rule] (.items rules) (plain name) (spread-rule #* (if (pair? rule) rule [rule])))
      (dfor [name #* rule] rules (plain name) (spread-rule #* rule))))

(defn spread-rule [#* rule]
  (match rule
    [handler]           (spread handler)
    [(str how) handler] #(how (spread handler))
    [inner handler]     #((spread-rules inner) (spread handler))
    _                   rule))

(defn spread [handler]
  "A handler that gives back its #* children means a forest, though they come as a tuple."
  (fn [node]
    (if (text? node)
        (handler "*text*" node)
        (let [result (handler #* node)]
          (if (= result (cdr node)) (list result) result)))))


(defmacro sxml [template]
  "A tree of plain tuples. ~x puts in a value, and ~@xs splices in a forest.

  => (sxml (a (@ (href ~(+ \"/\" \"x\"))) \"a \" ~@[\"link\"]))
  (a (@ (href \"/x\")) \"a \" \"link\")"
  (expand-template template))

(defmacro sxml-match [tree #* clauses]
  "The body of the first pattern that fits: (sxml-match tree pattern [:if guard] body ...).

  ~x binds a node, ~@xs the nodes that are left, and _ fits anything. Attributes may come in
  any order, and (name ~x default) makes one optional.

  => (sxml-match '(a (@ (href \"/x\")) \"link\") (a (@ (href ~url)) ~@_) url _ None)
  \"/x\""
  (expand-match tree clauses))
