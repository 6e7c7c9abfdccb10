import pytest

from shtml import parse, parse_xml, to_text, trim


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("<title>T</title><style>p{}</style><p>a \n b<script>x</script>", "a b"),
        ("<h1> a </h1>\n<div><p>b</p>c</div>", "a\nb\nc"),
        ("<b>red</b> <i> fox</i>es&nbsp;!", "red foxes\xa0!"),
        ("<table><tr><th><th>A<tr><td><td><tr><td>x<td>1</table>", "\tA\nx\t1"),
        ("a<br> b<br><br>c", "a\nb\n\nc"),
        ("x<pre> a\n  b\n</pre>y", "x\n a\n  b\ny"),
        ("<table><tr><td>a <td><td> b<tr><th>c<td>d</table>", "a\t\tb\nc\td"),
        ("a<p hidden>b</p><i style='display: none'>c</i><template>d</template><!--e-->", "a"),
        ("<table><tr><td><div>a</div><p>b<td><ul><li>c</table>", "a b\tc"),
        ("<table><tr><td><p>a<td><h2>b</h2></table>", "a\tb"),
        (f"<table><tr><td>menu<td><h1>a</h1><p>{'b' * 200}</table>", f"menu\n\ta\n{'b' * 200}"),
        ("a<button>b</button><button><b>c</b></button>.<input>d", "a b c. d"),
        ("<svg><desc>a</desc><text>b</text><text>c</text></svg><canvas>d</canvas>", "b\nc"),
        ("<math><mi>x</mi><annotation>y</annotation></math><meter>z</meter>", "x"),
        ("a<i style=display:block>b</i><div style=display:inline>c</div>d", "a\nb\ncd"),
        ("<i style='display:none; display:inline'>a</i><b hidden style=display:inline>b", "ab"),
        ("a<i style='DISPLAY:/**/NONE!important; display:inline'>b", "a"),
        ("<i style='content:\";display:none\"; display:odd'>a", "a"),
        ("<p style=visibility:hidden>a<b style=visibility:visible>b</b>c", "b"),
        ("<p style=white-space:pre>a  b<i style=white-space:normal>  c", "a  b c"),
        ("<p style=white-space:pre-line>a  b \n c", "a b\nc"),
        ("<p style=display:flex><i>a</i><i>b</i>", "a\nb"),
        ("<i style=display:table-cell>a</i><i style=display:table-cell>b</i>", "a\tb"),
        ("<p style=text-transform:capitalize>it's a<b>b</b> c", "It's Ab C"),
        ("<dialog>a</dialog><dialog open>b</dialog><video>c</video>", "b"),
    ],
)
def test_what_a_reader_sees(markup, seen):
    assert to_text(parse(markup)) == seen


def test_a_title_asked_for_by_itself():
    assert to_text(("title", " A  title ")) == "A title"
    assert to_text(("script", "go()")) == ""


def test_xml_hides_nothing_and_runs_nothing_together():
    item = parse_xml(
        "<item><title>T</title><link>L</link><style hidden='no'>a <b>b</b></style></item>"
    )
    assert to_text(item) == "T\nL\na b"
    assert to_text([("title", "A"), ("title", "B")]) == "A\nB"
    assert to_text(["x", ("item", "a"), ("item", "b")]) == "x\na\nb"
    assert to_text(("sec", "Intro", ("para", "One."), ("Script", "Two."))) == "Intro\nOne.\nTwo."
    assert to_text(("r", ("urn:my-ns:a", "1"), ("urn:my-ns:a", "2"))) == "1\n2"


@pytest.mark.parametrize(
    "start",
    ["marquee", "slot", "blink", "o:p", "x-y", "div style=display:inline", "div hidden"],
)
@pytest.mark.parametrize("markup", ["<b>a</b> <{}>b</{}> <b>c</b>", "<b>a</b> <{}></{}><b>c</b>"])
def test_trim_joins_no_words_around(start, markup):
    doc = parse(markup.format(start, start.split()[0]))
    assert to_text(trim(doc)) == to_text(doc)
    assert " " in to_text(trim(doc))
