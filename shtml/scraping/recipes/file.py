"""A recipe as a TOML file. docs/recipes.md describes the format."""

import os
import re
import tomllib
from dataclasses import MISSING, Field, asdict, fields
from difflib import get_close_matches
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from shtml.errors import ParseError, QueryError, ShtmlError, brief
from shtml.queries.locate import as_query
from shtml.scraping.fields import as_field
from shtml.scraping.fields.rows import as_each
from shtml.scraping.recipes.opener import READING_OPTIONS, is_url
from shtml.scraping.recipes.plan import Plan
from shtml.scraping.recipes.profile import ColumnProfile, Profile
from shtml.scraping.recipes.secrets import without_secrets
from shtml.writers.files import write_file

FORMAT = 1

_VERSION_KEY = "shtml-recipe"
_KEYS: dict[str, Any] = {
    _VERSION_KEY: int,
    "source": str | list[str],
    "each": str,
    "next": str,
    "reading": dict[str, str],
    "fields": dict[str, Any],
    "rows": list[dict[str, str | list[str]]],
    "profile": dict[str, Any],
}
_KINDS = {int: "a whole number", str: "a text in quotes", list: "a list", dict: "a table"}
_OPENING = "# Run this with: shtml extract --recipe FILE\n"
_REMEMBERED = "\n# The rest is what the selectors gave. shtml compares each page with it.\n"
_DECLARATION = re.compile(rf"""^\W*{_VERSION_KEY}\W*=""", re.MULTILINE)

AnyPath = str | os.PathLike[str]


def write_recipe(path: AnyPath, recipe: Plan) -> None:
    """Write the whole file, or leave the old one as it was."""
    import tomli_w

    require_replaceable(path)
    settings = {
        _VERSION_KEY: FORMAT,
        "source": _each_source(recipe.source, _stored_source, _folder(path)),
        "each": recipe.each,
        "next": recipe.next,
        "reading": {name: without_secrets(value) for name, value in recipe.reading.items()},
        "fields": recipe.fields,
    }
    text = _OPENING + tomli_w.dumps({key: value for key, value in settings.items() if value})
    if recipe.rows or recipe.profile:
        text += _REMEMBERED
    for row in recipe.rows:
        text += "\n[[rows]]\n" + tomli_w.dumps(_without_blanks(row))
    if recipe.profile:
        text += "\n" + tomli_w.dumps({"profile": _without_blanks(asdict(recipe.profile))})
    write_file(path, _with_short_lists(text).encode(errors="replace"))


def require_replaceable(path: AnyPath) -> None:
    """Raise an error if a recipe that is saved here would destroy a file of another kind."""
    file = Path(path).expanduser()
    if not file.is_file() or not file.stat().st_size:
        return
    if not _DECLARATION.search(_bytes_of(path).decode(errors="replace")):
        raise ShtmlError(f"{path} is not a recipe, so it was left as it is; choose another name")


def read_recipe(path: AnyPath) -> dict[str, Any]:
    """The arguments for a `Recipe`. Whatever is wrong with the file is a ParseError."""
    try:
        return _arguments(tomllib.loads(_bytes_of(path).decode("utf-8-sig")), _folder(path))
    except UnicodeDecodeError:
        error = ParseError("a recipe must be in UTF-8; save it again with that encoding")
    except tomllib.TOMLDecodeError as cause:
        error = ParseError(f"this is not valid TOML, as a recipe must be: {cause}")
    except ParseError as cause:
        error = cause
    error.source = str(path)
    raise error


def _bytes_of(path: AnyPath) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise ShtmlError(f"expected the path of a recipe, got {brief(path)}")
    try:
        return Path(path).expanduser().read_bytes()
    except (OSError, ValueError) as error:
        raise ShtmlError(f"{path}: {getattr(error, 'strerror', error)}") from None


