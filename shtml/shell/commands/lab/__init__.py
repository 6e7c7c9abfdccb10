"""The `shtml lab` commands."""

import click

from shtml.shell.commands.lab.author import pack
from shtml.shell.commands.lab.grader import grade, make_autograder
from shtml.shell.commands.lab.lessons import lesson, reference
from shtml.shell.commands.lab.student import check, hint, list_labs, solution, start
from shtml.shell.common import example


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
