"""The interface. Each public method of `Workbench` is a request that the shell may make."""

import json
from base64 import b64decode
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from shtml.errors import FetchError, ShtmlError, counted, printable
from shtml.language import HY, LANGUAGES, PYTHON, SCHEME
from shtml.language.code import as_tree
from shtml.language.summary import summary
from shtml.markup.files import plain_text
from shtml.readers.syntaxes import read_any
from shtml.recursion import raised_recursion_limit
from shtml.shell.workbench.document import Document
from shtml.shell.workbench.downloads import downloads
from shtml.shell.workbench.folder import Folder
from shtml.shell.workbench.marks import is_unfinished, syntax_mark
from shtml.shell.workbench.preview import preview
from shtml.shell.workbench.prompt import Prompt
from shtml.shell.workbench.results import csv_button, page_button, result_view
from shtml.shell.workbench.rows import rows_of
from shtml.shell.workbench.selection import Result, Selection
from shtml.shell.workbench.tree_pane import tree_pane
from shtml.shell.workbench.views import picture, view
from shtml.sources import load
from shtml.tree.grammar import URL, Element, Tree, note
from shtml.tree.validation import refuse_source, validate
from shtml.web.options import web_defaults
from shtml.web.urls import PRACTICE_HOST, parts
from shtml.writers.files import Writes, noting_writes

Json = dict[str, Any]
_RESULTS_KEPT = 300


