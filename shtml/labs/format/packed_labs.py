"""A lab as a data file for students: all that the checker needs, and no model answer."""

import json
import re
from contextlib import suppress
from typing import Any

from shtml.errors import ShtmlError
from shtml.labs.form import Lab, Mistake, Task, answer_name, header, no_version
from shtml.labs.format.encoding import decode, encode
from shtml.labs.format.leaks import refuse_leaks
from shtml.labs.format.notes import notes
from shtml.labs.format.starters import brief_in, hints_in, starter
from shtml.labs.format.student_parts import ModelAnswer
from shtml.labs.run.languages import has_symbols
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel, Model, Result, key_of
from shtml.labs.run.program import Arguments, Program
from shtml.language import LANGUAGES
from shtml.language.code import identifier
from shtml.language.recording import Call
from shtml.web.options import web_defaults

FORMAT = "shtml lab"
VERSION = 2
# An object that is known by its address is never met again, and would make each packing differ.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")
_KEPT = ("name", "recursive", "loops", "tail", "points", "hints", "banned", "uses", "run")


def pack(lab: Lab, repairs: bool = False) -> bytes:
    """The packed form of a lab. With `repairs`, the last hint may show a line put right."""
    model = LiveModel(lab)
    helpers: dict[str, Any] = {}
    with web_defaults(offline=True, archive=None):
        tasks = [_packed(task, lab, model, helpers) for task in lab.tasks]
    answers = [ModelAnswer(lab, suffix) for suffix in lab.suffixes]
    for helper in answers[0].removed:
        helpers.pop(helper.name, None)
    for name in lab.left_out:
        helpers.pop(identifier(name), None)
    data = {
        "format": FORMAT,
        "version": VERSION,
        "name": lab.name,
        "title": lab.title,
        "brief": lab.brief,
        "lesson": lab.lesson,
        "picture": encode(lab.picture),
        "hints": list(lab.hints),
        # The next three are for the workbench, which shows them without Python.
        "briefs": {suffix: brief_in(LANGUAGES[suffix], lab.brief) for suffix in lab.suffixes},
        "notes": {suffix: notes(lab, LANGUAGES[suffix]) for suffix in lab.suffixes},
        "spelt hints": {
            suffix: hints_in(LANGUAGES[suffix], lab.tasks, lab.hints) for suffix in lab.suffixes
        },
        "repairs": repairs,
        "starters": {
            suffix: [starter(lab, suffix, bare) for bare in (False, True)]
            for suffix in lab.suffixes
        },
        "tasks": tasks,
        "helpers": helpers,
    }
    places = _written_by_hand(data)
    for answer in answers:
        refuse_leaks(answer, places)
    return json.dumps(data, separators=(",", ":")).encode()


def _written_by_hand(data: dict[str, Any]) -> dict[str, Any]:
    """The parts of a packed lab into which a model answer could stray, by name."""
    places = {"the brief": data["brief"], "the lab's hints": data["hints"]}
    places["the lesson"] = data["lesson"]
    for task in data["tasks"]:
        name = task["name"]
        places[f"the hints of {name}"] = task["hints"]
        places[f"the message of a mistake of {name}"] = task["mistakes"]
        places[f"the run of {name}, or what that refers to"] = task["run"]
        places[f"the rules of {name}"] = [task["banned"], task["uses"]]
        places[f"the cases of {name}"] = task["cases"]
    return places


def _packed(task: Task, lab: Lab, model: LiveModel, helpers: dict[str, Any]) -> dict[str, Any]:
    cases = []
    inputs = model.cases(task)
    standard = model.instance()
    for args in inputs:
        mistaken = [model.mistaken(task, number, args) for number in range(len(task.mistakes))]
        cases.append(encode([args, model.standard(task, args), mistaken]))
        if traced := standard.trace(task, args, Runner()):
            _record_calls(traced.calls, helpers, standard.program)
    with_symbols = {
        suffix: _values_with_symbols(suffix, task, inputs, model)
        for suffix in lab.suffixes
        if has_symbols(suffix)
    }
    kept = {name: encode(getattr(task, name)) for name in _KEPT}
    return kept | {
        "mistakes": [each.message for each in task.mistakes],
        "examples": len(task.examples),
        "cases": cases,
        "spelt": with_symbols,
        "mutation": task.mutation,
        "recursion grows": (task.recursive or task.tail) and model.recursion_grows(task),
    }


