"""Strip a page's scripts, and give it a table of contents."""

from itertools import count

from shtml import attr, css, edit, parse, set_attr, text, to_html

PAGE = """<h1>Planting a tree</h1><script>track()</script>
<h2>Dig</h2><p>Twice as wide as the roots.
<h2 id=water>Water</h2><p>Often, in the first summer."""

numbers = count(1)


def with_new_id(heading):
    return set_attr("id", f"part-{next(numbers)}", heading)


def entry(heading):
    """Return a list item that links to a heading."""
    href = "#" + attr("id", heading)
    return ("li", ("a", ("@", ("href", href)), text(heading)))


doc = parse(PAGE)
doc = edit("script", lambda script: [], doc)  # An empty list removes the match.
doc = edit("h2:not([id])", with_new_id, doc)
entries = [entry(heading) for heading in css("h2", doc)]
contents = ("ol", *entries)
doc = edit("h1", lambda title: [title, contents], doc)  # A list puts several nodes in its place.
print(to_html(doc))
