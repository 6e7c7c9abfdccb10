"""The practice site at http://shtml.test/: a small arboretum, answered without a network."""
