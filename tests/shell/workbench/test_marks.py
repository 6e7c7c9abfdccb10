from pathlib import Path

import pytest

import shtml

COURSE = Path(shtml.__file__).parent / "course"


def marked(code, mark):
    units = code.encode("utf-16-le")
    return units[2 * mark["from"] : 2 * mark["to"]].decode("utf-16-le")


@pytest.mark.parametrize(
    ("suffix", "code", "place"),
    [
        ("py", "x = '😀' + [1, 2)", ")"),
        ("py", "f(1))", ")"),
        ("py", "def f(x)\n    return x", ")"),
        ("py", "x = 'abc\ny = 2", "'"),
        ("py", "if x:\nprint(x)", "print"),
        ("py", "x = = 1 + 2", "="),
        ("py", "def f(x):\n    x\nreturn 'é'\nf(1)", "return 'é'"),
        ("py", "if x:\n    break\ny = 1", "break"),
        ("scm", '(f "😀"))', ")"),
        ("scm", "(let ([x 1)) x)", ")"),
        ("scm", "(f #\\nonsense 1)", "#\\nonsense"),
        ("hy", "(f [1 2))", ")"),
    ],
)
def test_a_syntax_error_is_placed(shell, suffix, code, place):
    mark = shell.call("syntax", code, suffix)
    assert marked(code, mark) == place
    assert not mark["isUnfinished"]


@pytest.mark.parametrize("suffix", ["scm", "hy"])
def test_a_missing_parenthesis_is_placed_by_indentation(shell, suffix):
    code = "(when a\n  (f (g 1)\n  (h 2))\n\n(k 3)\n"
    mark = shell.call("syntax", code, suffix)
    assert code.count("\n", 0, mark["from"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["py", "hy", "scm"])
@pytest.mark.parametrize("lab", ["expressions", "feed"])
def test_no_beginning_of_a_correct_program_is_an_error(shell, lab, suffix):
    code = (COURSE / lab / f"solution.{suffix}").read_text(encoding="utf-8")
    assert shell.call("syntax", code, suffix) is None
    for end in range(1, len(code), 7):
        mark = shell.call("syntax", code[:end], suffix)
        assert mark is None or mark["isUnfinished"], code[:end]


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("(define (f x)\n  (if (null? x) 0\n      1\n      2))", "(if (null? x) 0"),
        ('(define s "😀") (let ((x)) x)', "(x)"),
        ("(define (f x) (cons x ()))", "()"),
        ("(define-struct posn (x y)) (define (f 1) 2)", "1"),
    ],
)
def test_a_malformed_form_is_placed_in_a_program_but_not_in_a_cell(shell, code, place):
    assert marked(code, shell.call("syntax", code, "scm", True)) == place
    assert shell.call("syntax", code, "scm") is None


@pytest.mark.parametrize(
    "code",
    [
        "(define (f if) (if))",
        "'(if)",
        "(check-expect (f 1) 2) (define (f x) (todo))",
        '(display "ran")',
        '(define-macro (m x) (display "ran") 1) (m ())',
        '(defmacro m (x) (display "ran") 1) (m ())',
        '( ; note\n define-macro (m x) (display "ran") 1) (m ())',
        "(define-syntax m (syntax-rules () ((_ x) 1))) (m ())",
    ],
)
def test_a_sound_program_is_neither_marked_nor_run(shell, capsys, code):
    assert shell.call("syntax", code, "scm", True) is None
    assert capsys.readouterr() == ("", "")


def test_no_model_answer_is_malformed(shell):
    for path in sorted(COURSE.glob("*/solution.scm")):
        assert shell.call("syntax", path.read_text(encoding="utf-8"), "scm", True) is None, path


def test_reading_a_text_runs_none_of_it(shell, capsys):
    assert shell.call("syntax", '(eval-when-compile (print "ran"))', "hy") is None
    assert shell.call("syntax", r"print('\d')", "py") is None
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("suffix", "code", "place"),
    [
        ("py", "'😀'\n1 + car(())", "car(())"),
        ("py", "def f(x):\n    return 1 + 1 / x\nf(0)", "1 / x"),
        ("py", "1 + earlier(0)", "earlier(0)"),
        ("py", "x = (1 2)", "1 2"),
        ("hy", "(+ 1 (earlier 0))", "(earlier 0)"),
        ("hy", "(+ 1 2))", ")"),
        ("scm", "(+ 1 unknown)", "unknown"),
        ("scm", "(define (f x) (+ 1 (car x)))\n(f 2)", "(car x)"),
    ],
)
def test_a_runs_error_is_marked_in_its_own_text(shell, suffix, code, place):
    shell.run("def earlier(x): return 1 / x")
    shell.run(code, suffix)
    [mark] = [event["mark"] for event in shell.events if "mark" in event]
    assert marked(code, mark) == place
    assert "Error" in mark["message"]
