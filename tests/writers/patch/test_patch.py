"""A source changes only where its tree does."""

import gzip
import random
from contextlib import suppress
from pathlib import Path

import pytest

import shtml
from shtml import (
    TreeError,
    children,
    edit,
    load,
    locate,
    parse,
    parse_xml,
    save,
    set_attr,
    to_html,
    to_xml,
)
from tests.support.data import data, some_files
from tests.support.sampling import rounds

CHANGES = {
    "set": set_attr("k", "v"),
    "drop": lambda node: (node[0], *children(node)),
    "rename": lambda node: ("section", *node[1:]),
    "unwrap": children,
    "remove": lambda node: [],
    "wrap": shtml.wrap("span"),
    "append": shtml.append(("b", "new")),
    "words": shtml.append("x & y"),
}


def encoding_for(name):
    return "windows-1252" if "uol-noticias" in name else None


@pytest.mark.parametrize(
    ("source", "selector", "change", "expected"),
    [
        ("<P CLASS=a>x<P>y", "p.a", "set", '<P CLASS=a k="v">x<P>y'),
        (
            "\r\n<?php echo $a->b; ?>&nbsp;<i>x</i>\r\n",
            "i",
            "rename",
            "\r\n<?php echo $a->b; ?>&nbsp;<section>x</section>\r\n",
        ),
        (
            "<ul *ngIf='a'  [b]=c><li>x<li>y</ul>",
            "ul",
            "set",
            "<ul *ngIf='a'  [b]=c k=\"v\"><li>x<li>y</ul>",
        ),
        ("<p>a <B>b &copy; <I>c</I></B> d", "b", "unwrap", "<p>a b &copy; <I>c</I> d"),
        ("<p>a <B>b</B>&amp; d", "b", "remove", "<p>a &amp; d"),
        ("<PRE><B>b</B>\nc</PRE>", "b", "remove", "<PRE>\n\nc</PRE>"),
        ("<PRE>\nc</PRE>", "pre", "rename", "<section>c</section>"),
        ("<PRE>\n<B>c</B></PRE>", "b", "wrap", "<PRE>\n<span><B>c</B></span></PRE>"),
        ("<p>a <B>b</B> d", "b", "wrap", "<p>a <span><B>b</B></span> d"),
        (
            "<table><tr><td>a<td>b</table>",
            "tbody",
            "set",
            '<table><tbody k="v"><tr><td>a<td>b</table>',
        ),
        ("<title>t</title><p>a", "body", "set", '<title>t</title><body k="v"><p>a'),
        ("<ul><li>a<li>b</ul>", "ul", "append", "<ul><li>a<li>b</li><b>new</b></ul>"),
        (
            "<body>\n<p>a</p>\n</body>\n</html>\n",
            "body",
            "append",
            "<body>\n<p>a</p>\n<b>new</b></body>\n</html>\n",
        ),
        (
            "<noscript><IMG src=a></noscript>",
            "img",
            "set",
            '<noscript><IMG src=a k="v"></noscript>',
        ),
        (
            "<svg viewbox=1><PATH d=x /></svg>",
            "path",
            "set",
            '<svg viewbox=1><PATH d=x k="v" /></svg>',
        ),
        ("<table>a<tr><td>b</table>", "td", "set", '<table>a<tr><td k="v">b</table>'),
        (
            "<p>{% if a < b %}<a href='{{ u }}'>x</a>{% endif %}",
            "a",
            "set",
            "<p>{% if a < b %}<a href='{{ u }}' k=\"v\">x</a>{% endif %}",
        ),
    ],
)
def test_html_keeps_how_it_was_written(source, selector, change, expected):
    assert to_html(edit(selector, CHANGES[change], parse(source)), source=source) == expected


def test_xml_keeps_its_dtd_entities_and_cdata():
    source = """<?xml version='1.0'?>\r\n<!DOCTYPE r [<!ENTITY e "x"><!ATTLIST b d CDATA "1">]>
<r xmlns:p='urn:p'><a><![CDATA[<i>]]>&e;&#65;</a><b /><p:c q='1'></p:c></r>\r\n"""
    doc = edit("a, b, p|c", set_attr("k", "v"), parse_xml(source))
    expected = source.replace("<a>", '<a k="v">').replace("<b />", '<b d="1" k="v" />')
    assert to_xml(doc, source=source) == expected.replace("q='1'", "q='1' k=\"v\"")


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["pages/*.html", "feeds/*.r??", "feeds/*.atom"])
def test_saving_what_was_loaded_changes_no_byte(pattern):
    originals = sorted(data("").glob(pattern))
    assert originals
    for original in originals:
        copy = Path(original.name)
        encoding = encoding_for(original.name)
        copy.write_bytes(original.read_bytes())
        save(copy, load(copy, encoding=encoding))
        assert copy.read_bytes() == original.read_bytes()


