"""Reading one whole input from a terminal."""

import re
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_selection, is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import HighlightMatchingBracketProcessor
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from shtml.language import Language
from shtml.language.base import COLOURS
from shtml.shell.repl.completion import completions
from shtml.writers.files import state_file
from shtml.writers.terminal import in_colour

_INDENT = 4  # The spaces in one level of a Python block.


def typed_inputs(language: Language, module: Callable[[], ModuleType]) -> Iterator[str]:
    """What the user types, until Ctrl-D. Ctrl-C drops the input so far."""
    editor: PromptSession[str] = PromptSession(
        language.prompt,
        multiline=True,
        prompt_continuation="." * (len(language.prompt) - 1) + " ",
        key_bindings=_keys(language),
        lexer=_Colours(language),
        input_processors=[HighlightMatchingBracketProcessor(chars="()[]{}")],
        style=Style.from_dict({"matching-bracket": "noinherit bold reverse"}),
        color_depth=None if in_colour() else ColorDepth.MONOCHROME,
        completer=_Completer(language, module),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        complete_style=CompleteStyle.READLINE_LIKE,
        history=_history(language.name.lower()),
    )
    while True:
        try:
            yield editor.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class _Completer(Completer):
    def __init__(self, language: Language, module: Callable[[], ModuleType]) -> None:
        self._language = language
        self._module = module

    def get_completions(self, document: Document, complete_event: object) -> Iterator[Completion]:
        word, choices = completions(document.text_before_cursor, self._language, self._module())
        return (Completion(choice, -len(word)) for choice in choices)


def _keys(language: Language) -> KeyBindings:
    keys = KeyBindings()
    indented = ""  # The input as it was when we last indented a line for the user.

    @keys.add("enter", filter=~is_searching)
    def enter(event: KeyPressEvent) -> None:
        nonlocal indented
        buffer = event.current_buffer
        if language.has_blocks:
            buffer.document = _with_else_aligned(buffer.document)
        if language.is_whole(buffer.text.rstrip(" ")):
            buffer.validate_and_handle()
        else:
            column = language.indentation(buffer.document.text_before_cursor)
            buffer.insert_text("\n" + " " * column)
            indented = buffer.text

    @keys.add(" ", filter=~is_searching)
    def space(event: KeyPressEvent) -> None:
        """Someone who indents a line by hand does not want our indentation as well."""
        nonlocal indented
        buffer = event.current_buffer
        if buffer.text == indented and not buffer.document.current_line.strip():
            buffer.delete_before_cursor(buffer.document.cursor_position_col)
        indented = ""
        buffer.insert_text(" ")

    @keys.add("backspace", filter=~is_searching & ~has_selection)
    def backspace(event: KeyPressEvent) -> None:
        before = event.current_buffer.document.current_line_before_cursor
        count = 1
        if language.has_blocks and before.isspace():
            count = len(before) % _INDENT or _INDENT  # Back to the level before.
        event.current_buffer.delete_before_cursor(count)

    @keys.add("escape", "enter")
    def new_line(event: KeyPressEvent) -> None:
        event.current_buffer.newline()

    return keys


def _with_else_aligned(document: Document) -> Document:
    """Move a last line such as `else:` out of the block that it ends."""
    *above, last = document.text.split("\n")
    if not (above and re.match(r" {4,}(else|elif|except|finally)\b.*:\s*$", last)):
        return document
    if _margin(last) != _margin(above[-1]) or ": " in above[-1]:
        return document  # It is outside the block already, or the block was on one line.
    return Document("\n".join([*above, last[_INDENT:]]))


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Colours(Lexer):
    def __init__(self, language: Language) -> None:
        self._language = language

    def lex_document(self, document: Document) -> Callable[[int], Any]:
        styles = [""] * len(document.text)
        for part in self._language.coloured_parts(document.text):
            styles[part.start : part.end] = [COLOURS[part.kind][1]] * len(part.text)

        def line(number: int) -> Any:
            start = document.translate_row_col_to_index(number, 0)
            text = document.lines[number] if number < document.line_count else ""
            return list(zip(styles[start : start + len(text)], text, strict=True))

        return line


class _PrivateHistory(FileHistory):
    def store_string(self, string: str) -> None:
        super().store_string(re.sub(r"(?<=://)[^/\s\"']*@", "", string))  # No passwords on disk.


def _history(language: str) -> History:
    try:
        path = state_file(f"{language}-history")
        path.touch(0o600)
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return _PrivateHistory(path)
