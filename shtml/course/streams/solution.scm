;; Given, as in the lesson. The empty stream is '(), and null? tests for it.

;; The stream that begins with item. Calling promise gives the rest.
(define (make-stream item promise)
  (list item promise))

;; The first item of a stream that is not empty.
(define (first-of stream)
  (car stream))

;; The stream after its first item. This forces the promise.
(define (rest-of stream)
  (let ((promise (cadr stream)))
    (promise)))

;; The endless stream of n, the number after n, and so on.
(define (count-from n)
  (make-stream n (lambda () (count-from (+ n 1)))))  ; blank

;; A list of the first n items, or of all the items if there are fewer.
(define (take n stream)
  (cond ((or (= n 0) (null? stream))  ; No item is to be taken.  ; blank: (or ...
         '())  ; blank
        ((= n 1)  ; This item is the last that is wanted.
         (list (first-of stream)))  ; blank
        (else
         (cons (first-of stream) (take (- n 1) (rest-of stream))))))  ; blank

;; The stream of what f gives for each item.
(define (map-stream f stream)
  (if (null? stream)  ; blank
      '()
      (make-stream (f (first-of stream)) (lambda () (map-stream f (rest-of stream))))))

;; The stream of the items for which keep gives #t.
(define (filter-stream keep stream)
  (cond ((null? stream)  ; blank
         '())
        ((keep (first-of stream))
         (make-stream (first-of stream) (lambda () (filter-stream keep (rest-of stream)))))
        (else
         (filter-stream keep (rest-of stream)))))

;; The stream of the pages that start leads to, nearest first, each once.
(define (pages-from start fetch)
  (visit (Queue (list start)) '() fetch))

;; The stream of the pages still to come. seen lists the URLs fetched so far.
(define (visit queue seen fetch)
  (cond ((empty? queue)  ; Is nothing waiting?  ; blank: (empty? queue)
         '())  ; blank
        ((member (front queue) seen)  ; Has the front URL been fetched?  ; blank: (member ...
         (visit (dequeue queue) seen fetch))  ; blank
        (else
         (let* ((url (front queue))
                (page (fetch url))
                ;; The queue after this page.
                (waiting (enqueue-all (links page) (dequeue queue))))  ; blank: (enqueue-all ...
           (make-stream page (lambda () (visit waiting (cons url seen) fetch)))))))  ; blank

;; Given. The queue with each of the items added at its back, in order.
(define (enqueue-all items queue)
  (if (null? items)
      queue
      (enqueue-all (cdr items) (enqueue (car items) queue))))
