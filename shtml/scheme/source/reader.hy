"From the text of a Scheme program to Hy's models, each of which knows its line."

(import dataclasses [dataclass]
        re
        hy.models [Expression Keyword Object String Symbol]
        shtml.scheme.strings [string->number])

(setv TOKEN (re.compile #[X[(?x)
         (?P<space>   \s+ | ;.* | \#(?:lang|reader).* | \A\#!.* | \#!r[67]rs )
       | (?P<open>    [(\[] )
       | (?P<close>   [)\]] )
       | (?P<string>  " (?:[^"\\] | \\[\s\S])*+ " )
       | (?P<prefix>  ,@ | ['`,] | \#; )
       | (?P<block>   \#\| )
       | (?P<atom>    \|[^|]*\| | \#\\.\w* | \#\( | [^\s()\[\]";'`,] [^\s()\[\]";`,]* )
       | (?P<unclosed> " )]X])
      PREFIXES {"'" "quote"  "`" "quasiquote"  "," "unquote"  ",@" "unquote-splicing"}
      ESCAPES {"n" "\n"  "t" "\t"  "r" "\r"  "a" "\a"  "0" "\0"  "\"" "\""  "\\" "\\"  "\n" ""}
      CHARACTERS {"space" " "  "newline" "\n"  "tab" "\t"  "return" "\r"  "nul" "\0"})


(defclass [(dataclass :frozen True :order True)] Char []
  (#^ str letter)
  (defn __str__ [self] self.letter)
  (defn __repr__ [self]
    (+ "#\\" (next (gfor [name c] (.items CHARACTERS) :if (= c self.letter) name) self.letter))))

(defclass Literal [Object]
  "A number, a truth value or a character, with its spelling."
  (defn __init__ [self value text]
    (setv self.value value  self.text text)))

(defn symbol [name]
  "Scheme allows names that Hy's own reader does not."
  (Symbol name :from-parser True))

(defn syntax-error [problem line]
  (SyntaxError problem #(None line 1 None)))


(defn read-all [text]
  "The forms of a program."
  (setv tokens (tokenize text))
  (read-until None tokens))

(defn tokenize [text]
  "Yield the kind, the spelling and the line of each token."
  (setv position 0  line 1)
  (while (setx found (.match TOKEN text position))
    (setv end (if (= found.lastgroup "block") (comment-end text position line) (.end found)))
    (when (not-in found.lastgroup ["space" "block"])
      (yield #(found.lastgroup (get found 0) line)))
    (+= line (.count text "\n" position end))
    (setv position end)))

(defn comment-end [text start line]
  "Block comments nest."
  (setv depth 0)
  (for [mark (.finditer (re.compile r"#\||\|#") text start)]
    (+= depth (if (= (get mark 0) "#|") 1 -1))
    (when (= depth 0)
      (return (.end mark))))
  (raise (syntax-error "this #| comment is never closed" line)))

(defn read-until [opening tokens]
  "The forms up to the bracket that closes the token `opening`, or with None up to the end."
  (setv forms [])
  (for [[kind text line] tokens]
    (cond (= text "#;")     (read-next text line tokens)
          (!= kind "close") (.append forms (read-form kind text line tokens))
          (not opening)     (raise (syntax-error f"this {text} closes nothing" line))
          (in (+ (get opening 0) text) ["()" "[]"]) (return forms)
          True (raise (syntax-error f"{text} closes the {(get opening 0)} of line {(get opening 1)}"
                                    line))))
  (when opening
    (raise (syntax-error f"this {(get opening 0)} is never closed" (get opening 1))))
  forms)

(defn read-next [prefix line tokens]
  (setv token (next tokens None))
  (when (or (not token) (= (get token 0) "close"))
    (raise (syntax-error f"nothing follows this {prefix}" line)))
  (read-form #* token tokens))

(defn read-form [kind text line tokens]
  (at-line line
    (match kind
      "open"     (Expression (read-until #(text line) tokens))
      "prefix"   (Expression [(at-line line (symbol (.get PREFIXES text "begin")))
                              (read-next text line tokens)])
      "string"   (String (unescape (cut text 1 -1) line))
      "unclosed" (raise (syntax-error "this string is never closed" line))
      "atom"     (read-atom text line))))

(defn at-line [line form]
  (setv form.start-line line  form.end-line line  form.start-column 1  form.end-column 1
        form.has-line True)
  form)

(defn read-atom [text line]
  (setv number (string->number text)
        name (cut text 2 None))
  (cond (is-not number False)                 (Literal number text)
        (in text ["#t" "#true" "#f" "#false"]) (Literal (= (get text 1) "t") text)
        (and (.startswith text "#\\") (or (= (len name) 1) (in name CHARACTERS)))
          (Literal (Char (.get CHARACTERS name name)) text)
        (.startswith text "#:")               (Keyword name :from-parser True)
        (= text "#(")
          (raise (syntax-error "vectors are left out of this Scheme; use a list" line))
        (.startswith text "#")
          (raise (syntax-error f"{text} is left out of this Scheme" line))
        (re.search "[“”‘’]" text)
          (raise (syntax-error f"{text} has a curly quote; type a straight one" line))
        (re.fullmatch r"\|.*\|" text)         (symbol (cut text 1 -1))
        True                                  (written (symbol text))))

(defn written [name]
  "Only a name that the program wrote can be its variable. One from a macro keeps its meaning."
  (setv name.is-written True)
  name)

(defn unescape [body line]
  (defn meaning [found]
    (setv [code letter] (.groups found))
    (cond code                (chr (int code 16))
          (in letter ESCAPES) (get ESCAPES letter)
          True
            (raise (syntax-error f"a string has the unknown escape \\{letter}" line))))
  (re.sub r"(?s)\\(?:x([0-9a-fA-F]{1,5});|(.))" meaning body))
