from dataclasses import dataclass

from shtml import car, cdr, is_null

# The two representations, and the functions that know them.


@dataclass
class Until:
    start: int
    end: int


@dataclass
class Lasting:
    start: int
    hours: int


def tour_until(start, end):
    return Until(start, end)


def tour_lasting(start, hours):
    return Lasting(start, hours)


def start_of(tour):
    """The hour at which a tour starts."""
    return tour.start  # blank


def end_of(tour):
    """The hour at which a tour ends."""
    if isinstance(tour, Until):
        return tour.end  # blank
    return tour.start + tour.hours  # blank


# The clients. They use only the constructors and the accessors.


def hours_of(tour):
    """How many hours a tour takes."""
    return end_of(tour) - start_of(tour)


def delayed(hours, tour):
    """A tour that is as long as this one, and starts so many hours later."""
    return tour_until(start_of(tour) + hours, end_of(tour) + hours)


def clashes(tour, others):
    """How many of the others are on at the same time as this tour."""
    if is_null(others):
        return 0
    other = car(others)
    if start_of(other) < end_of(tour) and start_of(tour) < end_of(other):
        return 1 + clashes(tour, cdr(others))
    return clashes(tour, cdr(others))
