"""From bytes to text, by the rules of HTML and of XML."""

import codecs
import re

from shtml.errors import ParseError, brief
from shtml.host import IN_BROWSER
from shtml.markup.decoder import Decoder

UNKNOWN_ENCODING = (
    "unknown encoding {}; if it is none of the web's, decode the text yourself and pass that"
)
_UNNAMED = "x-user-defined"  # No page can name this one, so it tells that none was named.
_MAX_HEAD = 2**16  # How many bytes html5lib searches for a <meta charset>.
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']*)""")


def known_encoding(label: str | None) -> str | None:
    """The web's name for an encoding, given any label that browsers or Python have for it."""
    if not label or not isinstance(label, str):
        return None
    import webencodings

    try:
        found = webencodings.lookup(label) or webencodings.lookup(_web_label(label))
    except (LookupError, ValueError):
        return None
    return found.name if found else None


def _web_label(python_label: str) -> str:
    """One of Python's labels as the web writes it: utf_16_le is utf-16le, utf-8-sig is utf-8."""
    name = codecs.lookup(python_label).name
    return name.replace("_", "-").removesuffix("-sig").replace("16-", "16")


def sniff_html(data: bytes, charset: str | None) -> tuple[str, bool]:
    """The encoding that a browser would choose, and whether the page or its server named it."""
    if IN_BROWSER:
        return sniff_with_html5lib(data, charset)
    import turbohtml

    doc = turbohtml.parse(data, encoding=charset, positions=False)
    return (doc.encoding or "utf-8").lower(), doc.encoding_confidence == "certain"


def sniff_with_html5lib(data: bytes, charset: str | None) -> tuple[str, bool]:
    """`sniff_html` for where turbohtml cannot run. html5lib is slow, so it sees only the head."""
    from html5lib import HTMLParser

    head = re.split(rb"(?i)<body", data, maxsplit=1)[0][:_MAX_HEAD]
    parser = HTMLParser()
    parser.parse(head, transport_encoding=charset, default_encoding=_UNNAMED, useChardet=False)
    if parser.documentEncoding != _UNNAMED:
        return parser.documentEncoding, True
    # Left to itself, html5lib would never choose UTF-8.
    is_utf8 = data.decode(errors="ignore").encode() == data
    encoding = "utf-8" if is_utf8 else "windows-1252"
    return encoding, False


def decode_html(data: str | bytes, charset: str | None = None) -> tuple[str, str]:
    """The text of a page, and the encoding that it was in."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff"), "utf-8"
    encoding, _ = sniff_html(data, charset)
    decoder = Decoder(encoding, is_strict=False)
    return decoder.decode(data, final=True), decoder.encoding


def declared_in_xml(head: bytes) -> str:
    """The encoding that an XML declaration names."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise ParseError(UNKNOWN_ENCODING.format("UTF-32"), 1, 1)
    if head.startswith((b"<\0", b"\0<")):
        return "utf-16le" if head[0] else "utf-16be"
    found = _DECLARATION.match(head)
    label = found[1].decode("latin-1") if found else "utf-8"
    encoding = known_encoding(label)
    if encoding is None:
        raise ParseError(UNKNOWN_ENCODING.format(brief(label)), 1, 1)
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if encoding.startswith("utf-16") else encoding


def decode_strictly(data: str | bytes, encoding: str) -> tuple[str, str]:
    """The text of a file, and the encoding that it was in. A byte that does not fit is an error."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff"), "utf-8"
    decoder = Decoder(encoding, is_strict=True)
    return decoder.decode(data, final=True), decoder.encoding


def decode_xml(data: str | bytes, charset: str | None = None) -> tuple[str, str]:
    """The text of an XML document, and the encoding that it was in."""
    if isinstance(data, str):
        return decode_strictly(data, "utf-8")
    return decode_strictly(data, charset or declared_in_xml(data))


def with_newlines(text: str) -> str:
    r"""The text with every line ending in \n alone."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
