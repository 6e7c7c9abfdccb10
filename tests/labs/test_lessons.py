"""The course's lessons, briefs and reference pages: their examples, and their language."""

import re

import pytest

from shtml.labs.format.catalog import find_lab
from shtml.labs.format.course import COURSE, COURSE_FOLDER
from shtml.labs.format.notation import refuse_slips
from shtml.labs.format.starters import starter_file
from shtml.labs.prose import in_language
from shtml.language import HY, PYTHON, SCHEME
from shtml.shell.sheets.reader import DEFAULT_PAGE, read_sheet
from tests.support.lessons import Reader, differences

PAGES = sorted(COURSE_FOLDER.rglob("*.md"))


@pytest.mark.parametrize("language", [PYTHON, HY, SCHEME], ids=lambda language: language.name)
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_each_example_gives_what_is_shown(page, language, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert [str(each) for each in differences(page, language)] == []


@pytest.mark.parametrize("name", COURSE)
def test_each_lab_has_a_lesson_and_each_task_has_hints(name):
    lab = find_lab(name)
    sheet = read_sheet(lab.lesson, name)
    assert sheet.is_one_language_at_a_time
    assert {cell.language for cell in sheet.cells} == {PYTHON, HY, SCHEME}
    assert [task.name for task in lab.tasks if not task.hints] == []


SNAKE_CASE = r"(?<![\w/.=-])[a-z]+(?:_[a-z]+)+(?![\w/]|\.\w)"
PYTHONS_PREDICATES = r"\bis[-_](?:null|pair|text|element|document)\b|\bhas[-_]tag\b"
SCHEMES_OWN = r"\bScheme\b|#[tf]\b|\(define\b|\(lambda \(|\bset-c[ad]r!|\(else\b"
HYS_OWN = r"\bHy\b|\((?:defn|setv|fn|lfor|defmacro) "
PYTHONS_OWN = rf"\bPython\b|\bdef \w+\(|\belif\b|>>> |{SNAKE_CASE}|{PYTHONS_PREDICATES}"
FOREIGN = {
    PYTHON: rf"{SCHEMES_OWN}|{HYS_OWN}|\b(?:null|pair|eq|equal)\?|`[a-z]+\?`|\bquasiquot",
    HY: rf"{SCHEMES_OWN}|{PYTHONS_OWN}",
    SCHEME: rf"{HYS_OWN}|{PYTHONS_OWN}|\b(?:[Tt]uples?|dicts?|len|comprehensions?)\b"
    r"|`(?:None|True|False|return)`|(?<=[a-z] )(?:None|True|False)\b",
}
NOTATION = r"\{(?:Python|Hy|Scheme)\b|\*\*In (?:Python|Hy|Scheme)\b"


def offences(text, language):
    """Each line that holds another language's words, or notation that was left over."""
    pattern = re.compile(f"{FOREIGN[language]}|{NOTATION}")
    return [
        f"{found[0]} in: {line}" for line in text.split("\n") if (found := pattern.search(line))
    ]


def test_another_languages_words_are_noticed():
    assert offences("Our lists are tuples.", SCHEME)
    assert offences("Test it with is-null.", HY)
    assert offences("It gives #f.", PYTHON)
    assert offences("A {Python: tuple.", PYTHON)


@pytest.mark.parametrize("language", FOREIGN, ids=lambda language: language.name)
@pytest.mark.parametrize("name", COURSE)
def test_a_reader_meets_only_their_own_language(name, language):
    lab = find_lab(name)
    refuse_slips(lab)
    prose = [lab.lesson, *lab.hints]
    for task in lab.tasks:
        prose += [*task.hints, *(mistake.message for mistake in task.mistakes)]
    shown = [in_language(language, text) for text in prose]
    shown.append(starter_file(lab, language.suffix, name))
    assert offences("\n".join(shown), language) == []


@pytest.mark.parametrize("language", FOREIGN, ids=lambda language: language.name)
def test_a_reference_is_in_one_language(language):
    page = COURSE_FOLDER / "reference" / f"{language.name.lower()}.md"
    assert offences(page.read_text(encoding="utf-8"), language) == []


@pytest.mark.parametrize("language", FOREIGN, ids=lambda language: language.name)
def test_each_value_in_a_references_tables_is_right(language):
    """A row is tried if its second cell begins with code."""
    page = COURSE_FOLDER / "reference" / f"{language.name.lower()}.md"
    rows = re.findall(r"(?m)^\| (`.*`) \| (`.*) \|$", page.read_text(encoding="utf-8"))
    assert len(rows) > 20
    reader = Reader(language, DEFAULT_PAGE)
    wrong = []
    for row in rows:
        inputs, outputs = (re.findall(r"`(.*?)`", cell.replace("\\|", "|")) for cell in row)
        actual = [reader.enter(code) for code in inputs]
        if actual != outputs[: len(inputs)]:
            wrong.append((inputs, actual))
    assert wrong == []


def test_the_first_starter_speaks_of_nothing_that_comes_later():
    for language in FOREIGN:
        starter = starter_file(find_lab(COURSE[0]), language.suffix, COURSE[0])
        assert not re.search(r"\b(tuple|set|dict|symbol)s?\b", starter)
