"""The columns that say which game a row is about."""

from tricklog.formats.labels import plain_label
from tricklog.formats.sheets.cells import Cell, SheetRow
from tricklog.formats.sheets.facts import Facts
from tricklog.formats.sheets.table import LabelledTable
from tricklog.record.keywords import game_named

_TAGS = ("date", "round", "table")


def _compared(role: str, text: str) -> str:
    return (plain_label(role, text) if role in ("round", "table", "game") else text).casefold()


class GameKeys:
    """Rows must come in order, since an empty cell takes the one above it, as a merged cell does."""

    def __init__(self, table: LabelledTable) -> None:
        self.table = table
        columns = {role: table.first(role) for role in (*_TAGS, "game", "kind")}
        self._columns = {role: column for role, column in columns.items() if column is not None}
        self._above: dict[str, Cell] = {}
        self._rows: dict[int, dict[str, Cell]] = {}

    def cells(self, row: SheetRow) -> dict[str, Cell]:
        if row is self.table.heading:
            return {}
        if row.number not in self._rows:
            filled = {role: self.table.take(row, column) for role, column in self._columns.items() if row.at(column)}
            self._rows[row.number] = self._above = self._above | filled
        return self._rows[row.number]

    def of(self, row: SheetRow) -> tuple[str, ...]:
        """A game that is numbered, or whose hands are, may go on from one day to the next."""
        cells = self.cells(row)
        spans_days = "game" in self._columns or (self.table.having("hand") and not self.table.having("player"))
        roles = [role for role in self._columns if role != "date" or not spans_days]
        return tuple(_compared(role, cells[role].text) if role in cells else "" for role in roles)

    def game(self, row: SheetRow) -> Facts:
        """A game that begins at this row."""
        cells = self.cells(row)
        winner = self.table.first("winner")
        game = Facts(row, tags={role.title(): cell for role, cell in cells.items() if role in _TAGS})
        game.kind = game_named(cells["kind"].text) if "kind" in cells else None
        game.winner = Cell(row, winner or 0, row.at(winner)) if row.at(winner) else None
        return game
