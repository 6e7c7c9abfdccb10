"""Finding the link to the next page again, from what it said and where it led."""

import re
from collections.abc import Iterator

from shtml.errors import brief
from shtml.markup.labels import classes
from shtml.scraping.items import Item
from shtml.scraping.recipes.next_links import next_links, path_of, target_of, url_of
from shtml.scraping.recipes.repair.rows import NotSure, Scene
from shtml.scraping.steps import identifier, named_steps, string, tag_of
from shtml.tree.grammar import attr

_SAYS_NEXT = re.compile(r"^(?!.*prev).*(next|forward)", re.IGNORECASE)
_NAMING_ATTRIBUTES = ("aria-label", "title")


def repaired_next(old: str, scene: Scene, is_lost: bool) -> str:
    """The selector of the next link: the old one if it still leads there. Or NotSure.

    `is_lost` says that the page should have a next link, and that the old selector finds none.
    """
    links = _likely_links(scene)
    targets = {target_of(link.at) for link in links}
    old_targets = _targets(old, scene)
    if not is_lost and (len(targets) != 1 or targets <= old_targets or not old_targets):
        return old
    if not links:
        said = scene.profile.next_text
        raise NotSure(f"no link to the next page is there; it read {brief(said)}")
    if len(targets) > 1:
        raise NotSure(f"{len(targets)} different links may lead to the next page")
    for link in links:
        for selector in _selectors(link):
            if _targets(selector, scene) == targets:
                return selector
    raise NotSure(f"nothing marks the link {brief(links[0].text)} as the one to the next page")


def _targets(selector: str, scene: Scene) -> set[str | None]:
    return {target_of(link) for link in next_links(selector, scene.tree)}


def _likely_links(scene: Scene) -> list[Item]:
    """The links that lead where the next link led; or else read as it did, or are marked next."""
    links = [item for item in scene.survey.visible if item.name == "a" and target_of(item.at)]
    links += [item for item in scene.survey.items if item.name == "link" and _is_rel_next(item)]
    route = scene.profile.route
    if route and route[1] and path_of(url_of(scene.tree)) == route[0]:
        same_way = [link for link in links if path_of(target_of(link.at) or "") == route[1]]
        if same_way:
            return sorted(same_way, key=lambda link: link.text != scene.profile.next_text)
    said = scene.profile.next_text
    same_text = [link for link in links if said and not said.isdigit() and link.text == said]
    marked = [link for link in links if _is_rel_next(link)]
    return [link for link in same_text if link in marked] or same_text or marked


def _is_rel_next(link: Item) -> bool:
    return "next" in (attr("rel", link.at.node) or "").split() and bool(target_of(link.at))


def _selectors(link: Item) -> Iterator[str]:
    """The ways to call a link that will still mean "next" on later pages, the surest first.

    A page's number will not. Nor may a class alone, since later pages have a link back as well.
    """
    tag = tag_of(link)
    around = [item for item in link.upward()[1:4] if item.name]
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
    owns = [step.text for step in named_steps(link) if step.text != tag]
    owns += [f"{step.text} {tag}" for outer in around for step in named_steps(outer)[:2]]
    if link.text:
        yield from (f"{own}:contains({string(link.full_text)})" for own in [*owns, tag])
        return
    for inner in list(link.downward())[1:]:
        yield from (f"{tag}:has({step.text})" for step in named_steps(inner)[:2])
    yield from owns
