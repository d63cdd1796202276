"""Dates as spreadsheets spell them. Where day and month could be either way round, nothing is guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cache

from app.store.notes.terms import fold

_CLOCK = re.compile(
    r"[t\s,]+(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*([ap])?\.?m?\.?\s*(?:z|utc|gmt|[+-][\d:]+)?$"
)
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """A file with 31/03/2025 in it settles what its 01/02/2025 means."""
    orders = set()
    for cell in cells:
        if found := re.match(r"\s*(\d{1,2})[/.-](\d{1,2})[/.-]\d", cell):
            first, second = map(int, found.groups())
            if (first > 12) != (second > 12):
                orders.add(DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else None


def read_moment(cell: str, order: DateOrder | None) -> datetime:
    """A time without a zone is UTC."""
    text = fold(cell).strip()
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # A date whose cell lost its format: days since 1900.
        return _SPREADSHEET_DAY_ZERO + timedelta(days=float(text.replace(",", ".")))
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        moment = _spelled_moment(text, cell, order)
    if not 1990 <= moment.year <= 2200:
        raise ValueError(f'"{cell}" is not a likely date. Write it as 2025-03-31.')
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class _Ambiguous(ValueError):
    pass


def _spelled_moment(text: str, cell: str, order: DateOrder | None) -> datetime:
    try:
        clock = _CLOCK.search(text)
        return datetime.combine(_day(text[: clock.start()] if clock else text, order), _time(clock))
    except _Ambiguous:
        mend = "Add --dates dmy or --dates mdy."
        raise ValueError(f'"{cell}" could have the day or the month first. {mend}') from None
    except (ValueError, OverflowError):
        raise ValueError(f'"{cell}" is not a date. Write it as 2025-03-31.') from None


def _time(clock: re.Match[str] | None) -> time:
    if clock is None:
        return time()
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    return time(hour % 12 + 12 * (clock[4] == "p") if clock[4] else hour, minute, second)


def _day(text: str, order: DateOrder | None) -> date:
    numbers = re.findall(r"\d+", text)
    # The last name wins, because "mar" is also a Spanish weekday, and weekdays come first.
    if months := [_months()[word] for word in re.findall("[a-z]+", text) if word in _months()]:
        day, year = reversed(numbers) if numbers and len(numbers[0]) == 4 else numbers
        return date(_year(year), months[-1], int(day))
    first, second, third = numbers
    if len(first) == 4 or re.search("[년年]", text):
        return date(_year(first), int(second), int(third))
    day_first, month_first = (int(second), int(first)), (int(first), int(second))
    if order is None and int(first) != int(second) and max(day_first) <= 12 and "." not in text:
        raise _Ambiguous
    is_month_first = order is DateOrder.MONTH_FIRST if order else int(second) > 12
    return date(_year(third), *(month_first if is_month_first else day_first))


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= 90 else 2000)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # Slow to import, and most files never need it.

    return {
        fold(name).rstrip("."): number
        for language in ("de", "fr", "it", "pt", "es", "en")
        for names in (
            get_month_names("wide", locale=language),
            get_month_names("abbreviated", locale=language),
        )
        for number, name in names.items()
    }
