"""What there is to run in a sheet's file. workbench/src/sheet/markdown.ts reads the same format."""

import json
import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shtml.errors import ShtmlError
from shtml.labs.prose import BLOCK_LANGUAGES
from shtml.language import HY, PYTHON, SCHEME, Language

VERSION = "1"
DEFAULT_PAGE = "http://shtml.test/"

_VERSION_LINE = re.compile(r"\s*<!--\s*shtml sheet\s+(\S+?)\s*-->")
_LANGUAGE_LINE = re.compile(r"^<!--\s*one language at a time\s*-->[ \t]*$\n?", re.MULTILINE)
_LABEL = re.compile(
    r"""(?P<syntax> \S* )
        (?: \s+ (?P<role> page | file | draft | prose | code ) (?!\S) )?
        (?P<escaped> \s+ escaped (?!\S) )?
        \s* (?P<name> .* )""",
    re.VERBOSE,
)
_FIRST_PROMPTS = {PYTHON: ">>> ", HY: "=> ", SCHEME: "> "}
_FURTHER_PROMPT = re.compile(r"\.{2,3} ")
_ERROR_HEADING = re.compile(r"^\w*Error:", re.MULTILINE)


@dataclass
class Cell:
    """Some code, and the line of the file on which it begins."""

    language: Language
    code: str
    line: int
    output: str = ""  # What a session shows after it.

    @property
    def is_shown_to_fail(self) -> bool:
        return _ERROR_HEADING.search(self.output) is not None

    def shows(self, line: str) -> bool:
        """Does its output have this line? Within a line, `...` stands for any text."""
        for shown in self.output.split("\n"):
            pattern = ".*".join(map(re.escape, shown.rstrip().split("...")))
            if shown.strip(". ") and re.fullmatch(pattern, line.rstrip()):
                return True
        return False


@dataclass(frozen=True)
class PastedPage:
    name: str
    markup: str


@dataclass(frozen=True)
class PageFile:
    name: str
    data: bytes


Page = str | PastedPage | PageFile  # A string is a URL.


@dataclass
class Sheet:
    """A page, any other files, and the cells of code. Prose and the draft are left out."""

    page: Page = DEFAULT_PAGE
    files: list[PageFile] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    is_one_language_at_a_time: bool = False

    def cells_in(self, language: Language) -> list[Cell]:
        return [cell for cell in self.cells if cell.language is language]


@dataclass(frozen=True)
class Block:
    """A fenced block, which opens on `line` with `SYNTAX [ROLE] [escaped] [NAME]`."""

    syntax: str
    role: str | None
    name: str
    is_escaped: bool
    is_closed: bool
    body: str
    line: int

    @classmethod
    def of(cls, token: Token) -> "Block":
        """The block that a fence's token stands for."""
        label = _LABEL.match(token.info.strip())
        assert label  # Each part of a label is optional.
        start, end = token.map or (0, 0)
        body_lines = re.findall(r".*\n|.+", token.content)
        return cls(
            syntax=label["syntax"].lower(),
            role=label["role"],
            name=label["name"],
            is_escaped=label["escaped"] is not None,
            is_closed=end - start == len(body_lines) + 2,
            body=token.content.removesuffix("\n"),
            line=start + 1,
        )


