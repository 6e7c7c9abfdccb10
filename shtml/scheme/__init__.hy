"shtml for Hy, by the names that a Scheme course uses.

    (import shtml.scheme *)
    (require shtml.scheme *)
    (html->shtml (get-pure-port (string->url \"http://shtml.test/\")))

`pairs`, `lists`, `strings` and `trees` are the vocabulary, and `template` and `match` the macros."

(import hy.pyops [+ - * / < <= = > >=]  ; As values, for (foldl + 0 xs).
        shtml.scheme [lists strings trees]
        shtml.scheme.lists *
        shtml.scheme.pairs
          [ACCESSORS car cdr cons empty? eq? equal? list? null? pair? string? symbol?]
        shtml.scheme.strings *
        shtml.scheme.trees *)
(require shtml.scheme.match [sxml-match]
         shtml.scheme.template [sxml])

(export :objects [+ - * / < <= = > >=
                  car cdr cons empty? eq? equal? list? null? pair? string? symbol?]
        :macros [sxml sxml-match])

(.update (globals) ACCESSORS)
(+= __all__ [#* ACCESSORS #* lists.__all__ #* strings.__all__ #* trees.__all__])
