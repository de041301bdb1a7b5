"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME_OF_DAY = re.compile(r"[0-9]{1,2}(:[0-9]{2})+.*|[0-9]{1,2} ?[ap]m\b")
_RUN_TOGETHER = re.compile(r"\b([12][0-9]{3})([01][0-9])([0-3][0-9])\b")  # 20260306


def readings(text: str) -> list[date]:
    """Every day that the text can mean: none, one, or two if it is ambiguous."""
    text = _TIME_OF_DAY.sub("", text.lower())
    text = _RUN_TOGETHER.sub(r"\1 \2 \3", text)
    numbers = [int(digits) for digits in re.findall("[0-9]{1,4}", text)]
    months = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]{3,}", text) if word[:3] in _MONTHS]
    days = set()
    for year, month, day in _orders(numbers, months):
        with suppress(ValueError):
            days.add(date(_full_year(year), month, day))
    return sorted(days)


def _orders(numbers: list[int], named_months: list[int]) -> list[tuple[int, int, int]]:
    """Each year, month and day that these may be."""
    if named_months and len(numbers) == 2:
        day, year = sorted(numbers) if max(numbers) > 31 else numbers
        return [(year, named_months[0], day)]
    if len(numbers) != 3:
        return []
    first, second, third = numbers
    if first > 31:
        return [(first, second, third)]
    return [(third, second, first), (third, first, second)]


def _full_year(year: int) -> int:
    if year < 70:
        return 2000 + year
    if year < 100:
        return 1900 + year
    return year
