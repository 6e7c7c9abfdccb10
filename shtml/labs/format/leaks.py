"""Finding a model answer in what is about to be handed out."""

import re
from collections.abc import Iterator
from typing import Any

from shtml.errors import ShtmlError
from shtml.labs.format.definitions import definitions_in
from shtml.labs.format.outline import comment_spans
from shtml.labs.format.student_parts import ModelAnswer
from shtml.language.code import identifier
from shtml.spans import SourceText

# Brackets, quotes and comment signs are passed over, so that a copy is found however it is set out.
_WORD = re.compile(r"\w+|[-+*/%=]")
_LIKE_A_MARK = re.compile(r"[#;] *blanks?\b", re.IGNORECASE)
_DEFINITION = re.compile(r"(?:\(define +\(?|\(defn +|\bdef +)(?P<name>[^\s().]+)")
_MIN_WORDS = 6  # Fewer, such as "n * n", may well be what the brief has to say.


def refuse_leaks(model: ModelAnswer, places: dict[str, Any]) -> None:
    """Raise if the whole body of a withheld function is in one of these places.

    Each place has a name for the message, and its content is JSON.
    """
    bodies = list(_bodies(model))
    for place, content in places.items():
        for text in _strings(content):
            words = _words(text)
            for name, body in bodies:
                if body in words:
                    raise ShtmlError(
                        f"students would find the model answer for {name} in {place}; "
                        "take it out of there"
                    )


def doubts(model: ModelAnswer) -> Iterator[str]:
    """A sentence for each thing in the starter that may give away a part of the answer."""
    starter = f"The {model.language.name} starter"
    names = [model.language.show_name(each.name) for each in model.given_helpers()]
    if names:
        yield (
            f"{starter} gives all of {', '.join(names)}. "
            "If that is part of the answer, mark a blank in it."
        )
    source = SourceText(model.starter_code(bare=False))
    for comment in comment_spans(source, model.suffix):
        if _LIKE_A_MARK.search(comment.text):
            yield (
                f'{starter} gives the line with the comment "{comment.text}". '
                'To leave it out, end the line with "blank", or with "blank:" and the expression.'
            )
    withheld = {each.name for each in model.withheld}
    live = [each.span for each in definitions_in(source, model.suffix)]
    for found in _DEFINITION.finditer(source.text):
        is_live = any(span.start <= found.start() < span.end for span in live)
        if not is_live and identifier(found["name"]) in withheld:
            yield f"{starter} has a definition of {found['name']} in a comment. Is it an answer?"


def _bodies(model: ModelAnswer) -> Iterator[tuple[str, str]]:
    """The name and the words of each withheld function, without its comments."""
    code = model.source.text
    for _, start, end in comment_spans(model.source, model.suffix):
        code = code[:start] + " " * (end - start) + code[end:]
    for definition in model.withheld:
        for body in definition.bodies:
            is_whole = definition in model.emptied + model.removed
            words = _words(code[body.span.start : body.span.end])
            blanks = filter(body.span.holds, model.blanks)
            is_withheld = is_whole or any(_WORD.search(blank.text) for blank in blanks)
            if is_withheld and len(words.split()) >= _MIN_WORDS:
                yield model.language.show_name(definition.name), words


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text))} "


def _strings(content: Any) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict):
        yield from _strings(list(content.values()))
    elif isinstance(content, list):
        for item in content:
            yield from _strings(item)
