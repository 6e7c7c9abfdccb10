"""The slips that students make in any language, each as the edit that would undo it.

`format/mutations.py` makes slips on purpose, and says why it has a list of its own.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise

from shtml.labs.run.edits import (
    CERTAIN,
    LIKELY,
    PLAUSIBLE,
    UNLIKELY,
    Definition,
    Edit,
    Editor,
    Expression,
    replaced,
    swapped,
)
from shtml.language import Language

_MEANINGS = {
    "car": "car gives the first item of a list, and not the rest.",
    "cdr": "cdr gives a list of all the items but the first, and not one item.",
    "cons": "cons puts its first argument, as one item, in front of a list.",
    "list": "list makes each of its arguments one item of a new list.",
    "eq?": "eq? asks whether two values are the very same object, not whether they look alike.",
    "for-each": "for-each gives no value.",
}
# For a function, and the one that puts the code right in its place.
_REPLACEMENT_ADVICE = {
    ("append", "cons"): "append joins two lists. To put one item in front of a list, use cons.",
    ("append", "string-append"): "append joins lists. To join texts, use string-append.",
    ("+", "string-append"): "+ is for numbers. To join texts, use string-append.",
    ("=", "equal?"): "= is for numbers. Compare texts with string=?, and any values with equal?.",
    ("=", "string=?"): "= is for numbers. Compare texts with string=?.",
    ("string=?", "equal?"): "string=? takes only texts. To compare any values, use equal?.",
    ("null?", "empty?"): "null? is for lists. To ask whether a queue is empty, use empty?.",
}
_OPERATORS = re.compile(r"[-+*/<>=]+")
_LIBRARY_CALL = re.compile(r"^\(?(c[ad]r|children|cons|is_null|is_text|null\?|text\?)[ (]")
_IDENTITIES = {"+": "0", "-": "0", "*": "1", "cut": "0"}
_MISSING_CDR = LIKELY - 0.3  # To pass a whole list on is the commonest slip of all.
_OFF_BY_ONE = PLAUSIBLE - 0.3  # A count that lacks 1 is likelier than a call too many.
_OTHER_ADDEND = LIKELY + 0.4  # Another number in a sum can make up for a fault that is elsewhere.
_MISSING_CALL = LIKELY + 0.5
_MISSING_ACCUMULATOR = PLAUSIBLE + 0.5
_LONGEST_WORD = 14  # A longer string is no name, and is not mistaken for another.


class Slips:
    """Proposes repairs for one answer. `functions` maps each callable name to its arity."""

    def __init__(self, editor: Editor, language: Language, functions: dict[str, int]) -> None:
        self._notation = editor.notation
        self._language = language
        self._functions = functions
        self._code = "\n".join(definition.span.text for definition in editor.definitions)

    def edits(self, definition: Definition) -> Iterator[Edit]:
        """Yield every edit that might repair a definition, in no particular order."""
        yield from definition.edits
        for expression in definition.expressions:
            for edit in self._of_expression(expression, definition):
                if edit.text != edit.span.text:
                    yield edit

    def _of_expression(self, expression: Expression, definition: Definition) -> Iterator[Edit]:
        if expression.is_test:
            yield from self._of_test(expression, definition)
        if expression.kind == "name":
            yield from self._of_name(expression)
        elif expression.operator:
            yield from self._of_operator(expression)
            yield from self._of_operands(expression)
            yield from self._of_nesting(expression)
        elif expression.kind != "other":
            yield from self._of_constant(expression, definition)
        is_function = expression.text in self._functions
        if expression.kind != "other" and not expression.is_test and not is_function:
            yield from self._missing_operation(expression)
            if expression.is_result:
                yield from self._missing_recursive_call(expression)

    def _edit(self, rank: float, expression: Expression, text: str, slip: str = "") -> Edit:
        if expression.is_operand and re.search(r" [-+] | and |^not ", text):
            text = f"({text})"
        return Edit(rank, expression.span, text, slip)

    def _usable(self, templates: tuple[str, ...]) -> Iterator[str]:
        """Yield the templates, except those that need a library function the answer lacks."""
        for template in templates:
            needed = _LIBRARY_CALL.match(template)
            if not needed or needed[1] in self._code or self._language.has_own_names:
                yield template

    def _of_test(self, test: Expression, definition: Definition) -> Iterator[Edit]:
        notation = self._notation
        yield self._edit(PLAUSIBLE, test, notation.negation.format(test.text))
        for other in definition.expressions:
            is_lookup = other.operator_name == "attr" or other.operator_name.endswith(".get")
            if is_lookup and other.span.start > test.span.end:
                yield self._edit(
                    PLAUSIBLE, test, notation.conjunction.format(test.text, other.text)
                )
        for template in self._usable(notation.base_tests):
            for variable in test.parameters:
                yield self._edit(UNLIKELY, test, template.format(variable))

    def _of_name(self, expression: Expression) -> Iterator[Edit]:
        name = expression.text
        if name in expression.variables:
            for other in expression.variables:
                yield self._edit(LIKELY, expression, other)
            for constant in self._notation.constants:
                yield self._edit(PLAUSIBLE, expression, constant)
            return
        for other in [*self._alike(name), *get_close_matches(name, expression.variables)]:
            yield self._edit(LIKELY, expression, other)
        if expression.is_test:
            slip = f"{name} is named here, but not called. A function itself counts as true."
            for variable in expression.variables:
                yield self._edit(CERTAIN, expression, self._language.call(name, variable), slip)

    def _of_constant(self, expression: Expression, definition: Definition) -> Iterator[Edit]:
        text = expression.text
        parent = expression.parent
        others = list(self._notation.constants)
        if re.fullmatch(r"-?\d+", text):
            others = [str(int(text) + 1), str(int(text) - 1), "0", "1", *others]
        if expression.kind in ("string", "quotation") and len(text) < _LONGEST_WORD:
            others += [text.lower(), text.upper()]
            others += [each.text for each in definition.expressions if each.kind == expression.kind]
        # To add 0 is to take the operation away, and that is an edit of its own.
        identity = _IDENTITIES.get(parent.operator_name) if parent else None
        if parent and parent.text.startswith(f"{text}:"):  # So is to begin a slice at 0.
            identity = "0"
        is_count = identity is not None or (parent is None and not expression.is_result)
        rank = _OTHER_ADDEND if is_count else LIKELY
        for other in others:
            is_disguised = (
                text.isdigit() and other in ("True", "False") and not expression.is_result
            )
            if other != identity and not is_disguised:
                yield self._edit(rank, expression, other)
        for variable in expression.variables:
            yield self._edit(LIKELY if expression.is_result else PLAUSIBLE, expression, variable)
            for call in self._calls_on_parts(variable, expression):
                yield self._edit(UNLIKELY, expression, call)

    def _alike(self, name: str) -> list[str]:
        """Return the names that a student might have meant in place of this one."""
        if name in self._functions:
            arity = self._functions[name]
            return [other for other in self._functions if self._functions[other] == arity]
        groups = [group.split() for group in self._notation.alike]
        others = [other for group in groups if name in group for other in group]
        return [*others, *get_close_matches(name, self._functions)]

    def _of_operator(self, call: Expression) -> Iterator[Edit]:
        assert call.operator
        name = call.operator_name
        others = call.variables if name in call.variables else self._alike(name)
        for other in others:
            text = replaced(call.span, (call.operator, other))
            yield Edit(LIKELY, call.span, text, _wrong_function(name, other))
        if call.kind == "call" and name not in self._functions:
            for other, arity in self._functions.items():
                if arity == len(call.operands):
                    yield Edit(UNLIKELY, call.span, replaced(call.span, (call.operator, other)))

    def _of_operands(self, call: Expression) -> Iterator[Edit]:
        name = call.operator_name
        operands = call.operands
        for one, other in combinations(operands[:4], 2):
            yield Edit(LIKELY, call.span, swapped(call.span, one, other), _wrong_order(call))
        for operand in operands:
            rank = PLAUSIBLE if len(operands) == 1 else UNLIKELY
            yield self._edit(rank, call, operand.text)
        if len(operands) > 2:
            for before, operand in pairwise(operands):
                extra = operand._replace(start=before.end)
                yield Edit(PLAUSIBLE, call.span, replaced(call.span, (extra, "")))
        if call.kind != "call":
            return
        texts = [operand.text for operand in operands]
        if len(operands) < self._functions.get(name, 0):
            slip = f"This call gives {name} too few arguments."
            for index in range(len(operands) + 1):
                for value in [*call.variables, *self._notation.constants]:
                    longer = self._language.call(name, *texts[:index], value, *texts[index:])
                    yield Edit(CERTAIN, call.span, longer, slip)
        if not operands:
            yield Edit(CERTAIN, call.span, name, "Parentheses make a call, but this is a value.")
        if len(operands) == 2 and _OPERATORS.fullmatch(texts[0]):
            slip = "An operator goes first, before both of its operands."
            yield Edit(CERTAIN, call.span, self._language.call(texts[0], name, texts[1]), slip)

    def _of_nesting(self, inner: Expression) -> Iterator[Edit]:
        """Yield the edit that turns f(g(x)) into g(f(x)), where `inner` is g(x)."""
        outer = inner.parent
        if outer is None or outer.kind != "call" or inner.kind != "call":
            return
        if not inner.operands or inner.span not in outer.operands:
            return
        argument = inner.operands[-1]
        made_first = replaced(outer.span, (inner.span, argument.text))
        text = replaced(inner.span, (argument, made_first))
        rank = LIKELY if len(outer.operands) == len(inner.operands) == 1 else PLAUSIBLE
        slip = "These two calls are nested the wrong way round. The inner one is made first."
        yield Edit(rank, outer.span, text, slip)

    def _missing_operation(self, expression: Expression) -> Iterator[Edit]:
        """Yield edits that apply a missing operation to a value, such as cdr or adding 1."""
        notation = self._notation
        text = expression.text
        is_constant = expression.kind != "name" and not expression.operator
        for template in self._usable(notation.conversions):
            yield self._edit(PLAUSIBLE, expression, template.format(text))
        if is_constant:
            return
        parent = expression.parent
        is_argument = expression.is_iterated or (parent is not None and parent.kind == "call")
        is_passed_on = parent is not None and parent.operator_name in self._functions
        for template in self._usable(notation.parts):
            rank = LIKELY if is_argument else PLAUSIBLE
            if is_passed_on and template == notation.parts[0]:
                rank = _MISSING_CDR
            yield self._edit(rank, expression, template.format(text))
        for template in notation.steps:
            rank = LIKELY if is_passed_on else _OFF_BY_ONE
            yield self._edit(rank, expression, template.format(text))
        for call in self._calls(text, expression):
            yield self._edit(PLAUSIBLE if expression.is_result else _MISSING_CALL, expression, call)
        if is_passed_on or expression.is_result:
            for template in self._usable(notation.joins):
                for variable in expression.parameters:
                    yield self._edit(
                        _MISSING_ACCUMULATOR, expression, template.format(text, variable)
                    )
                    yield self._edit(
                        _MISSING_ACCUMULATOR, expression, template.format(variable, text)
                    )

    def _missing_recursive_call(self, result: Expression) -> Iterator[Edit]:
        """Yield edits that combine a result with a missing recursive call."""
        for variable in result.parameters:
            for call in self._calls_on_parts(variable, result):
                for template in self._usable(self._notation.joins):
                    yield self._edit(UNLIKELY, result, template.format(result.text, call))

    def _calls_on_parts(self, variable: str, place: Expression) -> Iterator[str]:
        """Yield the code of calls on the rest of `variable`, and on its first item."""
        for template in list(self._usable(self._notation.parts))[:2]:
            yield from self._calls(template.format(variable), place)

    def _calls(self, argument: str, place: Expression) -> Iterator[str]:
        """Each call of one of the student's functions that could be made with this argument."""
        for name, arity in self._functions.items():
            if arity == 1:
                yield self._language.call(name, argument)
            elif arity == len(place.parameters):
                for index in range(arity):
                    arguments = list(place.parameters)
                    arguments[index] = argument
                    yield self._language.call(name, *arguments)


def _wrong_function(written: str, needed: str) -> str:
    """Return advice for a student who used `written` in place of `needed`, or ""."""
    if (written, needed) in _REPLACEMENT_ADVICE:
        return _REPLACEMENT_ADVICE[written, needed]
    if written in ("car", "cdr") and needed not in ("car", "cdr"):
        return ""  # What is said of each of these two sets it against the other.
    return _MEANINGS.get(written, "")


def _wrong_order(call: Expression) -> str:
    if call.operator_name in ("and", "or"):
        return "These tests are in the wrong order. They are tried from left to right."
    if call.kind == "call":
        return f"The arguments of {call.operator_name} are in the wrong order."
    return "These operands are in the wrong order."
