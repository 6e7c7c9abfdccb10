"""A recipe: selectors, with what they gave."""

import os
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Unpack

from shtml.errors import QueryError, ShtmlError, brief
from shtml.queries.css.search import Css
from shtml.scraping.fields.links import LinkFetcher
from shtml.scraping.fields.notation import as_fields
from shtml.scraping.recipes.file import read_recipe, write_recipe
from shtml.scraping.recipes.next_links import path_of, url_of
from shtml.scraping.recipes.opener import Opener, first_tree, is_named, is_url, sources_in
from shtml.scraping.recipes.problems import RecipeError
from shtml.scraping.recipes.profile import Profile, profile_of, rows_to_remember
from shtml.scraping.recipes.runs import Chain, read_chains
from shtml.scraping.recipes.secrets import without_secrets
from shtml.tree.plain import plain
from shtml.web.crawl import Crawl
from shtml.web.options import WebOptions

if TYPE_CHECKING:
    from shtml.scraping.recipes.repair.procedure import Repair


@dataclass(frozen=True, repr=False)
class Recipe:
    """The arguments of `records`, kept with what they gave, so that a changed page is noticed.

    `source` is a URL, a path, a list of them, or None. `rows` are some rows of the first page, as
    its own texts before any step. `reading` has options of `load`, for saved pages.

    >>> shop = Recipe.record("http://shtml.test/shops/spade/1.html", "li", {"price": ".price"})
    >>> shop.run("http://shtml.test/shops/spade/3.html")
    [{'price': '$...'}, {'price': '$5.10'}]
    """

    source: str | list[str] | None
    each: str
    fields: dict[str, Any]
    next: str | None = None
    rows: list[dict[str, Any]] = field(default_factory=list)
    profile: Profile | None = None
    reading: dict[str, str] = field(default_factory=dict)

    @classmethod
    def record(
        cls,
        source: Any,
        each: Any,
        fields: Any,
        next: Any = None,
        *,
        max_pages: int | None = None,
        **options: Unpack[WebOptions],
    ) -> "Recipe":
        """Read a source, and give the recipe that remembers what it held.

        A source is a URL, a path, a tree, or a list of them. `next` is a selector for the link to
        the next page, which is followed from a URL.
        """
        draft = cls.draft(each, fields, next)
        sources = sources_in(source)
        return draft.remembering(sources, read_chains(draft, sources, Opener(max_pages, options)))

    @classmethod
    def draft(cls, each: Any, fields: Any, next: Any = None) -> "Recipe":
        """A recipe that has no source and remembers nothing."""
        if not hasattr(fields, "items") or not fields:
            raise QueryError(f'a recipe needs fields, such as {{"name": "h2"}}: {brief(fields)}')
        written = {str(name): one.written() for name, one in as_fields(fields).items()}
        return cls(None, _selector(each), written, _selector(next) if next else None)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Recipe":
        """The recipe in a file. A source that is a relative path starts from the file's folder."""
        return cls(**read_recipe(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the recipe as TOML. A file that is there already must be a recipe too."""
        write_recipe(path, self)

    def run(
        self, source: Any = None, *, max_pages: int | None = None, **options: Unpack[WebOptions]
    ) -> list[dict[str, Any]]:
        """The rows of a source, or of the recipe's own. If a page does not fit, a RecipeError."""
        chains = read_chains(self, self.sources(source), Opener(max_pages, options))
        return rows_of(chains)

    def repair(
        self,
        source: Any = None,
        example: Any = None,
        *,
        max_pages: int | None = None,
        **options: Unpack[WebOptions],
    ) -> "Repair":
        """Learn the selectors again. The result has the new `recipe`, and its `changes`.

        If the remembered rows do not settle it, that is a RecipeError. Then give an `example`: the
        values of one row that is on the page now.
        """
        return self.repair_with(Opener(max_pages, options), self.sources(source), example)

    def repair_with(self, opener: Opener, sources: list[Any], example: Any) -> "Repair":
        """Repair by the first page. Then every page must fit, and all are recorded anew."""
        from shtml.scraping.recipes.repair.links import repair_links
        from shtml.scraping.recipes.repair.procedure import repair

        with opener.open(sources[0], None, self.reading) as pages:
            tree = first_tree(pages)
            found = repair(self, tree, example)
            with LinkFetcher(pages.site if isinstance(pages, Crawl) else None) as fetcher:
                found = repair_links(found, tree, fetcher)
        trial = found.recipe
        chains = read_chains(trial, sources, opener)
        if not found.changes:
            return replace(found, recipe=self)
        recorded = trial.remembering(sources, chains)
        return replace(found, recipe=replace(recorded, source=self.source or recorded.source))

    def sources(self, given: Any = None) -> list[Any]:
        """The sources to read: those that are given, or else the recipe's own."""
        if given is None and self.source is None:
            raise ShtmlError("this recipe names no source, so give it a URL or a page to read")
        return sources_in(plain(self.source if given is None else given))

    def remembering(self, sources: list[Any], chains: list[Chain]) -> "Recipe":
        """The same selectors, with what they have just read from these sources."""
        pages = [page for chain in chains for page in chain if page.rows]
        if not pages:
            raise RecipeError(f"{self.each} matches no row, so a recipe has nothing to remember")
        remembered = rows_to_remember(pages[0].rows, self.fields)
        return replace(
            self,
            source=_name_of(sources),
            rows=[row.remembered(self.fields) for row in remembered],
            profile=profile_of(self.each, pages, _route(chains[0])),
        )

    def __repr__(self) -> str:
        return f"<recipe for {self.each}: {', '.join(self.fields)}>"


def rows_of(chains: list[Chain]) -> list[dict[str, Any]]:
    return [row.values for chain in chains for page in chain for row in page.rows]


def _selector(given: Any) -> str:
    selector = given.source if isinstance(given, Css) else plain(given)
    if not isinstance(selector, str):
        raise QueryError(f"a recipe's rows and next link are CSS selectors, not {brief(given)}")
    return selector


def _name_of(sources: list[Any]) -> str | list[str] | None:
    """Sources as a recipe keeps them. A tree is known by its URL, if it has one."""
    names = []
    for source in sources:
        if is_url(source):
            names.append(without_secrets(source.strip()))
        elif is_named(source) and str(source).lower().startswith("file:/"):
            names.append(str(source))
        elif is_named(source):
            names.append(os.path.abspath(os.path.expanduser(source)))
        elif url := getattr(source, "url", None) or (isinstance(source, tuple) and url_of(source)):
            names.append(without_secrets(url))
        else:
            return None
    return names[0] if len(names) == 1 else names


def _route(chain: Chain) -> list[str]:
    """The paths of a chain's first page, of the page that it leads to, and of its last."""
    if not chain or not chain[0].next_urls:
        return []
    urls = [chain[0].url, chain[0].next_urls[0]]
    if len(chain) > 1:
        urls.append(chain[-1].url)
    return [path_of(url) for url in urls]
