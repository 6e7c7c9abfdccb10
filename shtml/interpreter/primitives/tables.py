"""Hash tables, as Guile has them. library/tables.scm builds SRFI 69's and R6RS's on these.

The procedure says how keys are compared: hash-ref by equal?, and hashq-ref and hashv-ref by eqv?.
Entries stay in the order in which they were added.
"""

import zlib
from collections.abc import Callable, Hashable

from shtml.interpreter.equivalence import equal_key, eqv_key
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import primitive
from shtml.interpreter.printer import written
from shtml.interpreter.values import Opaque, Pair, String, Value, make_list

HASH_BOUND = 2**32


class HashTable(Opaque):
    """An entry is a pair of a key and its value. `options` belongs to library/tables.scm."""

    __slots__ = ("entries", "options")
    kind = "hash-table"

    def __init__(self, options: Value) -> None:
        self.entries: dict[Hashable, Pair] = {}
        self.options = options


@primitive("%make-table")
def make_table(options: Value) -> HashTable:
    return HashTable(options)


@primitive("%table-options")
def table_options(table: HashTable) -> Value:
    return table.options


@primitive("%table-entries")
def table_entries(table: HashTable) -> Value:
    return make_list(table.entries.values())


@primitive("hash-table?", "hashtable?")
def is_table(value: Value) -> bool:
    """Is this a hash table?"""
    return isinstance(value, HashTable)


@primitive("hash-table-size", "hashtable-size")
def table_size(table: HashTable) -> int:
    """The number of entries."""
    return len(table.entries)


@primitive("hash-clear!")
def clear_table(table: HashTable) -> None:
    """Remove every entry."""
    table.entries.clear()


def _define_accessors(prefix: str, key_of: Callable[[Value], Hashable]) -> None:
    @primitive(f"{prefix}-ref")
    def look_up(table: HashTable, key: Value, default: Value = False) -> Value:
        """The value for a key. If there is none, the default, or #f."""
        entry = table.entries.get(key_of(key))
        return default if entry is None else entry.cdr

    @primitive(f"{prefix}-set!")
    def store(table: HashTable, key: Value, value: Value) -> Value:
        """Give a key this value."""
        find_or_add_entry(table, key, value).cdr = value
        return value

    @primitive(f"{prefix}-remove!")
    def remove(table: HashTable, key: Value) -> Value:
        """Remove the entry for a key, and return it, or #f."""
        return table.entries.pop(key_of(key), False)

    @primitive(f"{prefix}-get-handle")
    def find_entry(table: HashTable, key: Value) -> Value:
        """The pair of a key and its value, or #f."""
        return table.entries.get(key_of(key), False)

    @primitive(f"{prefix}-create-handle!")
    def find_or_add_entry(table: HashTable, key: Value, value: Value) -> Pair:
        """The pair of a key and its value. If there is none, one is added with this value."""
        return table.entries.setdefault(key_of(key), Pair(key, value))


_define_accessors("hash", equal_key)
_define_accessors("hashv", eqv_key)
_define_accessors("hashq", eqv_key)


def _hash_text(caller: str, text: str, bound: int) -> int:
    if bound < 1:
        raise wrong_type(caller, "a bound of 1 or more", bound)
    return zlib.crc32(text.encode(errors="replace")) % bound


@primitive("hash", "equal-hash", "symbol-hash")
def equal_hash(value: Value, bound: int = HASH_BOUND) -> int:
    """A number below the bound, which is the same for values that are equal?."""
    return _hash_text("hash", written(value), bound)


@primitive("hashq", "hashv", "hash-by-identity")
def identity_hash(value: Value, bound: int = HASH_BOUND) -> int:
    """A number below the bound, which is the same for values that are eqv?."""
    return _hash_text("hashv", str(hash(eqv_key(value))), bound)


@primitive("string-hash")
def string_hash(string: String, bound: int = HASH_BOUND) -> int:
    """A number below the bound, which is the same for strings that are string=?."""
    return _hash_text("string-hash", string.text, bound)


@primitive("string-ci-hash", "string-hash-ci")
def caseless_hash(string: String, bound: int = HASH_BOUND) -> int:
    """A number below the bound, which is the same for strings that are string-ci=?."""
    return _hash_text("string-ci-hash", string.text.casefold(), bound)
