(import dataclasses [dataclass])
(import shtml.scheme *)

(defclass [dataclass] Cell []
  #^ object item
  #^ object rest)  ; The next cell, or None.

(defclass [dataclass] Queue []
  #^ object first  ; The first cell, or None if the queue is empty.
  #^ object last)  ; The last cell, or None if the queue is empty.

(defn replace-first [item queue]
  "Put an item into the first cell of a queue that is not empty."
  (let [cell queue.first]  ; blank: queue.first
    (setv cell.item item)))  ; blank

(defn running-total [total]
  "A function that adds its argument to the total, and gives the new total."
  (fn [amount]
    (nonlocal total)
    (setv total (+ total amount))
    total))

(defn add-last [item queue]
  "Put an item at the back of the queue, in a new cell."
  (let [cell (Cell item None)]
    (if (is queue.first None)
        (setv queue.first cell)
        (setv queue.last.rest cell))
    (setv queue.last cell)))

(defn take-first [queue]
  "Take the first cell out of a queue that is not empty, and give its item."
  (let [cell queue.first]
    (setv queue.first cell.rest)
    (when (is queue.first None)
      (setv queue.last None))
    cell.item))

(defn move-all [source target]
  "Move the cells of one queue to the back of another, and leave the first empty."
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
            head (Cell (car items) others.first)]
        (if (is others.last None)
            (Queue head head)
            (Queue head others.last)))))

(defn items-from [cell]
  (if (is cell None)
      '()
      (cons cell.item (items-from cell.rest))))

(defn contents [queue]
  "The items of a queue, from its first cell on."
  (items-from queue.first))

(defn from-last [queue]
  "The items from the cell that the tail pointer points to."
  (items-from queue.last))

(defn twin [queue]
  "Another queue, which shares this one's cells."
  (Queue queue.first queue.last))

(defn same-last [one other]
  "Do two queues end in the very same cell?"
  (is one.last other.last))
