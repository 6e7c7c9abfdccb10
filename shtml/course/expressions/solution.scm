;; The value of an expression, when the leaf "x" stands for the number x.
(define (evaluate expr x)
  (if (text? expr)
      (if (equal? expr "x") x (string->number expr))  ; blank
      (let ((op (car expr))
            (a (evaluate (cadr expr) x))  ; blank: (evaluate (cadr expr) x)
            (b (evaluate (caddr expr) x)))  ; blank: (evaluate (caddr expr) x)
        (cond ((eq? op '+) (+ a b))  ; blank
              ((eq? op '-) (- a b))
              (else (* a b))))))

;; The expression with the rules applied everywhere.
(define (simplify expr)
  (if (text? expr)
      expr  ; blank
      (apply-rules (car expr) (simplify (cadr expr)) (simplify (caddr expr)))))  ; blank

;; The simplest form of one operation. Its operands, a and b, are already simplified.
(define (apply-rules op a b)
  (cond ((and (eq? op '*) (member "0" (list a b))) "0")  ; blank: (and ...
        ((member (list op a) '((+ "0") (* "1"))) b)  ; blank: (member ...
        ((member (list op b) '((+ "0") (- "0") (* "1"))) a)  ; blank: (member ...
        (else (list op a b))))
