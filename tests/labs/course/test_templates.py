"""The lab templates, whose tasks in Hy and Scheme are macros."""

import re

import pytest

from shtml.labs.format.catalog import find_lab
from shtml.labs.format.starters import starter_file
from tests.support.course import verdicts_on

TASKS = ["titled", "winner", "glossary", "caption", "product"]
UNLESS = {
    "hy": r"\(defmacro html-unless .*?\n\n",
    "scm": r"\(define-macro \(html-unless .*?\n\n",
}


def verdicts(source, suffix):
    return verdicts_on("templates", source, suffix)


def failures(source, suffix):
    return {
        each.task: "\n".join(each.lines) for each in verdicts(source, suffix) if not each.passed
    }


def changed(suffix, old, new):
    solution = find_lab("templates").solution(suffix)
    assert old in solution
    return solution.replace(old, new)


def with_unless(suffix, definition):
    solution = find_lab("templates").solution(suffix)
    return changed(suffix, re.search(UNLESS[suffix], solution, re.DOTALL)[0], definition + "\n\n")


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["hy", "scm"])
@pytest.mark.parametrize("number", range(len(TASKS)))
def test_a_blank_fails_only_its_own_task_and_its_line_is_named(suffix, number):
    lab = find_lab("templates")
    code = lab.code(suffix)
    start, end = lab.blanks_in(suffix)[number]
    source = code[:start] + ("`(todo)" if number else "(todo)") + code[end:]
    if suffix == "hy":
        source += "(import shtml.labs [todo])\n"
    ((task, message),) = failures(source, suffix).items()
    line = code.count("\n", 0, start) + 1
    assert task == TASKS[number]
    assert f"Not written yet: replace the todo on line {line}." in message


@pytest.mark.parametrize("suffix", ["hy", "scm"])
@pytest.mark.parametrize("bare", [False, True])
def test_the_starter_loads_whole_and_draws_no_remark(suffix, bare):
    starter = starter_file(find_lab("templates"), suffix, "templates", bare)
    assert [each.task for each in verdicts(starter, suffix)] == TASKS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "definition"),
    [
        ("hy", "(defn html-unless [test #* nodes] (if test [] nodes))"),
        ("scm", "(define (html-unless test . nodes) (if test '() nodes))"),
        ("hy", "(defmacro html-unless [test #* nodes] `(if test [] [~@nodes]))"),
        ("scm", "(define-macro (html-unless test . nodes) `(if test '() (list ,@nodes)))"),
        ("hy", "(defmacro html-unless [test #* nodes] `(if ~tset [] [~@nodes]))"),
        ("scm", "(define-macro (html-unless test . nodes) `(if ,tset '() (list ,@nodes)))"),
        ("hy", "(defmacro html-unless [test #* nodes] (if test [] nodes))"),
        ("scm", "(define-macro (html-unless test . nodes) `(if ,test '() ,nodes))"),
    ],
)
def test_a_function_or_a_broken_macro_fails_only_its_own_task(suffix, definition):
    assert list(failures(with_unless(suffix, definition), suffix)) == ["winner"]


@pytest.mark.parametrize(
    ("suffix", "definition"),
    [
        ("hy", "(defmacro html-unless [test #* nodes] `(if (not ~test) #(~@nodes) '()))"),
        (
            "scm",
            "(define-syntax html-unless\n"
            "  (syntax-rules () ((_ test node ...) (if test '() (list node ...)))))",
        ),
    ],
)
def test_a_macro_of_another_shape_passes(suffix, definition):
    assert failures(with_unless(suffix, definition), suffix) == {}


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        ("hy", "(markup (li (a (@ (href url)) name) \" costs \" (b price) (br)))",
         "`(li (a (@ (href ~url)) ~name) \" costs \" (b ~price) (br))"),
        ("scm", "(markup (li (a (@ (href url)) name) \" costs \" (b price) (br)))",
         "`(li (a (@ (href ,url)) ,name) \" costs \" (b ,price) (br))"),
    ],
)  # fmt: skip
def test_a_given_function_must_still_use_its_macro(suffix, old, new):
    assert "to be done with markup" in failures(changed(suffix, old, new), suffix)["product"]


def test_an_empty_text_is_not_missing_in_hy():
    source = changed("hy", "(is ~name None)", "(not ~name)")
    assert "An empty text is a value too." in failures(source, "hy")["caption"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "task", "old", "new", "expansion"),
    [
        ("scm", "winner", "'() (list ,@nodes))", "'() ,nodes)", "(if (null? names) '() (`(b ,"),
        ("scm", "glossary", "(lambda (,name)", "(lambda (name)", "(append-map (lambda (name)"),
        ("scm", "product", "',(car form)", ",(car form)", "(list li (markup (a"),
        ("hy", "glossary", "(fn [~name]", "(fn [name]", "(append-map (fn [name]"),
        ("hy", "product", "'~name", "~name", "(cons li [(markup (a"),
    ],
)
def test_a_wrong_macro_is_pointed_at_with_its_expansion(suffix, task, old, new, expansion):
    message = failures(changed(suffix, old, new), suffix)[task]
    assert re.search(r"line \d+: \(def(ine-)?macro", message)
    assert expansion in message


def test_an_error_in_a_given_function_is_blamed_on_the_tool():
    source = changed("py", "return make_nodes()", "return len")
    assert ": def html_unless(" in failures(source, "py")["winner"]
