"""The rule, as a property: no byte outside the edited nodes' own tags and texts is touched.

The pages are made here, token by token, so the test knows whose bytes are whose without asking
the patcher.
"""

import random
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import shtml
from shtml import TreeError, children, edit, load, locate, save
from shtml.shell.commands.edit import edit as edit_command

CODE = [b"{%% for x in y%d %%}", b"{{ a%d < b }}", b"<?php f(%d); ?>", b"<%%= v%d %%>"]
WORDS = [b"w%d ", b"&copy;%d", b"a&amp;b%d", b"<!-- c%d -->"]
UNDECODABLE = [word.encode("cp1251") for word in ("Реклама", "Новости", "Да", "Ни")]
BLANKS = [b"\r\n", b" ", b"\r\n  "]
STRAYS = [b"</font>", b"</u >"]
INLINE = ["b", "i", "span"]
INSIDE = {"table": ["tr"], "tr": ["td"], "ul": ["li"], **dict.fromkeys(["p", *INLINE], INLINE)}
FLOW = ["div", "div", "b", "i", "span", "table", "ul", "p"]


class Page:
    """Tokens, each with the id of the element whose tag it is, and those of the ones around it."""

    def __init__(self, chance):
        self.chance = chance
        self.tokens = []
        self.ids = []
        self.add(b"<!DOCTYPE html><meta charset=utf-8><body>", None, ())
        for _ in range(3):
            self.element(chance.choice(FLOW), ())
        self.add(b"</body>\r\n</html>\r\n", None, ())

    def add(self, data, owner, around):
        self.tokens.append((data, owner, around))

    def element(self, name, around):
        """Add an element. Return whether its end tag is written."""
        chance = self.chance
        own = f"e{len(self.ids)}"
        self.ids.append(own)
        spelt = chance.choice([name, name.upper()])
        quote = chance.choice(["", "'", '"'])
        self.add(f"<{spelt}  id={quote}{own}{quote}>".encode(), own, around)
        inside = (*around, own)
        is_closed = True
        for _ in range(chance.randint(1, 3)):
            if is_closed:  # Or else the leaf would be part of the element before.
                self.leaf(inside)
            if len(around) < 3 or name in ("table", "tr", "ul"):
                is_closed = self.element(chance.choice(INSIDE.get(name, FLOW)), inside)
        is_misnested = name in ("b", "i") and chance.random() < 0.05
        if is_misnested:
            self.add(b"<em>", None, inside)
        if name in ("li", "td", "tr") and chance.random() < 0.5:
            return False
        self.add(f"</{spelt}>".encode(), own, around)
        if is_misnested:
            self.add(b"</em>", None, around)
        return True

    def leaf(self, around):
        pool = self.chance.choice([CODE, WORDS, UNDECODABLE, BLANKS, BLANKS, STRAYS])
        data = self.chance.choice(pool)
        self.add(data % len(self.tokens) if b"%d" in data else data, None, around)

    def data(self):
        return b"".join(data for data, _, _ in self.tokens)

    def pattern(self, kinds):
        """What the file may be after the edits: every other token, in order, and little else.

        `kinds` gives the kind of edit for each id.
        """
        omitted_tags = rb"(?:</?(?:li|td|tr|TD|TR|LI|p|P|section|aside)>)*"
        pieces = []
        for data, owner, around in self.tokens:
            literal = re.escape(data)
            kind = kinds.get(owner)
            if "remove" in map(kinds.get, (owner, *around)):
                pieces.append(b"(?:%s)?" % literal)
            elif kind == "unwrap":
                pieces.append(b"(?:%s)?" % literal if data.startswith(b"</") else b"")
            elif kind == "rename":
                pieces.append(b"(?:%s|%s)" % (re.sub(rb"\w+", b"aside", data, count=1), literal))
            elif kind == "set" and not data.startswith(b"</"):
                pieces.append(re.escape(data[:-1] + b' k="v">'))
            else:
                pieces.append(literal)
        return re.compile(omitted_tags.join(pieces))


CHANGES = {
    "set": (shtml.set_attr("k", "v"), ["--set", "k=v"]),
    "rename": (lambda node: ("aside", *node[1:]), ["--rename", "aside"]),
    "unwrap": (children, ["--unwrap"]),
    "remove": (lambda node: [], ["--remove"]),
    "wrap": (shtml.wrap("section"), None),
}


def words(tree):
    """The tree, less the blanks, which may fall on either side of a tag that is left out."""
    return re.sub(r"\s|</?tbody>", "", shtml.to_html(tree))


def saved(path, wanted):
    """None, or the message of the refusal."""
    try:
        save(path, wanted)
    except TreeError as error:
        return str(error)
    return None