def _arguments(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    _check_version(table)
    _check_table(table, _KEYS, ["each", "fields"], "")
    _check_table(table.get("reading", {}), dict.fromkeys(READING_OPTIONS, str), [], "reading.")
    _check_selectors(table)
    names = table["fields"]
    return {
        "source": _each_source(table.get("source") or None, _found_source, folder),
        "each": table["each"],
        "fields": table["fields"],
        "next": table.get("next") or None,
        "rows": [dict.fromkeys(names) | row for row in table.get("rows", [])],
        "profile": _profile(table["profile"]) if "profile" in table else None,
        "reading": table.get("reading", {}),
    }


def _check_version(table: dict[str, Any]) -> None:
    version = table.get(_VERSION_KEY)
    if version is None:
        raise ParseError(f"this is not a recipe: it lacks the line {_VERSION_KEY} = {FORMAT}")
    if type(version) is not int or version < 1:
        raise ParseError(f"{_VERSION_KEY} must be a number such as {FORMAT}, not {brief(version)}")
    if version > FORMAT:
        raise ParseError(
            f"this recipe has format {version}, and this shtml reads only format {FORMAT}; "
            "upgrade shtml"
        )


def _check_selectors(table: dict[str, Any]) -> None:
    if not table["fields"]:
        raise ParseError('[fields] is empty; add a line such as name = "h2"')
    try:
        key = "each"
        as_each(table["each"])
        if table.get("next"):
            key = "next"
            as_query(table["next"])
        for name, written in table["fields"].items():
            key = f"fields.{name}"
            as_field(written)
    except QueryError as error:
        raise ParseError(f"{key}: {error}") from None


def _profile(table: dict[str, Any]) -> Profile:
    columns = table.get("columns", {})
    _check_table({"columns": columns}, {"columns": dict[str, dict[str, Any]]}, [], "profile.")
    profiles = {}
    for name, column in columns.items():
        profiles[name] = _instance(ColumnProfile, column, f"profile.columns.{name}.")
    profile: Profile = _instance(Profile, table | {"columns": profiles}, "profile.")
    for name, column in profiles.items():
        if column.filled > profile.rows or not column.looks:
            raise ParseError(f"profile.columns.{name} is damaged; remove it, or record it again")
    return profile


def _instance(kind: Any, table: dict[str, Any], prefix: str) -> Any:
    """The dataclass that a table describes."""
    parts = fields(kind)
    required = [part.name for part in parts if _has_no_default(part)]
    _check_table(table, {part.name: part.type for part in parts}, required, prefix)
    return kind(**table)


def _has_no_default(part: Field[Any]) -> bool:
    return part.default is MISSING and part.default_factory is MISSING


def _check_table(
    table: dict[str, Any], kinds: dict[str, Any], required: list[str], prefix: str
) -> None:
    """Raise ParseError if a table has an unknown key or a wrong type, or lacks a required key.

    `kinds` has the type for each key. `prefix` is the table's own name, for the message.
    """
    for key, value in table.items():
        if key not in kinds:
            close = get_close_matches(key.lower(), kinds, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(kinds)}"
            raise ParseError(f"a recipe has no key {brief(prefix + key)}; {advice}")
        if not _is_of_kind(value, kinds[key]):
            raise ParseError(f"{prefix}{key} must be {_kind_name(kinds[key])}, not {brief(value)}")
    for key in required:
        if key not in table:
            raise ParseError(f"the key {prefix}{key} is missing")


def _is_of_kind(value: object, kind: Any) -> bool:
    """Does a value fit an annotation, such as list[str]? A number must be a count."""
    if kind is Any:
        return True
    if isinstance(kind, UnionType):
        return any(_is_of_kind(value, one) for one in get_args(kind))
    if get_origin(kind) is list:
        return isinstance(value, list) and all(
            _is_of_kind(item, get_args(kind)[0]) for item in value
        )
    if get_origin(kind) is dict:
        inner = get_args(kind)[1]
        return isinstance(value, dict) and all(_is_of_kind(item, inner) for item in value.values())
    if kind is int:
        return type(value) is int and value >= 0
    return isinstance(value, kind)


def _kind_name(kind: Any) -> str:
    if isinstance(kind, UnionType):
        return " or ".join(map(_kind_name, get_args(kind)))
    return _KINDS[get_origin(kind) or kind]


def _without_blanks(table: dict[str, Any]) -> dict[str, Any]:
    """Return a table without its None values, empty texts and empty lists, at any depth.

    TOML has no None. The key "written" is kept, since an empty selector means the row itself.
    """
    kept = {}
    for key, value in table.items():
        if key == "written":
            kept[key] = value
        elif isinstance(value, dict):
            kept[key] = _without_blanks(value)
        elif value not in (None, "", []):
            kept[key] = value
    return {key: value for key, value in kept.items() if value is not None}


def _with_short_lists(text: str) -> str:
    """Return the TOML with each list of texts on one line.

    tomli-w gives each item of a list a line of its own. One line is easier to read.
    """

    def joined(found: re.Match[str]) -> str:
        items = [line.strip() for line in found[1].split("\n") if line]
        return f"= [{' '.join(items).removesuffix(',')}]"

    return re.sub(r'= \[\n((?:    ".*",\n)+)\]', joined, text)


def _folder(path: AnyPath) -> Path:
    return Path(path).expanduser().resolve().parent


def _each_source(source: Any, change: Any, folder: Path) -> Any:
    """Apply `change` to a source, or to each in a list of them. None stays None."""
    if isinstance(source, list):
        return [change(one, folder) for one in source]
    return source and change(source, folder)


def _stored_source(source: str, folder: Path) -> str:
    """Return a source as the file holds it: a URL without its secrets, or a relative path.

    The path starts from the recipe's folder, so that the two can be moved together.
    """
    if is_url(source) or "://" in source:
        return without_secrets(source)
    file = Path(source).expanduser().absolute()
    file = file.parent.resolve() / file.name
    if file.drive != folder.drive:
        return str(file)
    return Path(os.path.relpath(file, folder)).as_posix()


def _found_source(source: str, folder: Path) -> str:
    """Return the URL or the absolute path that a stored source stands for."""
    if is_url(source) or "://" in source:
        return source
    return os.path.normpath(folder / os.path.expanduser(source))
