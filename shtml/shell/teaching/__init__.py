"""The `shtml lab` commands."""

import click

from shtml.shell.common import example
from shtml.shell.teaching.authoring import pack
from shtml.shell.teaching.lessons import lesson, reference
from shtml.shell.teaching.marking import grade, make_autograder
from shtml.shell.teaching.student import check, hint, list_labs, solution, start


@click.group(
    commands=[
        list_labs,
        lesson,
        reference,
        start,
        check,
        hint,
        solution,
        pack,
        grade,
        make_autograder,
    ],
    epilog=example(
        "shtml lab lesson pairs --python", "shtml lab start pairs", "shtml lab check lab_pairs.py"
    ),
)
def lab() -> None:
    """A course of lessons and labs. NAME is a lab's name or number, or a lab's path."""
