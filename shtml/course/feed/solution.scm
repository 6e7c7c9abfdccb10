;; Given. The titles of the items. An event is like (start item), (text "...") or (end item).
(define (Titles events)
  (handle events #f #f '()))

;; in-title is #t only inside the title of an item. found has the newest title first,
;; so its car is the one that is being read.
(define (handle events in-item in-title found)
  (cond ((null? events)
         (reverse found))
        ((equal? (car events) '(start item))
         (handle (cdr events) #t #f found))  ; blank
        ((equal? (car events) '(end item))
         (handle (cdr events) #f #f found))  ; blank
        ;; Does the title of an item start? Then a new title begins, still empty.
        ((and in-item (equal? (car events) '(start title)))  ; blank: (and ...
         (handle (cdr events) in-item #t (cons "" found)))
        ;; A piece of that title comes. What is found, with the piece joined to its car?
        ((and in-title (eq? (car (car events)) 'text))
         (let ((piece (cadr (car events))))
           (handle (cdr events) in-item #t
                   (cons (string-append (car found) piece) (cdr found)))))  ; blank
        ;; After any other event, we are in no title of an item.
        (else
         (handle (cdr events) in-item #f found))))

;; Given. The titles of the items of a tree. The seed is the list of the titles so far.
(define (titles feed)
  (shtml.fold unchanged up unchanged '() feed))

(define (unchanged seed node)
  seed)

;; The seed after an element. Here found has the titles of the earlier items, oldest first.
(define (up before found element)
  (if (tag? 'item element)
      ;; blank
      (append found (map text (filter (lambda (node) (tag? 'title node)) (children element))))
      found))  ; blank

;; The tree of a feed of that name, with an item for each headline.
;; After a backquote, a comma puts in one value, and ,@ splices in a list.
(define (make-feed name headlines)
  (let* ((items (map (lambda (headline) `(item (title ,headline))) headlines))  ; blank: (map ...
         (channel `(channel (title ,name) ,@items)))  ; blank: `(channel ...
    `(rss (@ (version "2.0")) ,channel)))
