"""The course and its checker. A lab is one Python file that sets `LAB` to a `Lab`."""

from shtml.labs.form import Lab, Mistake, Task, Wrong, todo

__all__ = ["Lab", "Mistake", "Task", "Wrong", "todo"]
