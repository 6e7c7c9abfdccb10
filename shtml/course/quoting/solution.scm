;; A paragraph that says that dogs may not come in.
(define (notice)
  '(p "No " (b "dogs")))  ; blank

;; An h1 element that holds the title.
(define (heading title)
  `(h1 ,title))  ; blank

;; An li element that says what the product costs.
(define (offer product price)
  `(li (b ,product) " costs " ,price))  ; blank

;; A whole page, with a title, a heading and one paragraph.
(define (web-page title words)
  `(html (head (title ,title))
         (body ,(heading title) (p ,words))))
