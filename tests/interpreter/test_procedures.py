"""What the reports leave open: messages, limits, the console, files and the process."""

import gc
import io
import itertools
import sys

import pytest

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.primitive import PRIMITIVES, Primitive
from shtml.interpreter.printer import written
from shtml.interpreter.program import run


def value(text):
    return written(list(run(text))[-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(list (sqrt 16) (sqrt 1/4) (expt 2/3 -2) (* 2/3 3))", "(4 1/2 9/4 2)"),
        ("(list (+ 1.0 (expt 10 400)) (exp 1000) (expt 10. 400))", "(+inf.0 +inf.0 +inf.0)"),
        ("(sqrt (expt 10 401))", "3.1622776601683794e200"),
        ("(round (log (expt 10 400) 10))", "400.0"),
        ("(string-length (number->string (expt 10 5000)))", "5001"),
        ("(list (quotient -7. 2) (remainder -7. 2) (modulo -7. 2))", "(-3.0 -1.0 1.0)"),
        ("(expt -1 (expt 10 30))", "1"),
        ("(< -1 (random 3) 3)", "#t"),
        ('(with-output-to-string (lambda () (write "a") (displayln \'b)))', r'"\"a\"b\n"'),
        ('(with-input-from-string "a\\r\\nb" (lambda () (read-line) (read-line)))', '"b"'),
        ('(let ((p (open-input-string "#!fold-case A B"))) (read p) (read p))', "b"),
        ("(eq? (gensym) (gensym))", "#f"),
    ],
)
def test_values(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('(+ 1 "a")', '+: expected a number, got the text "a"'),
        ("(* #t 2)", "*: expected a number, got #t"),
        ("(< 2 1 'a)", "<: expected a number, got the symbol a"),
        ("(/ 1.5 0)", "/: division by zero"),
        ("(modulo 5 0)", "modulo: division by zero"),
        ("(even? 1/2)", "even?: expected an integer, got 1/2"),
        ("(sqrt -4)", "(sqrt -4) is not a real number, and complex numbers are left out"),
        ("(exact +inf.0)", "exact: no exact number is equal to +inf.0"),
        ("(expt 2 (expt 10 30))", "expt: the result would be too large to hold"),
        ("(make-vector (expt 10 12))", "make-vector: the length must be from 0 to 20000000"),
        ("(vector-ref (vector 1 2) -1)", "vector-ref: the index must be from 0 to 1, not -1"),
        ("(vector-ref (vector 1 2) 1.0)", "vector-ref: expected an exact integer, got 1.0"),
        ('(string-ref "" 0)', "string-ref: the string is empty, so it has no index 0"),
        ('(substring "abc" 2 1)', "substring: the end must be from 2 to 3, not 1"),
        ('(string-set! "abc" 0 #\\x)', "is a constant; change a string-copy of it"),
        ("(vector-copy! (vector 1) 0 #(1 2))", "there is room for 1 item, not 2"),
        ("(integer->char #xD800)", "no character has the number 55296"),
        ("(list-set! (list 1) 1 0)", "list-set!: expected a list that reaches index 1, got (1)"),
        ("(vector-map car '(1))", "vector-map: expected a vector, got (1)"),
        ('(display "n is " 5)', "got 5; display prints one value at a time"),
        ('(open-input-file "no such")', 'open-input-file: "no such": no such file or directory'),
        ("(bytevector 1)", "bytevectors are left out of this Scheme"),
    ],
)
def test_errors_are_in_schemes_words(text, message):
    with pytest.raises(SchemeError) as raised:
        value(text)
    assert message in str(raised.value)


AWKWARD = """(list 0 -1 2 (expt 10 400) (- (expt 10 400)) (/ (expt 10 400)) 1/2 -0.0 1e308 -2.5
                   +inf.0 +nan.0 #t "" (string #\\a) #\\a 'a '(1 . 2) (vector 1))"""
PURE_MODULES = ["numbers", "integers", "powers", "characters", "strings", "vectors", "copies"]


@pytest.mark.parametrize("module", PURE_MODULES)
def test_no_argument_lets_a_python_error_through(module):
    [vector] = run(f"(list->vector {AWKWARD})")
    procedures = [
        procedure
        for procedure in PRIMITIVES.values()
        if isinstance(procedure, Primitive)
        and procedure.unchecked.__module__.endswith(f".primitives.{module}")
    ]
    assert procedures
    for procedure, count in itertools.product(procedures, [0, 1, 2]):
        assert procedure.unchecked.__doc__
        if count not in procedure.arities:
            continue
        for arguments in itertools.product(vector.items, repeat=count):
            try:
                result = procedure.function(*arguments)
            except SchemeError:
                continue
            assert not isinstance(result, complex | str | tuple | list)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_text_cannot_command_a_terminal(monkeypatch):
    for stream, expected in [(Terminal(), "\\u001b[2J"), (io.StringIO(), "\x1b[2J")]:
        monkeypatch.setattr(sys, "stdout", stream)
        value('(display (string-append (string #\\escape) "[2J"))')
        assert stream.getvalue() == expected


def test_read_takes_no_more_lines_from_the_console_than_it_needs(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO('#; skipped (a\n "b\n)" c) rest\nlast\n'))
    assert value("(read)") == '(a "b\\n)" c)'
    assert value("(read-line)") == '" rest"'
    assert sys.stdin.read() == "last\n"
    assert value("(list (read) (read-line) (read-char))") == "(#<eof> #<eof> #<eof>)"


def test_files_are_written_and_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value("""(with-output-to-file "f" (lambda () (write '(λ "x")) (newline)))""")
    value("""(call-with-port (open-file "f" "a") (lambda (port) (display 12 port)))""")
    assert (tmp_path / "f").read_bytes() == '(λ "x")\n12'.encode()
    assert value('(with-input-from-file "f" (lambda () (list (read) (read))))') == '((λ "x") 12)'
    assert value('(delete-file "f") (file-exists? "f")') == "#f"


def test_a_file_that_is_never_closed_keeps_what_was_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value('(display "kept" (open-output-file "f"))')
    gc.collect()
    assert (tmp_path / "f").read_text() == "kept"


def test_a_wrong_call_does_not_empty_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f").write_text("kept")
    with pytest.raises(SchemeError, match="expected a procedure"):
        value('(with-output-to-file "f" "text")')
    assert (tmp_path / "f").read_text() == "kept"


@pytest.mark.parametrize(
    ("call", "status", "printed"),
    [("(exit)", 0, "after"), ("(exit #f)", 1, "after"), ("(emergency-exit 3)", 3, "")],
)
def test_exit_leaves_each_dynamic_wind(call, status, printed, capsys):
    with pytest.raises(SystemExit) as raised:
        value(f"(dynamic-wind list (lambda () {call}) (lambda () (display 'after)))")
    assert raised.value.code == status
    assert capsys.readouterr().out == printed
