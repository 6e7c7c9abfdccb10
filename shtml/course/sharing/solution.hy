(import dataclasses [dataclass])
(import shtml.scheme *)

(defclass [dataclass] Pair []
  #^ object item
  #^ object rest)  ; The next pair, or None.

(defclass [dataclass] Queue []
  #^ object first  ; The first pair, or None if the queue is empty.
  #^ object last)  ; The last pair, or None if the queue is empty.

(defn replace-first [item queue]
  "Put an item into the first pair of a queue that is not empty."
  (let [pair queue.first]  ; blank: queue.first
    (setv pair.item item)))  ; blank

(defn running-total [total]
  "A function that adds its argument to the total, and gives the new total."
  (fn [amount]
    (nonlocal total)
    (setv total (+ total amount))
    total))

(defn add-last [item queue]
  "Put an item at the back of the queue, in a new pair."
  (let [pair (Pair item None)]
    (if (is queue.first None)
        (setv queue.first pair)
        (setv queue.last.rest pair))
    (setv queue.last pair)))

(defn take-first [queue]
  "Take the first pair out of a queue that is not empty, and give its item."
  (let [pair queue.first]
    (setv queue.first pair.rest)
    (when (is queue.first None)
      (setv queue.last None))
    pair.item))

(defn move-all [source target]
  "Move the pairs of one queue to the back of another, and leave the first empty."
  (when (is-not source.first None)
    (if (is target.first None)
        (setv target.first source.first)
        (setv target.last.rest source.first))
    (setv target.last source.last)
    (setv source.first None)
    (setv source.last None)))

;; The rest is for trying your functions. The checker uses it too, so leave it as it is.

(defn queue-of [items]
  "A new queue that holds these items."
  (if (null? items)
      (Queue None None)
      (let [others (queue-of (cdr items))
            head (Pair (car items) others.first)]
        (if (is others.last None)
            (Queue head head)
            (Queue head others.last)))))

(defn items-from [pair]
  (if (is pair None)
      '()
      (cons pair.item (items-from pair.rest))))

(defn contents [queue]
  "The items of a queue, from its first pair on."
  (items-from queue.first))

(defn from-last [queue]
  "The items from the pair that the tail pointer points to."
  (items-from queue.last))

(defn twin [queue]
  "Another queue, which shares this one's pairs."
  (Queue queue.first queue.last))

(defn same-last [one other]
  "Whether two queues end in the very same pair."
  (is one.last other.last))
