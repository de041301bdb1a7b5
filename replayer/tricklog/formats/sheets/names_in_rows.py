"""The facts of a table whose rows name their own sides: one side, or all that played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tricklog.formats.sheets.cells import Cell, SheetRow, is_absent, is_numeric, number
from tricklog.formats.sheets.facts import END, Facts, side_key
from tricklog.formats.sheets.keys import GameKeys
from tricklog.formats.sheets.lines import hand_line
from tricklog.formats.sheets.table import Doubt, LabelledTable, hand_number, is_aside, is_closing
from tricklog.formats.sheets.tables import tag_of
from tricklog.record.findings import slip
from tricklog.record.keywords import Keyword
from tricklog.record.words import folded

BYE = "Bye"
_BYES = ("bye", "sit out", "sit-out", "sitout", "sat out", "sitting out")
_SEATS = 6


class _Entry(NamedTuple):
    """One side of a row."""

    side: str
    score: int | None  # its column
    total: int | None


def facts_by_row(table: LabelledTable) -> list[Facts]:
    rows = _Rows(table)
    for row in table.rows:
        if not tag_of(row):
            rows.read(row)
    games = [game for game in rows.games.values() if game.parts]
    # With no tables, a round that is too large for one shows that the rows are everybody's cards.
    if table.first("table") is None and any(game.one_side_a_row and len(game.sides) > _SEATS for game in games):
        games = [replace(game, is_a_card=not game.has_hands) for game in games]
    return games


class _Rows:
    def __init__(self, table: LabelledTable) -> None:
        self.table, self.keys = table, GameKeys(table)
        self.games: dict[object, Facts] = {}
        self.steps = {column: own for column, own in table.columns.items() if own.is_a_step}
        self.scores, self.totals = table.having("score", ""), table.having("total", "")
        self.hand_column, self.hand = table.first("hand"), Cell(table.heading, 0, "")
        self.reports: Counter[object] = Counter()
        self.count = 1 if self.steps else len(self.scores) or len(self.totals)
        if not self.count or len(table.having("player")) % self.count:
            raise Doubt("each score needs the same number of names to go with it")

    def read(self, row: SheetRow) -> None:
        entries = self._entries(row)
        cells = [row.at(column) for column in (*self.scores, *self.totals, *self.steps)]
        names = [entry.side for entry in entries if entry.side]
        if (names and (is_closing(names[0]) or is_aside(names[0]))) or not (names or any(map(is_numeric, cells))):
            return
        if not names:
            if self.table.is_closing(row) or row is self.table.rows[-1]:
                return
            raise Doubt(f"{row.span().place} has a score but no name")
        self.keys.of(row)
        if self.hand_column is not None and row.at(self.hand_column):
            self.hand = self.table.take(row, self.hand_column)
        if not any(cells) and self.hand_column is None:
            return  # they have not played yet
        if lone := next((e for e in entries if not e.side and row.at(e.score)), None):
            raise Doubt(f"{row.span(lone.score).place} has a score but no name")
        for role in ("player", "surname", "partner", "opponent"):
            for column in self.table.having(role):
                self.table.take(row, column)
        if any(own.role == "round" for own in self.steps.values()):
            self._card(row, entries[0])
        else:
            self._game(row, [entry for entry in entries if entry.side])

    def _entries(self, row: SheetRow) -> list[_Entry]:
        table, names = self.table, []
        for column in table.having("player"):
            surname = column + 1 if column + 1 in table.having("surname") else column - 1
            names.append(f"{row.at(column)} {row.at(surname) if surname in table.having('surname') else ''}".strip())
        each = len(names) // self.count
        sides = [names[index * each : (index + 1) * each] for index in range(self.count)]
        sides[0] += map(row.at, table.having("partner"))
        scores, totals = (
            own if len(own) == self.count else [None] * self.count for own in (self.scores, self.totals[: self.count])
        )
        entries = [_Entry(" & ".join(filter(None, s)), *own) for s, *own in zip(sides, scores, totals, strict=True)]
        opponents = " & ".join(filter(None, map(row.at, table.having("opponent"))))
        return [*entries, _Entry(opponents, table.first("against"), None)] if opponents else entries

    def _game(self, row: SheetRow, entries: list[_Entry]) -> None:
        table = self.table
        is_bye = any(folded(cell) in _BYES for cell in row.cells)
        entries = [entry for entry in entries if folded(entry.side) not in _BYES]
        key: tuple[object, ...] = self.keys.of(row)
        if is_bye:
            key = (row.number,)
        elif len(entries) > 1 or self.count > 1:
            # The same sides may play again. A report from another of them is of the same game.
            key += (frozenset(side_key(entry.side) for entry in entries),)
            reporter = (key, self.hand.text, folded(row.at(table.having("player")[0])))
            self.reports[reporter] += 1
            key += (self.reports[reporter],)
        if key not in self.games:
            self.games[key] = replace(self.keys.game(row), one_side_a_row=len(entries) == 1 == self.count)
        game = self.games[key]
        if is_bye:
            game.is_a_card, game.one_side_a_row, game.tags["Table"] = True, False, Cell(row, 0, BYE)
        for entry in entries:
            game.seat(entry.side)
        for column, step in self.steps.items():
            if row.at(column):
                self._hand(game, Cell(table.heading, column, step.of), "Score", entries[0], table.take(row, column))
        for entry in entries[: 1 if self.steps else None]:
            columns: dict[Keyword, int | None] = {"Score": entry.score, "Total": entry.total}
            given = {keyword: column for keyword, column in columns.items() if column is not None}
            if self.hand_column is not None and not is_closing(self.hand.text):
                for keyword, column in given.items():
                    self._hand(game, self.hand, keyword, entry, table.take(row, column))
            elif given and (row.at(column := next(iter(given.values()))) or not self.steps):
                game.add(END, "Final", entry.side, table.take(row, column))

    def _hand(self, game: Facts, label: Cell, keyword: Keyword, entry: _Entry, cell: Cell) -> None:
        key = hand_number(label.text) or label.text
        if not game.part(key).before:
            game.part(key).before.append(hand_line(label))
        game.add(key, keyword, entry.side, cell)

    def _card(self, row: SheetRow, entry: _Entry) -> None:
        """A score for each round, and perhaps their total."""
        cards = list(self._rounds(row, entry.side))
        self.games |= {(row.number, index): card for index, card in enumerate(cards)}
        total = self.table.take(row, entry.total if entry.total is not None else entry.score)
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
