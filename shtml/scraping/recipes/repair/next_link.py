"""Finding the link to the next page again, from what it said and where it led."""

import re
from collections.abc import Iterator

from shtml.errors import brief
from shtml.markup.labels import classes
from shtml.scraping.items import Item
from shtml.scraping.recipes.next_links import next_links, path_of, target_of, url_of
from shtml.scraping.recipes.repair.evidence import Evidence, InDoubt
from shtml.scraping.steps import identifier, named_steps, string, tag_of
from shtml.tree.grammar import attr

_SAYS_NEXT = re.compile(r"^(?!.*prev).*(next|forward)", re.IGNORECASE)
_MOST_ANCESTORS = 3  # Those of the link that may help to name it.
_MOST_STEPS = 2  # For each element, the cheapest first.
_NAMING_ATTRIBUTES = ("aria-label", "title")


def repaired_next(old: str, evidence: Evidence, is_lost: bool) -> str:
    """The selector of the next link: the old one if it still leads there. Or InDoubt.

    `is_lost` says that the page should have a next link, and that the old selector finds none.
    """
    links = _likely_links(evidence)
    targets = {target_of(link.at) for link in links}
    old_targets = _targets(old, evidence)
    leads_astray = len(targets) == 1 and bool(old_targets) and not targets <= old_targets
    if not is_lost and not leads_astray:
        return old
    if not links:
        said = evidence.profile.next_text
        raise InDoubt(f"no link to the next page is there; it read {brief(said)}")
    if len(targets) > 1:
        raise InDoubt(f"{len(targets)} different links may lead to the next page")
    for link in links:
        for selector in _selectors(link):
            if _targets(selector, evidence) == targets:
                return selector
    raise InDoubt(f"nothing marks the link {brief(links[0].text)} as the one to the next page")


def _targets(selector: str, evidence: Evidence) -> set[str | None]:
    return {target_of(link) for link in next_links(selector, evidence.tree)}


def _likely_links(evidence: Evidence) -> list[Item]:
    """The links that lead where the next link led; or else read as it did, or are marked next."""
    links = [item for item in evidence.survey.visible if item.name == "a" and target_of(item.at)]
    links += [item for item in evidence.survey.items if item.name == "link" and _is_rel_next(item)]
    route = evidence.profile.route
    if route and route[1] and path_of(url_of(evidence.tree)) == route[0]:
        same_target = [link for link in links if path_of(target_of(link.at) or "") == route[1]]
        if same_target:
            return sorted(same_target, key=lambda link: link.text != evidence.profile.next_text)
    said = evidence.profile.next_text
    same_text = [link for link in links if said and not said.isdigit() and link.text == said]
    marked = [link for link in links if _is_rel_next(link)]
    return [link for link in same_text if link in marked] or same_text or marked


def _is_rel_next(link: Item) -> bool:
    return "next" in (attr("rel", link.at.node) or "").split() and bool(target_of(link.at))


def _selectors(link: Item) -> Iterator[str]:
    """Yield the selectors for a link that will still mean "next" on later pages, the surest first.

    None has a page's number. A class alone comes last, since a link back may have the same one.
    """
    tag = tag_of(link)
    around = [item for item in link.upward()[1 : 1 + _MOST_ANCESTORS] if item.name]
    if _is_rel_next(link):
        yield f"{tag}[rel~=next]"
    for word in filter(_SAYS_NEXT.search, classes(link.at.node)):
        yield f"{tag}.{identifier(word)}"
    for outer in around:
        for word in filter(_SAYS_NEXT.search, classes(outer.at.node)):
            yield f".{identifier(word)} {tag}"
    for name in _NAMING_ATTRIBUTES:
        value = attr(name, link.at.node)
        if value and not re.search(r"\d", value):
            yield f"{tag}[{name}={string(value)}]"
    if re.search(r"\d", link.text):
        return
    selectors = [step.text for step in named_steps(link) if step.text != tag]
    selectors += [
        f"{step.text} {tag}" for outer in around for step in named_steps(outer)[:_MOST_STEPS]
    ]
    if link.text:
        yield from (f"{own}:contains({string(link.full_text)})" for own in [*selectors, tag])
        return
    for inner in list(link.downward())[1:]:
        yield from (f"{tag}:has({step.text})" for step in named_steps(inner)[:_MOST_STEPS])
    yield from selectors