@some_files("pages/*.html")
def test_one_attribute_adds_only_its_own_bytes(name):
    old = data(name).read_bytes()
    Path("page.html").write_bytes(old)
    doc = load("page.html")
    save("page.html", edit(locate("title", doc)[:1], set_attr("data-new", "v"), doc))
    assert (
        Path("page.html").read_bytes().replace(b' data-new="v"', b"", 1)
        == old
        != Path("page.html").read_bytes()
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(rounds(4, 12)))
def test_random_edits_of_real_files_read_back(seed):
    chance = random.Random(seed)
    files = [*data("pages").glob("*.html"), *data("feeds").glob("*.atom")]
    original = chance.choice(sorted(file for file in files if file.stat().st_size < 60_000))
    read, write = (parse, to_html) if original.suffix == ".html" else (parse_xml, to_xml)
    path = Path(original.name)
    path.write_bytes(original.read_bytes())
    for _ in range(8):
        doc = load(path)
        places = chance.sample(locate("head *, body *, feed *", doc), 3)
        wanted = edit(places, chance.choice(list(CHANGES.values())), doc)
        try:
            save(path, wanted)
        except TreeError:  # In these pages, only a tree that no markup can hold is refused.
            with suppress(TreeError):
                assert read(write(wanted)) != wanted
            assert load(path) == doc
        else:
            assert children(load(path)) == children(wanted)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<meta charset=koi8-r><p>\xc4\xc1", b"<meta charset=koi8-r><p>\xc4\xc1 &#233;"),
        (b"<p>\xe8\x9d", b"<p>\xe8\x9d \xe9"),
        (b"<meta charset=utf-8><p>\xff", b"<meta charset=utf-8><p>\xff \xc3\xa9"),
        (b"<p>a", b"<p>a &#233;"),
        ("<p>a".encode("utf-16"), "<p>a é".encode("utf-16")),
        ("<p>a".encode("utf-8-sig"), "<p>a é".encode("utf-8-sig")),
    ],
)
def test_a_file_keeps_its_encoding(old, new):
    Path("page.html").write_bytes(old)
    save("page.html", edit("p", shtml.append(" é"), load("page.html")))
    assert Path("page.html").read_bytes() == new


def test_thousands_of_edits():
    source = "<UL>\n" + "<LI><A href=x>y</A>\n" * 3000
    edited = edit("a", set_attr("k", "v"), parse(source))
    assert to_html(edited, source=source) == source.replace("href=x", 'href=x k="v"')


def test_the_deepest_tree():
    source = "<DIV>" * 500 + "<I>x"
    edited = edit("i", set_attr("k", "v"), parse(source))
    assert to_html(edited, source=source) == source.replace("<I>", '<I k="v">')


def test_a_tree_that_no_markup_can_hold_leaves_the_file():
    Path("page.html").write_text("<P>a<I>b</I>")
    with pytest.raises(TreeError, match="no markup reads back"):
        save("page.html", shtml.rename("i", "div", load("page.html")))
    assert Path("page.html").read_text() == "<P>a<I>b</I>"


def test_a_file_of_another_kind_is_replaced():
    Path("feed.xml").write_text("<a><b></a>")
    save("feed.xml", ("c",))
    assert children(load("feed.xml")) == [("c",)]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ('<a <?php if ($on) echo "x"; ?>>', "id"),
        ("<a {% if a > 1 %}x{% endif %}>", "id"),
        ('<a href="{{ url_for("x") }}">', "href"),
    ],
)
def test_a_change_inside_template_code_is_refused(source, name):
    with pytest.raises(TreeError, match="template code"):
        to_html(edit("a", set_attr(name, "y"), parse(source)), source=source)


def test_html_and_body_after_template_code():
    source = "<?php $a->b(); ?>\n<!DOCTYPE html><html lang=en><head></head><body class=a>x"
    doc = edit(
        "body", shtml.drop_attr("class"), edit("html", set_attr("lang", "fr"), parse(source))
    )
    assert to_html(doc, source=source) == source.replace("=en", "=fr").replace(" class=a", "")


@pytest.mark.parametrize(("name", "encoding"), [("a.xml", "cp1252"), ("a.html", "koi8-r")])
def test_save_knows_the_encoding_that_load_was_given(name, encoding):
    old = f"<p>{'да нет' if encoding == 'koi8-r' else 'Ação'}<br/></p>".encode(encoding)
    Path(name).write_bytes(old)
    save(name, edit("br", set_attr("k", "v"), load(name, encoding=encoding)))
    assert Path(name).read_bytes() == old.replace(b"<br", b'<br k="v"')


