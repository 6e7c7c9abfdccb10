"""A starter leaves out what its lab asks for, and nothing else."""

import re

import pytest

from shtml.labs.format.catalog import find_lab
from shtml.labs.format.course import COURSE
from shtml.labs.format.definitions import definitions_in, reached_from
from shtml.labs.format.starters import starter_file
from shtml.labs.format.student_parts import ModelAnswer
from shtml.labs.prose import in_language
from shtml.language import LANGUAGES
from shtml.language.code import identifier
from shtml.spans import SourceText

# The words that name functions as done already.
GIVEN = re.compile(r"[^.]*written\s+for\s+you(?:, and so are[^.]*)?")


def unwritten(lab, suffix):
    """The names of the starter's definitions that have a todo."""
    code = ModelAnswer(lab, suffix).starter_code(bare=False)
    definitions = definitions_in(SourceText(code), suffix)
    return {each.name for each in definitions if "todo" in each.mentions}


def names_in(prose):
    return {identifier(name) for name in re.findall(r"`([\w?!-]+)`", prose)}


@pytest.mark.parametrize("suffix", ["py", "hy", "scm"])
@pytest.mark.parametrize("name", COURSE)
def test_each_todo_is_in_a_function_that_the_brief_names_or_in_its_helper(name, suffix):
    lab = find_lab(name)
    named = names_in(in_language(LANGUAGES[suffix], lab.brief))
    definitions = ModelAnswer(lab, suffix).definitions
    asked_for = reached_from([each for each in definitions if each.name in named], definitions)
    assert unwritten(lab, suffix)
    assert unwritten(lab, suffix) <= {each.name for each in asked_for}


@pytest.mark.parametrize("suffix", ["py", "hy", "scm"])
@pytest.mark.parametrize("name", COURSE)
def test_what_the_brief_says_is_written_has_no_todo(name, suffix):
    lab = find_lab(name)
    sentences = GIVEN.findall(in_language(LANGUAGES[suffix], lab.brief))
    assert names_in(" ".join(sentences)) & unwritten(lab, suffix) == set()


def test_a_function_that_gives_no_value_has_no_return_before_its_todo():
    starter = starter_file(find_lab("sharing"), "py", "sharing")
    assert 'in a new pair."""\n    todo()\n' in starter
    assert 'give its item."""\n    return todo()\n' in starter
