"""What `%load_ext shtml` adds to a notebook."""

from functools import cache
from typing import Any

from shtml.language import HY
from shtml.language.code import as_tree
from shtml.pictures.display import Report, preformatted
from shtml.pictures.draw import draw
from shtml.shell.common import hint
from shtml.shell.repl.printing import on_one_screen
from shtml.shell.repl.session import Session

_WIDTH, _HEIGHT = 88, 60


def install(shell: Any) -> None:
    @cache
    def session() -> Session:
        return Session(shell.user_module, HY, hint)

    def hy(line: str, cell: str) -> Any:
        """Run a cell of Hy, with the notebook's variables and all of shtml."""
        try:
            value = [None, *session().run(cell)][-1]
            return value.in_language(HY) if isinstance(value, Report) else value
        except Exception as error:  # IPython shows these lines in place of our own frames.
            told = [session().explain(error)]
            error._render_traceback_ = lambda: told  # type: ignore[attr-defined]
            raise

    shell.register_magic_function(hy, "cell")
    formatters = shell.display_formatter.formatters
    usual = {kind: formatters["text/plain"].lookup_by_type(kind) for kind in (tuple, list)}

    def as_sexp(value: Any, printer: Any, cycle: bool) -> None:
        is_outermost = len(printer.stack) == 1
        if is_outermost and _is_shown_as_tree(value):
            printer.text(_text(value))
        else:
            usual[list if isinstance(value, list) else tuple](value, printer, cycle)

    def as_picture(value: Any) -> str | None:
        if not _is_shown_as_tree(value):
            return None
        return preformatted(_text(value)) + draw(value)._repr_html_()

    for kind in (tuple, list):
        formatters["text/plain"].for_type(kind, as_sexp)
        formatters["text/html"].for_type(kind, as_picture)


def _text(tree: Any) -> str:
    return on_one_screen(tree, HY, _WIDTH, _HEIGHT, "to_sexp")


def _is_shown_as_tree(value: Any) -> bool:
    """A list of plain strings is a forest too, but nobody wants it drawn."""
    tree = as_tree(value)
    return bool(tree) and (isinstance(value, tuple) or any(type(n) is tuple for n in value))
