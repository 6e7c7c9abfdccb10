import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shtml import LimitError, ParseError, ShtmlError, read_sexp, to_sexp
from shtml.tree.grammar import SPECIAL
from tests.support.data import guile, page, some_files
from tests.support.trees import elements, trees

ANY_NAME = st.text().filter(lambda name: name not in SPECIAL | {"*NAMESPACES*"})
ODD_NAMES = [
    "1",
    "+i",
    "-",
    ".",
    "#t",
    "a b",
    "a|b",
    "a\\b",
    "",
    "é",
    "'a",
    "a;b",
    "@x",
    ":k",
    "\n",
]


@given(trees() | elements(ANY_NAME, st.text(), ANY_NAME, merged=False), st.integers(0, 100))
def test_round_trip(tree, width):
    assert read_sexp(to_sexp(tree, width=width)) == tree


@some_files("pages/*.html")
def test_pages_round_trip(name):
    assert read_sexp(to_sexp(page(name))) == page(name)


@given(elements(texts=st.just("x")), st.integers(70, 100))
def test_lines_keep_within_the_width(tree, width):
    assert max(map(len, to_sexp(tree, width=width).splitlines())) <= width


def test_guile_reads_what_we_write():
    odd = ("p", *((name, '\0\x1b\x85\u2028"\\\n\r\t😀') for name in ODD_NAMES))
    tree = [odd, page("pages/baidu-zh.html"), page("pages/espn-2013.html")]
    as_code_points = """
        (define (show x)
          (cond ((symbol? x) (show (symbol->string x)))
                ((string? x) (write (object->string (map char->integer (string->list x)))))
                (else (display "[0")
                      (for-each (lambda (y) (display ",") (show y)) x)
                      (display "]"))))
        (show (read))"""

    def spelt(x):
        return (
            f"({' '.join(str(ord(c)) for c in x)})" if isinstance(x, str) else [0, *map(spelt, x)]
        )

    assert json.loads(guile(as_code_points, to_sexp(tree))) == spelt(tree)
    assert read_sexp(guile("(write (read))", to_sexp(tree))) == tree


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('; one\n(p #| two #| three |# |# #;(b 3 ()) "x")', ("p", "x")),
        ("'(* 2 007)", ("*", "2", "007")),
        ("(input (@ (checked)))", ("input", ("@", ("checked",)))),
        ('(p "\\x41;\\u0042 \\\n  c")', ("p", "AB c")),
        ('(p "a\r\nb")'.encode("utf-16"), ("p", "a\nb")),
        ("(a) [b]", [("a",), ("b",)]),
        ('("a" "b")', ["a", "b"]),
        ("()", []),
        ('(exit "now")', ("exit", "now")),
    ],
)
def test_reading(source, expected):
    assert read_sexp(source) == expected


@pytest.mark.parametrize(
    ("source", "line", "column", "problem"),
    [
        ('(ul\n  (li "a"\n  (li "b"))', 2, 3, "missing a closing parenthesis: (li"),
        ('(ul (li "a")', 1, 1, "missing a closing parenthesis: (ul"),
        ("(p))", 1, 4, "closes nothing"),
        ('(p\n "x)', 2, 2, "string is never closed"),
        ("(p #.(exit))", 1, 4, "no # syntax"),
        ("(p ,x)", 1, 4, "never evaluated"),
        ('(p "\\q")', 1, 5, "unknown escape"),
        ("(a\n  (@ href))", 2, 3, "not an attribute"),
        ("(p #| x", 1, 4, "never closed"),
        (b'(p\n "\xe9")', 2, 3, "0xE9"),
        (" ; nothing", 0, 0, "empty"),
    ],
)
def test_errors_say_where(source, line, column, problem):
    with pytest.raises(ParseError) as caught:
        read_sexp(source)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert problem in str(caught.value)


def test_the_nesting_limit():
    with pytest.raises(LimitError, match="512"):
        read_sexp("(a " * 100_000)


@given(st.text("()[]\"|#;\\ \nax@'.{}", max_size=20))
def test_any_text_gives_a_tree_or_our_error(source):
    try:
        tree = read_sexp(source)
    except ShtmlError:
        return
    assert read_sexp(to_sexp(tree)) == tree