def read_sheet(text: str, filename: str) -> Sheet:
    r"""The sheet in some Markdown. An error names the file and the line.

    >>> [cell] = read_sheet("Count them.\n\n```hy\n(size doc)\n```\n", "count.md").cells
    >>> cell.code, cell.line
    ('(size doc)', 4)
    """
    version = _VERSION_LINE.match(text)
    if version and version[1] != VERSION:
        raise ShtmlError(
            f"{filename} is a sheet of format {version[1]}, and this shtml reads format {VERSION}; "
            "upgrade shtml to run it"
        )
    tokens = _top_level(text)
    comments = [token.content for token in tokens if token.type == "html_block"]
    blocks = [Block.of(token) for token in tokens if token.type == "fence"]
    sheet = Sheet(is_one_language_at_a_time=any(map(_LANGUAGE_LINE.match, comments)))
    has_page = False
    for block in filter(_is_sheet_block, blocks):
        try:
            if not block.is_closed:
                raise ShtmlError("this block is never closed, so the file may be cut short")
            if _is_file(block):
                sheet.files.append(_file(block))
            elif block.role != "page":
                sheet.cells.extend(_cells(block))
            elif has_page:
                raise ShtmlError("a sheet has one page, and this is a second")
            else:
                sheet.page = _page(block)
                has_page = True
        except ShtmlError as error:
            raise ShtmlError(f"{filename}, line {block.line}: {error}") from None
    return sheet


def without_language_line(text: str) -> str:
    """A sheet without the line that has it read in one language at a time."""
    return _LANGUAGE_LINE.sub("", text, count=1)


def is_session(code: str, language: Language) -> bool:
    """Does this code begin with the language's prompt?"""
    return code.lstrip().startswith(_FIRST_PROMPTS[language])


def _top_level(text: str) -> list[Token]:
    """A block that is inside a list, a quote or a comment is prose, and is not among these."""
    tokens = MarkdownIt("commonmark").disable("inline").parse(text)
    return [token for token in tokens if token.level == 0]


def _is_sheet_block(block: Block) -> bool:
    if _is_file(block):
        return True
    return block.role in ("page", "prose") or block.syntax in ("output", *BLOCK_LANGUAGES)


def _is_file(block: Block) -> bool:
    return block.syntax == "base64" and block.role == "file"


def _page(block: Block) -> Page:
    if block.syntax == "url":
        return _text(block).strip()
    if block.syntax == "base64":
        return _file(block)
    return PastedPage(_name(block), _text(block))


def _file(block: Block) -> PageFile:
    name = _name(block)
    text = _text(block)
    if not name and block.role == "file":
        raise ShtmlError("this file has no name")
    try:
        return PageFile(name, b64decode("".join(text.split()), validate=True))
    except ValueError:
        raise ShtmlError(f"this {block.role}'s base64 is damaged") from None


def _name(block: Block) -> str:
    return _unquoted(block.name) if block.name.startswith('"') else block.name


def _cells(block: Block) -> list[Cell]:
    language = BLOCK_LANGUAGES.get(block.syntax)
    if language is None or block.role in ("draft", "prose"):
        return []
    whole = Cell(language, _text(block), block.line + 1)
    if is_session(whole.code, language) and block.role != "code":
        return _inputs(whole)
    return [whole]


def _inputs(session: Cell) -> list[Cell]:
    """A cell for each input of a session, where each follows a prompt and comes before output."""
    prompt = _FIRST_PROMPTS[session.language]
    text = session.code.lstrip()
    blank_lines = session.code.count("\n") - text.count("\n")
    cells: list[Cell] = []
    is_in_input = False
    for number, line in enumerate(text.split("\n"), session.line + blank_lines):
        if line.startswith(prompt) or line == prompt.strip():
            cells.append(Cell(session.language, line[len(prompt) :], number))
            is_in_input = True
        elif is_in_input and (further := _FURTHER_PROMPT.match(line)):
            cells[-1].code += "\n" + line[further.end() :]
        elif is_in_input and line in ("..", "...") and "\n" in cells[-1].code:
            cells[-1].code += "\n"  # Straight after a first line, dots stand for some output.
        else:
            is_in_input = False
            cells[-1].output += line + "\n"
    for cell in cells:
        cell.code = cell.code.rstrip()
    return [cell for cell in cells if cell.code]


def _text(block: Block) -> str:
    return _unquoted(block.body) if block.is_escaped else block.body


def _unquoted(written: str) -> str:
    with suppress(ValueError):
        value = json.loads(written)
        if isinstance(value, str):
            return value
    raise ShtmlError("expected a JSON string, in double quotes")
