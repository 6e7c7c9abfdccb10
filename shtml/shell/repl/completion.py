"""Completing names, and inside a selector the tags, classes and ids that `doc` has."""

import builtins
import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any

from prompt_toolkit.completion import Completer, Completion
from prompt_toolkit.document import Document

import shtml
from shtml.language.code import spelt
from shtml.language.syntax import is_open_string, tokens
from shtml.language.values import as_tree

_TAKES_SELECTOR = re.compile(r"\b(css|css[-_]one|edit|why|xpath|rename|highlight)[\s(=]*$")


class Completions(Completer):
    def __init__(self, is_hy: bool, names: Callable[[], dict[str, Any]]) -> None:
        self._is_hy, self._names = is_hy, names

    def get_completions(self, document: Document, complete_event: object) -> Iterator[Completion]:
        word, choices = self._choices(document.text_before_cursor)
        for choice in sorted(set(choices)):
            if choice.startswith(word) and choice.isprintable():
                yield Completion(choice, -len(word))

    def _choices(self, before: str) -> tuple[str, list[str]]:
        import hy

        is_hy, names = self._is_hy, self._names()
        if strings := list(filter(is_open_string, tokens(before, is_hy))):
            word = _last(r"[.#]?[\w-]*", before)
            is_selector = _TAKES_SELECTOR.search(before[: strings[-1].start()])
            return word, _selector_words(names.get("doc"), word[:1]) if is_selector else []
        *path, word = _last(r"[^\s()\[\]{}'`~\"]*" if is_hy else r"[\w.]*", before).split(".")
        found = [*names, *dir(builtins), *(getattr(builtins, "_hy_macros", ()) if is_hy else ())]
        if path and all(path):
            owner = names.get(hy.mangle(path[0]))
            for name in path[1:]:
                owner = inspect.getattr_static(owner, hy.mangle(name), None)
            found = [] if owner is None else dir(owner)
        return word, [spelt(name, is_hy) for name in found if word[:1] == "_" or name[0] != "_"]


def _last(pattern: str, text: str) -> str:
    return re.findall(f"{pattern}\\Z", text[-200:])[0]  # type: ignore[no-any-return]


def _selector_words(doc: Any, mark: str) -> list[str]:
    elements = [node for node in shtml.walk(as_tree(doc) or []) if shtml.is_element(node)]
    if mark not in (".", "#"):
        return [shtml.tag(node).rpartition(":")[2] for node in elements]
    values = (shtml.attr("class" if mark == "." else "id", node) or "" for node in elements)
    words = {word for value in values for word in value.split()}
    return [mark + word for word in words if re.fullmatch(r"-?[^\W\d][\w-]*", word)]
