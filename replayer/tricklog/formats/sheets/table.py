"""One table, with the roles of its columns, and an account of the cells that have been used."""

import re
from collections.abc import Iterable
from functools import cached_property

from tricklog.formats.sheets.cells import Cell, SheetRow, letters, number
from tricklog.formats.sheets.headings import IGNORED, Column
from tricklog.formats.sheets.tables import SheetTable, filled_columns, tag_of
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
    numbered = re.fullmatch(r"(?:hand|deal|round|game|[hr#])? ?'?([0-9]{1,9})(?:[.,]0*|st|nd|rd|th|\))?", cell, re.I)
    return int(numbered[1]) if numbered else None


def is_closing(label: str) -> bool:
    return bool(_CLOSING.fullmatch(folded(label).rstrip(":")))


def is_aside(label: str) -> bool:
    """A row that is about the game, and is no hand."""
    return bool(_ASIDE.fullmatch(folded(label).rstrip(":")))


class LabelledTable:
    def __init__(self, table: SheetTable) -> None:
        self.titles = table.titles
        self.heading = table.heading
        self.rows = table.rows
        self.filled_columns = filled_columns([self.heading, *self.rows])
        self.span = range(self.filled_columns[0], self.filled_columns[-1] + 1)
        self.columns: dict[int, Column] = {}
        self._used: set[tuple[int, int]] = set()

    @property
    def stated(self) -> str:
        """In the form that --columns takes."""
        return ",".join(str(self.columns.get(column, IGNORED)) for column in self.span)

    def having(self, role: str, of: str | None = None) -> list[int]:
        """The columns with this role: those of one side, or of none if `of` is empty, or else all but the steps."""
        if of is None:
            return [column for column, use in self.columns.items() if use.role == role and not use.is_a_step]
        return [column for column, use in self.columns.items() if use.role == role and use.of == of]

    def first(self, role: str, of: str = "") -> int | None:
        return next(iter(self.having(role, of)), None)

    def ignore(self, columns: Iterable[int]) -> None:
        for column in columns:
            self.columns[column] = Column(IGNORED)

    @property
    def steps(self) -> list[int]:
        """The columns that each hold the scores of one round or hand."""
        return [column for column, use in self.columns.items() if use.is_a_step]

    @property
    def score_columns(self) -> list[int]:
        """The scores, or failing those the totals."""
        return self.having("score") or self.having("total")

    @property
    def sides(self) -> list[str]:
        """Those that the headings name, in order."""
        return list(dict.fromkeys(use.of for use in self.columns.values() if use.of))

    @cached_property
    def _sample(self) -> list[SheetRow]:
        rows = [row for row in self.rows[:_ROWS_TO_JUDGE_BY] if not tag_of(row)]
        return [row for row in rows if row.has_number and not self.is_closing(row)] or rows

    def values(self, column: int) -> list[str]:
        """The filled cells of a column, in a sample of the rows that have scores."""
        return [cell for row in self._sample if (cell := row.at(column))]

    def numbers(self, row: SheetRow, columns: Iterable[int]) -> list[int]:
        return [value for column in columns if (value := number(row.at(column))) is not None]

    def numbers_down(self, column: int) -> list[int]:
        return [value for row in self.rows if (value := number(row.at(column))) is not None]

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
        """A phrase that names the filled columns that were not used, and one for the other cells that were not."""
        read = {column for _, column in self._used} & self.columns.keys()
        unread = sorted({column for row in self.rows for column in self._unused_in(row)} - read)
        phrases = []
        if unread:
            phrases.append(f"column {listed(map(self._column_name, unread))}")
        places = self._unused_places(read)
        if len(places) > _MOST_NAMED:
            places[_MOST_NAMED:] = [f"{len(places) - _MOST_NAMED} more"]
        if places:
            phrases.append(listed(places))
        return phrases

    def _unused_in(self, row: SheetRow) -> list[int]:
        return [column for column, cell in enumerate(row.cells) if cell and (row.number, column) not in self._used]

    def _column_name(self, column: int) -> str:
        heading = self.heading.at(column)
        return quoted(heading) if heading else letters(column)

    def _unused_places(self, read: set[int]) -> list[str]:
        """Titles that look like scores, and the cells or rows that were passed over in the columns that were read."""
        spans = [row.span() for row in self.titles if len(self.numbers(row, range(len(row.cells)))) > 1]
        for row in self.rows:
            columns = [column for column in self._unused_in(row) if column in read]
            if columns:
                spans.append(row.span(columns[0] if len(columns) == 1 else None))
        return [span.place or "" for span in spans]
