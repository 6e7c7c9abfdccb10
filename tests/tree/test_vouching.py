import gc
import sys

import pytest

from shtml import TreeError, links, parse, rename, to_html


def test_a_dropped_document_is_let_go():
    doc = (*parse("<p>x"), "a copy that nothing has seen")
    holders = sys.getrefcount(doc)
    assert links(doc) == []
    gc.collect()
    assert sys.getrefcount(doc) == holders


def test_only_the_very_document_is_spared_the_check():
    doc = rename("i", "b", parse("<i>x"))
    for _ in range(2):
        with pytest.raises(TreeError, match="3 in"):
            to_html((*doc, ("p", 3)))
