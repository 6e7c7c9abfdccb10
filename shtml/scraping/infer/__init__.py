"""Learning a `records` call from examples.

| Module | Its job |
|---|---|
| `examples` | reads the examples, and finds the cells of the page that hold each value |
| `cells` | a cell is an element with a way to read it; a row is the elements of one record |
| `parts` | writes a pattern for a value that is a part of a text |
| `extras` | finds the badges, footnote marks and old prices that a value leaves out |
| `likeness` | says how alike two cells or two rows are |
| `membership` | tells rows from the headings and spacers between them |
| `listings` | finds the list of rows that the examples are in |
| `each` | writes the selector for those rows |
| `routes` | lists the selectors that lead from a row to a cell |
| `columns` | chooses the route that finds the most alike cell in every row |
| `learning` | does all this in order, and checks the result against the examples |
"""

from shtml.scraping.infer.inferred import Inferred
from shtml.scraping.infer.procedure import infer

__all__ = ["Inferred", "infer"]
