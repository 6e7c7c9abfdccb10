import bz2
import gzip
import lzma
import os
from pathlib import Path

import pytest

from shtml import ShtmlError, load, parse, parse_xml, save, text
from tests.support.data import page, some_files

PAGE = "<!DOCTYPE html>\n<title>Café</title>\n<p>one\ntwo"
FEED = '<?xml version="1.0"?>\n<rss>\n<link>Café</link></rss>\n'
SEXP = '; a tree\n(p "Café")\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("content", "suffix", "expected"),
    [(PAGE, ".html", parse(PAGE)), (FEED, ".rss", parse_xml(FEED)), (SEXP, ".sexp", ("p", "Café"))],
)
def test_files_as_people_save_them(content, suffix, expected, encoding, newline):
    for name in (f"mon fichier é{suffix}", f"FILE{suffix.upper()}", "no-suffix"):
        Path(name).write_text(content, encoding=encoding, newline=newline)
        assert load(name) == load(Path(name).absolute().as_uri()) == expected


@some_files("pages/*.html")
def test_a_saved_page_reopens_whatever_it_declares(name):
    save("page.html", page(name))
    assert load("page.html") == page(name)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.html", None, "No such file"),
        (".", None, "directory|denied"),
        ("www.shop.test/x", None, "starts with http"),
        ("<p>hi", None, "read it with parse"),
        ("ftp://shop.test/", None, "must start with http"),
        ("empty.xml", b"", "empty.xml:1:1: .*empty"),
        ("empty.sexp", b"", "empty.sexp: .*empty"),
        ("page.html", b"\x1f\x8b\x08", "gzipped file is damaged"),
        (
            "feed.xml",
            b"<item>\n<title></item>",
            "feed.xml:2:10: </item> closes <title>, opened on line 2",
        ),
    ],
)
def test_load_names_the_cause(name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    with pytest.raises(ShtmlError, match=cause):
        load(name)


@pytest.mark.skipif(os.name == "nt", reason="there it is a path like any other")
def test_a_windows_path():
    with pytest.raises(ShtmlError, match="Windows path"):
        load(r"C:\Users\me\page.html")


@pytest.mark.parametrize(
    ("name", "tree"),
    [("a.html", ("br", "x")), ("a.html", "\ud800"), ("a.xml", [("a",), ("b",)]), ("a.doc", "x")],
)
def test_a_refused_save_leaves_the_old_file(name, tree):
    Path(name).write_text("good")
    with pytest.raises(ShtmlError):
        save(name, tree)
    assert Path(name).read_text() == "good"


def test_a_full_disk_leaves_the_old_file(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save("a.html", ("p", "good"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ShtmlError, match="No space"):
        save("a.html", ("p", "new"))
    assert text(load("a.html")) == "good"
    assert os.listdir() == ["a.html"]


@pytest.mark.parametrize(
    ("content", "is_xml"),
    [
        ("<catalog><link>u</link></catalog>", True),
        ('<?xml version="1.0"?><a><![CDATA[<html>]]></a>', True),
        ('<?xml version="1.0"?><!-- c --><!DOCTYPE html><html xmlns="x"><br>', False),
        ("<p>(a note)", False),
        ("(a note) in words", False),
    ],
)
def test_with_no_suffix_the_content_decides(content, is_xml):
    Path("file").write_text(content)
    assert load("file") == (parse_xml if is_xml else parse)(content)
    assert load("file", syntax="html") == parse(content)


def test_json_reads_back():
    for tree in (parse(PAGE), [("a",), "b"]):
        save("tree.json", tree)
        assert load("tree.json") == tree
    Path("other.json").write_text('{"a": 1}')
    with pytest.raises(ShtmlError, match="not a tree"):
        load("other.json")


def test_a_query_is_no_suffix_and_a_film_no_page(serve):
    site = serve(
        {
            "/t.json?raw=1": (200, {}, '["p", "x"]'),
            "/get?f=a.json": (200, {}, "<p>x"),
            "/film": (200, {"Content-Type": "video/mp4"}, "frames"),
        }
    )
    assert load(f"{site.url}/t.json?raw=1") == ("p", "x")
    assert text(load(f"{site.url}/get?f=a.json")) == "x"
    assert text(load(f"{site.url}/film", syntax="html")) == "frames"
    with pytest.raises(ShtmlError, match="video/mp4, not markup"):
        load(f"{site.url}/film")
    with pytest.raises(ShtmlError, match="max_bytes must be a number"):
        load(f"{site.url}/film", max_bytes=None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('["p", "a', "cut short"),
        ('["p", ', "cut short"),
        ('["p",]', "no comma"),
        ("['p']", "double quotes"),
        ("<p>", "markup, not JSON"),
        ('(p "a")', "s-expression"),
        ('["p"]\n["q"]', "more after"),
        ('["p", None]', "None"),
    ],
)
def test_broken_json_names_the_cause(content, cause):
    Path("tree.json").write_text(content)
    with pytest.raises(ShtmlError, match=cause):
        load("tree.json")


def test_a_gzipped_document_is_within_the_limit():
    Path("big.html.gz").write_bytes(gzip.compress(b"<p>" + b"a" * 5000))
    assert len(load("big.html.gz")[1][2][1][1]) == 5000
    with pytest.raises(ShtmlError, match="limit"):
        load("big.html.gz", max_bytes=1000)


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_another_compression_is_no_page(pack):
    Path("page.html").write_bytes(pack(b"<p>a"))
    with pytest.raises(ShtmlError, match="compressed"):
        load("page.html")


@pytest.mark.parametrize("url", ["file://otherhost/etc/hosts", "file:////otherhost/x"])
def test_a_file_on_another_host_is_not_a_local_one(url):
    with pytest.raises(ShtmlError, match="another machine"):
        load(url)
