"""From names as XML writes them to names as a tree has them."""

from typing import TypeAlias

from shtml.errors import ParseError
from shtml.markup.names import Prefixes, prefix_table

Declared: TypeAlias = tuple[str, str, str]  # A namespace's id, its URI and its prefix.


class Scope(dict[str, str]):
    """The prefixes in force at an element. It maps each `prefix:local` to `URI:local`."""

    def __init__(self, namespaces: Prefixes, strict: bool) -> None:
        self._short = {uri: short for short, uri in reversed(prefix_table(namespaces).items())}
        self._strict = strict
        self._ids: dict[str, str] = {}  # For each prefix, what the tree's names begin with.
        self.rebound: dict[str, str] = {}  # The prefixes that have a second meaning here.

    def __missing__(self, written: str) -> str:
        prefix, _, local = written.rpartition(":")
        if not local or written[0] == ":":
            raise ParseError(f"the name {written} begins or ends with a colon")
        space = self._ids.get(prefix)
        if not space and self._strict and prefix not in ("", "xml"):
            raise ParseError(f"the prefix {prefix} is not declared")
        return self.setdefault(written, f"{space}:{local}" if space else written)

    def enter(
        self, name: str, attrs: dict[str, str]
    ) -> tuple["Scope", dict[str, str], list[Declared]]:
        """The scope inside a start tag, its attributes as a tree has them, and what it declares."""
        if "xmlns" not in attrs and ":" not in "".join(attrs):
            return self, attrs, []
        uris = {key[6:]: attrs.pop(key) for key in list(attrs) if _is_declaration(key)}
        uris.pop("xml", None)
        scope = self._declaring(uris) if uris else self
        resolved = {scope[key] if ":" in key else key: value for key, value in attrs.items()}
        if len(resolved) < len(attrs):
            raise ParseError(f"<{name}> has one attribute twice, under two prefixes")
        return scope, resolved, [(scope._ids[p], uri, p) for p, uri in uris.items() if uri]

    def _declaring(self, uris: dict[str, str]) -> "Scope":
        inner = Scope(None, self._strict)
        inner._short, inner.rebound = self._short, self.rebound
        inner._ids = self._ids | {prefix: self._short.get(uri, uri) for prefix, uri in uris.items()}
        return inner


def _is_declaration(key: str) -> bool:
    if key.startswith("xmlns:") and (key.count(":") > 1 or key == "xmlns:"):
        raise ParseError(f"{key} declares no valid prefix")
    return key.partition(":")[0] == "xmlns"
