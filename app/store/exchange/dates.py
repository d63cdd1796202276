"""Dates as spreadsheets spell them. Where day and month could be either way round, nothing is guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import lru_cache

_LANGUAGES = ["en", "es", "pt", "ja", "ko", "de", "fr", "it"]
_LONGEST_DATE = 80
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_TWO_NUMBERS_FIRST = re.compile(r"\s*(\d{1,2})([/.-])(\d{1,2})[/.-]\d")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """A file with 31/03/2025 in it settles what its 01/02/2025 means."""
    orders = set()
    for found in filter(None, map(_TWO_NUMBERS_FIRST.match, cells)):
        first, second = int(found[1]), int(found[3])
        if (first > 12) != (second > 12):
            orders.add(DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else None


def read_moment(cell: str, order: DateOrder | None) -> datetime:
    """A time without a zone is UTC."""
    text = unicodedata.normalize("NFKC", cell).strip()
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # A date whose cell lost its format: days since 1900.
        return _SPREADSHEET_DAY_ZERO + timedelta(days=float(text.replace(",", ".")))
    readings = {moment for each in _orders_for(text, order) if (moment := _parsed(text, each))}
    if not readings:
        raise ValueError(f'"{cell}" is not a date. Write it as 2025-03-31.')
    if len(readings) > 1:
        raise ValueError(f'"{cell}" could have the day or the month first. Add --dates dmy or --dates mdy.')
    moment = readings.pop()
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _orders_for(text: str, order: DateOrder | None) -> list[str]:
    if re.match(r"\d{4}\D|\d+\s*[년年]", text):
        return ["YMD"]
    if order:
        return [order.upper()]
    found = _TWO_NUMBERS_FIRST.match(text)
    return (
        ["DMY"] if found and found[2] == "." else ["DMY", "MDY"]
    )  # Nobody writes the month first with dots.


@lru_cache(maxsize=4096)
def _parsed(text: str, order: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if len(text) > _LONGEST_DATE:
        return None
    import dateparser  # Slow to import, and an export's own dates never need it.

    moment: datetime | None = dateparser.parse(
        text,
        languages=_LANGUAGES,
        settings={"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    return moment
