"""Prose that is written once and read in Python, Hy or Scheme: lessons, briefs, hints, messages.

docs/writing-lessons.md describes the notation. workbench/src/sheet/one-language.ts reads it too.
"""

import re

from shtml.language import HY, PYTHON, SCHEME, Language

_LANGUAGE = r"(?:Python|Hy|Scheme)"
_LANGUAGES = rf"{_LANGUAGE}(?:(?:,|\s+and)\s+{_LANGUAGE})*"
FENCED = re.compile(r"^(?P<fence>`{3,}|~{3,})(?P<label>.*)\n(?:.*\n)*?(?P=fence) *$\n*", re.M)
LABELLED = re.compile(rf"^\*\*In\s+(?P<whom>{_LANGUAGES}):\*\*\s(?P<words>(?:.+\n?)*\n*)", re.M)
CHOICE = re.compile(rf"\{{(?P<options>{_LANGUAGES}:\s(?:`[^`]*`|[^`{{}}])*)\}}")
_OPTION_LABEL = re.compile(rf"(?:^|;\s+)({_LANGUAGES}):\s")
_SNAKE_CASE = re.compile(r"(?<![\w/.=-])[a-z]+(?:_[a-z]+)+(?![\w/]|\.\w)")  # Not in a path or URL.
_CODE_SPAN = re.compile(r"`([^`]+)`")

# What the words after a fence may call each language.
BLOCK_LANGUAGES: dict[str, Language] = {
    "python": PYTHON,
    "python3": PYTHON,
    "py": PYTHON,
    "pycon": PYTHON,
    "hy": HY,
    "scheme": SCHEME,
    "scm": SCHEME,
}
_LISP_NAMES = {
    "is_null": "null?",
    "is_pair": "pair?",
    "is_text": "text?",
    "is_element": "element?",
    "is_document": "document?",
    "has_tag": "tag?",
}
# The names that a language has in place of Python's, other than by a hyphen for each underscore.
_OWN_NAMES = {"py": {}, "hy": _LISP_NAMES, "scm": _LISP_NAMES | {"True": "#t", "False": "#f"}}


def in_language(language: Language, markdown: str) -> str:
    """Return what a reader of one language is shown of some Markdown.

    >>> in_language(SCHEME, "`size_each` takes a {Python, Hy: tuple; Scheme: list}.")
    '`size-each` takes a list.'
    """
    parts = []
    position = 0
    for block in FENCED.finditer(markdown):
        parts.append(_prose_in(language, markdown[position : block.start()]))
        if language_of_block(block["label"]) in (None, language):
            parts.append(block[0])
        position = block.end()
    parts.append(_prose_in(language, markdown[position:]))
    return "".join(parts)


def language_of_block(label: str) -> Language | None:
    """Return the language that a block's label names, as `scheme` and `text scheme` both do."""
    words = label.lower().split()
    if words[:1] == ["text"]:
        words = words[1:]
    return BLOCK_LANGUAGES.get(words[0]) if words else None


def _prose_in(language: Language, prose: str) -> str:
    def kept_or_dropped(paragraph: re.Match[str]) -> str:
        return paragraph["words"] if _is_named(language, paragraph["whom"]) else ""

    prose = LABELLED.sub(kept_or_dropped, prose)
    return _with_names_of(language, with_choices_made(language, prose))


def with_choices_made(language: Language, prose: str) -> str:
    """Return the prose with this language's words for each choice, and no other change."""
    return CHOICE.sub(lambda choice: _chosen(language, choice["options"]), prose)


def _chosen(language: Language, options: str) -> str:
    """Return this language's words in `Python: one; Hy, Scheme: other`. It may have none."""
    for whom, words in options_of(options):
        if _is_named(language, whom):
            return words
    return ""


def options_of(options: str) -> list[tuple[str, str]]:
    """Return each label in what stands between a choice's braces, with its words."""
    _, *pieces = _OPTION_LABEL.split(options)
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def _is_named(language: Language, whom: str) -> bool:
    return language.name in re.findall(_LANGUAGE, whom)


def _with_names_of(language: Language, prose: str) -> str:
    own_names = _OWN_NAMES[language.suffix]
    prose = _CODE_SPAN.sub(lambda span: f"`{own_names.get(span[1], span[1])}`", prose)
    return _SNAKE_CASE.sub(lambda name: name_in(language, name[0]), prose)


def name_in(language: Language, name: str) -> str:
    """Return what a student of this language calls the function that has this name in Python.

    >>> name_in(HY, "is_null"), name_in(HY, "css_one")
    ('null?', 'css-one')
    """
    return _OWN_NAMES[language.suffix].get(name) or language.show_name(name)
