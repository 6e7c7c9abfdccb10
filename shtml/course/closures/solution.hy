(import shtml [attr children])
(import shtml.scheme *)

(defn both [one other]
  "Given. A selector for the nodes that fit each of these two."
  (fn [node]
    (and (one node) (other node))))

(defn with-attribute [name value]
  "A selector for the nodes that have this attribute, with this value."
  (fn [node]
    (equal? (attr name node) value)))  ; blank

(defn opposite [selector]
  "A selector for the nodes that do not fit this one."
  (fn [node]
    (not (selector node))))  ; blank

(defn either [one other]
  "A selector for the nodes that fit one of these two, or both."
  (fn [node]
    (or (one node) (other node))))

(defn with-child [selector]
  "A selector for the nodes that have a child which fits this one."
  (fn [node]
    (any (lfor child (children node) (selector child)))))

(defn all-of [selectors]
  "A selector for the nodes that fit each of these."
  (fn [node]
    (if (null? selectors)
        True
        (and ((car selectors) node) ((all-of (cdr selectors)) node)))))

(defn with-inside [selector]
  "A selector for the nodes that hold, at any depth, a node which fits this one."
  (fn [node]
    ((with-child (either selector (with-inside selector))) node)))
