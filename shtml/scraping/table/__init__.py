"""Tables."""

from shtml.scraping.table.contents import BARE_ROWS, has_header, table

__all__ = ["BARE_ROWS", "has_header", "table"]
