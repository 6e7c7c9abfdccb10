"""The html5lib tree-construction and encoding suites, through our tuples."""

import io
import re

import shtml
from shtml.tree.grammar import note
from tests.support.data import data, each_file

PI = "the suite predates processing instructions in HTML, and expects a comment"
EXCEPTIONS = {
    ("html5test-com", 12): PI,
    ("tests1", 40): PI,
    ("tests1", 44): PI,
    ("tests1", 47): PI,
}


def cases(name):
    for case in re.split(rb"(?:\A|\n\n)#data\n", data(name).read_bytes())[1:]:
        parts = re.split(
            rb"(?:\A|\n)#(errors|new-errors|document-fragment|script-o\w+|document|encoding)(?=\n|\Z)",
            case,
        )
        yield (
            parts[0],
            {k.decode(): v[1:].decode() for k, v in zip(parts[1::2], parts[2::2], strict=True)},
        )


def dump(nodes, indent=""):
    for node in nodes:
        match node:
            case str():
                yield f'| {indent}"{node}"'
            case ("*COMMENT*", content):
                yield f"| {indent}<!-- {content} -->"
            case ("*DECL*", _, name):
                yield f"| <!DOCTYPE {name}>"
            case ("*DECL*", _, name, kind, *ids):
                public, system = [*ids, ""][:2] if kind == "PUBLIC" else ("", ids[0])
                yield f'| <!DOCTYPE {name} "{public}" "{system}">'
            case (name, *_):
                yield f"| {indent}<{name}>"
                yield from sorted(f'| {indent}  {k}="{v}"' for k, v in shtml.attrs(node).items())
                yield from dump(shtml.children(node), indent + "  ")


def in_our_terms(expected):
    """Our trees have plain names for SVG and MathML, and no node for a template's content."""
    expected = re.sub(r"(?m)^(\| *<)(?:svg|math) ", r"\1", expected.rstrip("\n"))
    expected = re.sub(r"(?m)^(\| *(?:xlink|xml|xmlns)) (\w+=)", r"\1:\2", expected)
    lines = []
    contents = []
    pairs = []
    for line in re.split(r"\n(?=\| )", expected) if expected else []:
        level = len(line[2:]) - len(line[2:].lstrip(" "))
        contents = [outer for outer in contents if outer < level]
        if line[2:].strip() == "content":
            contents.append(level)
            continue
        line = "| " + line[2 + 2 * len(contents) :]
        if line[2:].lstrip()[0] not in '<"' or re.match(r'\| +(<[^>]*|"[^" ]*)="[^"]*"$', line):
            pairs.append(line)
        else:
            lines += [*sorted(pairs), line]
            pairs = []
    return lines + sorted(pairs)


def outside_noscript(lines):
    """With scripts on, the suite has a noscript's content as text, which we read as markup."""
    kept = []
    inside = None
    for line in lines:
        if not (inside and line.startswith(inside)):
            kept.append(line)
            inside = line.endswith("<noscript>") and line.replace("<noscript>", "  ")
    return kept


@each_file("html5lib-tests/tree-construction/*.dat")
def test_tree_construction(name):
    failed = []
    for number, (markup, sections) in enumerate(cases(name), 1):
        if "script-off" in sections:
            continue
        if context := sections.get("document-fragment"):
            nodes = shtml.parse_fragment(markup.decode(), context=context)
        else:
            nodes = shtml.children(shtml.parse(markup.decode()))
        if outside_noscript(dump(nodes)) != outside_noscript(in_our_terms(sections["document"])):
            failed.append(number)
    assert failed == [number for file, number in EXCEPTIONS if name.endswith(f"/{file}.dat")]


class Fetched(io.BytesIO):
    url = "http://page.test/"


@each_file("html5lib-tests/encoding/*.dat")
def test_encoding(name):
    from webencodings import lookup

    failed = []
    for number, (markup, sections) in enumerate(cases(name), 1):
        found = note("*ENCODING*", shtml.parse(Fetched(markup))) or ("utf-8",)
        if found[0] != lookup(sections["encoding"].strip()).name:
            failed.append(number)
    assert failed == []
