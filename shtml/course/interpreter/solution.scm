;; Given. The value of an expression in an environment. It is always a list of nodes.
(define (evaluate expr env)
  (cond ((text? expr)
         (list expr))
        ((eq? (car expr) 'get)
         (lookup (cadr expr) env))
        ((eq? (car expr) 'if)
         (evaluate-if (cadr expr) (caddr expr) (cadddr expr) env))
        ((eq? (car expr) 'for)
         (evaluate-for (cadr expr) (caddr expr) (cadddr expr) env))
        ((eq? (car expr) 'find)
         (append-map (lambda (node) (css (cadr expr) node)) (evaluate (caddr expr) env)))
        ((eq? (car expr) 'text)
         (map text (evaluate (cadr expr) env)))
        (else
         (evaluate-element expr env))))

;; Given. A new environment, in which the name has this value.
(define (extend name value env)
  (cons (list name value) env))

;; Given. The value of a program, when the variable "page" holds the page at this URL.
(define (render program url)
  (evaluate program (extend "page" (list (load url)) '())))

;; The value of a variable, or the empty list if the environment does not have it.
(define (lookup name env)
  (let ((entry (assoc name env)))  ; blank
    (if entry (cadr entry) '())))

;; The values of a run of expressions, joined into one list.
(define (evaluate-each exprs env)
  (append-map (lambda (expr) (evaluate expr env)) exprs))  ; blank

;; A list of one element. It has the expression's name, and then the values of its parts.
(define (evaluate-element expr env)
  (list (cons (car expr) (evaluate-each (cdr expr) env))))  ; blank

;; The value of `no` if the value of `test` is empty, and else the value of `yes`.
(define (evaluate-if test yes no env)
  (if (null? (evaluate test env))  ; blank
      (evaluate no env)
      (evaluate yes env)))

;; The values of the body, joined: one for each node in the value of `source`.
(define (evaluate-for name source body env)
  (append-map (lambda (node) (evaluate body (extend name (list node) env)))  ; blank
              (evaluate source env)))

;; A program in Sprig, which lists the products on a page.
(define (price-list)
  ;; blank
  '(if (find ".product" (get "page"))
       (ul (for "item" (find ".product" (get "page"))
                (li (text (find ".name" (get "item")))
                    ": "
                    (text (find ".price" (get "item"))))))
       (p "Nothing for sale in " (text (find "h1" (get "page"))))))
