import pytest

from shtml import parse, parse_xml, to_text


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
