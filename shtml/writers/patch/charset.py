"""Which encoding a file had when a tree was read from it."""

import re
from contextlib import suppress
from typing import NamedTuple

from shtml.errors import ParseError, ShtmlError
from shtml.markup.decoder import ALWAYS_ASCII, MARKS, decode_piece
from shtml.markup.encodings import declared_in_xml, decode_html, known_encoding
from shtml.tree.grammar import ENCODING, Tree, note
from shtml.writers.xml import write_xml

_SEPARATORS = re.compile(rb"[%s]+" % ALWAYS_ASCII)
_SAMPLE = 200  # So many words that are not ASCII are looked for in the tree.


class Charset(NamedTuple):
    name: str | None  # None for the one that the file itself implies.
    is_certain: bool = True  # If not, new text is best written in ASCII, which reads alike in all.


def charset_of(old: bytes, syntax: str, tree: Tree) -> Charset:
    """The encoding that the document notes, unless the tree shows that this is another file."""
    words = [word for word in _SEPARATORS.split(old) if not word.isascii()][:_SAMPLE]
    if not words or old.startswith(tuple(MARKS.values())):
        return Charset(None)
    texts = write_xml(tree)

    def words_in_tree(encoding: str | None) -> int:
        """How many of the file's words the tree has, when they are read in this encoding."""
        if not encoding:
            return 0
        return len([word for word in words if decode_piece(word, encoding) in texts])

    implied = own_encoding(old, syntax)
    own = words_in_tree(implied)
    noted = known_encoding("".join(note(ENCODING, tree)))
    if noted:
        if noted == implied or words_in_tree(noted) < own:
            return Charset(None)
        return Charset(noted, is_certain=words_in_tree(noted) > own)
    if own < len(words) / 2:
        import webencodings

        others = sorted(set(webencodings.LABELS.values()) - {"replacement"})
        if any(words_in_tree(other) > max(own, len(words) / 2) for other in others):
            raise ShtmlError(
                "this tree was read from the file in another encoding than the file implies; "
                "give save the same encoding=, or the whole document from load"
            )
    return Charset(None)


def own_encoding(data: bytes, syntax: str) -> str | None:
    """The encoding in which a file is read if none is named."""
    with suppress(ParseError):
        return decode_html(data)[1] if syntax == "html" else declared_in_xml(data)
    return None
