"What compiled Scheme calls on. It reaches this module as `_scheme`, which no program rebinds."

(import functools [lru-cache wraps]
        inspect [CO-VARARGS]
        sys
        hy.models [Expression String]
        shtml.scheme.lists [append member spread]
        shtml.scheme.source.reader [Literal read-all syntax-error]
        shtml.tree.lists [as-list]
        shtml.tree.plain [Symbol]
        shtml.tree.tail [Tail])

(setv LISTS #(tuple list))


;; Python has no tail calls. So a procedure returns the call that it would make, and a loop around
;; it, the trampoline, makes that call.

(defclass TailCall []
  (setv __slots__ #("procedure" "arguments"))
  (defn __init__ [self procedure arguments]
    (setv self.procedure procedure  self.arguments arguments)))

(defn trampolined [procedure]
  (defn [(wraps procedure)] trampoline [#* arguments]
    (setv result (procedure #* arguments))
    (while (is (type result) TailCall)
      (setv result (result.procedure #* result.arguments)))
    result)
  (setv code procedure.__code__
        trampoline.arities (range code.co-argcount
                                  (if (& code.co-flags CO-VARARGS) sys.maxsize
                                      (+ code.co-argcount 1))))
  trampoline)

(defn tail-call [procedure #* arguments]
  "Any other call is made at once: it cannot loop, and an error in it should name this line."
  (if (in (len arguments) (getattr procedure "arities" #()))
      (TailCall procedure.__wrapped__ arguments)
      (procedure #* arguments)))


(defn datum [form]
  "The value of a quoted form."
  (cond (isinstance form Literal)    form.value
        (isinstance form String)     (str form)
        (isinstance form Expression) (as-list (lfor item form (datum item)))
        (= (str form) ".")           (raise (dotted-pair form))
        True                         (Symbol form)))

(defn dotted-pair [form]
  (syntax-error "dotted pairs are left out of this Scheme; write a list of two" form.start-line))

(defn [(lru-cache 1024)] quoted [text]
  "A constant. Compiled code holds it as its spelling, since Python has no symbols."
  (datum (get (read-all text) 0)))

(defn list [#* items]
  "The list of these items."
  (as-list items))

(defn eqv? [a b]
  "Are these the same symbol, number, string or object? A symbol is never a string."
  (if (and (isinstance a LISTS) (isinstance b LISTS))
      (or (is a b) (not (or a b)) (and (is (type a) Tail) (.is-same a b)))
      (or (is a b) (and (is (type a) (type b)) (= a b)))))

(defn memv [x xs]
  (member x xs eqv?))
