"Scheme's arithmetic, in which integers and fractions are exact."

(import fractions [Fraction]
        functools [reduce]
        math
        operator
        random
        shtml.errors [ShtmlError]
        shtml.scheme.lists [number?]
        shtml.scheme.pairs [wrong-type]
        shtml.scheme.strings [comparison simplest])


(defn number [caller value]
  (if (in (type value) #(int float Fraction))
      value
      (raise (wrong-type caller "a number" value))))

(defn integer? [value]
  (and (number? value) (or (exact? value) (math.isfinite value)) (= value (int value))))

(defn integer [caller value]
  (if (integer? value) value (raise (wrong-type caller "an integer" value))))

(defn exact? [n]
  (is-not (type n) float))

(defn like [arguments result]
  "A result is inexact if any argument was."
  (if (all (map exact? arguments)) (simplest result) (float result)))

(defn primitive [name check f]
  "A procedure whose arguments must pass `check`."
  (defn checked [#* arguments]
    (try
      (f #* (lfor each arguments (check name each)))
      (except [ZeroDivisionError]
        (raise (ShtmlError f"{name}: division by zero") :from None))
      (except [[OverflowError ValueError]]
        (raise (wrong-type name "numbers that have a real result" arguments) :from None))
      (except [TypeError]
        (raise (ShtmlError f"{name}: wrong number of arguments, {(len arguments)}") :from None))))
  (setv checked.__name__ name)
  checked)

(defn folding [name unit f]
  "For + - * and /. With fewer than two arguments, the `unit` is the first."
  (defn combine [#* numbers]
    (simplest (reduce f (if (> (len numbers) 1) numbers [unit #* numbers]))))
  (on-two-integers (primitive name number combine) (if (= name "/") None f)))

(defn on-two-integers [general quick]
  "Loops spend their time on two integers, which need no check."
  (defn either [#* numbers]
    (if (and (= (len numbers) 2) (is (type (get numbers 0)) (type (get numbers 1)) int))
        (quick #* numbers)
        (general #* numbers)))
  (setv either.__name__ general.__name__)
  (if quick either general))

(defn divide [a b]
  (cond (and (exact? a) (exact? b)) (/ (Fraction a) b)
        (or b (exact? b))           (/ a b)
        True                        (* a (math.copysign math.inf b))))

(defn quotient [a b]
  (like [a b] (math.trunc (/ (Fraction a) (Fraction b)))))

(defn sqrt [n]
  (setv root (and (exact? n) (Fraction (math.isqrt n.numerator) (math.isqrt n.denominator))))
  (if (and (exact? n) (= (* root root) n)) (simplest root) (math.sqrt n)))

(defn expt [base power]
  (cond (is-not (type power) int) (math.pow base power)
        (= power 0)               1
        (exact? base)             (simplest (** (Fraction base) power))
        True                      (** base power)))

(defn rounding [f]
  (fn [n] (if (exact? n) (f n) (math.copysign (f n) n))))

(setv ON-NUMBERS
      {"abs" abs  "sqrt" sqrt  "expt" expt  "exp" math.exp  "log" math.log
       "sin" math.sin  "cos" math.cos  "tan" math.tan  "asin" math.asin  "acos" math.acos
       "atan"        (fn [y [x 1]] (math.atan2 y x))
       "max"         (fn [#* ns] (like ns (max ns)))
       "min"         (fn [#* ns] (like ns (min ns)))
       "floor"       (rounding math.floor)
       "ceiling"     (rounding math.ceil)
       "round"       (rounding round)
       "truncate"    (rounding math.trunc)
       "numerator"   (fn [n] (like [n] (. (Fraction n) numerator)))
       "denominator" (fn [n] (like [n] (. (Fraction n) denominator)))
       "zero?"       (fn [n] (= n 0))
       "positive?"   (fn [n] (> n 0))
       "negative?"   (fn [n] (< n 0))
       "exact?"      exact?
       "inexact?"    (fn [n] (not (exact? n)))
       "random"      (fn [[n 1.0]] (if (exact? n) (random.randrange n) (* n (random.random))))
       #** (dict.fromkeys ["add1" "1+" "inc"] (fn [n] (+ n 1)))
       #** (dict.fromkeys ["sub1" "1-" "dec"] (fn [n] (- n 1)))
       #** (dict.fromkeys ["square" "sqr"] (fn [n] (* n n)))
       #** (dict.fromkeys ["exact->inexact" "inexact"] float)
       #** (dict.fromkeys ["inexact->exact" "exact"] (fn [n] (simplest (Fraction n))))}
      ON-INTEGERS
      {"quotient"  quotient
       "remainder" (fn [a b] (- a (* b (quotient a b))))
       "modulo"    operator.mod
       "gcd"       (fn [#* ns] (like ns (math.gcd #* (map int ns))))
       "lcm"       (fn [#* ns] (like ns (math.lcm #* (map int ns))))
       "even?"     (fn [n] (= (% n 2) 0))
       "odd?"      (fn [n] (= (% n 2) 1))}
      ORDERS {"=" operator.eq  "<" operator.lt  ">" operator.gt  "<=" operator.le  ">=" operator.ge}
      ARITHMETIC
      {"+" (folding "+" 0 operator.add)
       "-" (folding "-" 0 operator.sub)
       "*" (folding "*" 1 operator.mul)
       "/" (folding "/" 1 divide)
       "integer?" integer?  "real?" number?  "rational?" number?  "pi" math.pi
       #** (dfor [name f] (.items ORDERS) name (on-two-integers (comparison name f number) f))
       #** (dfor [name f] (.items ON-NUMBERS) name (primitive name number f))
       #** (dfor [name f] (.items ON-INTEGERS) name (primitive name integer f))})
