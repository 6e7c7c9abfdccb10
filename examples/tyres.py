"""Two makers both write car:tire. Their namespaces tell the tyres apart."""

from shtml import css, parse_xml, root, text

ROAD = '<stock xmlns:car="urn:example:road"><car:tire>205/55 R16</car:tire></stock>'
TOY = '<stock xmlns:car="urn:example:toy"><car:tire>12 mm, rubber</car:tire></stock>'
MAKERS = {"road": "urn:example:road", "toy": "urn:example:toy"}

warehouse = ("warehouse", root(parse_xml(ROAD)), root(parse_xml(TOY)))
for selector in ("road|tire", "toy|tire", "*|tire"):
    tyres = css(selector, warehouse, namespaces=MAKERS)
    print(f"{selector:10}", [text(tyre) for tyre in tyres])
