"The forms that are short for others. Each is a macro from Scheme to Scheme."

(import hy.models [Expression Symbol]
        shtml.scheme.source.reader [Literal syntax-error])

(setv MACROS {}  ; Each name, to how the form is written and the function that rewrites it.
      TRUE (Literal True "#t")
      FALSE (Literal False "#f")
      NOTHING (Literal None ""))

(defclass Malformed [Exception])

(defmacro define-form [name usage #* clauses]
  "A clause is a pattern for the parts after the name, and the form that they are short for."
  `(setv (get MACROS ~(str name))
         #(~usage (fn [parts] (match parts ~@clauses _ (raise Malformed))))))

(defn bindings? [form]
  (and (isinstance form Expression)
       (all (gfor pair form (and (isinstance pair Expression)
                                 (= (len pair) 2)
                                 (isinstance (get pair 0) Symbol))))))

(defn column [index bindings]
  (lfor pair bindings (get pair index)))

(defn temporary []
  (hy.gensym "value"))


(define-form let "(let ((name value) ...) body ...) or (let loop ((name value) ...) body ...)"
  [bindings first #* rest] :if (bindings? bindings)
    `((lambda (~@(column 0 bindings)) ~first ~@rest) ~@(column 1 bindings))
  [(Symbol) :as name bindings first #* rest] :if (bindings? bindings)
    `((letrec ((~name (lambda (~@(column 0 bindings)) ~first ~@rest))) ~name)
      ~@(column 1 bindings)))

(define-form let* "(let* ((name value) ...) body ...)"
  [bindings first #* rest] :if (bindings? bindings)
    (if (> (len bindings) 1)
        `(let ~(cut bindings 1) (let* ~(cut bindings 1 None) ~first ~@rest))
        `(let ~bindings ~first ~@rest)))

(define-form letrec "(letrec ((name value) ...) body ...)"
  [bindings first #* rest] :if (bindings? bindings)
    `(let () ~@(gfor pair bindings `(define ~@pair)) ~(if rest `(let () ~first ~@rest) first)))

(define-form letrec* "(letrec* ((name value) ...) body ...)"
  [#* parts] `(letrec ~@parts))

(define-form local "(local (definition ...) body)"
  [[#* definitions] body] `(let () ~@definitions ~body))

(define-form λ "(λ (name ...) body ...)"
  [#* parts] `(lambda ~@parts))

(define-form and "(and test ...)"
  []             TRUE
  [last]         last
  [first #* rest] `(if ~first (and ~@rest) ~FALSE))

(define-form or "(or test ...)"
  []             FALSE
  [last]         last
  [first #* rest] (let [value (temporary)]
                    `(let ((~value ~first)) (if ~value ~value (or ~@rest)))))

(define-form when "(when test body ...)"
  [test first #* rest] `(if ~test (let () ~first ~@rest)))

(define-form unless "(unless test body ...)"
  [test first #* rest] `(if ~test ~NOTHING (let () ~first ~@rest)))

(define-form cond "(cond (test result ...) ... (else result ...))"
  []
    NOTHING
  [[test first #* body]] :if (= test 'else)
    `(let () ~first ~@body)
  [[test arrow receiver] #* rest] :if (= arrow '=>)
    (let [value (temporary)]
      `(let ((~value ~test)) (if ~value (~receiver ~value) (cond ~@rest))))
  [[test] #* rest] :if (!= test 'else)
    `(or ~test (cond ~@rest))
  [[test #* body] #* rest] :if (!= test 'else)
    `(if ~test (let () ~@body) (cond ~@rest)))

(define-form case "(case key ((datum ...) result ...) ... (else result ...))"
  [key #* clauses] :if (all (gfor clause clauses (case-clause? clause)))
    (let [value (temporary)]
      `(let ((~value ~key))
         (cond ~@(gfor [data #* body] clauses
                       `(~(if (= data 'else) data `(_scheme.memv ~value (quote ~data))) ~@body))))))

(defn case-clause? [clause]
  (match clause
    [data first #* rest] (or (= data 'else) (isinstance data Expression))))

(define-form do "(do ((name start step) ...) (test result ...) body ...)"
  [[#* variables] [test #* results] #* body]
    :if (all (gfor each variables (and (isinstance each Expression) (in (len each) [2 3]))))
    (let [loop (Symbol "_do")]
      `(let ~loop (~@(gfor each variables (cut each 2)))
         (if ~test
             (begin ~NOTHING ~@results)
             (begin ~@body (~loop ~@(gfor each variables (get each (if (= (len each) 3) 2 0)))))))))

(define-form quasiquote "`(item ,value ,@list)"
  [template] (fill template 1))

(defn marked? [name form]
  (and (isinstance form Expression) (= (len form) 2) (= (get form 0) (Symbol name))))

(defn fill [template level]
  "The code that builds a template. Only what is unquoted at level 1 is evaluated."
  (setv inner (cond (marked? "quasiquote" template) (+ level 1)
                    (or (marked? "unquote" template) (marked? "unquote-splicing" template))
                      (- level 1)
                    True level))
  (defn splice? [item]
    (and (= inner 1) (marked? "unquote-splicing" item)))
  (cond (not (isinstance template Expression))
          `(quote ~template)
        (= inner 0)
          (if (marked? "unquote" template)
              (get template 1)
              (raise (syntax-error ",@ stands only inside a list" template.start-line)))
        (any (map splice? template))
          `(_scheme.append ~@(gfor item template
                                   (if (splice? item) (get item 1)
                                       `(_scheme.list ~(fill item inner)))))
        True
          `(_scheme.list ~@(gfor item template (fill item inner)))))