class Workbench:
    """`emit` is given the JSON of each event, as it happens. `alarm` is a `Runner`'s."""

    def __init__(self, emit: Callable[[str], object], alarm: Any = None) -> None:
        self._send = emit
        self._alarm = alarm
        self._variables: dict[str, Any] = {}
        self._prompt = cache(self._new_prompt)
        self._doc: Tree = []
        self._document = Document("doc", self._doc)
        self._selection = Selection(self._variables)
        self._results: dict[int, Result] = {}  # The latest that have a button.
        self._writes = Writes()
        self._folder = Folder()
        self._marks: list[int] = []  # Where the latest input's result is in the panes.

    def __call__(self, request: str) -> str:
        """Answer the JSON of a method's name and arguments with that of a "value" or an "error"."""
        name, *arguments = json.loads(request)
        # A check sets its own depth limit, as it does in a terminal.
        deep_stack = nullcontext() if name == "check" else raised_recursion_limit()
        try:
            with web_defaults(transport=_NoNetwork(), delay=0), deep_stack:
                return json.dumps({"value": getattr(self, name)(*arguments)})
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            message = summary(error, PYTHON, []).removeprefix("Error: ")
            return json.dumps({"error": printable(message)})

    # The page.

    def open(self, source: Json) -> Json:
        """Read a practice page's "url", some "markup", or base64 "data" and any file "name".

        Any other "files" are put where `load` will find them.
        """
        for file in source.get("files", []):
            self.keep_file(file["name"], file["data"])
        tree: Tree
        if "url" in source:
            tree = load(source["url"])
        elif "data" in source:
            data = b64decode(source["data"])
            path = self._folder.keep(source["name"], data) if "name" in source else None
            tree = load(path) if path else read_any(BytesIO(data))
        else:
            tree = read_any(BytesIO(source["markup"].encode(errors="replace")), encoding="utf-8")
        panes = self._panes("doc", tree)
        self._doc = tree
        self._variables["doc"] = tree
        return panes

    def keep_file(self, name: str, data: str) -> None:
        """Put a file where `load` and `use` will find it."""
        self._folder.keep(name, b64decode(data))

    def show(self, result: int | None) -> Json:
        """Put a result in the panes, as `shown`; or with none, `doc` again."""
        if result is None:
            return self._panes("doc", self._doc)
        kept = self._kept(result)
        self._selection.show(kept)
        return self._panes("shown", kept.value)

    def select(self, number: int, key: str) -> None:
        """Bind a node to `it`, unless the tree with that key is no longer the one on show."""
        if key == self._document.key:
            self._selection.click(self._document, number)

    def selected(self, suffix: str) -> Json | None:
        """What `it` is, how else to reach it, and which of its "parts" could be a column."""
        found = self._selection.describe(self._document, LANGUAGES[suffix])
        if found is None:
            return None
        if found["number"] is None:
            return found | {"parts": []}
        from shtml.shell.workbench.columns import parts_of

        return found | {"parts": parts_of(self._document, found["number"])}

    def binding_code(self, suffix: str, source: str | None = None) -> str | None:
        """Code that binds what clicks have bound since it was last asked for, and `source` uses."""
        return self._selection.binding_code(LANGUAGES[suffix], source)

    def table(self, picks: list[Json], key: str, suffix: str, width: int) -> Json:
        """The "code" of a table with a column for each pick, their "names", and the "rows"."""
        from shtml.scraping.records import locate_rows
        from shtml.shell.workbench.columns import Pick, learn_table

        document = self._document
        if key != document.key or not document.is_in(self._variables):
            raise ShtmlError(f"{document.name} is no longer this page. Open the page again.")
        table = learn_table(document, [Pick(**pick) for pick in picks])
        each, fields = table
        return {
            "code": table.in_language(LANGUAGES[suffix]).call(width, document.name),
            "names": list(fields),
            "rows": [document.number_of(at) for at in locate_rows(each, document.tree)],
            "note": table.note,
        }

    def csv(self, result: int) -> str:
        """A result that is a list, as the text of a CSV file."""
        kept = self._kept(result)
        return rows_of(kept.value, kept.language).csv()

    def find(self, selector: str) -> Json:
        """The numbers of a selector's matches; and their count in words, or why there are none."""
        from shtml.diagnose.why import why

        if selector.startswith(("/", "./")):
            raise ShtmlError("that is XPath, which needs a compiled library; write a CSS selector")
        numbers = self._document.matches(selector)
        if numbers:
            words = counted(len(numbers), "match")
        else:
            words = str(why(selector, self._document.tree))
        return {"numbers": numbers, "words": words}

    def draw(self, marked: list[int]) -> Any:
        return picture(self._document.picture(marked), "The tree as a picture")

    # The prompt.

    def run(self, source: str, suffix: str, width: int) -> list[str]:
        """Run an input, and give the user's variables.

        It emits each "view", an error's "mark", each "file" that is saved, new "panes" or
        "marks", and "rebound" if the selection has to be described again.
        """
        language = LANGUAGES[suffix]
        before = dict(self._variables)
        values = []

        def on_result(value: Any) -> None:
            values.append(value)
            shown = result_view(value, language, width)
            result = Result(value, source, language, before)
            self._emit({"view": view("div", self._with_buttons(shown, result))})

        self._folder.release(source)
        with noting_writes(self._writes):
            if mark := self._prompt(suffix).run(source, on_result):
                self._emit({"mark": mark.as_json()})
        self._folder.note_saved(self._writes.latest)
        for file in downloads(self._writes.latest):
            self._emit({"file": file})
        self._follow_variables(before)
        self._mark(values[-1] if values else None)
        built_in = ("doc", "it", "here", "shown", *HY.results, *SCHEME.results)
        own = (name for name in self._variables if HY.show_name(name) not in built_in)
        return [language.show_name(name) for name in own]

    def syntax(self, source: str, suffix: str, is_program: bool = False) -> Json | None:
        """The mark for a text's syntax error, and whether the text "isUnfinished" merely.

        A program, unlike a cell, can use no macro from elsewhere. So more of its errors are sure.
        """
        if mark := syntax_mark(source, LANGUAGES[suffix]):
            return mark.as_json() | {"isUnfinished": is_unfinished(mark, LANGUAGES[suffix])}
        if is_program and suffix == "scm":
            from shtml.shell.workbench.malformed_forms import malformed_mark

            if mark := malformed_mark(source):
                return mark.as_json() | {"isUnfinished": False}
        return None

    def forget(self) -> None:
        """Drop every variable, macro, result and saved file. The shell then opens a page again."""
        self._folder.drop_saved()
        self._variables.clear()
        self._selection = Selection(self._variables)
        self._results.clear()
        self._prompt.cache_clear()

    def complete(self, before: str, suffix: str) -> tuple[str, list[str]]:
        return self._prompt(suffix).complete(before)

    # The labs. A packed lab comes as base64.

    def lab_extras(self, reference: str, packed: str) -> Json:
        from shtml.shell.workbench.labs import extras

        return extras(_lab(reference, packed))

    def read_answer(self, name: str, data: str) -> Json:
        """The "source", the "suffix" and any "lab" of a student's file, however it was saved."""
        from shtml.labs.check.answers import answers_in
        from shtml.labs.format.catalog import declared_lab

        path = Path(Path(name).name)
        path.write_bytes(b64decode(data))
        source, filename = answers_in(path)[0]
        answer = {
            "source": source,
            "suffix": filename.rpartition(".")[2],
            "lab": declared_lab(path),
        }
        path.unlink()  # No answer that is checked here may import it.
        return answer

    def check(
        self, reference: str, packed: str, suffix: str, source: str, earlier: list[Json]
    ) -> Json:
        from shtml.labs.run.limits import Runner
        from shtml.shell.workbench.labs import check

        runner = Runner(alarm=self._alarm) if self._alarm else Runner()
        return check(_lab(reference, packed), suffix, source, earlier, runner, self._emit)

    def _emit(self, event: Json) -> None:
        self._send(json.dumps(event))

    def _new_prompt(self, suffix: str) -> Prompt:
        return Prompt(
            LANGUAGES[suffix],
            self._variables,
            show=lambda shown: self._emit({"view": shown}),
            browse=lambda tree: self._emit({"panes": self._as_result(tree)}),
        )

    def _as_result(self, tree: Any) -> Json:
        refuse_source(tree)
        tree = validate(tree)
        self._variables["shown"] = tree
        return self._panes("shown", tree)

    def _panes(self, name: str, tree: Any) -> Json:
        document = Document(name, tree)
        panes = {
            "name": name,
            "key": document.key,
            "url": _practice_url(document.top.at.node),
            "page": preview(document.top),
            "tree": tree_pane(document.top),
        }
        self._document = document
        return panes

    def _follow_variables(self, before: dict[str, Any]) -> None:
        """Tell the panes of what an input has assigned to their variables."""
        doc: Any = self._variables.get("doc")
        if doc is not self._doc and as_tree(doc) is not None:
            self._doc = doc
            self._emit({"panes": self._panes("doc", doc)})
        shown = self._variables.get("shown")
        is_stale = self._document.name == "shown" and shown is not self._document.tree
        if is_stale and as_tree(shown) is not None:
            self._emit({"panes": self._panes("shown", shown)})
        names = ("it", "here", "doc", "shown")
        if any(self._variables.get(name) is not before.get(name) for name in names):
            self._emit({"rebound": True})

    def _mark(self, value: Any) -> None:
        """Mark a result where it is part of the page, in place of the result before it."""
        nodes = value if type(value) is list else [value]
        marks = self._document.numbers_of(nodes) if value is not None else []
        if marks or self._marks:
            self._emit({"marks": marks})
        self._marks = marks

    def _with_buttons(self, shown: Element, result: Result) -> list[Element | None]:
        """A result's view, with a button to download any list, and one to show any tree."""
        number = max(self._results, default=0) + 1
        as_csv = csv_button(result.value, result.language, number)
        as_page = page_button(result.value, number)
        if as_csv or as_page:
            self._results[number] = result
            self._results.pop(number - _RESULTS_KEPT, None)
        return [as_csv, shown, as_page]

    def _kept(self, result: int) -> Result:
        if result not in self._results:
            raise ShtmlError("that result is gone; run its code again")
        return self._results[result]


def _practice_url(tree: Tree) -> str | None:
    """The URL of the practice page that a tree is, unchanged."""
    url = "".join(note(URL, tree))
    with suppress(ShtmlError):
        if parts(url).host == PRACTICE_HOST and load(url) == tree:
            return url
    return None


class _NoNetwork:
    def handle_request(self, request: object) -> None:
        raise FetchError(
            "a browser does not let one site read another. Save the page and drop the file here, "
            "or paste its markup; http://shtml.test/ is built in, and an installed shtml can fetch"
        )


def _lab(reference: str, packed: str) -> Any:
    from shtml.labs.format.packed_labs import PackedLab

    return PackedLab(plain_text(b64decode(packed)), reference)
