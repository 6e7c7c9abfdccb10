"""Fields: what `records` takes from each row.

field       a field as data: a source, and the steps that its values go through
notation    from a text or a Python form to a field
finding     a row's matches for a source          rows      the rows of a page
labelled    the text after a label                showing   which matches count as shown
computed    an XPath that computes a value        seams     digits that only seem one number
reading     a field's values, through its steps   linking   the pages that rows link to
numerals    the number in a text                  numbers   the step, and its column's decimal mark
"""

from shtml.scraping.fields.field import Field
from shtml.scraping.fields.notation import as_field, linked

__all__ = ["Field", "as_field", "linked"]
