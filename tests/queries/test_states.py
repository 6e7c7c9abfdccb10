"""In each page the elements that Chromium matches are marked `yes`."""

import pytest

from shtml import css, parse, parse_xml

CASES = [
    (":checked", "<input type=checkbox checked yes><input type=checkbox><input type=text checked>"),
    (":checked", "<input type=radio name=a checked><input type=RADIO name=a checked yes>"),
    (":checked", "<input type=radio name=a checked yes><input type=radio name=A checked yes>"),
    (":checked", "<input type=radio checked yes><input type=radio checked yes>"),
    (
        ":checked",
        "<form id=f><input type=radio name=a checked></form><input type=radio name=a checked yes>"
        "<input type=radio name=a form=f checked yes>",
    ),
    (":checked", "<select><option selected><option selected yes><option></select>"),
    (":checked", "<select multiple><option selected yes><option selected yes><option></select>"),
    (":checked", "<select><option disabled><option yes><optgroup><option></select>"),
    (":checked", "<select><optgroup><option yes><option></optgroup><option></select>"),
    (":checked", "<select><optgroup disabled><option></optgroup><option yes></select>"),
    (":checked", "<select size=0><option yes></select><select size=10><option></select>"),
    (":checked", "<select multiple><option></select><datalist><option selected yes></datalist>"),
    (":disabled", "<select disabled yes><optgroup yes><option yes></select>"),
    (":disabled", "<fieldset disabled yes><legend><fieldset></fieldset></legend><fieldset yes>"),
    (":enabled", "<input yes><fieldset disabled><div><fieldset><input>"),
    (":required", "<input required yes><input type=range required><input type=hidden required>"),
    (":optional", "<input required><input type=range required yes><button yes></button><p>"),
    (":open", "<details open yes></details><details></details><p open>"),
    (":link", "<a href yes></a><a xlink:href=x></a><svg><a xlink:href=x yes></a></svg>"),
    ("p:empty", "<p yes><p yes><!-- --><p> <p><b></b>"),
    (":lang(en)", "<p lang=en-GB yes><b yes></b><i lang=''></i><p>"),
    ("[lang|=EN]", "<p lang=en-GB yes><p xml:lang=en>"),
]


@pytest.mark.parametrize(("selector", "markup"), CASES)
def test_as_in_a_browser(selector, markup):
    doc = parse(f"<!doctype html>{markup}")
    assert css(selector, doc) == css("[yes]", doc) != []


def test_xml_lang_is_a_language_but_no_lang_attribute():
    doc = parse_xml('<r><a xml:lang="da"/><b lang="da"/></r>')
    assert [node[0] for node in css(":lang(da)", doc)] == ["a", "b"]
    assert [node[0] for node in css("[lang]", doc)] == ["b"]
