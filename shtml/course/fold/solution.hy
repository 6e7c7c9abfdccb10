(import shtml.scheme *)

(defn fold-tree [on-text on-element node]
  "Give (on-text node) for a text, and (on-element name results) for an element."
  (if (text? node)
      (on-text node)  ; blank
      ;; blank: (lfor ...
      (let [results (lfor child (cdr node) (fold-tree on-text on-element child))]
        (on-element (car node) results))))  ; blank

(defn size [node]
  "How many elements and texts there are."
  ;; blank: 1
  ;; blank: (+ 1 (sum sizes))
  (fold-tree (fn [words] 1) (fn [name sizes] (+ 1 (sum sizes))) node))

(defn depth [node]
  "How many elements and texts are on the longest path down."
  (fold-tree (fn [words] 1) (fn [name depths] (+ 1 (max depths :default 0))) node))  ; blank

(defn i-to-b [node]
  "The same tree, with a b element for each i element."
  (fold-tree (fn [words] words) (fn [name new] (cons (if (eq? name 'i) 'b name) new)) node))  ; blank
