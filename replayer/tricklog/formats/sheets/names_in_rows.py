"""The facts of a table whose rows name their own sides: one side, or all that played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tricklog.formats.sheets.cells import Cell, SheetRow, is_absent, is_numeric, number
from tricklog.formats.sheets.facts import END, MOST_SEATS, Facts, side_key
from tricklog.formats.sheets.keys import GameKeys
from tricklog.formats.sheets.lines import hand_line
from tricklog.formats.sheets.table import Doubt, LabelledTable, hand_number, is_aside, is_closing
from tricklog.formats.sheets.tables import tag_of
from tricklog.record.findings import slip
from tricklog.record.keywords import Keyword
from tricklog.record.words import folded

BYE = "Bye"
_BYES = ("bye", "sit out", "sit-out", "sitout", "sat out", "sitting out")


class _Entry(NamedTuple):
    """One side of a row, and where its numbers are."""

    side: str
    score_column: int | None
    total_column: int | None

    def columns(self) -> dict[Keyword, int]:
        columns: dict[Keyword, int | None] = {"Score": self.score_column, "Total": self.total_column}
        return {keyword: column for keyword, column in columns.items() if column is not None}


def facts_by_row(table: LabelledTable) -> list[Facts]:
    reader = _RowReader(table)
    for row in table.rows:
        if not tag_of(row):
            reader.read(row)
    games = [game for game in reader.games.values() if game.parts]
    # With no tables, a round that is too large for one shows that the rows are everybody's score cards.
    if table.first("table") is None and any(game.one_side_a_row and len(game.sides) > MOST_SEATS for game in games):
        games = [replace(game, is_a_card=not game.has_hands) for game in games]
    return games


class _RowReader:
    """Gathers rows, which must come in order, into `games`."""

    def __init__(self, table: LabelledTable) -> None:
        self.table = table
        self.keys = GameKeys(table)
        self.games: dict[object, Facts] = {}
        self.steps = {column: table.columns[column] for column in table.steps}
        self.scores = table.having("score", of="")
        self.totals = table.having("total", of="")
        self.hand_column = table.first("hand")
        self.hand = Cell(table.heading, 0, "")  # the last hand that a row named
        self.times_reported: Counter[object] = Counter()
        self.sides_per_row = 1 if self.steps else len(self.scores) or len(self.totals)
        if not self.sides_per_row or len(table.having("player")) % self.sides_per_row:
            raise Doubt("each score needs the same number of names to go with it")

    def read(self, row: SheetRow) -> None:
        entries = self._entries(row)
        results = [row.at(column) for column in (*self.scores, *self.totals, *self.steps)]
        if not self._names_a_side(row, entries, results):
            return
        self.keys.cells(row)  # later rows may take their round or table from this one
        if row.at(self.hand_column):
            self.hand = self.table.take(row, self.hand_column)
        if not any(results) and self.hand_column is None:
            return  # they have not played yet
        self._take_names(row, entries)
        if any(step.role == "round" for step in self.steps.values()):
            self._read_card(row, entries[0])
        else:
            self._read_game(row, [entry for entry in entries if entry.side])

    def _names_a_side(self, row: SheetRow, entries: list[_Entry], results: list[str]) -> bool:
        """False for a row of totals, averages or notes."""
        names = [entry.side for entry in entries if entry.side]
        if names:
            return not (is_closing(names[0]) or is_aside(names[0]))
        may_be_totals = self.table.is_closing(row) or row is self.table.rows[-1]
        if any(map(is_numeric, results)) and not may_be_totals:
            raise Doubt(f"{row.span().place} has a score but no name")
        return False

    def _take_names(self, row: SheetRow, entries: list[_Entry]) -> None:
        for entry in entries:
            if not entry.side and row.at(entry.score_column):
                raise Doubt(f"{row.span(entry.score_column).place} has a score but no name")
        for role in ("player", "surname", "partner", "opponent"):
            for column in self.table.having(role):
                self.table.take(row, column)

    def _entries(self, row: SheetRow) -> list[_Entry]:
        """The columns of names are shared out, in order, among the columns of scores."""
        table = self.table
        names = [self._full_name(row, column) for column in table.having("player")]
        names_per_side = len(names) // self.sides_per_row
        entries = []
        for index in range(self.sides_per_row):
            players = names[index * names_per_side : (index + 1) * names_per_side]
            if index == 0:
                players += map(row.at, table.having("partner"))
            score = self.scores[index] if len(self.scores) == self.sides_per_row else None
            total = self.totals[index] if len(self.totals) >= self.sides_per_row else None
            entries.append(_Entry(" & ".join(filter(None, players)), score, total))
        opponents = " & ".join(filter(None, map(row.at, table.having("opponent"))))
        if opponents:
            entries.append(_Entry(opponents, score_column=table.first("against"), total_column=None))
        return entries

    def _full_name(self, row: SheetRow, column: int) -> str:
        surnames = self.table.having("surname")
        surname = next((beside for beside in (column + 1, column - 1) if beside in surnames), None)
        return f"{row.at(column)} {row.at(surname)}".strip()

    def _read_game(self, row: SheetRow, entries: list[_Entry]) -> None:
        entries = [entry for entry in entries if folded(entry.side) not in _BYES]
        game = self._game_of(row, entries)
        for entry in entries:
            game.seat(entry.side)
        if self.steps:
            entries = entries[:1]  # a column for each hand holds only the first side's scores
        for entry in entries:
            self._add_numbers(game, row, entry)

    def _game_of(self, row: SheetRow, entries: list[_Entry]) -> Facts:
        """The game that this row is about, which is begun if it is new."""
        is_bye = any(folded(cell) in _BYES for cell in row.cells)
        key = (row.number,) if is_bye else self._game_key(row, entries)
        if key not in self.games:
            game = self.games[key] = self.keys.game(row)
            if is_bye:
                game.is_a_card = True
                game.tags["Table"] = Cell(row, 0, BYE)
            else:
                game.one_side_a_row = len(entries) == 1 and self.sides_per_row == 1
        return self.games[key]

    def _game_key(self, row: SheetRow, entries: list[_Entry]) -> tuple[object, ...]:
        if len(entries) <= 1 and self.sides_per_row == 1:
            return self.keys.of(row)
        # The same sides may play again: a player's second row is a second game, but another's first is the first.
        meeting = (*self.keys.of(row), frozenset(side_key(entry.side) for entry in entries))
        reporter = folded(row.at(self.table.having("player")[0]))
        report = (meeting, self.hand.text, reporter)
        self.times_reported[report] += 1
        return (*meeting, self.times_reported[report])

    def _add_numbers(self, game: Facts, row: SheetRow, entry: _Entry) -> None:
        table = self.table
        for column, step in self.steps.items():
            if row.at(column):
                _add_to_hand(game, Cell(table.heading, column, step.of), "Score", entry.side, table.take(row, column))
        columns = entry.columns()
        if self.hand_column is not None and not is_closing(self.hand.text):
            for keyword, column in columns.items():
                _add_to_hand(game, self.hand, keyword, entry.side, table.take(row, column))
        elif columns:
            final = next(iter(columns.values()))
            if row.at(final) or not self.steps:
                game.add(END, "Final", entry.side, table.take(row, final))

    def _read_card(self, row: SheetRow, entry: _Entry) -> None:
        """A score for each round, and perhaps their total."""
        cards = list(self._rounds(row, entry.side))
        for index, card in enumerate(cards):
            self.games[row.number, index] = card
        total = self.table.take(row, entry.score_column if entry.total_column is None else entry.total_column)
        due = sum(self.table.numbers(row, self.steps))
        if cards and total.text and number(total.text) != due:
            message = f"the scores of {entry.side} add up to {due}, not {total.text}"
            cards[-1].findings.append(slip("wrong-total", message, total.span(), "the rounds are what is counted"))

    def _rounds(self, row: SheetRow, side: str) -> Iterator[Facts]:
        for column, step in self.steps.items():
            cell = self.table.take(row, column)
            if not is_absent(cell.text) and folded(cell.text) not in _BYES:
                card = replace(self.keys.game(row), is_a_card=True)
                card.tags["Round"] = Cell(self.table.heading, column, step.of)
                card.add(END, "Final", side, cell)
                yield card


def _add_to_hand(game: Facts, label: Cell, keyword: Keyword, side: str, cell: Cell) -> None:
    hand = hand_number(label.text) or label.text
    if not game.part(hand).before:
        game.part(hand).before.append(hand_line(label))
    game.add(hand, keyword, side, cell)
