"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def readings(text: str) -> list[date]:
    """Every day that the text can mean: none, one, or two if it is ambiguous."""
    text = re.sub(r"[0-9]{1,2}(:[0-9]{2})+.*|[0-9]{1,2} ?[ap]m\b", "", text.lower())
    text = re.sub(r"\b([12][0-9]{3})([01][0-9])([0-3][0-9])\b", r"\1 \2 \3", text)
    numbers = [int(digits) for digits in re.findall("[0-9]{1,4}", text)]
    months = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]{3,}", text) if word[:3] in _MONTHS]
    orders = []
    if months and len(numbers) == 2:
        day, year = sorted(numbers) if max(numbers) > 31 else numbers
        orders = [(year, months[0], day)]
    elif len(numbers) == 3:
        a, b, c = numbers
        orders = [(a, b, c)] if a > 31 else [(c, b, a), (c, a, b)]
    days = set()
    for year, month, day in orders:
        with suppress(ValueError):
            days.add(date(year + (2000 if year < 70 else 1900 if year < 100 else 0), month, day))
    return sorted(days)
