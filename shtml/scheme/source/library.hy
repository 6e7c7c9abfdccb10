"The names that Scheme source has, where they differ from Hy's or Hy has none.

Here only #f is false, a symbol is never a string, and `list`, `map` and `filter` are Scheme's."

(import functools [cmp-to-key]
        re
        shtml
        shtml.errors [ShtmlError]
        shtml.queue
        shtml.scheme [lists pairs strings]
        shtml.scheme.lists [first-such foldl foldr list-tail long-enough rows]
        shtml.scheme.pairs [ACCESSORS car cdr items same-leaves? wrong-type]
        shtml.scheme.source [runtime]
        shtml.scheme.source.numbers [ARITHMETIC ORDERS]
        shtml.scheme.source.printer [display displayln newline printed write]
        shtml.scheme.source.reader [Char]
        shtml.scheme.source.runtime [eqv? memv]
        shtml.scheme.strings [comparison text]
        shtml.tree.lists [as-item as-list])

(setv NAMES {#** ARITHMETIC
             "list" runtime.list  "eq?" eqv?  "eqv?" eqv?  "memq" memv  "memv" memv
             "display" display  "displayln" displayln  "write" write  "newline" newline
             "first" car  "rest" cdr  "second" (get ACCESSORS "cadr")
             "third" (get ACCESSORS "caddr")
             "true" True  "false" False  "empty" #()  "null" #()  "nil" #()
             "cons?" pairs.pair?  "drop" list-tail  "fold-right" foldr})

(defmacro define [name parameters #* body]
  "A procedure for Scheme alone, so that here its name keeps the meaning that it has in Hy."
  `(setv (get NAMES ~(str name)) (fn ~parameters ~@body)
         (. NAMES [~(str name)] __name__) ~(hy.mangle name)))

(defn true? [value] (is-not value False))
(defn false? [value] (is value False))
(defn equal? [a b] (same-leaves? eqv? a b))

(define not [value] (false? value))
(define boolean? [value] (isinstance value bool))
(define procedure? [value] (callable value))
(define equal? [a b] "Do these have the same shape and leaves?" (equal? a b))
(define void [#* _] None)
(define void? [value] "Is this the unspecified value, which is Python's None?" (is value None))

(define error [message #* values]
  "Stop the program, with a message and any values."
  (setv words [(printed message False) #* (gfor value values (printed value True))])
  (raise (ShtmlError (.join " " words))))

(define check-expect [actual expected]
  "Stop the program unless these are equal?. In a file, it waits for the definitions below it."
  (lists.check-expect actual expected equal? (fn [value] (printed value True))))

(define check-within [actual expected margin]
  (when (> (abs (- actual expected)) margin)
    (lists.check-expect actual expected)))

(define format [#* arguments]
  "(format #f \"~a ~s~%\" x y) gives a string, and with #t prints it."
  (setv [to-screen template #* values]
        (if (isinstance (get arguments 0) bool) arguments [False #* arguments]))
  (defn filled [found]
    (setv letter (.lower (get found 1)))
    (cond (in letter "%n")              "\n"
          (= letter "~")                "~"
          (and (in letter "asd") values) (printed (.pop values 0) (= letter "s"))
          True (raise (ShtmlError f"format: ~{letter} is unknown, or has no value to show"))))
  (setv result (re.sub "~(.)" filled (text "format" template)))
  (if to-screen (display result) result))


;; Lists.

(define member [x xs] "The list from the first `x` on, or #f." (lists.member x xs equal?))
(define assoc [key entries] "The first entry for `key`, or #f." (lists.assoc key entries equal?))
(define assq [key entries] (lists.assoc key entries eqv?))
(define assv [key entries] (lists.assoc key entries eqv?))

(define map [f #* lists]
  "The list of what `f` gives for each item."
  (as-list (lfor row (rows "map" lists) (f #* row))))

(define for-each [f #* lists]
  "Call `f` on each item, for its effect."
  (for [row (rows "for-each" lists)]
    (f #* row)))

(define filter [keep? xs]
  "The items that `keep?` is true of."
  (as-list (lfor x (items "filter" xs) :if (true? (keep? x)) x)))

(define remove [drop? xs] (as-list (lfor x (items "remove" xs) :if (false? (drop? x)) x)))
(define delete [x xs] (as-list (lfor y (items "delete" xs) :if (not (equal? x y)) y)))
(define andmap [f #* lists] (first-such false? True f (rows "andmap" lists)))
(define ormap [f #* lists] (first-such true? False f (rows "ormap" lists)))
(define every [f #* lists] (first-such false? True f (rows "every" lists)))
(define any [f #* lists] (first-such true? False f (rows "any" lists)))
(define take [xs count] (as-list (cut (long-enough "take" xs count) count)))
(define iota [count [start 0] [step 1]] (as-list (gfor n (range count) (+ start (* n step)))))
(define range [#* bounds] (as-list (range #* bounds)))
(define build-list [count f] (as-list (lfor n (range count) (f n))))
(define fold-left [f result xs] (foldl (fn [x so-far] (f so-far x)) result xs))
(define reduce [f default xs] (if (pairs.null? xs) default (foldl f (car xs) (cdr xs))))

(define fold [f start xs]
  "SRFI 1's fold of a list. The fold of a tree is shtml.fold."
  (foldl f start xs))

(define sort [xs before?]
  "The items in the order that `before?` gives."
  (as-list (sorted (items "sort" xs) :key (cmp-to-key (fn [a b] (if (true? (before? a b)) -1 0))))))


;; Characters and strings.

(defn letter [caller value]
  (if (isinstance value Char) value.letter (raise (wrong-type caller "a character" value))))

(define char? [value] (isinstance value Char))
(define char->integer [c] (ord (letter "char->integer" c)))
(define integer->char [n] (Char (chr n)))
(define char-upcase [c] (Char (get (.upper (letter "char-upcase" c)) 0)))
(define char-downcase [c] (Char (get (.lower (letter "char-downcase" c)) 0)))
(define char-alphabetic? [c] (.isalpha (letter "char-alphabetic?" c)))
(define char-numeric? [c] (.isdecimal (letter "char-numeric?" c)))
(define char-whitespace? [c] (.isspace (letter "char-whitespace?" c)))
(define string [#* cs] (.join "" (gfor c cs (letter "string" c))))
(define make-string [count [c (Char " ")]] (* count (letter "make-string" c)))
(define string-ref [s index] (Char (strings.substring s index (+ index 1))))
(define string->list [s] (as-list (map Char (text "string->list" s))))
(define list->string [cs] (.join "" (gfor c (items "list->string" cs) (letter "list->string" c))))
(define string-reverse [s] (cut (text "string-reverse" s) None None -1))
(define string-trim [s] "Without white space on the left." (.lstrip (text "string-trim" s)))
(define string-trim-right [s] (.rstrip (text "string-trim-right" s)))
(define string-trim-both [s] (.strip (text "string-trim-both" s)))

(for [[sign holds?] (.items ORDERS)]
  (setv (get NAMES f"char{sign}?") (comparison f"char{sign}?" holds? letter)))


;; The toolkit, where Python's ways would mislead.

(define attr [name node]
  "The value of an attribute, or #f."
  (setv value (shtml.attr name node))
  (if (is value None) False value))

(define Queue [[xs #()]]
  "A queue of a list's items, the first at the front."
  (shtml.queue.Queue (map as-item (items "Queue" xs))))
