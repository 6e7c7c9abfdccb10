"""The jobs of the extract command: to print rows, and to record, run and repair a recipe."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

import shtml
from shtml.errors import QueryError, ShtmlError, counted
from shtml.scraping.fields import as_field
from shtml.scraping.fields.absence import NoRowsError
from shtml.scraping.recipes.endings import ending_notice
from shtml.scraping.recipes.file import require_replaceable
from shtml.scraping.recipes.opener import Opener, first_tree, is_url
from shtml.scraping.recipes.readings import without_links
from shtml.scraping.recipes.recipe import Recipe, rows_of
from shtml.scraping.recipes.runs import Chain, read_chains
from shtml.scraping.recipes.secrets import without_secrets
from shtml.scraping.records import PageRows, pages_of_rows
from shtml.shell.commands.json_output import JsonArray
from shtml.shell.commands.progress import progress
from shtml.shell.commands.row_output import RowWriter, linked_shapes
from shtml.shell.common import say, warn
from shtml.tree.grammar import Tree
from shtml.web.crawl import Crawl


class NoRows(ShtmlError):
    """The first page has no rows. The message says what is there instead."""


@dataclass
class Job:
    """What the command line asks for. Until `each` is learnt, `fields` holds an example row."""

    sources: list[Any]
    each: str | None
    fields: dict[str, Any]
    next: str | None
    reading: dict[str, str]

    def learn(self, tree: Tree) -> str:
        """Replace the example with selectors, and return the one for the rows."""
        inferred = shtml.infer(self.fields, tree)
        each, fields = inferred
        self.each = each
        self.fields = _optional_after_first(fields)
        words = ["--each", each]
        for name, written in self.fields.items():
            if isinstance(written, list):
                words.append(f"{name}[]={written[0]}")
            else:
                words.append(f"{name}={written}")
        warn("Using " + shlex.join(words))
        if inferred.note:
            warn(inferred.note)
        return each


def print_rows(job: Job, opener: Opener, to: str) -> None:
    """Print each page's rows as it is read."""
    page_count = 0
    with JsonArray() as array:
        writer = RowWriter(to, array, linked_shapes(job.fields) if job.each else {})
        try:
            for source in job.sources:
                with opener.open(source, job.next, job.reading) as pages:
                    page_count += _print_source(job, source, pages, writer)
        except ShtmlError as error:
            if writer.count:
                rows = counted(writer.count, "row")
                warn(f"This is not the whole result: it ends after {rows}.")
            elif isinstance(error, NoRows):
                writer.write([])
            raise
    _sum_up(writer.count, page_count)


def _print_source(job: Job, source: Any, pages: Any, writer: RowWriter) -> int:
    """Print the rows from one source, and return how many pages it had."""
    page_count = 0
    last: Tree = []
    try:
        with _printer(pages) as print_line:
            for page in _pages_of_rows(job, pages):
                writer.write(page.rows, print_line)
                page_count += 1
                last = page.tree
    except QueryError as error:
        where = f"{source}: " if len(job.sources) > 1 and _is_path(source) else ""
        if not writer.count and isinstance(error, NoRowsError):
            raise NoRows(f"{where}{error}") from None
        raise QueryError(f"{where}{error}") from None
    if job.next and page_count and (notice := ending_notice(job.next, last, pages)):
        warn(notice)
    return page_count


def _pages_of_rows(job: Job, pages: Any) -> Iterator[PageRows]:
    if job.each is not None:
        yield from pages_of_rows(job.each, job.fields, pages)
        return
    for page in pages if isinstance(pages, Crawl) else [pages]:
        each = job.each or job.learn(first_tree(page))
        yield from pages_of_rows(each, job.fields, first_tree(page))
    if isinstance(pages, Crawl):
        pages.require_whole()


def _printer(pages: Any) -> AbstractContextManager[Callable[[str], None]]:
    return progress(pages) if isinstance(pages, Crawl) else nullcontext(say)


def _is_path(source: Any) -> bool:
    return isinstance(source, str) and not is_url(source)


def _optional_after_first(fields: dict[str, Any]) -> dict[str, Any]:
    """Nobody can repair these before the next page, so all but the first field may be missing."""
    lenient = dict(fields)
    for name in list(fields)[1:]:
        field = as_field(fields[name])
        if not field.is_list:
            lenient[name] = replace(field, is_optional=True).written()
    return lenient


def record(job: Job, opener: Opener, to: str, path: str) -> None:
    """Read all of the pages, save the recipe, and print the rows."""
    require_replaceable(path)
    each = job.each
    if each is None:
        with opener.open(job.sources[0], None, job.reading) as pages:
            each = job.learn(first_tree(pages))
    draft = replace(Recipe.draft(each, job.fields, job.next), reading=job.reading)
    record_again(draft, job.sources, opener, to, path)


def record_again(recipe: Recipe, sources: list[Any], opener: Opener, to: str, path: str) -> None:
    """Take the pages for right as they are now, whatever the recipe remembered."""
    require_replaceable(path)
    draft = replace(recipe, profile=None)
    chains = read_chains(draft, sources, opener)
    draft.remembering(sources, chains).save(path)
    _print_chains(recipe, chains, to)
    warn(f"Saved the recipe in {path}.")
    if any(is_url(source) and without_secrets(source) != source for source in sources):
        warn("It does not hold the URL's password or key. To run it, give the URL again.")
    if opener.web.get("headers"):
        warn("It does not hold the headers of -H. To run it, give them again.")


def run(recipe: Recipe, sources: list[Any], opener: Opener, to: str) -> None:
    """Print the rows, once every page is known to fit."""
    _print_chains(recipe, read_chains(recipe, sources, opener), to)
    if unchecked := _unchecked(recipe):
        warn(
            f"The recipe was edited, so {', '.join(unchecked)} could not be checked in full. "
            "To record it anew, add --save FILE."
        )


def _unchecked(recipe: Recipe) -> list[str]:
    """The parts of a recipe that have no profile, or have changed since it was made."""
    if recipe.profile is None or recipe.profile.each != recipe.each:
        return ["the rows"]
    recorded = {name: column.written for name, column in recipe.profile.columns.items()}
    fields = without_links(recipe.fields)
    return [repr(name) for name, written in fields.items() if recorded.get(name) != written]


def repair(
    recipe: Recipe, sources: list[Any], example: dict[str, Any] | None, opener: Opener, path: str
) -> None:
    """Show what a repair changes, and save it."""
    require_replaceable(path)
    found = recipe.repair_with(opener, sources, example)
    if not found.changes:
        say("The pages fit the recipe, so there is nothing to repair.")
        return
    found.recipe.save(path)
    say(found)
    warn(f"Saved the repaired recipe in {path}.")


def _print_chains(recipe: Recipe, chains: list[Chain], to: str) -> None:
    with JsonArray() as array:
        writer = RowWriter(to, array, linked_shapes(recipe.fields))
        writer.write(rows_of(chains))
    _sum_up(writer.count, sum(map(len, chains)))


def _sum_up(rows: int, pages: int) -> None:
    warn(f"{counted(rows, 'row')} from {counted(pages, 'page')}.")
