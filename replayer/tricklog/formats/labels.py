"""Rounds and tables as people write them."""

import re

from tricklog.formats.sheets.cells import number
from tricklog.record.dates import readings


def names_a_day(round_: str) -> bool:
    """A sheet with a column for each night has the night, perhaps with no year, where a round would be."""
    label = plain_label("Round", round_)
    return bool(label) and not label.isdecimal() and bool(readings(label) or readings(f"{label} 2000"))


def plain_label(name: str, text: str) -> str:
    """The value of a Round or a Table tag, with 03, 3.0, R3 and Round 3 all as 3."""
    digits = re.sub(rf"(?i)^(?:{name}|{name[0]})[ .#-]{{0,2}}(?=[0-9])", "", text)
    value = number(re.sub(r"[.,]0*$", "", digits)) if digits[:1].isdecimal() else None
    return text if value is None or value < 0 else str(value)
