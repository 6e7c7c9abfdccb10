;; A queue is a list of two lists: the front, oldest first, and the back, newest first.
(define (empty)
  '(() ()))

;; The queue of these two lists. Its front list is empty only if the whole queue is.
(define (balanced first back)
  (if (null? first)
      (list (reverse back) '())  ; blank
      (list first back)))  ; blank

;; Does the queue have no items?
(define (is-empty queue)
  (null? (car queue)))  ; blank

;; The queue with one more item at its back.
(define (enqueue item queue)
  (balanced (car queue) (cons item (cadr queue))))  ; blank

;; The item that has waited longest.
(define (front queue)
  (car (car queue)))  ; blank

;; The queue without its front.
(define (dequeue queue)
  (balanced (cdr (car queue)) (cadr queue)))  ; blank
