"""What the stages of a repair share: the evidence, the rows that are tried, and doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from shtml.scraping.fields.field import PageUrl
from shtml.scraping.fields.notation import as_field
from shtml.scraping.infer import Example, Row
from shtml.scraping.items import Survey
from shtml.scraping.recipes.plan import Plan, Remembered
from shtml.scraping.recipes.profile import Profile
from shtml.scraping.recipes.repair.cells import reads_attribute
from shtml.scraping.recipes.spots import container_of
from shtml.tree.grammar import Tree

IN_DOUBT = "the recipe was not repaired, because the page leaves it in doubt:"

_MOSTLY_DISTINCT = 0.7  # A column with this share of different values tells rows apart.


class InDoubt(Exception):
    """A repair is not established. The message says why."""


@dataclass(frozen=True)
class Evidence:
    """A changed page, with the recipe that no longer fits it and the user's examples."""

    recipe: Plan
    profile: Profile
    tree: Tree
    survey: Survey
    examples: list[Example]

    def is_in_attribute(self, name: str) -> bool:
        """Does this field read an attribute?"""
        return reads_attribute(as_field(self.recipe.fields[name]))

    def is_in_place(self, rows: "Rows") -> bool:
        """Do these rows stand in a container that is named as the recorded one was?"""
        return container_of(rows.every[0].head.at) in self.profile.containers

    @property
    def telling_fields(self) -> list[str]:
        """The fields whose values tell one row from another."""
        names = []
        for name, written in self.recipe.fields.items():
            column = self.profile.columns.get(name)
            if column is None or isinstance(as_field(written).source, PageUrl):
                continue
            if column.distinct >= _MOSTLY_DISTINCT * column.filled:
                names.append(name)
        return names


@dataclass(frozen=True)
class Rows:
    """The rows that the selector `each` matches, and what is known to be in some of them."""

    each: str
    every: list[Row]
    remembered: Mapping[Row, Remembered]
    examples: dict[Row, Example]


def by_values_alone(recipe: Plan) -> Plan:
    """Return the recipe so changed that a page must fit its recorded values, but not its markup.

    The checks skip the markup when the profile was made for another selector of rows.
    """
    if recipe.profile is None:
        return recipe
    return replace(recipe, profile=replace(recipe.profile, each=""))
