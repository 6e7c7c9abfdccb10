"""The built-in course: the names of its labs, in order, and the folder that holds them."""

from pathlib import Path

from shtml.labs.form import Lab

PARTS = {
    "First steps": ("first-steps", "conditions", "quoting"),
    "Lists": ("pairs", "map-filter-fold", "accumulators"),
    "Trees": ("size-and-depth", "attributes", "i-to-b", "links", "second-list"),
    "Abstraction": ("fold", "closures", "records"),
    "Sharing and state": ("queue", "sharing"),
    "The web": ("crawl", "collage", "prices", "feed", "streams"),
    "Languages": ("expressions", "templates", "interpreter"),
}
COURSE = tuple(name for names in PARTS.values() for name in names)
COURSE_FOLDER = Path(__file__).parents[2] / "course"


def is_built_in(lab: Lab) -> bool:
    """Is this one of the course's own labs?"""
    return lab.name in COURSE and lab.home.file is None
