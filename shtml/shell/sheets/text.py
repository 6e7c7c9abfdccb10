"""A sheet as text to read at a terminal. Its prose is wrapped, and its code is left as it is."""

import io
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from shtml.errors import printable
from shtml.labs.prose import language_of_block
from shtml.shell.sheets.reader import Block, is_session

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_STYLES = {"strong": "bold", "em": "italic"}
_UNDERLINES = {"h1": "═", "h2": "─"}
# It stands for a space in a piece of code, so that no line breaks there. It is no character.
_GLUE = "\ufdd0"
_LONGEST_UNBROKEN = 34  # This still fits in a table's column.


def sheet_as_text(markdown: str, columns: int, colour: bool) -> str:
    r"""Return a sheet laid out in that many columns. HTML in it is text, and comments are left out.

    >>> print(sheet_as_text("<!-- shtml sheet 1 -->\n# Tags\nAn <i> is *slanted*.", 40, False))
    Tags
    ════
    <BLANKLINE>
    An <i> is slanted.
    """
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    layout = _Layout(columns, colour)
    parts = [layout.text_of(node) for node in SyntaxTreeNode(tokens).children]
    return "\n\n".join(part for part in parts if part)


class _Layout:
    def __init__(self, columns: int, colour: bool) -> None:
        self._columns = columns
        self._colour = colour

    def text_of(self, node: SyntaxTreeNode) -> str:
        """Return the lines of a block at the top level."""
        if node.token and node.type == "fence":
            return self._fenced(node.token)
        return self._printed(self._block(node))

    def _fenced(self, token: Token) -> str:
        """Code is neither wrapped nor indented, so that it can be copied."""
        block = Block.of(token)
        if block.role == "page":
            page = block.body.strip() if block.syntax == "url" else block.name or "a pasted one"
            return self._printed(Text(printable(f"Here, doc is the page {page}"), "italic"))
        if block.role == "file":
            return self._printed(Text(printable(f"Here, load finds {block.name}"), "italic"))
        code = printable(block.body)
        language = language_of_block(token.info)
        if self._colour and language and not is_session(code, language):
            code = language.coloured(code)
        rule = self._printed(Text("┄" * self._columns, "dim"))
        return f"{rule}\n{code}\n{rule}"

    def _block(self, node: SyntaxTreeNode) -> RenderableType:
        match node.type:
            case "heading":
                return self._heading(node)
            case "paragraph":
                return self._words(node)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "blockquote":
                return _hanging([(">", Group(*map(self._block, node.children)))])
            case "table":
                return self._table(node)
            case "hr":
                return Text("─" * self._columns)
            case "html_block":
                return Text(printable(_COMMENT.sub("", node.content).strip()))
            case _:
                return Text(printable(node.content.rstrip()))

    def _heading(self, node: SyntaxTreeNode) -> RenderableType:
        words = self._words(node)
        words.stylize("bold")
        if node.tag not in _UNDERLINES:
            return words
        return Group(words, Text(_UNDERLINES[node.tag] * min(words.cell_len, self._columns)))

    def _list(self, node: SyntaxTreeNode) -> Table:
        rows = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            marker = f"{number}." if node.type == "ordered_list" else "•"
            rows.append((marker, Group(*map(self._block, item.children))))
        return _hanging(rows)

    def _table(self, node: SyntaxTreeNode) -> Table:
        header, *rows = [row for section in node.children for row in section.children]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for cell in header.children:
            table.add_column(self._words(cell), overflow="fold")
        for row in rows:
            table.add_row(*map(self._words, row.children))
        return table

    def _words(self, node: SyntaxTreeNode) -> Text:
        """Return what a paragraph, or a part of one, says."""
        inside = Text.assemble(*map(self._words, node.children), style=_STYLES.get(node.type, ""))
        match node.type:
            case "softbreak":
                return Text(" ")
            case "hardbreak":
                return Text("\n")
            case "code_inline":
                code = printable(node.content)
                if len(code) <= _LONGEST_UNBROKEN:
                    code = code.replace(" ", _GLUE)
                return Text(code, "cyan") if self._colour else Text(f"`{code}`")
            case "text" | "html_inline":
                return Text(printable(node.content))
            case "link" if inside.plain != node.attrs["href"]:
                return Text.assemble(inside, printable(f" ({node.attrs['href']})"))
            case _:
                return inside

    def _printed(self, content: RenderableType) -> str:
        output = io.StringIO()
        colours = "standard" if self._colour else None
        console = Console(file=output, width=self._columns, color_system=colours)  # type: ignore[arg-type]
        console.print(content)
        lines = output.getvalue().replace(_GLUE, " ").rstrip().split("\n")
        return "\n".join(line.rstrip() for line in lines)


def _hanging(rows: list[tuple[str, Group]]) -> Table:
    """Return each block with its marker in the margin."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for marker, content in rows:
        grid.add_row(Text(marker), content)
    return grid
