"From the core of Scheme to Hy: quote, if, lambda, define, set!, begin, and the call."

(import dataclasses [dataclass replace]
        math
        re
        hy.models [Expression Keyword String Symbol]
        shtml.scheme.source.derived [MACROS Malformed NOTHING]
        shtml.scheme.source.printer [printed]
        shtml.scheme.source.reader [Literal at-line symbol syntax-error]
        shtml.scheme.source.runtime [datum dotted-pair])

(setv CORE {"quote"  "(quote datum), or 'datum"
            "if"     "(if test then else)"
            "lambda" "(lambda (name ...) body ...)"
            "define" "(define name value) or (define (name parameter ...) body ...)"
            "set!"   "(set! name value)"
            "begin"  "(begin body ...)"}
      USAGES (| CORE (dfor [name [usage _]] (.items MACROS) name usage))
      LEFT-OUT (re.compile #[X[(?x)
        call/cc | call-with-.+ | dynamic-wind | set-c[ad]r! | (define|let|letrec)-syntax | syntax-.+
        | define-(macro|struct|record-type|values) | struct | (let\*?-)?values | case-lambda
        | delay | force | cons-stream | parameterize | guard | eval | (sxml-)?match | sxml
        | (make-|list->)?vector(-.+|\?)? | (make-)?hash(-.+)? | string-(set|fill)!
        | require | provide | import | use-modules]X]))