def _values_with_symbols(
    suffix: str, task: Task, inputs: list[Arguments], model: LiveModel
) -> dict[str, Any]:
    """By its case's number, each value in that language that differs from the standard's."""
    found = {}
    for number, args in enumerate(inputs):
        value = encode(model.standard_in(suffix, task, args))
        if value != encode(Result(model.standard(task, args))):
            found[str(number)] = value
    return found


def _record_calls(calls: list[Call], helpers: dict[str, Any], program: Program) -> None:
    """Record what each of the model's functions gave."""
    waiting = list(calls)
    while waiting:
        call = waiting.pop()
        waiting += call.calls
        function = call.function
        if call.returned and not function.is_anonymous and not any(map(callable, call.args)):
            own = helpers.setdefault(
                identifier(function.name),
                {"parameters": tuple(map(identifier, function.parameters)), "calls": {}},
            )
            with suppress(ShtmlError):
                key = key_of(call.args)
                if not _ADDRESS.search(key):
                    own["calls"][key] = encode(program.as_data(call.result))


class PackedLab(Model):
    """A packed lab, read from its JSON. It stands for both the `Lab` and its model."""

    def __init__(self, content: str, path: str) -> None:
        try:
            data = json.loads(content)
            if data["format"] == FORMAT and data["version"] > VERSION:
                raise ShtmlError(f"{path} was packed by a newer shtml; upgrade this one")
            self.name = data["name"]
            self.title = data["title"]
            self.hints = data["hints"]
            self.brief = data.get("brief", "")
            self.lesson: str = data.get("lesson", "")
            self.picture = decode(data.get("picture"))
            self.gives_repairs: bool = data.get("repairs", False)
            self._starters = data["starters"]
            self._helpers = data["helpers"]
            self.suffixes: list[str] = list(self._starters)
            self._cases = {task["name"]: decode(task["cases"]) for task in data["tasks"]}
            self._with_symbols = {task["name"]: task.get("spelt", {}) for task in data["tasks"]}
            self._growing = {task["name"] for task in data["tasks"] if task.get("recursion grows")}
            self.tasks = [*map(self._task, data["tasks"])]
        except (ValueError, LookupError, TypeError, ImportError, AttributeError):
            raise ShtmlError(
                f"{path} is not a packed lab, or is damaged; download it again"
            ) from None

    def _task(self, data: dict[str, Any]) -> Task:
        examples = [args for args, _, _ in self._cases[data["name"]][: data["examples"]]]
        mistakes = [Mistake(message, "", "") for message in data["mistakes"]]
        return Task(
            examples=examples,
            mistakes=mistakes,
            mutation=data.get("mutation", True),
            **{name: decode(data[name]) for name in _KEPT},
        )

    def filename(self, suffix: str) -> str:
        return answer_name(self.name, suffix)

    def starter(self, suffix: str, reference: str, bare: bool = False) -> str:
        """Return what `starter_file` gave for the lab when it was packed."""
        if suffix not in self._starters:
            raise no_version(self.name, suffix, self.suffixes)
        return header(suffix, reference) + str(self._starters[suffix][bare])

    def cases(self, task: Task) -> list[Arguments]:
        return [args for args, _, _ in self._cases[task.name]]

    def recursion_grows(self, task: Task) -> bool:
        return task.name in self._growing

    def given_code(self, suffix: str) -> str:
        return str(self._starters.get(suffix, [""])[0])

    def standard(self, task: Task, args: Arguments) -> Any:
        return self._case(task, args)[1]

    def standard_in(self, suffix: str, task: Task, args: Arguments) -> Result | None:
        with_symbols = self._with_symbols[task.name].get(suffix)
        if with_symbols is None:
            return None
        number = str(self._number(task, args))
        if number not in with_symbols:
            return Result(self.standard(task, args))
        if not with_symbols[number]:
            return None
        return Result(*decode(with_symbols[number]))

    def helper(self, name: str, parameters: Arguments | None, args: Arguments) -> Result | None:
        own = self._helpers.get(name)
        if not own or parameters not in (None, tuple(own["parameters"])):
            return None
        if key_of(args) not in own["calls"]:
            return None
        return Result(decode(own["calls"][key_of(args)]))

    def mistaken(self, task: Task, number: int, args: Arguments) -> Result | None:
        return Result(*self._case(task, args)[2][number])

    def _case(self, task: Task, args: Arguments) -> Any:
        return self._cases[task.name][self._number(task, args)]

    def _number(self, task: Task, args: Arguments) -> int:
        return next(n for n, case in enumerate(self._cases[task.name]) if case[0] is args)
