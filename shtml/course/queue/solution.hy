(import shtml.scheme *)

(defn empty []
  "A queue is a tuple of two lists: the front, oldest first, and the back, newest first."
  #('() '()))

(defn balanced [first back]
  "The queue of these two lists. Its front list is empty only if the whole queue is."
  (if (null? first)
      #((reverse back) '())  ; blank
      #(first back)))  ; blank

(defn is-empty [queue]
  "Does the queue have no items?"
  (let [[first back] queue]
    (null? first)))  ; blank

(defn enqueue [item queue]
  "The queue with one more item at its back."
  (let [[first back] queue]
    (balanced first (cons item back))))  ; blank

(defn front [queue]
  "The item that has waited longest."
  (let [[first back] queue]
    (car first)))  ; blank

(defn dequeue [queue]
  "The queue without its front."
  (let [[first back] queue]
    (balanced (cdr first) back)))  ; blank
