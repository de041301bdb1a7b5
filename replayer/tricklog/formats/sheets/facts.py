"""What the rows say: this side scored this, in this hand or game. Facts about one game join, whatever their rows."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tricklog.formats.sheets.cells import Cell, SheetRow, number, too_large
from tricklog.formats.tgn import limits
from tricklog.record.findings import Finding
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Line
from tricklog.record.words import folded

_PARTNERS = re.compile(r"\s*[&/]\s*|\s+(?:and|\+)\s+", re.I)
END = "the end"  # the key of the part that holds a game's final totals
MOST_SEATS = 6

SideKey = frozenset[str]


def partners(side: str) -> list[str]:
    return [name for name in _PARTNERS.split(side) if name]


def side_key(side: str) -> SideKey:
    return frozenset(map(folded, partners(side)))


class BidCells(NamedTuple):
    bidder: str  # empty where the sheet does not say
    bid: Cell
    tricks: list[Cell]


@dataclass
class GamePart:
    """A hand, or a row of totals before, between or after the hands."""

    before: list[Line] = field(default_factory=list)  # lines above the contract; the first is the Hand line
    bid: BidCells | None = None
    more: list[Line] = field(default_factory=list)
    # Several rows may report one number, so each has a list of cells.
    numbers: dict[Keyword, dict[SideKey, list[Cell]]] = field(default_factory=dict)


@dataclass
class Facts:
    """All that is said of one game."""

    first: SheetRow
    sides: dict[SideKey, str] = field(default_factory=dict)
    parts: dict[object, GamePart] = field(default_factory=dict)
    tags: dict[str, Cell] = field(default_factory=dict)
    winner: Cell | None = None
    kind: str | None = None
    labelled: bool = True  # the headings say whether the numbers are scores or totals
    one_side_a_row: bool = False
    is_a_card: bool = False  # a score card: its sides need not have played each other
    findings: list[Finding] = field(default_factory=list)

    def part(self, key: object) -> GamePart:
        # A game far past the limit is refused before its lines are made, which is the slow part.
        if len(self.parts) > 2 * limits.HANDS:
            raise too_large(limits.MANY_HANDS)
        return self.parts.setdefault(key, GamePart())

    def seat(self, side: str) -> SideKey:
        key = side_key(side)
        self.sides.setdefault(key, side)
        return key

    def add(self, part: object, keyword: Keyword, side: str, cell: Cell) -> None:
        self.part(part).numbers.setdefault(keyword, {}).setdefault(self.seat(side), []).append(cell)

    @property
    def has_hands(self) -> bool:
        return any(part.before and part.before[0].role == "Hand" for part in self.parts.values())

    def column(self, side: SideKey, *keywords: Keyword) -> list[int | None]:
        """A side's numbers, in order."""
        rows = (row for part in self.parts.values() for keyword, row in part.numbers.items() if keyword in keywords)
        return [number(row[side][0].text) if side in row else None for row in rows]

    def rows(self, *keywords: Keyword) -> list[list[int]]:
        """The rows that have a number for every side."""
        rows = zip(*(self.column(side, *keywords) for side in self.sides), strict=True)
        return [[value or 0 for value in row] for row in rows if None not in row]
