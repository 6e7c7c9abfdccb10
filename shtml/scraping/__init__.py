"""From a page to data: records and tables, and finding the selectors for them.

| To | Read |
|---|---|
| take a dict from each row of a page | `records.py`, then `fields/` |
| read a table | `table/` |
| write a page as Markdown | `markdown.py` |
| read the data that a page carries for programs | `metadata.py`, `scripts.py`, then `embedded/` |
| find the selector for a text | `where.py`, then `findings.py` |
| learn selectors from an example row | `infer/` |
| notice that a page has changed, and repair the selectors | `recipes/` |

The last three write selectors, and share three modules. `items.py` describes each element of a
page. `steps.py` lists the simple selectors for one element, each with a cost. `selectors.py` joins
those into the cheapest selector that matches some elements and no others.
"""
