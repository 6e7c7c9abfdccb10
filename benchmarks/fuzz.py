"""Mutation fuzzing of the readers that we wrote. Usage: fuzz.py [SECONDS [SEED]]

Any exception but a ShtmlError is a find, and so is a tree that does not survive its writer.
"""

import random
import sys
import time
import traceback

import shtml
from shtml import stream

TREE = shtml.parse("<ul id=a><li class=b>x<!--c--><o:p xml:lang=en>y</ul>")
XML = (
    '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "v&amp;">]><r xmlns="urn:a" xmlns:p="urn:b">'
    '<p:t p:k="&e;&eacute;" k="a&b">x &nbsp;<![CDATA[&<]]>é</p:t><u xmlns=""/><!--c--><?p d?></r>'
)
HTML = (
    "<!DOCTYPE html><p a=1 b>é&amp;<pre>\n\nx</pre><svg><style>a</style><title>t</title></svg>"
    "<script><!--<script></script>--></script><table><td><?p d?></table><!--c--><br/>"
)
SEXP = '(*TOP* (*PI* a "b") (p (@ (k "v") (c)) "x\\n\\x41;" |a b| #;(c) #|d|# [b])) ; e'
NOISE = [*"<>&;\"'()[]|#\\:/=!-?*@, \n\r\0\ufdd0\ufdd1é", "xmlns", "</", "&#", "]]>", "\ud800"]


def mutated(source, chance):
    """Return the source with a few random deletions, insertions and copies."""
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(source) + 1)
        copy_from = chance.randrange(len(source) + 1)
        noise = chance.choice(NOISE)
        copied = source[copy_from : copy_from + chance.randrange(20)]
        inserted = chance.choice(["", noise, copied])
        end = start + chance.choice([0, 1, 1, 5])
        source = source[:start] + inserted + source[end:]
    return source


def same_however_cut(source, syntax, chance):
    """Check that a source gives the same events in small pieces as it does whole."""
    size = chance.randint(1, 9)
    expected = list(stream.pull(source, syntax=syntax))
    parser = stream.Push(syntax=syntax)
    actual = []
    for start in range(0, len(source), size):
        actual += parser.feed(source[start : start + size])
    actual += parser.close()
    assert actual == expected


def xml(source, chance):
    doc = shtml.parse_xml(source)
    same_however_cut(source, "xml", chance)
    assert len(shtml.css("*", doc)) == len(shtml.xpath("//*", doc))
    written = shtml.to_xml(doc)
    try:
        assert shtml.root(shtml.parse_xml(written)) == shtml.root(doc)
    except shtml.ShtmlError as error:
        raise AssertionError(written) from error


def html(source, chance):
    same_however_cut(source, "html", chance)
    doc = shtml.parse(source)
    written = shtml.parse(source, parser="written")
    assert len(shtml.css("*", written)) == len(shtml.xpath("//*", written))
    assert shtml.diff(doc, written).apply(doc) == written
    assert shtml.read_sexp(shtml.to_sexp(doc)) == doc
    str(shtml.repairs(source))
    str(shtml.why("table > td, svg style", doc, source=source))
    again = shtml.parse(shtml.to_html(doc))
    assert sorted(shtml.text(again).split()) == sorted(shtml.text(doc).split())


def sexp(source, chance):
    tree = shtml.read_sexp(source)
    assert shtml.read_sexp(shtml.to_sexp(tree, width=chance.randrange(60))) == tree


def css(source, chance):
    str(shtml.why(shtml.css(source), TREE))


def xpath(source, chance):
    shtml.xpath(source, TREE)
    str(shtml.why(shtml.xpath(source), TREE))


SEEDS = {
    xml: XML,
    html: HTML,
    sexp: SEXP,
    css: "ul#a > *|li.b:nth-child(2n+1 of [k='v' i]):not(:empty), o\\:p:lang(en)",
    xpath: "(//ul[@id='a'])[1]/li/text() | //o:p/@xml:lang | id('a')/..//comment()",
}


def main(seconds="60", seed="0"):
    chance = random.Random(seed)
    end = time.monotonic() + float(seconds)
    runs = 0
    finds = set()  # The lines that have raised an error. Each is reported once.
    while time.monotonic() < end:
        for check, sample in SEEDS.items():
            source = mutated(sample, chance)
            runs += 1
            try:
                check(source, chance)
            except shtml.ShtmlError:
                pass
            except Exception as error:
                where = traceback.extract_tb(error.__traceback__)[-1]
                if (where.filename, where.lineno) not in finds:
                    finds.add((where.filename, where.lineno))
                    print(f"{check.__name__} {source!r}\n  {error!r:.200} at {where.line}")
    print(f"{runs:,} inputs, {len(finds)} finds")
    if finds:
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