def commanded(path, selector, options):
    run = CliRunner().invoke(edit_command, [selector, str(path), *options, "--in-place"])
    assert run.exit_code == 0 or isinstance(run.exception, shtml.ShtmlError)
    return str(run.exception) if run.exit_code else None


def try_one(seed):
    """Make one edit both ways. Return its kind, and whether it was made."""
    chance = random.Random(seed)
    page = Page(chance)
    kind = chance.choice(list(CHANGES))
    change, options = CHANGES[kind]
    chosen = set(chance.sample(page.ids, chance.randint(1, 2)))
    selector = ", ".join(f"#{own}" for own in sorted(chosen))
    path = Path("page.html")
    path.write_bytes(page.data())
    doc = load(path)
    wanted = edit(locate(selector, doc), change, doc)
    ways = [lambda: saved(path, wanted)]
    if options:
        ways.append(lambda: commanded(path, selector, options))
    for way in ways:
        path.write_bytes(page.data())
        if refusal := way():
            assert re.search(r"line \d+", refusal), seed
            assert path.read_bytes() == page.data(), seed
        else:
            assert page.pattern(dict.fromkeys(chosen, kind)).fullmatch(path.read_bytes()), seed
            assert words(load(path)) == words(wanted), seed
    return kind, not refusal


@pytest.mark.parametrize("first", [0, pytest.param(1000, marks=pytest.mark.slow)])
def test_an_edit_keeps_every_other_byte_or_is_refused(first):
    outcomes = Counter(try_one(seed) for seed in range(first, first + 100))
    assert outcomes["set", False] == 0
    assert all(outcomes[kind, True] >= 3 for kind in CHANGES)


def try_several(seed):
    """Make edits of several kinds, and save once. Return whether that was done."""
    chance = random.Random(seed)
    page = Page(chance)
    kinds = {own: chance.choice(list(CHANGES)) for own in chance.sample(page.ids, 3)}
    path = Path("page.html")
    path.write_bytes(page.data())
    wanted = load(path)
    for own, kind in kinds.items():
        wanted = edit(locate(f"#{own}", wanted), CHANGES[kind][0], wanted)
    if refusal := saved(path, wanted):
        assert re.search(r"line \d+", refusal), seed
        assert path.read_bytes() == page.data(), seed
        return False
    assert page.pattern(kinds).fullmatch(path.read_bytes()), seed
    assert words(load(path)) == words(wanted), seed
    return True


@pytest.mark.slow
def test_several_edits_in_one_save_keep_every_other_byte_or_are_refused():
    assert Counter(map(try_several, range(100)))[True] >= 20


# The first six read alike in pairs, though a byte or an escape tells them apart.
CONTENTS = [
    *UNDECODABLE,
    b"&lt;%= a %&gt;",
    b"<%= a %>",
    b"b <%= x %>",
    b"{{ a > b }} c",
    b"<?= $a ?>",
    b"<a href='<?php echo $u; ?>' {% if a %}hidden{% endif %}>d</a>",
    b'<%= link_to "<b>x</b>" %>',
]


def in_order_of_class(node):
    return (node[0], *sorted(children(node), key=lambda item: shtml.attrs(item).get("class", "")))


def try_moves(seed):
    """Remove, sort, copy and change the items of a list. Return whether that was saved."""
    chance = random.Random(seed)
    items = [(chance.choice(["", "", "a", "b"]), each) for each in chance.sample(CONTENTS, 4)]
    old = b"<meta charset=utf-8><ul>"
    for name, content in items:
        old += b"<li class=%s>" % name.encode() if name else b"<li>"
        old += content + b"</li>"
    path = Path("page.html")
    path.write_bytes(old + b"</ul>")
    wanted = load(path)
    if chance.random() < 0.5:
        wanted = edit(locate(".a", wanted), lambda node: [], wanted)
        items = [item for item in items if item[0] != "a"]
    if chance.random() < 0.7:
        wanted = edit("ul", in_order_of_class, wanted)
        items.sort(key=lambda item: item[0])
    if chance.random() < 0.3:
        wanted = edit(locate(".b", wanted), lambda node: [node, node], wanted)
        items = [item for item in items for _ in range(2 if item[0] == "b" else 1)]
    change, _ = CHANGES[chance.choice(["set", "rename"])]
    wanted = edit(locate("li", wanted), change, wanted)
    if saved(path, wanted):
        assert path.read_bytes() == old + b"</ul>", seed
        return False
    found = re.findall(rb"<(?:li|aside)\b[^>]*>(.*?)</(?:li|aside)>", path.read_bytes())
    assert found == [content for _, content in items], seed
    return True


def test_what_is_moved_and_changed_keeps_its_bytes_or_is_refused():
    assert Counter(map(try_moves, range(300)))[True] >= 150
