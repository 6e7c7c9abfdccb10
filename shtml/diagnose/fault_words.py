"""html5lib's codes for faults, in plain words."""

from collections import defaultdict
from typing import Any

# Each key lists the codes that share a message, with spaces between them.
_WORDS = {
    "expected-doctype-but-got-start-tag expected-doctype-but-got-chars "
    "expected-doctype-but-got-end-tag expected-doctype-but-got-eof":
        "there is no <!DOCTYPE html>, so browsers use quirks mode",
    "unknown-doctype": "this is an old or unknown doctype; <!DOCTYPE html> is the one to use",
    "expected-closing-tag-but-got-eof eof-in-table eof-in-select eof-in-frameset":
        "the page ends while an element is still open",
    "expected-named-closing-tag-but-got-eof": "the page ends before </{name}>",
    "unexpected-end-tag": "</{name}> does not match the innermost open element",
    "end-tag-too-early": "</{name}> comes while an element inside it is still open",
    "expected-one-end-tag-but-got-another":
        "</{gotName}> comes while <{expectedName}> is still open",
    "unexpected-cell-end-tag": "the <{name}> cell ends while an element inside it is still open",
    "unexpected-cell-in-table-body": "<{name}> is in no row, so a <tr> is put around it",
    "adoption-agency-1.1 adoption-agency-1.2": "</{name}> has no open <{name}> to close",
    "adoption-agency-1.3": "</{name}> is misnested: an element opened inside it is still open",
    "adoption-agency-4.4": "</{name}> cannot reach its <{name}>, which is outside this table",
    "unexpected-start-tag-implies-end-tag": "<{startName}> closes the open <{endName}>",
    "unexpected-start-tag unexpected-start-tag-ignored": "<{name}> is not allowed here",
    "unexpected-start-tag-implies-table-voodoo":
        "<{name}> is in a table but in no cell, so it is moved before the table",
    "unexpected-end-tag-implies-table-voodoo": "</{name}> is in a table but in no cell",
    "unexpected-char-implies-table-voodoo":
        "the text before this is in a table but in no cell, so it is moved before the table",
    "unexpected-form-in-table": "<form> is in a table but in no cell, so it is left empty",
    "non-void-element-with-trailing-solidus": "<{name}/> does not close itself; write </{name}>",
    "unexpected-character-in-unquoted-attribute-value equals-in-unquoted-attribute-value":
        "an attribute's value needs quotes, since it holds one of = \" ' < `",
    "invalid-character-in-attribute-name invalid-character-after-attribute-name":
        "an attribute's name runs into a quote or <; is its = missing?",
    "unexpected-character-after-attribute-value":
        "an attribute's value is followed by neither a space nor >; is a quote misplaced?",
    "expected-attribute-value-but-got-right-bracket": "an attribute has = but no value",
    "duplicate-attribute": "an attribute is given twice, and the second is ignored",
    "expected-named-entity": "this & begins no entity; write &amp;",
    "named-entity-without-semicolon numeric-entity-without-semicolon": "an entity lacks its ;",
    "expected-tag-name": "this < begins no tag; write &lt;",
    "expected-tag-name-but-got-question-mark": "<? has no effect in a page; was it for a server?",
    "expected-dashes-or-doctype": "this <! begins neither a comment nor a doctype",
    "unexpected-char-in-comment": "a comment has -- inside it",
    "non-html-root": "<html> comes when the page has begun, so only its attributes count",
    "two-heads-are-not-better-than-one": "a second <head> is ignored",
    "unexpected-start-tag-out-of-my-head": "<{name}> comes after </head>, and is moved into it",
    "unexpected-hidden-input-in-table": "a hidden <input> is in a table but in no cell",
    "unexpected-end-tag-in-table-body unexpected-end-tag-in-table-row "
    "unexpected-end-tag-in-frameset unexpected-end-tag-before-html end-tag-after-implied-root":
        "</{name}> closes nothing here, and is ignored",
    "unexpected-start-tag-in-select": "<{name}> is in a <select>, where older browsers drop it",
    "unexpected-end-tag-in-select": "</{name}> is in a <select>, where older browsers drop it",
    "unexpected-select-in-select unexpected-input-in-select "
    "unexpected-table-element-start-tag-in-select-in-table "
    "unexpected-table-element-end-tag-in-select-in-table": "this tag closes the open <select>",
    "unexpected-char-after-body expected-eof-but-got-char":
        "text comes after the page's end, and is moved into the body",
    "unexpected-start-tag-after-body expected-eof-but-got-start-tag "
    "unexpected-start-tag-after-frameset": "<{name}> comes after the page's end",
    "unexpected-end-tag-after-body expected-eof-but-got-end-tag unexpected-end-tag-after-frameset":
        "</{name}> comes after the page's end",
    "unexpected-char-in-frameset unexpected-char-after-frameset":
        "text in a page of frames is ignored",
    "unexpected-start-tag-in-frameset": "<{name}> is ignored in a <frameset>",
    "unexpected-html-element-in-foreign-content": "<{name}> closes the open <svg> or <math>",
    "XXX-undefined-error": "this tag is not expected here",
}  # fmt: skip
_PLAIN = {code: words for codes, words in _WORDS.items() for code in codes.split()}


def in_words(code: str, details: dict[str, Any]) -> str:
    """Return the message for a fault. One that has none here gets html5lib's own.

    `details` has html5lib's details of the fault, and whether the element that they name `is_open`.
    """
    from html5lib.constants import E

    named = defaultdict(lambda: "…", details)
    if code in ("end-tag-too-early", "unexpected-end-tag"):
        named.setdefault("name", named["gotName"])
        if not details["is_open"]:
            code = "adoption-agency-1.1"  # For its message: there is nothing to close.
    if code in _PLAIN:
        return _PLAIN[code].format_map(named)
    try:
        words = str(E[code] % details).rstrip(".")
    except (KeyError, TypeError, ValueError):
        return code.replace("-", " ")
    if words[1:2].islower():  # It starts with an ordinary word, not with one such as DOCTYPE.
        return words[0].lower() + words[1:]
    return words
