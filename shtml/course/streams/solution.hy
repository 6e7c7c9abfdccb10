(import shtml [links]
        shtml.queue [Queue dequeue enqueue front is-empty]
        shtml.scheme *)

;; Given, as in the lesson. The empty stream is '(), and null? tests for it.
(defn make-stream [item promise]
  "The stream that begins with item. Calling promise gives the rest."
  #(item promise))

(defn first-of [stream]
  "The first item of a stream that is not empty."
  (get stream 0))

(defn rest-of [stream]
  "The stream after its first item. This forces the promise."
  (let [promise (get stream 1)]
    (promise)))

(defn count-from [n]
  "The endless stream of n, the number after n, and so on."
  (make-stream n (fn [] (count-from (+ n 1)))))  ; blank

(defn take [n stream]
  "A list of the first n items, or of all the items if there are fewer."
  (cond (or (= n 0) (null? stream))  ; No item is to be taken.  ; blank: (or ...
          '()  ; blank
        (= n 1)  ; This item is the last that is wanted.
          (cons (first-of stream) '())  ; blank
        True
          (cons (first-of stream) (take (- n 1) (rest-of stream)))))  ; blank

(defn map-stream [f stream]
  "The stream of what f gives for each item."
  (if (null? stream)  ; blank
      '()
      (make-stream (f (first-of stream)) (fn [] (map-stream f (rest-of stream))))))

(defn filter-stream [keep stream]
  "The stream of the items for which keep gives True."
  (cond (null? stream)  ; blank
          '()
        (keep (first-of stream))
          (make-stream (first-of stream) (fn [] (filter-stream keep (rest-of stream))))
        True
          (filter-stream keep (rest-of stream))))

(defn pages-from [start fetch]
  "The stream of the pages that start leads to, nearest first, each once."
  (visit (Queue [start]) [] fetch))

(defn visit [queue seen fetch]
  "The stream of the pages still to come. seen lists the URLs fetched so far."
  (cond (is-empty queue)  ; Is nothing waiting?  ; blank: (is-empty queue)
          '()  ; blank
        (in (front queue) seen)  ; Has the front URL been fetched?  ; blank
          (visit (dequeue queue) seen fetch)  ; blank
        True
          (let [url (front queue)
                page (fetch url)
                ;; The queue after this page.
                waiting (enqueue-all (links page) (dequeue queue))]  ; blank: (enqueue-all ...
            (make-stream page (fn [] (visit waiting (+ seen [url]) fetch))))))  ; blank

(defn enqueue-all [items queue]
  "Given. The queue with each of the items added at its back, in order."
  (if (null? items)
      queue
      (enqueue-all (cdr items) (enqueue (car items) queue))))
