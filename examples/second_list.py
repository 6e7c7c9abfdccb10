"""The items of a page's second list, by each kind of query."""

from shtml import css, load, sxpath, text, xpath

doc = load("http://shtml.test/lists.html")

second_list = css("ul", doc)[1]  # Python counts from 0, but XPath and sxpath count from 1.
print("css   ", [text(item) for item in css("li", second_list)])
print("xpath ", xpath("(//ul)[2]/li/text()", doc))
print("sxpath", sxpath(["//", "ul", 2, "li", "*text*"], doc))