def test_latin_1_xml_stays_latin_1():
    Path("a.xml").write_bytes(b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>")
    save("a.xml", ("a", "é€"))
    assert Path("a.xml").read_bytes().endswith(b"<a>\xe9&#8364;</a>")


def test_a_gzipped_file_stays_so():
    Path("a.xml.gz").write_bytes(gzip.compress(b"<a b='1' />"))
    save("a.xml.gz", edit("a", set_attr("b", "2"), load("a.xml.gz")))
    assert gzip.decompress(Path("a.xml.gz").read_bytes()) == b"<a b='2' />"


LOOP = "<table>{% for x in y %}<tr><td>{{x}}</td></tr>{% endfor %}</table>"


@pytest.mark.parametrize(
    ("source", "selector", "change", "expected"),
    [
        (f"<div>{LOOP}</div>", "div", "unwrap", LOOP),
        (f"<div>\n{LOOP}\n</div>\n", "div", "unwrap", f"\n{LOOP}\n\n"),
        (f"<div>{LOOP}</div>", "div", "wrap", f"<span><div>{LOOP}</div></span>"),
        (LOOP, "tr", "remove", "<table>{% for x in y %}{% endfor %}</table>"),
        ("<table>\n<tr id=a></tr>\n<tr></table>", "#a", "remove", "<table>\n\n<tr></table>"),
        ("<div>x</div>\n<script>s</script>", "div", "remove", "\n<script>s</script>"),
        (
            "<!DOCTYPE html><div>x</div><script>s</script>",
            "div",
            "remove",
            "<!DOCTYPE html><body><script>s</script>",
        ),
        ("<p id=a>x</div>\n<p>y", "#a", "remove", "</div><p>y"),
        ("<div><b>x</u></b></div>y", "div", "remove", "y"),
        ("<div><P>a</div>b", "div", "unwrap", "<P>a</P>b"),
        ("<b>1<p>2</b>3</p>", "b", "unwrap", "1<p>23</p>"),
        ("a</br>b</p>", "br, p", "set", 'a<br k="v">b<p k="v"></p>'),
        ("a</br>b</p>", "br, p", "remove", "ab"),
        ("<p><a href=>x", "a", "set", '<p><a href="" k="v">x'),
        ("<body><p>a</body>\n</html>\n", "p", "remove", "<body></body>\n</html>\n"),
    ],
)
def test_only_the_edited_tags_change(source, selector, change, expected):
    assert to_html(edit(selector, CHANGES[change], parse(source)), source=source) == expected


def reversed_children(node):
    return (node[0], *reversed(children(node)))


@pytest.mark.parametrize(
    ("source", "selector", "change", "cause"),
    [
        (f"<div>\n{LOOP}</div>", "table", shtml.wrap("figure"), "no markup reads back"),
        ("\n<p><b>x</p><p>y<p>z", "p:first-child b", CHANGES["rename"], "no markup reads back"),
        ("\n<p>a</p><P>a</P>", "p:first-child", CHANGES["remove"], "written differently"),
        (
            "\n<table><tr></tr>{% if x %}<tr></tr>{% endif %}</table>",
            "tr:first-child",
            CHANGES["remove"],
            "other code lies between",
        ),
        (
            "\n<table><tr id=a></tr>{% if x %}<tr></tr>{% endif %}</table>",
            "tbody",
            reversed_children,
            "move past template code",
        ),
    ],
)
def test_a_refusal_names_the_line(source, selector, change, cause):
    Path("t.html").write_text(source)
    with pytest.raises(TreeError, match=rf"{cause}.*\(line 2\)"):
        save("t.html", edit(selector, change, load("t.html")))
    assert Path("t.html").read_text() == source


def test_a_text_changes_where_it_is_written():
    source = f"<div>{LOOP}&nbsp;a < b</div>"
    renamed = shtml.rewrite({"*text*": lambda text: text.replace("in y", "in ys")}, parse(source))
    assert to_html(renamed, source=source) == source.replace("in y", "in ys")


def test_what_moves_is_written_as_it_was():
    source = "<ul><LI a='1'>&copy;</LI><li>{{ a < b }}</li><Li>c</Li></ul>"
    moved = to_html(edit("ul", reversed_children, parse(source)), source=source)
    assert moved == "<ul><Li>c</Li><li>{{ a < b }}</li><LI a='1'>&copy;</LI></ul>"


def test_an_unclosed_element_is_renamed_with_its_copies():
    source = "<p><B>x</p>\n" + "<p>y</p>\n" * 300
    renamed = to_html(shtml.rename("b", "strong", parse(source)), source=source)
    assert renamed == source.replace("<B>", "<strong>")


def test_an_attribute_from_the_dtd_cannot_be_dropped():
    source = '<!DOCTYPE r [<!ATTLIST b d CDATA "1">]>\n<r><b/></r>'
    with pytest.raises(TreeError, match=r"DTD.*\(line 2\)"):
        to_xml(edit("b", shtml.drop_attr("d"), parse_xml(source)), source=source)


def test_part_of_an_entity_can_change():
    source = '<!DOCTYPE r [<!ENTITY e "Acme Ltd">]><r>&e; <![CDATA[a b]]></r>'
    changed = to_xml(("r", "Acme Inc a ", ("i",), "b"), source=source)
    assert changed.endswith("<r>Acme Inc <![CDATA[a ]]><i/><![CDATA[b]]></r>")


def mislabelled(markup):
    return b"<meta charset=utf-8>" + markup.encode("cp1251")


def test_bytes_are_found_by_position_and_not_by_their_look():
    Path("a.html").write_bytes(mislabelled("<p class=ad>Реклама</p><p>Новости</p>"))
    save("a.html", edit(".ad", CHANGES["remove"], load("a.html")))
    assert Path("a.html").read_bytes() == mislabelled("<p>Новости</p>")


@pytest.mark.parametrize(
    "change",
    [
        lambda doc: edit("p:first-child", CHANGES["remove"], doc),
        lambda doc: shtml.rewrite({"*text*": lambda text: text[8:]}, doc),
    ],
)
def test_undecodable_lookalikes_are_refused(change):
    old = mislabelled("<p>Реклама Новости</p><p>Новости Реклама</p>")
    Path("a.html").write_bytes(old)
    with pytest.raises(TreeError, match="do not fit the encoding"):
        save("a.html", change(load("a.html")))
    assert Path("a.html").read_bytes() == old


@pytest.mark.parametrize("encoding", ["shift_jis", "gb18030", "iso-2022-jp", "euc-jp", "utf-16"])
def test_encodings_with_long_characters(encoding):
    markup = f"<meta charset={encoding}><p title=日本>日本語<b>表示</b>の本</p>"
    Path("a.html").write_bytes(markup.encode(encoding))
    save("a.html", edit("b", lambda node: ("i", "表", "本"), load("a.html")))
    expected = markup.replace("<b>表示</b>", "<i>表本</i>")
    assert Path("a.html").read_bytes() == expected.encode(encoding)


@pytest.mark.parametrize("words", ["Łódź", "café", "plain"])
def test_the_document_knows_its_encoding(words):
    Path("a.html").write_bytes(f"<p>{words}".encode("cp1250"))
    doc = load("a.html", encoding="windows-1250")
    save("a.html", edit("p", shtml.append(" ñ ń"), doc))
    assert shtml.text(load("a.html", encoding="windows-1250")) == f"{words} ñ ń"


def test_a_noted_encoding_is_not_forced_on_another_file():
    Path("a.html").write_bytes("<meta charset=utf-8><p>Łódź".encode("cp1250"))
    doc = load("a.html", encoding="windows-1250")
    save("copy.html", doc)
    save("copy.html", edit("p", shtml.append(" ń"), doc))
    assert shtml.text(load("copy.html")) == "Łódź ń"


def test_a_part_of_a_document_does_not_know_its_encoding():
    old = "<p>да нет".encode("koi8-r")
    Path("a.html").write_bytes(old)
    with pytest.raises(shtml.ShtmlError, match="same encoding="):
        save("a.html", shtml.root(load("a.html", encoding="koi8-r")))
    assert Path("a.html").read_bytes() == old


def test_a_file_is_never_turned_to_another_encoding():
    old = b"<meta charset=koi8-r>\n<script>\xc4\xc1</script>"
    Path("a.html").write_bytes(old)
    with pytest.raises(TreeError, match=r"koi8-r lacks 'é'.*\(line 2\)"):
        save("a.html", edit("script", shtml.append("é"), load("a.html")))
    assert Path("a.html").read_bytes() == old


def test_another_page_replaces_the_file():
    Path("a.html").write_bytes(data("pages/chinatimes-zh.html").read_bytes())
    other = load(data("pages/news-ar.html"))
    save("a.html", other)
    assert load("a.html") == other


def test_a_replacement_character_that_is_written_is_text_like_any_other():
    Path("a.html").write_text("<p>\ufffd</p><p>\ufffd</p>", encoding="utf-8")
    save("a.html", edit("p:first-child", CHANGES["remove"], load("a.html")))
    assert Path("a.html").read_text(encoding="utf-8") == "<p>\ufffd</p>"
