;; In a chain, the car of a pair is an item, and its cdr is the next pair, or '().
;; A queue points to its first pair and its last. In an empty queue both fields are '().
(define-record-type <queue>
  (make-queue first last)
  queue?
  (first queue-first set-queue-first!)
  (last queue-last set-queue-last!))

;; Put an item into the first pair of a queue that is not empty.
(define (replace-first item queue)
  (let ((pair (queue-first queue)))  ; blank: (queue-first queue)
    (set-car! pair item)))  ; blank

;; A function that adds its argument to the total, and gives the new total.
(define (running-total total)
  (lambda (amount)
    (set! total (+ total amount))
    total))

;; Put an item at the back of the queue, in a new pair.
(define (add-last item queue)
  (let ((pair (cons item '())))
    (if (null? (queue-first queue))
        (set-queue-first! queue pair)
        (set-cdr! (queue-last queue) pair))
    (set-queue-last! queue pair)))

;; Take the first pair out of a queue that is not empty, and give its item.
(define (take-first queue)
  (let ((pair (queue-first queue)))
    (set-queue-first! queue (cdr pair))
    (when (null? (queue-first queue))
      (set-queue-last! queue '()))
    (car pair)))

;; Move the pairs of one queue to the back of another, and leave the first empty.
(define (move-all source target)
  (when (pair? (queue-first source))
    (if (null? (queue-first target))
        (set-queue-first! target (queue-first source))
        (set-cdr! (queue-last target) (queue-first source)))
    (set-queue-last! target (queue-last source))
    (set-queue-first! source '())
    (set-queue-last! source '())))

;; The rest is for trying your functions. The checker uses it too, so leave it as it is.

;; A new queue that holds these items.
(define (queue-of items)
  (if (null? items)
      (make-queue '() '())
      (let ((others (queue-of (cdr items))))
        (let ((head (cons (car items) (queue-first others))))
          (if (null? (queue-last others))
              (make-queue head head)
              (make-queue head (queue-last others)))))))

;; The items of a queue, from its first pair on.
(define (contents queue)
  (queue-first queue))

;; The items from the pair that the tail pointer points to.
(define (from-last queue)
  (queue-last queue))

;; Another queue, which shares this one's pairs.
(define (twin queue)
  (make-queue (queue-first queue) (queue-last queue)))

;; Whether two queues end in the very same pair.
(define (same-last one other)
  (eq? (queue-last one) (queue-last other)))