(defclass [(dataclass :frozen True)] Scope []
  "What is known at a place in the program."
  (#^ frozenset defined)     ; The names that the program defines at its top level.
  (#^ frozenset primitives)  ; The library's procedures, a call of which cannot be a loop.
  (#^ bool trampolines)      ; Are tail calls to be returned, rather than made?
  (setv #^ frozenset variables (frozenset)
        #^ object tail-calls None)  ; In tail position, a list in which to note each tail call.

  (defn binds? [self name]
    (or (in (str name) self.variables) (in (str name) self.defined)))

  (defn inside [self]
    "The scope of a part that is not in tail position."
    (replace self :tail-calls None)))

(defn translate-program [forms defined primitives [trampolines True]]
  "A Hy form for each of a program's. Its check-expects wait until the end, as in DrRacket."
  (setv forms (spliced forms)
        defined (| (frozenset defined) (defined-names forms))
        scope (Scope defined (- (frozenset primitives) defined) trampolines))
  (lfor form (sorted forms :key (fn [form] (form? "check-expect" form)))
        (statement form scope)))


(defn form? [name form]
  (and (isinstance form Expression) (= (cut form 1) `(~(symbol name)))))

(defn spliced [forms]
  "Among definitions, a `begin` stands for its parts."
  (lfor form forms
        part (if (and (form? "begin" form) (any (gfor f form (form? "define" f))))
                 (spliced (cut form 1 None))
                 [form])
        part))

(defn defined-names [forms]
  (defn name-in [target]
    (if (and (isinstance target Expression) target) (name-in (get target 0)) (str target)))
  (frozenset (gfor form forms :if (form? "define" form) target (cut form 1 2) (name-in target))))

(defn assigned-names [form]
  (if (isinstance form Expression)
      (.union (sfor name (cut form 1 2) :if (form? "set!" form) (str name))
              #* (map assigned-names form))
      (set)))

(defn malformed [form]
  (setv name (str (get form 0)))
  (syntax-error f"this {name} is malformed; write {(get USAGES name)}" form.start-line))

(defn placed [new form]
  "Give the line of `form` to the parts of `new` that have none, so that errors can name it."
  (when (not (hasattr new "has_line"))
    (at-line form.start-line new)
    (when (isinstance new hy.models.Sequence)
      (for [part new :if (not (isinstance part Literal))]
        (placed part form))))
  new)


(defn statement [form scope]
  (if (form? "define" form)
      (placed (definition form (.inside scope)) form)
      (expression form scope)))

(defn definition [form scope]
  (match (cut form 1 None)
    [[target #* parameters] first #* rest]
      (statement (placed `(define ~target (lambda (~@parameters) ~first ~@rest)) form) scope)
    [(Symbol) :as name value] :if (form? "lambda" value)
      (let [[parameters body is-looping] (procedure value scope [])]
        `(defn ~(if is-looping '[_scheme.trampolined] '[]) ~(new-name name) ~parameters ~@body))
    [(Symbol) :as name value]
      `(setv ~(new-name name) ~(expression value scope))
    _ (raise (malformed form))))

(defn new-name [name]
  (when (or (in "." name) (in (str name) ["define" "lambda" "set!" "hy" "True" "False" "None"]))
    (raise (syntax-error f"{name} cannot be the name of a variable" name.start-line)))
  name)

(defn expression [form scope]
  (cond (isinstance form Literal)    (placed (constant form.value) form)
        (isinstance form Symbol)     (placed (variable form scope) form)
        (isinstance form Expression) (placed (compound form scope) form)
        True                         form))

(defn constant [value]
  (if (or (in (type value) #(bool int str (type None)))
          (and (is (type value) float) (math.isfinite value)))
      (hy.as-model value)
      `(_scheme.quoted ~(String (printed value True)))))

(defn variable [name scope]
  "`page.url` is an attribute, as in Python."
  (setv line name.start-line
        twin (if (in "_" name) (str.replace name "_" "-") (str.replace name "-" "_")))
  (cond (and (!= twin (str name)) (.binds? scope twin) (.binds? scope name))
          (raise (syntax-error f"{name} and {twin} would be one name in Python; rename one" line))
        (.binds? scope name)       name
        (= (str name) ".")         (raise (dotted-pair name))
        (.fullmatch LEFT-OUT name) (raise (syntax-error f"{name} is left out of this Scheme" line))
        (in (str name) USAGES)
          (raise (syntax-error f"{name} is syntax; write {(get USAGES (str name))}" line))
        (in (str name) ["unquote" "unquote-splicing"])
          (raise (syntax-error "a comma stands only inside a quasiquote, `(...)" line))
        (not-in "." name)          name
        (all (.split name "."))    `(. ~@(map symbol (.split name ".")))
        True                       (raise (syntax-error f"{name} is no expression" line))))

(defn compound [form scope]
  (when (not form)
    (raise (syntax-error "() is no expression; the empty list is '()" form.start-line)))
  (setv [head #* parts] form
        is-variable (and (hasattr head "is_written") (.binds? scope head))
        name (if (and (isinstance head Symbol) (not is-variable)) (str head) ""))
  (when (in name MACROS)
    (try
      (setv rewritten ((get MACROS name 1) parts))
      (except [Malformed]
        (raise (malformed form) :from None)))
    (return (expression (if (isinstance rewritten Literal) rewritten (placed rewritten form))
                        scope)))
  (setv inside (.inside scope))
  (match [name #* parts]
    ["quote" quoted]        (constant (datum quoted))
    ["if" test then]        (choice test then NOTHING scope)
    ["if" test then else]   (choice test then else scope)
    ["begin" #* body]       (sequence body scope)
    ["set!" (Symbol) :as target value]
      `(get #(~(variable target scope) (setx ~(new-name target) ~(expression value inside)) None)
            -1)
    ["lambda" #* rest]
      (let [[parameters body is-looping] (procedure form scope [])
            function `(fn ~parameters ~@body)]
        (if is-looping `(_scheme.trampolined ~function) function))
    ["define" #* rest]
      (raise (syntax-error "define stands only at the top level, or in a body" form.start-line))
    _ (if (in name CORE) (raise (malformed form)) (call head parts scope))))

(defn choice [test then else scope]
  "Only #f is false."
  `(if (is-not ~(expression test (.inside scope)) False)
       ~(expression then scope)
       ~(expression else scope)))

(defn sequence [forms scope]
  "As one expression, since Hy would move statements ahead of the operands to their left."
  (setv [#* effects last] (or forms [NOTHING])
        parts [#* (gfor form effects (expression form (.inside scope))) (expression last scope)])
  (if effects `(get #(~@parts) -1) (get parts 0)))

(defn call [head operands scope]
  "A bare name at the head could be one of Hy's macros, so `do` goes around it."
  (setv arguments (lfor form operands (expression form (.inside scope)))
        name (if (and (isinstance head Symbol) (not-in (str head) scope.variables)) (str head) "")
        is-tail (and scope.trampolines
                     (is-not scope.tail-calls None)
                     (not (any (gfor form operands (isinstance form Keyword))))))
  (cond (form? "lambda" head)
          (block head arguments scope)
        (form? "." head)
          `(~head ~@arguments)
        (and is-tail (= name "apply") (in name scope.primitives) (> (len arguments) 1))
          (tail-call (get arguments 0)
                     [`(unpack-iterable (_scheme.spread ~@(cut arguments 1 None)))] scope)
        (and is-tail (not-in name scope.primitives))
          (tail-call (expression head (.inside scope)) arguments scope)
        True
          `((do ~(expression head (.inside scope))) ~@arguments)))

(defn tail-call [function arguments scope]
  (.append scope.tail-calls function)
  `(_scheme.tail-call ~function ~@arguments))

(defn block [head arguments scope]
  "A lambda that is called on the spot, as a `let` is. Its tail calls are its surroundings'."
  (setv [parameters body _] (procedure head scope scope.tail-calls))
  (if (and (not parameters) (not arguments) (= (len body) 1))
      (get body 0)
      `((fn ~parameters ~@body) ~@arguments)))

(defn procedure [form scope tail-calls]
  "A lambda's parameters and body in Hy, and whether it makes any tail call."
  (when (< (len form) 3)
    (raise (malformed form)))
  (setv [names rest] (parameter-names form)
        forms (spliced (cut form 2 None))
        own (| (frozenset (map str (+ names rest))) (defined-names forms))
        inner (replace scope :variables (| scope.variables own) :tail-calls tail-calls)
        count (max (gfor [at each] (enumerate forms 1) :if (form? "define" each) at) :default 0))
  (when (= count (len forms))
    (raise (syntax-error "a body must end with an expression, not a definition" form.start-line)))
  (setv declarations (lfor name (sorted (- (assigned-names form) own))
                           `(~(if (in name scope.variables) 'nonlocal 'global) ~(symbol name))))
  [`[~@names ~@(gfor name rest `(unpack-iterable ~name))]
   [#* declarations
    #* (gfor name rest `(setv ~name (_scheme.as-list ~name)))
    #* (gfor each (cut forms count) (statement each (.inside inner)))
    (sequence (cut forms count None) inner)]
   (bool tail-calls)])

(defn parameter-names [form]
  "The plain parameters, and a list of the one that takes the rest, if any does."
  (setv [names rest] (match (get form 1)
                       (Symbol) :as rest                          [[] [rest]]
                       [#* names dot rest] :if (= (str dot) ".") [names [rest]]
                       [#* names]                                 [names []]
                       _                                          (raise (malformed form)))
        all-names (+ names rest))
  (when (or (not (all (gfor name all-names (isinstance name Symbol))))
            (< (len (set all-names)) (len all-names)))
    (raise (syntax-error "parameters, like the names in a let, must be different names"
                         form.start-line)))
  [(lfor name names (new-name name)) (lfor name rest (new-name name))])
