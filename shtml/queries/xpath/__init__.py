"""XPath 1.0, evaluated by libxml2 on a mirror of the tree."""
