"""A web page is a list. shtml reads HTML and XML into nested tuples; the rest is functions.

>>> doc = parse('<p>An <i>SXML</i> <a href="/x">link</a>')
>>> links(doc, base="http://shtml.test/")
['http://shtml.test/x']
>>> to_text(rename("i", "b", doc))
'An SXML link'

The tree comes last, options are keywords, and nothing changes its argument. See also
`shtml.queue`, `shtml.stream`, `shtml.textbook`, `shtml.scheme` and `shtml.htmltree`.
"""

import re as _re
from importlib import import_module as _import_module

# __init__.pyi lists the names. Each is imported at its first use, so commands start quickly.
with open(f"{__file__}i", encoding="utf-8") as _stub:
    _HOMES = {name: home for home, name in _re.findall(r"from (\S+) import (\w+) as", _stub.read())}
__all__ = [name for name, home in _HOMES.items() if home != __name__ and name != "__version__"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'shtml' has no attribute {name!r}")
    if _HOMES[name] == __name__:
        return _import_module(f"{__name__}.{name}")
    globals()[name] = value = getattr(_import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return list(_HOMES)


def load_ipython_extension(shell: object) -> None:
    """Called by `%load_ext shtml`."""
    from shtml.shell.notebook import install

    install(shell)
