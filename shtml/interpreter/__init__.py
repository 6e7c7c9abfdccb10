"""Scheme: R7RS-small, and what courses use beside it.

A program goes through these in turn:

    sexp/reader     text          to forms
    expander        forms         to the nodes of a small core language
    analyzer        nodes         to steps, each a Python function
    machine         runs the steps, with the continuation as data

`values` are what a program computes with. `primitives/` has the procedures that are written in
Python, and `prelude.scm` and `library/` those that Scheme can define. `bridge` calls the toolkit,
and `conversion` turns its values into Scheme's and back. `program` puts all the parts together.
"""
