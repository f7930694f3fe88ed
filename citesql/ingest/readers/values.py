"""Reading one cell. Each reader takes stripped text, and raises ValueError with the cause."""

import datetime
import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Any

from citesql import limits
from citesql.ids import bare_id

MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", "\\N"})
FLAGS = {
    **dict.fromkeys(
        ("true", "t", "yes", "y", "1", "1.0", "1,0", "wahr", "vrai", "verdadero"), True
    ),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0", "falsch", "faux", "falso"), False),
}
NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?(e[-+]?\d{1,2})?", re.IGNORECASE)
SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([ '’]\d{3})+")
MARKED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([.,]\d{3})+")
ORCID = re.compile(r"(\d{4}-){3}\d{3}[\dX]", re.IGNORECASE)
OPENALEX_AUTHOR = re.compile(r"A\d{1,12}", re.IGNORECASE)
DOI = re.compile(r"10\.\d{4,9}/\S.*")
# The year that a date without one is given: a leap year, so that 29 February is still a date.
NO_YEAR = 4


def as_text(value: Any) -> str:
    """A typed cell as a person would have typed it: 2015.0 is '2015'."""
    if isinstance(value, str):
        return value.strip()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | Decimal) and math.isfinite(value) and value == int(value):
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, list | tuple):
        return "; ".join(map(as_text, value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value).strip()


def whole_number(text: str, comma_groups_digits: bool = False) -> int:
    if text.isdecimal() and len(text) < 20:
        return int(text)
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    if MARKED_THOUSANDS.fullmatch(plain):
        if "." in plain or not comma_groups_digits:
            raise ValueError(
                "is ambiguous, since its separator may mark thousands or decimals. "
                "Save numbers without a thousands separator"
            )
        return int(plain.replace(",", ""))
    if SPACED_THOUSANDS.fullmatch(plain):
        return int(re.sub(r"[ '’]", "", plain))
    if not NUMBER.fullmatch(plain):
        raise ValueError("is not a number")
    number = Decimal(plain.replace(",", "."))
    if number != number.to_integral_value():
        raise ValueError("is not a whole number")
    return int(number)


def count(text: str, comma_groups_digits: bool = False) -> int | None:
    if text in MISSING:
        return None
    number = whole_number(text, comma_groups_digits)
    if number < 0:
        raise ValueError("is negative, which a count cannot be")
    if number > limits.YEARLY_CITATIONS:
        raise ValueError(f"is over the limit of {limits.YEARLY_CITATIONS:,}")
    return number


def stated(text: str) -> int | None:
    """A total that a file states, or None. No total has decimals, so 1,234 is over a thousand."""
    try:
        return count(re.sub("[.,]", "", text) if MARKED_THOUSANDS.fullmatch(text) else text)
    except ValueError:
        return None


def is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"[\d.,\s'’]+", text) or NUMBER.fullmatch(text)) or text in MISSING


def age(text: str) -> int | None:
    if text in MISSING:
        return None
    number = whole_number(text)
    if abs(number) > limits.LAST_YEAR - limits.FIRST_YEAR:
        raise ValueError("is not an age in years")
    return number


@lru_cache(maxsize=4096)
def year(text: str) -> int | None:
    """A year, or the year of a date. Which part is the day does not matter."""
    if text in MISSING or text.lower() == "n.d.":
        return None
    plain = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"[12][ ,.'’]\d{3}", plain) and not plain.endswith("000"):
        number = int(plain[0] + plain[2:])
    elif NUMBER.fullmatch(plain) and not re.fullmatch(r"\d{8}", plain):
        number = whole_number(plain, comma_groups_digits=True)
    else:
        number = _year_of_date(plain)
    if not limits.FIRST_YEAR <= number <= limits.LAST_YEAR:
        raise ValueError(f"is not a year from {limits.FIRST_YEAR} to {limits.LAST_YEAR}")
    return number


def possible_year(text: str) -> int | None:
    try:
        return year(text)
    except ValueError:
        return None


def flag(text: str) -> bool | None:
    if text in MISSING:
        return None
    try:
        return FLAGS[unicodedata.normalize("NFKC", text).lower()]
    except KeyError:
        raise ValueError("is not true or false, yes or no, 1 or 0") from None


def person_id(text: str) -> str | None:
    """An ORCID or an OpenAlex author id without its prefix, if the text is one."""
    bare = bare_id(text)
    return bare if ORCID.fullmatch(bare) or OPENALEX_AUTHOR.fullmatch(bare) else None


def bare_doi(text: str) -> str | None:
    found = DOI.search(text)
    return found[0].lower() if found else None


def _year_of_date(text: str) -> int:
    import dateutil.parser

    try:
        number: int = dateutil.parser.parse(
            text, default=datetime.datetime(NO_YEAR, 1, 1), ignoretz=True
        ).year
    except (ValueError, ArithmeticError):
        raise ValueError("is not a year or a date") from None
    if f"{number:04}" not in text or number == NO_YEAR:
        raise ValueError("is not a year, or a date with a four-digit year")
    return number
