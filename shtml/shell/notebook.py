"""What `%load_ext shtml` adds to a notebook."""

from functools import cache
from typing import Any

from shtml.language import HY, SCHEME
from shtml.language.code import as_tree
from shtml.markup.elements import is_html
from shtml.pictures.display import Report, preformatted
from shtml.pictures.draw import draw
from shtml.shell.common import hint
from shtml.shell.repl.helpers import Words
from shtml.shell.repl.printer import on_one_screen, rendered
from shtml.shell.repl.session import Guest, Session
from shtml.tree.grammar import SPECIAL, attr_pairs
from shtml.tree.walk import walk

# A notebook does not say how large a cell's output may be, so this is taken as its screen.
_WIDTH = 88
_HEIGHT = 60


def install(shell: Any) -> None:
    """Give an IPython shell the magics %%hy, %%scheme and %check, and have it draw trees."""
    _add_magics(shell)
    _add_formatters(shell)


def _add_magics(shell: Any) -> None:
    hy_session = cache(lambda: Session(shell.user_module, HY, hint))

    @cache
    def scheme_session() -> Guest:
        guest = Guest(vars(shell.user_module), SCHEME, hint)
        guest.ignore(shell.user_ns_hidden)  # IPython's own `exit` would end the kernel.
        return guest

    def hy(line: str, cell: str) -> Any:
        """Run a cell of Hy, with the notebook's variables and all of shtml."""
        return _run(hy_session(), cell)

    def scheme(line: str, cell: str) -> Any:
        """Run a cell of Scheme, with the notebook's variables and all of shtml."""
        return _run(scheme_session(), cell)

    def check(line: str) -> Words:
        """Check the functions defined in this notebook against the lab of this name."""
        from shtml.labs.check.notebooks import check_cells

        return Words(str(check_cells(line.strip(), shell.history_manager.input_hist_raw)))

    shell.register_magic_function(check, "line")
    shell.register_magic_function(hy, "cell")
    shell.register_magic_function(scheme, "cell")


def _add_formatters(shell: Any) -> None:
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


def _run(session: Session, cell: str) -> Any:
    """A cell's last value. A list that is not drawn as a tree prints in the cell's language."""
    try:
        values = list(session.run(cell))
    except SystemExit as error:  # It ends the cell, and the notebook goes on.
        return Words(session.explain(error)) if error.code else None
    except Exception as error:  # IPython shows these lines in place of our own frames.
        told = [session.explain(error)]
        error._render_traceback_ = lambda: told  # type: ignore[attr-defined]
        raise
    value = values[-1] if values else None
    if isinstance(value, Report):
        return value.in_language(session.language)
    if session.language.has_own_notation(value) and not _is_shown_as_tree(value):
        return Words(rendered(value, session.language, _WIDTH))
    return value


def _text(tree: Any) -> str:
    return on_one_screen(tree, HY, _WIDTH, _HEIGHT, "to_sexp")


def _is_shown_as_tree(value: Any) -> bool:
    """("Ann", "Bo") is a valid element too, so there must be some sign of markup."""
    nodes = [node for node in walk(as_tree(value) or []) if type(node) is tuple]
    return any(map(_is_markup, nodes))


def _is_markup(node: tuple[Any, ...]) -> bool:
    """Is this more likely to be a node than a plain tuple, such as ("a", "b")?"""
    name = node[0]
    if name in SPECIAL or attr_pairs(node):
        return True
    is_all_strings = all(type(item) is str for item in node)
    is_letter = len(name) == 1 and name != "p"
    if is_all_strings and (len(node) > 2 or is_letter):
        return False
    has_namespace = name.count(":") > 1
    return has_namespace or (is_html(name) and "-" not in name)
