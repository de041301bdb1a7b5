"""What every kind of workbook gives."""

from collections.abc import Iterable
from typing import NamedTuple

SPREAD = 5_000_000
TOO_SPREAD = f"the workbook's cells are spread over more than {SPREAD:,} places"


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[list[str]]


def as_text(value: object) -> str:
    if isinstance(value, float) and abs(value) < 1e15 and abs(value - round(value)) < 1e-7:
        return str(round(value))
    return "" if value is None else str(value).removesuffix(" 00:00:00")
