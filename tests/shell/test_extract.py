"""The extract command, with and without a recipe."""

import json
from pathlib import Path

from tests.support.data import command

NAMES = ["Trowel", "Rake", "Hoe", "Twine", "Gloves", "Dibber"]
SELECTORS = ["--each", "li.p", "name=.name", "price=.price | number"]
BLOCKED = "<h1>Access denied</h1>"


def page(names, link=None):
    rows = [f"<li class=p><b class=name>{n}</b> <i class=price>${len(n)}.50</i>" for n in names]
    return f"<ul>{''.join(rows)}</ul>" + (f'<a class=next href="{link}">Next</a>' if link else "")


def two_pages(serve):
    return serve({"/": page(NAMES[:4], "/2"), "/2": page(NAMES[4:])})


def test_a_linked_field_and_the_page_url(serve):
    site = serve({"/": "<li><a href=/a>A</a><li>B", "/a": "<b>3 left</b>"})
    fields = ["stock=a@href? -> b | number", "page=page_url()"]
    run = command("extract", site.url, "--each", "li", *fields)
    assert run.stdout == f"stock,page\n3,{site.url}/\n,{site.url}/\n"


def test_a_linked_dict_is_spread_over_columns(serve):
    site = serve({"/": "<li>B<li><a href=/a>A</a>", "/a": "<b>3</b><i>red</i>"})
    more = 'more = { link = "a@href?", fields = { stock = "b", colour = "i" } }'
    Path("r.toml").write_text(f'shtml-recipe = 1\neach = "li"\n[fields]\nname = ""\n{more}')
    run = command("extract", "--recipe", "r.toml", site.url)
    assert run.stdout == "name,more.stock,more.colour\nB,,\nA,3,red\n"


def test_no_rows_is_a_failure_unless_it_is_allowed():
    run = command("extract", "--each", "li", "n=", given=BLOCKED)
    assert (run.returncode, "Access denied" in run.stderr) == (1, True)
    assert command("extract", "--each", "li?", "n=", given=BLOCKED).returncode == 0


def test_a_page_without_rows_in_a_chain(serve):
    site = serve({"/": page(NAMES, "/2"), "/2": BLOCKED})
    run = command("extract", site.url, *SELECTORS, "--next", "a.next")
    assert run.returncode == 2
    assert "not the whole result" in run.stderr


def test_only_a_chosen_limit_ends_a_chain(serve):
    site = serve({f"/{n}": page(["Rake"], f"/{n + 1}" if n < 205 else None) for n in range(206)})
    words = ["extract", f"{site.url}/0", *SELECTORS, "--next", "a.next"]
    assert command(*words).stderr == "206 rows from 206 pages.\n"
    assert "--max-pages, after 2 pages" in command(*words, "--max-pages", "2").stderr


def test_a_next_link_that_is_not_followed_is_said(serve):
    site = serve({"/": page(NAMES), "/away": page(NAMES, "http://other.test/")})
    run = command("extract", site.url, f"{site.url}/away", *SELECTORS, "--next", "a.next")
    assert "leads to no other page" in run.stderr
    assert "leads to another site" in run.stderr


def test_an_example_is_only_text():
    rows = "<ul><li><b>a | number</b><i>x -> y</i><li><b>c</b><i>d</i></ul>"
    run = command("extract", "--like", "one=a | number", "two=x -> y", given=rows)
    assert run.stdout == "one,two\na | number,x -> y\nc,d\n"


def test_a_recipe_prints_all_of_its_rows_or_none(serve):
    site = two_pages(serve)
    first = command("extract", site.url, *SELECTORS, "--next", "a.next", "--save", "shop.toml")
    again = command("extract", "--recipe", "shop.toml")
    assert (again.returncode, again.stdout, again.stdout.count("\n")) == (0, first.stdout, 7)
    site.routes["/2"] = page(NAMES[4:]).replace("$", "NEW ")
    failed = command("extract", "--recipe", "shop.toml", "--to", "json")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "reads 'NEW 6.50'" in failed.stderr
    assert command("extract", "--recipe", "shop.toml", "--save", "shop.toml").returncode == 0
    assert command("extract", "--recipe", "shop.toml").returncode == 0


def test_a_block_page_is_not_replayed(serve):
    site = two_pages(serve)
    command("extract", site.url, *SELECTORS, "--next", "a.next", "--save", "shop.toml")
    words = ["extract", "--recipe", "shop.toml", "--archive", "shop.warc.gz"]
    good = site.routes["/"]
    site.routes["/"] = BLOCKED + "<a class=next href=/2>Next</a>"
    assert command(*words).returncode == 1
    site.routes["/"] = good
    assert command(*words).returncode == 0


def test_a_saved_page_keeps_its_url():
    Path("a.html").write_text("<li><a href=x>x</a>")
    url = ["--url", "http://shop.test/"]
    command("extract", "a.html", *url, "--each", "li", "u=a@href", "--save", "r.toml")
    assert command("extract", "--recipe", "r.toml").stdout == "u\nhttp://shop.test/x\n"


def test_repair_rewrites_the_file_only_if_it_is_sure():
    Path("a.html").write_text(page(NAMES))
    command("extract", "a.html", *SELECTORS, "--save", "r.toml")
    Path("a.html").write_text(page(NAMES).replace("price", "cost"))
    repaired = command("extract", "--recipe", "r.toml", "--repair")
    assert (repaired.returncode, ".cost | number" in repaired.stdout) == (0, True)

    before = Path("r.toml").read_bytes()
    Path("a.html").write_text("<div><p><b>Axe</b> <u>€1</u><p><b>Jug</b> <u>€2</u></div>")
    unsure = command("extract", "--recipe", "r.toml", "--repair")
    assert (unsure.returncode, "--like" in unsure.stderr) == (1, True)
    assert Path("r.toml").read_bytes() == before

    command("extract", "--recipe", "r.toml", "--repair", "--like", "name=Axe", "price=€1")
    rows = json.loads(command("extract", "--recipe", "r.toml", "--to", "json").stdout)
    assert rows == [{"name": "Axe", "price": 1}, {"name": "Jug", "price": 2}]


def test_a_next_link_that_redirects_to_an_earlier_page_fails(serve):
    def chain(target):
        routes = {"/1": page(NAMES, "/2"), "/2": page(["Axe"], "/3")}
        site = serve(routes | {"/3": (302, {"Location": target}, b"")})
        return command("extract", f"{site.url}/1", *SELECTORS, "--next", "a.next")

    assert chain("/1").returncode == 2
    assert "redirects to the earlier page" in chain("/1").stderr
    assert chain("/2").returncode == 0


def test_like_prints_what_the_example_left_in_doubt():
    rows = "<table><tr><td>Oak<td>1<td>1<tr><td>Ash<td>4<td>9<tr><td>Elm<td>2<td>7</table>"
    run = command("extract", "--like", "name=Oak", "posts=1", given=rows)
    assert "has its 'posts' in two places" in run.stderr


def test_table_takes_the_bold_row_below_a_marked_title():
    rows = "<table><thead><tr><th colspan=2>Title</thead><tr><td><b>A</b><td><b>B</b><tr><td>1<td>2"
    assert command("table", given=rows).stdout == "A,B\n1,2\n"
