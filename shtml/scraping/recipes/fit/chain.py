"""Whether a chain of pages ends where it should."""

from collections.abc import Sequence

from shtml.errors import counted
from shtml.queries.locate import locate
from shtml.scraping.recipes.next_links import missed_link, path_after, path_of
from shtml.scraping.recipes.plan import Plan
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.profile import Profile
from shtml.scraping.recipes.readings import Cell, PageReading
from shtml.scraping.recipes.secrets import without_secrets
from shtml.scraping.records import locate_rows
from shtml.tree.grammar import Tree
from shtml.web.site import Site
from shtml.web.urls import resolver
from shtml.writers.text import one_line

_SMALLEST_FULL_PAGE = 6  # Of fewer rows, half may be gone by chance.


def lost_link(recipe: Plan, chain: Sequence[PageReading], tree: Tree) -> Problem | None:
    """Report a last page that should have a next link, but has none. `tree` is that page."""
    profile = recipe.profile
    page = chain[-1]
    seen = {path_of(earlier.url) for earlier in chain} - {""}
    if not (recipe.next and profile and profile.route):
        return None
    if any(path_of(url) not in seen for url in page.next_urls):
        return None
    missed = missed_link(tree, profile.next_text, _expected_paths(profile, chain), seen)
    complaint = f"the next link ({recipe.next}) is gone"
    if missed:
        return Problem(f"{complaint}, but the page still links to {missed}")
    is_full = len(page.rows) >= profile.page_size
    if len(chain) == 1 and is_full and not _is_last_page(profile, page, tree):
        return Problem(f"{complaint}, though the page is as full as when it had one")
    return None


def _expected_paths(profile: Profile, chain: Sequence[PageReading]) -> list[str]:
    """Where the page after this chain would be."""
    paths = [path_of(page.url) for page in chain]
    if len(chain) > 1:
        following = path_after(paths[-2], paths[-1])
        return [following] if following else []
    if paths[0] == profile.route[0]:
        return profile.route[1:2]
    return []


def _is_last_page(profile: Profile, page: PageReading, tree: Tree) -> bool:
    """Is this page the end of its list, by its recorded path or by its link back?"""
    path = path_of(page.url)
    if path and path == profile.route[0]:
        return False
    return path in profile.route[2:] or bool(locate("[rel~=prev][href]", tree))


def cut_short(recipe: Plan, chain: Sequence[PageReading], site: Site) -> Problem | None:
    """Report a chain that ended early, if the recorded last page has new rows.

    This fetches the recorded last page, unless the chain ended as usual, on a short later page.
    """
    profile = recipe.profile
    page = chain[-1]
    if not (recipe.next and profile and profile.route[2:]):
        return None
    paths = [path_of(earlier.url) for earlier in chain]
    first_path = profile.route[0]
    last_path = profile.route[2]
    is_early = paths[0] == first_path and last_path not in paths
    is_short = len(chain) > 1 and len(page.rows) < profile.page_size
    if not is_early or is_short or len(chain) >= profile.pages:
        return None
    url = resolver(page.url)(last_path) or page.url
    further = site.linked_page(url, page.url)
    if further.tree is None or path_of(further.url) in paths:
        return None
    seen = {row.whole_text for earlier in chain for row in earlier.rows}
    if all(one_line(row) in seen for row in locate_rows(recipe.each, further.tree)):
        return None
    return Problem(
        f"the next link ({recipe.next}) is gone, but {without_secrets(url)} still has more rows"
    )


def repeated_page(chain: Sequence[PageReading]) -> Problem | None:
    """Report a last page with just the rows of an earlier one, as when a site ignores `?page=`."""
    *earlier, page = chain
    contents = _contents(page)
    for number, other in enumerate(earlier, 1):
        if page.rows and _contents(other) == contents:
            return Problem(f"it has the same rows as page {number}")
    return None


def _contents(page: PageReading) -> list[tuple[str, dict[str, Cell]]]:
    return [(row.whole_text, row.cells) for row in page.rows]


def thin_page(page: PageReading, profile: Profile) -> Problem | None:
    """Report a page that is not the last, and has under half of the rows that such pages had."""
    if profile.page_size < _SMALLEST_FULL_PAGE or len(page.rows) >= profile.least_rows / 2:
        return None
    return Problem(
        f"it has only {counted(len(page.rows), 'row')}, and is not the last page; "
        f"such a page had {profile.least_rows}"
    )
