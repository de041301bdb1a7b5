"""What every layout of a score sheet needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tricklog.formats.files import FileError
from tricklog.formats.sheets.draft import Sides, source, title_lines, unreadable
from tricklog.formats.sheets.grid import SheetRow, letters, too_large
from tricklog.formats.sheets.tables import SheetTable, has_number, number, role
from tricklog.formats.tgn import limits
from tricklog.formats.tgn.read import assemble
from tricklog.record.lines import Game, Line
from tricklog.record.words import listed, quoted

CLOSING = re.compile(r"(grand |final |sub[ -]?)?(totals?|final|sum|result|scores?)\b.*")


class Draft(NamedTuple):
    """A game whose unlabelled numbers are read as scores, until the rules say otherwise."""

    game: Game
    labelled: bool


class Sheet:
    """One table of a sheet, with what its columns hold and which of them have been read."""

    def __init__(self, table: SheetTable, file: str, kind: str | None) -> None:
        self.file, self.kind = file, kind
        self.heading = table.heading
        self.titles = title_lines(table.titles)
        self.rows = table.rows
        width = max(len(row.cells) for row in (table.heading, *table.rows))
        self.roles = [role(table.heading.at(column)) for column in range(width)]
        self.numeric = [self._is_numeric(column) for column in range(width)]
        self.has_cells = [any(row.at(column) for row in table.rows) for column in range(width)]
        self.used: set[int] = set()
        self.notes: list[str] = []

    def _is_numeric(self, column: int) -> bool:
        cells = [cell for row in self.rows[:1000] if has_number(row) and (cell := row.at(column))]
        return 2 * sum(number(cell) is not None for cell in cells) >= max(len(cells), 1)

    def column(self, *roles: str) -> int | None:
        """The first column with one of these roles, which then counts as read."""
        found = next(
            (c for name in roles for c, own in enumerate(self.roles) if own == name and c not in self.used), None
        )
        if found is not None:
            self.used.add(found)
        return found

    def fail(self, message: str) -> FileError:
        return FileError(f"{self.file}, {self.heading.span().place}: {message}")

    def draft(
        self,
        sides: Sides,
        lines: Sequence[Line],
        first: SheetRow,
        labelled: bool,
        tags: dict[str, int | None],
        named_in_row: bool = False,
    ) -> Draft:
        unread = [
            quoted(self.heading.at(c)) if self.heading.at(c) else letters(c)
            for c in range(len(self.roles))
            if c not in self.used and self.has_cells[c]
        ]
        notes = sides.notes + self.notes[:10] + ([f"not read: column {listed(unread)}"] if unread else [])
        own = [
            Line("Tag", name=name, text=first.at(c), at=source(first.span(c)))
            for name, c in tags.items()
            if first.at(c)
        ]
        game = assemble([*sides.header([*self.titles, *own], (first if named_in_row else self.heading).span()), *lines])
        return Draft(Game(game.header, game.hands, game.footer, self.file, notes=tuple(notes)), labelled)

    def tags(self) -> dict[str, int | None]:
        return {name: self.column(name.lower()) for name in ("Date", "Round", "Table")}

    def hand_column(self) -> int | None:
        if "hand" in self.roles or "table" in self.roles:
            return self.column("hand")
        return self.column("round")


def hand_number(cell: str) -> int | None:
    found = re.fullmatch(r"(?:hand|deal|round|[hr#])? ?'?([0-9]{1,9})(?:[.,]0*|st|nd|rd|th|\))?", cell, re.I)
    return int(found[1]) if found else None


def hand_line(row: SheetRow, column: int | None) -> Line:
    count = hand_number(row.at(column))
    if count is None and row.at(column):
        message = f"{quoted(row.at(column))} is not the number of a hand"
        return unreadable(
            "Hand", f"Hand [{row.at(column)}]", row.span(column), message, "a closing row is labelled Total"
        )
    return Line("Hand", number=count, at=source(row.span(column)))


def filled_down(row: SheetRow, above: SheetRow | None, columns: Sequence[int | None]) -> SheetRow:
    """The row, with these cells taken from the one above where they are empty, as merged cells are."""
    if above is None or all(column is None or row.at(column) for column in columns):
        return row
    width = max(len(row.cells), len(above.cells))
    return row._replace(cells=tuple(row.at(c) or (above.at(c) if c in columns else "") for c in range(width)))


def check_length(hands: int) -> None:
    """Refuse a game that is far past the limit before its lines are made, which is the slow part."""
    if hands > 2 * limits.HANDS:
        raise too_large(limits.MANY_HANDS)
