"Values as Scheme prints them."

(import re
        sys
        shtml.errors [printable]
        shtml.queue [Queue]
        shtml.scheme.lists [number?]
        shtml.scheme.pairs [string? symbol?]
        shtml.scheme.source.reader [Char]
        shtml.scheme.strings [number->string]
        shtml.tree.lists [items-of]
        shtml.writers.sexp [string])


(defn printed [value quoting]
  "What `write` prints if `quoting`, and otherwise what `display` does."
  (defn each [values]
    (.join " " (lfor item values (printed item quoting))))
  (cond (is value True)            "#t"
        (is value False)           "#f"
        (is value None)            "#<unspecified>"
        (number? value)            (number->string value)
        (symbol? value)
          (if (and quoting (re.search r"\A\Z|[\s()\";]" value)) f"|{value}|" (str value))
        (string? value)            (if quoting (string value) (str value))
        (isinstance value Char)    (if quoting (repr value) value.letter)
        (isinstance value Queue)   f"#<queue ({(each value)})>"
        (isinstance value dict)    f"({(each (gfor [key item] (.items value) [key item]))})"
        (isinstance value #(tuple list)) f"({(each (items-of value))})"
        (hasattr value "__code__") f"#<procedure {(hy.unmangle value.__name__)}>"
        True                       (repr value)))

(defn put [text]
  "A page's text must not command a terminal."
  (.write sys.stdout (if (.isatty sys.stdout) (printable text) text))
  None)

(defn display [value] "Print a value for a person to read." (put (printed value False)))
(defn write [value] "Print a value so that Scheme could read it back." (put (printed value True)))
(defn newline [] "End the line." (put "\n"))
(defn displayln [value] "`display`, and end the line." (put (+ (printed value False) "\n")))
