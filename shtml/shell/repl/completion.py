"""Completing names, and inside a selector the tags, classes and ids that `doc` has."""

import inspect
import re
from contextlib import suppress
from types import ModuleType
from typing import Any

import shtml
from shtml.language import Language
from shtml.language.code import as_tree, identifier

_LONGEST_WORD = 200  # To search further back would slow every key.
_TAKES_SELECTOR = re.compile(
    r"\b(css|css[-_]one|locate|edit|records|why|xpath|rename|highlight)[\s(=]*$"
)


def completions(before: str, language: Language, module: ModuleType) -> tuple[str, list[str]]:
    """The word that is being typed at the end of a text, and what it may become."""
    word, choices = _choices(before, language, module)
    return word, sorted({each for each in choices if each.startswith(word) and each.isprintable()})


def _choices(before: str, language: Language, module: ModuleType) -> tuple[str, list[str]]:
    def value_of(name: str) -> Any:
        with suppress(KeyError):
            return language.lookup(name, module)
        return None

    quote = language.open_string(before)
    if quote is not None:
        word = _last(r"[.#]?[\w-]*", before)
        if not _TAKES_SELECTOR.search(before[:quote]):
            return word, []
        return word, _selector_words(value_of("doc"), word[:1])
    *path, word = _last(language.word, before).split(".")
    if path and all(path):
        owner = value_of(path[0])
        for name in path[1:]:
            owner = inspect.getattr_static(owner, identifier(name), None)
        found = [] if owner is None else [language.show_name(name) for name in dir(owner)]
    else:
        found = language.names(module)
    return word, [name for name in found if word[:1] == "_" or name[0] != "_"]


def _last(pattern: str, text: str) -> str:
    """Return the end of a text that matches a pattern, which must match the empty string."""
    endings: list[str] = re.findall(rf"{pattern}\Z", text[-_LONGEST_WORD:])
    return endings[0]


def _selector_words(doc: Any, mark: str) -> list[str]:
    elements = [node for node in shtml.walk(as_tree(doc) or []) if shtml.is_element(node)]
    if mark not in (".", "#"):
        return [shtml.tag(node).rpartition(":")[2] for node in elements]
    values = (shtml.attr("class" if mark == "." else "id", node) or "" for node in elements)
    words = {word for value in values for word in value.split()}
    return [mark + word for word in words if re.fullmatch(r"-?[^\W\d][\w-]*", word)]
