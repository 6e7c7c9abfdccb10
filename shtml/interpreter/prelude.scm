;;; The control structures of R7RS that Scheme can define for itself.
;;;
;;; A name that begins with % is a helper, which programs do not see. Those that are not defined
;;; here are in primitives/control.py.


;;; Going down a list.

;; The list of what a procedure gives for each item. With several lists, it takes one of each.
(define map
  (case-lambda
    ((f items)
     (if (pair? items)
         (cons (f (car items)) (map f (cdr items)))
         (if (null? items) '() (map f (%items 'map items)))))
    ((f first . more)
     (let loop ((lists (cons first more)))
       (if (%all-pairs? 'map lists)
           (cons (apply f (map car lists)) (loop (map cdr lists)))
           '())))))

;; Call a procedure on each item in turn, for its effect.
(define for-each
  (case-lambda
    ((f items)
     (cond ((pair? items) (f (car items)) (for-each f (cdr items)))
           ((not (null? items)) (for-each f (%items 'for-each items)))))
    ((f first . more)
     (let loop ((lists (cons first more)))
       (when (%all-pairs? 'for-each lists)
         (apply f (map car lists))
         (loop (map cdr lists)))))))

(define (%all-pairs? caller lists)
  (cond ((null? lists) #t)
        ((pair? (car lists)) (%all-pairs? caller (cdr lists)))
        ((null? (car lists)) #f)
        (else (%wrong-type caller "a list" (car lists)))))

;; The rest of a list from the first item that is equal? to the one wanted, or #f.
(define member
  (case-lambda
    ((wanted items) (%member wanted items))
    ((wanted items same?)
     (let loop ((items (%items 'member items)))
       (cond ((null? items) #f)
             ((same? wanted (car items)) items)
             (else (loop (cdr items))))))))

;; The first entry of a list whose car is equal? to the key, or #f.
(define assoc
  (case-lambda
    ((key entries) (%assoc key entries))
    ((key entries same?)
     (let ((rest (member key entries (lambda (key entry) (same? key (car entry))))))
       (and rest (car rest))))))

;; (do ((name start next) ...) (done? result ...) body ...) is a loop.
(define-syntax do
  (syntax-rules ()
    ((_ ((name start next ...) ...) (done? result ...) body ...)
     (let loop ((name start) ...)
       (if done?
           (begin result ...)
           (begin body ... (loop (%last-of name next ...) ...)))))))

(define-syntax %last-of
  (syntax-rules ()
    ((_ name) name)
    ((_ name next) next)))


;;; Several values.

;; Call the consumer with the values that the producer returns.
(define (call-with-values producer consumer)
  (apply consumer (%values->list (producer))))

;; (let*-values (((name ...) expression) ...) body ...) binds the values of each in turn.
(define-syntax let*-values
  (syntax-rules ()
    ((_ () body ...) (let () body ...))
    ((_ ((names expression) more ...) body ...)
     (call-with-values (lambda () expression)
       (lambda names (let*-values (more ...) body ...))))))

;; (let-values (((name ...) expression) ...) body ...) binds the values of each expression.
(define-syntax let-values
  (syntax-rules ()
    ((_ (binding ...) body ...) (%let-values (binding ...) () body ...))))

;; Every expression is evaluated before any name is bound.
(define-syntax %let-values
  (syntax-rules ()
    ((_ () (binding ...) body ...) (let*-values (binding ...) body ...))
    ((_ ((names expression) more ...) (binding ...) body ...)
     (let ((results (%values->list expression)))
       (%let-values (more ...) (binding ... (names (apply values results))) body ...)))))

;; (define-values (name ...) expression) defines a name for each value.
(define-syntax define-values
  (syntax-rules ()
    ((_ (name ...) expression)
     (%define-each (name ...)
                   (call-with-values (lambda () expression) (lambda (name ...) (list name ...)))))
    ((_ (name ... . rest) expression)
     (%define-each (name ... rest)
                   (call-with-values (lambda () expression)
                     (lambda (name ... . rest) (list name ... rest)))))))

(define-syntax %define-each
  (syntax-rules ()
    ((_ () items) (define nothing-left items))
    ((_ (name more ...) items)
     (begin (define left items)
            (define name (car left))
            (%define-each (more ...) (cdr left))))))


;;; Parameters.

;; A procedure that gives this value, except within a parameterize.
(define make-parameter
  (case-lambda
    ((value) (%make-parameter value #f))
    ((value convert) (%make-parameter (convert value) convert))))

;; (parameterize ((parameter value) ...) body ...) changes them for as long as the body runs.
(define-syntax parameterize
  (syntax-rules ()
    ((_ ((parameter value) ...) body ...)
     (%parameterize (list parameter ...) (list value ...) (lambda () body ...)))))

(define (%parameterize parameters new-values thunk)
  (define (change parameter value)
    (let ((convert (%converter parameter)))
      (list parameter (if convert (convert value) value))))
  (%with-parameters (apply %parameters (apply append (map change parameters new-values))) thunk))


;;; Continuations. (%winds) is a list with an entry for each dynamic-wind that we are inside, the
;;; innermost first. An entry is (before after parameters).

;; Call a procedure with the current continuation: a procedure that returns from this very call.
(define (call-with-current-continuation receiver)
  (let ((winds (%winds)))
    (%call/cc (lambda (resume)
                (define (continuation . results)
                  (%travel (%winds) winds)
                  (apply resume results))
                (receiver continuation)))))

;; Call a procedure with the current continuation: a procedure that returns from this very call.
(define call/cc call-with-current-continuation)

;; Call the three in turn. A continuation that enters or leaves the second runs the first or third.
(define (dynamic-wind before thunk after)
  (before)
  (let* ((winds (cons (list before after (%parameters)) (%winds)))
         (results (%values->list (%with-parameters (%parameters %winds winds) thunk))))
    (after)
    (apply values results)))

;; Leave each dynamic-wind that only `here` is inside, and enter each that only `there` is.
(define (%travel here there)
  (cond ((eq? here there) 'arrived)
        ((< (length here) (length there))
         (%travel here (cdr there))
         (%with-parameters (caddr (car there)) (car (car there))))
        (else
         (%with-parameters (caddr (car here)) (cadr (car here)))
         (%travel (cdr here) there))))


;;; Exceptions. (%handlers) is the list of the handlers that are installed, the innermost first.

;; Call the thunk. If it raises something, the handler is called with that.
(define (with-exception-handler handler thunk . options)
  (cond ((not (procedure? handler)) (%wrong-type 'with-exception-handler "a procedure" handler))
        ((%unwinds? options) (guard (raised (#t (handler raised))) (thunk)))
        (else (%with-parameters (%parameters %handlers (cons handler (%handlers))) thunk))))

(define (%unwinds? options)
  (let ((rest (memv #:unwind? options)))
    (and rest (pair? (cdr rest)) (cadr rest))))

;; Call the current handler with this value, and return what the handler returns.
(define (raise-continuable raised)
  (%in-outer-handlers raised (lambda (handler) (handler raised))))

;; Call the current handler with this value. The handler must not return.
(define (raise raised)
  (%in-outer-handlers raised
                      (lambda (handler)
                        (handler raised)
                        (error "a handler returned, and the program cannot go on after" raised))))

;; What a handler raises goes to the handlers outside it.
(define (%in-outer-handlers raised use)
  (let ((handlers (%handlers)))
    (if (null? handlers)
        (%uncaught raised)
        (%with-parameters (%parameters %handlers (cdr handlers))
                          (lambda () (use (car handlers)))))))

;; Raise an error, with a message and any values that help to explain it.
(define (error message . irritants)
  (raise (%make-error message irritants)))

;; (guard (name clause ...) body ...) runs the body. If that raises something, it is bound to the
;; name, and the clauses are tried as in a cond.
(define-syntax guard
  (syntax-rules (else)
    ((_ (name clause ... (else result ...)) body ...)
     (%guard (lambda () body ...)
             (lambda (name raise-again) (cond clause ... (else result ...)))))
    ((_ (name clause ...) body ...)
     (%guard (lambda () body ...)
             (lambda (name raise-again) (cond clause ... (else (raise-again))))))))

;; The clauses run after the body has been left. If none fits, we go back in and raise it there.
;; Each continuation is given a thunk, which says what to do on arriving.
(define (%guard body clauses)
  ((call/cc
    (lambda (leave)
      (define (handler raised)
        ((call/cc
          (lambda (go-back)
            (define (raise-again) (go-back (lambda () (raise-continuable raised))))
            (leave (lambda () (clauses raised raise-again)))))))
      (let ((results (%values->list (with-exception-handler handler body))))
        (lambda () (apply values results)))))))


;;; Promises. The state of one is (#t . value), or (#f . thunk) where the thunk gives a promise.

;; (delay expression) is a promise to evaluate the expression, once, when it is forced.
(define-syntax delay
  (syntax-rules ()
    ((_ expression) (%make-promise #f (lambda () (%make-promise #t expression))))))

;; (delay-force expression) is like (delay (force expression)), but a long chain takes no memory.
(define-syntax delay-force
  (syntax-rules ()
    ((_ expression) (%make-promise #f (lambda () expression)))))

;; A promise that has this value already.
(define (make-promise value)
  (if (promise? value) value (%make-promise #t value)))

;; The value of a promise. It is worked out the first time, and remembered.
(define (force promise)
  (cond ((not (promise? promise)) promise)
        ((car (%promise-state promise)) (cdr (%promise-state promise)))
        (else
         (let ((next ((cdr (%promise-state promise)))))
           ;; The thunk may have forced this very promise. Then that value stands.
           (unless (car (%promise-state promise))
             (%take-over! promise next))
           (force promise)))))

(define (%take-over! promise next)
  (let ((state (%promise-state promise))
        (next-state (%promise-state next)))
    (set-car! state (car next-state))
    (set-cdr! state (cdr next-state))
    (%share-promise-state! next state)))


;;; Records.

;; (define-record-type type (constructor field ...) predicate (field accessor modifier) ...)
;; defines a new kind of value. A field's modifier may be left out.
(define-syntax define-record-type
  (syntax-rules ()
    ((_ type constructor predicate (field procedure ...) ...)
     (begin (define type (%make-record-type 'type '(field ...)))
            (%define-constructor type constructor field ...)
            (%define-predicate type predicate)
            (%define-field type field procedure ...) ...))))

(define-syntax %define-constructor
  (syntax-rules ()
    ((_ type #f field ...) (begin))
    ((_ type (name given ...) field ...)
     (define name (%record-constructor type 'name '(given ...))))
    ((_ type name field ...) (%define-constructor type (name field ...)))))

(define-syntax %define-predicate
  (syntax-rules ()
    ((_ type #f) (begin))
    ((_ type name) (define name (%record-predicate type 'name)))))

(define-syntax %define-field
  (syntax-rules ()
    ((_ type field) (begin))
    ((_ type field accessor) (define accessor (%record-accessor type 'accessor 'field)))
    ((_ type field accessor modifier)
     (begin (%define-field type field accessor)
            (define modifier (%record-modifier type 'modifier 'field))))))
