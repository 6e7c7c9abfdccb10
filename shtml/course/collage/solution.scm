;; Given. The page at a URL. A missing page is an empty one.
;; You need not understand how it works: guard catches the error of a page that is missing.
(define (fetch url)
  (guard (problem ((error-object? problem) '(html)))
    (load url)))

;; Given. The union of two sets, which are lists with no repeats.
(define (union a b)
  (append a (filter (lambda (x) (not (member x a))) b)))

;; The set of the images on the pages within this depth of the URL.
(define (gather url depth)
  (if (= depth 0)  ; blank: (= depth 0)
      '()  ; blank
      (let ((page (fetch url)))
        (union (images page) (gather-each (links page) (- depth 1))))))  ; blank

;; The union of what is gathered from each of the URLs, at this depth.
(define (gather-each urls depth)
  (if (null? urls)
      '()  ; blank
      (union (gather (car urls) depth) (gather-each (cdr urls) depth))))  ; blank

;; A div with an img for each URL, in sorted order.
(define (collage urls)
  ;; pictures is the list of the img nodes.
  (let ((pictures (map (lambda (url) `(img (@ (src ,url)))) (sort urls string<?))))  ; blank: (map ...
    `(div ,@pictures)))  ; blank
