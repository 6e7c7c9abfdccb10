"""The currency or measure beside a number, so that a column does not mix 500 g with 1 kg.

Only units that are listed here are known. Any other word, as in "3 reviews", is no unit.
"""

import re
import unicodedata
from dataclasses import dataclass

_DOLLARS = "USD CAD AUD NZD HKD SGD MXN BRL ARS CLP COP TWD"
_CODES = f"{_DOLLARS} EUR GBP JPY CNY INR KRW RUB TRY CHF SEK NOK DKK PLN CZK HUF ZAR".split()
# What each sign may stand for. A code stands for itself.
_CURRENCIES = {code: code for code in _CODES} | {
    "$": _DOLLARS,
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "円": "JPY",
    "元": "CNY TWD",
    "₹": "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "kr": "SEK NOK DKK",
    "zł": "PLN",
    "Kč": "CZK",
}
# The names of each measure, less the "s" of a plural.
_MEASURES = (
    "p pence", "ct cent", "% percent",
    "mg milligram", "g gr gram gramme", "kg kilo kilogram", "t ton tonne", "oz ounce", "lb pound",
    "ml millilitre milliliter", "cl", "dl", "l ltr litre liter", "gal gallon",
    "mm millimetre millimeter", "cm centimetre centimeter", "m metre meter",
    "km kilometre kilometer", "inch inches", "ft foot feet", "yd yard", "mi mile",
    "m2 sqm", "km2", "ft2 sqft", "ha hectare", "acre",
    "ms millisecond", "s sec second", "min minute", "h hr hour", "d day", "wk week", "mo month",
    "yr year",
    "byte", "kb kib", "mb mib", "gb gib", "tb tib", "kbps", "mbps", "gbps",
    "hz", "khz", "mhz", "ghz", "w watt", "kw", "wh", "kwh", "mah", "ah", "°c", "°f",
)  # fmt: skip
_MEASURE_OF = {word: words for words in _MEASURES for word in words.split()}

_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_CURRENCY_BEFORE = re.compile(rf"(?<![A-Za-z])({_SIGN})\W*$")
_CURRENCY_AFTER = re.compile(rf"[-–.,\s]*({_SIGN})(?![A-Za-z])")
_WORD_AFTER = re.compile(r"\s?(%|°?[^\W\d]+2?)")
_DIGITS = re.compile(r"\d(?:[\d.,'\s]*\d)?")


@dataclass(frozen=True)
class Unit:
    """A unit as it is written, and what it may mean: $ is any of several currencies."""

    written: str
    meanings: frozenset[str]


def unit_in(text: str) -> Unit | None:
    """The known unit of the first number in a text, if it has one.

    >>> unit_in("from £5.99/kg").written, unit_in("2 Hours ago").written, unit_in("3 reviews")
    ('£', 'Hours', None)
    """
    text = unicodedata.normalize("NFKC", text)
    digits = _DIGITS.search(text)
    if digits is None:
        return None
    before = text[: digits.start()]
    after = text[digits.end() :]
    currency = _CURRENCY_BEFORE.search(before) or _CURRENCY_AFTER.match(after)
    if currency:
        return Unit(currency[1], frozenset(_CURRENCIES[currency[1]].split()))
    word = _WORD_AFTER.match(after)
    if word is None:
        return None
    name = word[1].lower()
    measure = _MEASURE_OF.get(name) or _MEASURE_OF.get(name.removesuffix("s"))
    return Unit(word[1], frozenset([measure])) if measure else None
