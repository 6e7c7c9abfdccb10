(import pytest
        shtml
        shtml.scheme *)
(require shtml.scheme *)

(defn test-the-course-line []
  (setv doc (html->shtml (get-pure-port (string->url "http://shtml.test/"))))
  (assert (= doc (shtml.load "http://shtml.test/")))
  (assert (eq? (car doc) '*TOP*)))

(defn test-a-real-server-and-its-charset [serve]
  (setv site (serve {"/" #(200 {"Content-Type" "text/html; charset=koi8-r"} (.encode "да" "koi8-r"))}))
  (assert (= "да" (shtml.text (html->shtml (open-pure-port (string->url site.url)))))))

(defn test-a-port-is-read-once []
  (setv port (get-pure-port "http://shtml.test/"))
  (html->shtml port)
  (with [(pytest.raises shtml.ShtmlError :match "once")]
    (html->shtml port)))

(defn test-null? []
  (assert (null? '()))
  (assert (null? []))
  (assert (null? (cdr '(br))))
  (assert (not (null? "")))
  (assert (pair? '(br))))

(defn test-eq?-and-equal? []
  (assert (eq? 'i "i"))
  (assert (eq? 'a.b "a.b"))
  (assert (eq? '() #()))
  (assert (not (eq? 'i 'b)))
  (assert (not (eq? (cons "a" []) (cons "a" []))))
  (assert (equal? '(p (i "x")) #("p" #("i" "x"))))
  (assert (not (equal? '(p) '(p "x")))))

(defn test-quoted-forms-come-apart-as-plain-data []
  (assert (= (cons 'b (cdr '(i "x" (br)))) #("b" "x" #("br"))))
  (assert (= (+ (car '(1 2)) (cadr '(1 2))) 3))
  (assert (= (shtml.rename 'i 'b '(i "i")) #("b" "i")))
  (assert (= (shtml.attr 'href '(a (@ (href "/x")))) "/x"))
  (assert (= (hy.repr (cdr '(p "x"))) "#(\"x\")")))

(defn test-sxml []
  (setv url "/x"  more [#("b" "!") "?"])
  (setv link (sxml (a (@ (href ~url)) "link" ~@more)))
  (assert (= link #("a" #("@" #("href" "/x")) "link" #("b" "!") "?")))
  (assert (is (type (get link 0)) str))
  (assert (= (sxml (p (@ ~@[]) ~@(cdr '(i "x")) f"{url}")) #("p" "x" "/x")))
  (assert (= (sxml (~(.upper "h1") (a.b))) #("H1" #("a.b"))))
  (assert (= (sxml ((li) (li))) (sxml [(li) (li)]) [#("li") #("li")])))

(defn test-sxml-mistakes []
  (with [(pytest.raises shtml.TreeError :match "leaves are text")]
    (sxml (td ~(+ 1 2))))
  (with [(pytest.raises shtml.TreeError :match "one node with ~")]
    (sxml (p ~@#("b" "x"))))
  (with [(pytest.raises hy.errors.HyMacroExpansionError :match "write ~x")]
    (hy.eval '(do (require shtml.scheme *) (sxml (p ,x))))))

(defn describe [node]
  (sxml-match node
    (a (@ (title ~title "none") (href ~url)) ~@_) :if (.startswith url "/") ["local" url title]
    (a (@ (href ~url)) ~label)                                              ["far" url label]
    (input (@ (type "radio")))                                              "radio"
    (ul ~first ~@middle (li ~last))                                         [first middle last]
    (*COMMENT* ~words)                                                      words
    [~one ~@_]                                                              one
    (~name)                                                                 name
    "x"                                                                     "an x"
    _                                                                       None))

(defn [(pytest.mark.parametrize "node, expected" [
         ['(a (@ (href "/x") (id "1") (title "t")) "a" "b") ["local" "/x" "t"]]
         ['(a (@ (href "/x")))                              ["local" "/x" "none"]]
         ['(a (@ (href "y")) "label")                       ["far" "y" "label"]]
         ['(input (@ (type "radio")))                       "radio"]
         ['(input (@ (type "text")))                        "input"]
         ['(ul "1" "2" "3" (li "4"))                        ["1" ["2" "3"] "4"]]
         ['(ul (li "4"))                                    None]
         ['(*COMMENT* "hi")                                 "hi"]
         [(cdr '(p "first" "second"))                       "first"]
         ["x"                                               "an x"]])]
  test-sxml-match [node expected]
  (assert (= (describe node) expected)))

(defn test-a-failed-clause-overwrites-nothing []
  (setv x "outer")
  (assert (= "outer" (sxml-match '(p "inner") (p ~x) :if False 1 _ x)))
  (assert (= [1 1] (lfor node ['(p) '(q)] (sxml-match node (~_) 1))))
  (with [(pytest.raises shtml.TreeError :match "no pattern fits")]
    (sxml-match '(p) (q) 1)))

(defn test-pre-post-order []
  (setv tree '(p (i "a") (pre (i "b")) (q (i "c")))
        bold (fn [name #* rest] (cons 'b rest))
        same (fn [#* node] node))
  (assert (equal? (pre-post-order tree [['i bold]
                                        ['pre '*preorder* same]
                                        ['q {'*text* (fn [_ text] (.upper text))} same]])
                  '(p (b "a") (pre (i "b")) (q (b "C"))))))

(defn test-a-handler-that-gives-its-children-unwraps []
  (assert (= (pre-post-order '(p (b "x" "y")) {'b (fn [name #* kids] kids)}) #("p" "x" "y"))))

(defn [(pytest.mark.parametrize "pattern" ["(ul (li ~x) ...)" "(p . ~r)" "else" "()"])]
  test-schemes-patterns-are-refused [pattern]
  (with [(pytest.raises Exception :match "is not a pattern")]
    (hy.eval (hy.read f"(sxml-match '(p) {pattern} 1)"))))

(defn [(pytest.mark.parametrize "form" ['(p f"Hi{name}") '(p {"a" "b"})])]
  test-other-quoted-things-are-no-nodes [form]
  (with [(pytest.raises shtml.TreeError :match "is not a node")]
    (shtml.to-html form)))

(defn test-any-second-read-of-a-port-says-so []
  (with [port (get-pure-port "http://shtml.test/")]
    (.read port)
    (with [(pytest.raises shtml.ShtmlError :match "read already")]
      (shtml.parse port))))

(defn test-a-tail-stays-a-forest []
  (setv tail (cdr '(p (@ (id "x")) "a")))
  (assert (= (.root (.replace (.down (shtml.zipper tail)) "b")) [(car tail) "b"]))
  (assert (= (shtml.text (+ (cdr '(p "a" "b")) (cdr '(p "c")))) "abc")))
