(import shtml.scheme *)

(defn evaluate [expr x]
  "The value of an expression, when the leaf x stands for the number x."
  (if (text? expr)
      (if (equal? expr "x") x (int expr))  ; blank
      (let [op (car expr)
            left (cadr expr)
            right (caddr expr)
            a (evaluate left x)  ; blank: (evaluate left x)
            b (evaluate right x)]  ; blank: (evaluate right x)
        (cond (eq? op '+) (+ a b)  ; blank
              (eq? op '-) (- a b)
              True (* a b)))))

(defn simplify [expr]
  "The expression with the rules applied everywhere."
  (if (text? expr)
      expr  ; blank
      (let [op (car expr)
            left (cadr expr)
            right (caddr expr)]
        (apply-rules op (simplify left) (simplify right)))))  ; blank

(defn apply-rules [op a b]
  "The simplest form of one operation. Its operands, a and b, are already simplified."
  (cond (and (eq? op '*) (in "0" [a b])) "0"  ; blank: (and ...
        (in [op a] [["+" "0"] ["*" "1"]]) b  ; blank
        (in [op b] [["+" "0"] ["-" "0"] ["*" "1"]]) a  ; blank
        True (cons op [a b])))
