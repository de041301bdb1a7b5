"""One table, with the roles of its columns, and an account of the cells that have been used."""

import re
from collections.abc import Iterable
from functools import cached_property

from tricklog.formats.sheets.cells import Cell, SheetRow, letters, number
from tricklog.formats.sheets.headings import IGNORED, Column
from tricklog.formats.sheets.tables import SheetTable, tag_of
from tricklog.record.words import folded, listed, quoted

_CLOSING = re.compile(r"(grand |final |sub[ -]?)?(totals?|final|sum|result|scores?)\b.*")
_ASIDE = re.compile(
    r"places?|positions?|rank|wins|winners?|average|avg|mean|difference|moons|raffle|prizes?|"
    r"(top|best|high(est)?|low(est)?)( scores?)|highest|lowest"
)
_ROWS_TO_JUDGE_BY = 1000
_MOST_NAMED = 10


class Doubt(Exception):
    """A table cannot be read for sure."""


def hand_number(cell: str) -> int | None:
    found = re.fullmatch(r"(?:hand|deal|round|game|[hr#])? ?'?([0-9]{1,9})(?:[.,]0*|st|nd|rd|th|\))?", cell, re.I)
    return int(found[1]) if found else None


def is_closing(label: str) -> bool:
    return bool(_CLOSING.fullmatch(folded(label).rstrip(":")))


def is_aside(label: str) -> bool:
    """A row that is about the game, and is no hand."""
    return bool(_ASIDE.fullmatch(folded(label).rstrip(":")))


class LabelledTable:
    def __init__(self, found: SheetTable) -> None:
        self.titles, self.heading, self.rows = found
        self.filled_columns = sorted({c for row in (self.heading, *self.rows) for c, v in enumerate(row.cells) if v})
        self.span = range(self.filled_columns[0], self.filled_columns[-1] + 1)
        self.columns: dict[int, Column] = {}
        self._used: set[tuple[int, int]] = set()

    @property
    def stated(self) -> str:
        """In the form that --columns takes."""
        return ",".join(str(self.columns.get(column, IGNORED)) for column in self.span)

    def having(self, role: str, of: str | None = None) -> list[int]:
        """With no `of`, columns that hold a round's or a hand's scores do not count."""
        found = ((c, own) for c, own in self.columns.items() if own.role == role)
        return [c for c, own in found if (own.of == of if of is not None else not own.is_a_step)]

    def first(self, role: str) -> int | None:
        return next(iter(self.having(role, of="")), None)

    @cached_property
    def _sample(self) -> list[SheetRow]:
        rows = [row for row in self.rows[:_ROWS_TO_JUDGE_BY] if not tag_of(row)]
        return [row for row in rows if row.has_number and not self.is_closing(row)] or rows

    def values(self, column: int) -> list[str]:
        return [cell for row in self._sample if (cell := row.at(column))]

    def numbers(self, row: SheetRow, columns: Iterable[int]) -> list[int]:
        return [own for column in columns if (own := number(row.at(column))) is not None]

    def is_closing(self, row: SheetRow) -> bool:
        """Whether it begins with a word such as Total. Final may be the name of a round."""
        label = row.filled[0]
        return (is_closing(label) and folded(label) != "final") or is_aside(label)

    @property
    def rows_are_games(self) -> bool:
        """Where the sides are in the headings: a column tells each row's game from the others, and none its hand."""
        keys = [column for role in ("date", "round", "table", "game") for column in self.having(role)]
        if self.having("hand") or self.having("bid") or not keys:
            return False
        games = [tuple(row.at(column) for column in keys) for row in self._sample]
        return len(set(games)) == len(games) and all(map(any, games))

    def take(self, row: SheetRow, column: int | None) -> Cell:
        """A cell, which then counts as used. It is empty if there is no such column."""
        if column is not None:
            self._used.add((row.number, column))
        return Cell(row, column or 0, row.at(column))

    def take_all(self, row: SheetRow) -> None:
        self._used.update((row.number, column) for column in range(len(row.cells)))

    def unused(self) -> list[str]:
        """The names of the filled columns, and then of the filled cells, that have not been used."""
        left = [
            (row, [c for c, cell in enumerate(row.cells) if cell and (row.number, c) not in self._used])
            for row in self.rows
        ]
        read = {column for _, column in self._used} & self.columns.keys()
        columns = sorted({column for _, own in left for column in own} - read)
        named = [quoted(self.heading.at(column)) if self.heading.at(column) else letters(column) for column in columns]
        places = [row.span().place or "" for row in self.titles if len(self.numbers(row, range(len(row.cells)))) > 1]
        for row, own in left:
            if own := [column for column in own if column in read]:
                places.append(row.span(own[0] if len(own) == 1 else None).place or "")
        places[_MOST_NAMED:] = [f"{len(places) - _MOST_NAMED} more"] * (len(places) > _MOST_NAMED)
        unread = ((f"column {listed(named)}", named), (listed(places), places))
        return [words for words, things in unread if things]
