"""The extract command: its options, and which of its jobs they ask for."""

import functools
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from shtml.shell.commands.row_output import to_option
from shtml.shell.common import example, expanded, fetching, given_headers, read, reading, warn
from shtml.web.urls import is_web

_FIELD = re.compile(r"([^=/\\:?\[]+)(\[\])?=(.*)", re.DOTALL)
_DEFAULT_PARSER = "browser"


def _reporting_misfits(command: Callable[..., None]) -> Callable[..., None]:
    """A page that does not fit a recipe gets a report of several lines, and the status 1.

    This stands outside `fetching`, which must see the error so as not to replay that page.
    """

    @functools.wraps(command)
    def reporting(**options: Any) -> None:
        from shtml.scraping.recipes.problems import RecipeError
        from shtml.shell.commands.extraction import NoRows

        try:
            command(**options)
        except RecipeError as error:
            warn(f"shtml: {error}")
            if options["recipe_file"] and not options["repair"]:
                warn(
                    "No rows were printed. Add --repair to learn the selectors again. "
                    "If the page is right as it is, record it anew with --save FILE."
                )
            elif options["repair"]:
                warn(f"{options['recipe_file']} was not changed.")
                if "--like" not in str(error):
                    warn("To give one row of the page as an example, add --like NAME=VALUE...")
            sys.exit(1)
        except NoRows as error:
            warn(f"shtml: {error}")
            sys.exit(1)

    return reporting


@click.command(
    epilog=example(
        "shtml extract http://shtml.test/shops/spade/1.html --like name=Rake 'price=$19.00'",
        "shtml extract URL --each li.product name=.name 'price=.price | number' url=a@href",
        "shtml extract URL --each li.product name=.name --next 'a[rel=next]' --save shop.toml",
        "shtml extract --recipe shop.toml",
    )
)
@click.argument(
    "words",
    metavar="[SOURCE]... [NAME=FIELD]...",
    nargs=-1,
    type=click.Path(readable=False, allow_dash=True),
)
@click.option("--each", metavar="SELECTOR", help="The rows. With ? after it, there may be none.")
@click.option("--like", is_flag=True, help="Learn the selectors: each FIELD is a value of one row.")
@click.option("--next", "follow", metavar="SELECTOR", help="Go on to the pages that these link to.")
@click.option("--max-pages", type=click.IntRange(1), metavar="N", help="Stop after N pages.")
@click.option("--save", metavar="FILE", help="Keep the selectors and what they gave, as a recipe.")
@click.option("--recipe", "recipe_file", metavar="FILE", help="Run a recipe, if the pages fit it.")
@click.option("--repair", is_flag=True, help="Learn a recipe's selectors again, and rewrite it.")
@to_option
@reading
@_reporting_misfits
@fetching
def extract(
    words: tuple[str, ...],
    each: str | None,
    like: bool,
    follow: str | None,
    max_pages: int | None,
    save: str | None,
    recipe_file: str | None,
    repair: bool,
    to: str,
    **options: Any,
) -> None:
    """Print a row for each match, from one page or many. URLs are fetched as crawl does.

    \b
    A FIELD is one of these, and NAME[]=FIELD gives every match.
      .name                   the text of the first match; with ? after it, it may be missing
      a@href                  an attribute
      + tr .score             a match beside the row
      .meta | /SKU (\\d+)/     a pattern's group
      .price | number         a number
      a@href -> .stock        a field of the linked page
      after(b:contains(Size)), xpath(EXPRESSION), page_url()
    """
    from shtml.scraping.recipes.opener import Opener
    from shtml.scraping.recipes.recipe import Recipe
    from shtml.shell.commands import extraction

    names, fields = _sources_and_fields(words)
    given = _given_reading(options)
    opener = Opener(max_pages, {"headers": given_headers()}, warn)
    if recipe_file is None:
        _check_selectors_given(each, like, fields, repair)
        sources = _sources(expanded(names), given, follow)
        job = extraction.Job(sources, each, fields, follow, given)
        if save is None:
            extraction.print_rows(job, opener, to)
        else:
            extraction.record(job, opener, to, save)
        return
    _check_recipe_options(each or follow, like, fields, repair)
    recipe = Recipe.load(recipe_file)
    recipe = replace(recipe, reading=recipe.reading | given)
    if names or (recipe.source is None and not _is_terminal()):
        sources = _sources(expanded(names), given, None, recipe.reading)
    else:
        sources = _sources(recipe.sources(), given, None)
    if repair:
        extraction.repair(recipe, sources, fields or None, opener, save or recipe_file)
    elif save is None:
        extraction.run(recipe, sources, opener, to)
    else:
        extraction.record_again(recipe, sources, opener, to, save)


def _sources_and_fields(words: tuple[str, ...]) -> tuple[list[str], dict[str, Any]]:
    """A word with an = in it is a field, unless it is a URL or a file."""
    sources = []
    fields: dict[str, Any] = {}
    for word in words:
        found = _FIELD.fullmatch(word)
        if found is None or os.path.exists(word):
            sources.append(word)
            continue
        name, brackets, written = found.groups()
        if name in fields:
            raise click.UsageError(f"two columns have the same name, {name}.")
        fields[name] = [written] if brackets else written
    return sources, fields


def _given_reading(options: dict[str, Any]) -> dict[str, str]:
    """The options for saved pages that differ from their defaults."""
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("parser") == _DEFAULT_PARSER:
        del given["parser"]
    return given


def _check_selectors_given(
    each: str | None, like: bool, fields: dict[str, Any], repair: bool
) -> None:
    if repair:
        raise click.UsageError("--repair needs the --recipe FILE to repair.")
    if not fields or like == bool(each):
        raise click.UsageError(
            "give --each SELECTOR with NAME=FIELD, or --like with NAME=VALUE, or --recipe FILE."
        )


def _check_recipe_options(
    selector: str | None, like: bool, fields: dict[str, Any], repair: bool
) -> None:
    if repair and like and not fields:
        raise click.UsageError("--like needs the values of one row, each as NAME=VALUE.")
    if repair and fields and not like:
        raise click.UsageError("with --repair, write --like before the NAME=VALUE of an example.")
    if selector or (not repair and (fields or like)):
        raise click.UsageError(
            "a recipe has its own rows, fields and next link; to change them, edit its file."
        )


def _sources(
    names: list[str],
    given: dict[str, str],
    follow: str | None,
    recorded: dict[str, str] | None = None,
) -> list[Any]:
    """The URLs and paths as they are, and the tree of standard input in place of -."""
    urls = [name for name in names if is_web(name.strip().lower())]
    if urls and given:
        raise click.UsageError("--from, --parser, --encoding and --url are for files.")
    if follow and len(urls) < len(names):
        raise click.UsageError("--next follows links, so it needs a URL to start from.")
    return [read(name, **(recorded or given)) if name == "-" else name for name in names]


def _is_terminal() -> bool:
    return sys.stdin is None or sys.stdin.isatty()
