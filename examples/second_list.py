"""The items of a page's second list, by each kind of query."""

from shtml import css, load, sxpath, text, xpath

doc = load("http://shtml.test/lists.html")

print("css   ", [text(item) for item in css("li", css("ul", doc)[1])])
print("xpath ", xpath("(//ul)[2]/li/text()", doc))
print("sxpath", sxpath(["//", "ul", 2, "li", "*text*"], doc))
