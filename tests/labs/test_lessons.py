"""The course's lessons, briefs and reference pages: each example gives what it is shown to."""

import pytest

from shtml.labs.format.catalog import COURSE_FOLDER
from shtml.language import HY, PYTHON, SCHEME
from tests.support.lessons import differences

PAGES = sorted(COURSE_FOLDER.rglob("*.md"))


@pytest.mark.parametrize("language", [PYTHON, HY, SCHEME], ids=lambda language: language.name)
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_each_example_gives_what_is_shown(page, language, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert [str(each) for each in differences(page, language)] == []
