"""From a page to data: records and tables, and finding the selectors for them."""
