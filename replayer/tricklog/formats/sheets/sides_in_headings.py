"""The facts of a table that has a column for each side. A row is a hand, or a whole game."""

import re
from collections import Counter
from collections.abc import Iterator

from tricklog.formats.sheets.cells import Cell, SheetRow, is_absent, number
from tricklog.formats.sheets.facts import END, MOST_SEATS, Facts
from tricklog.formats.sheets.hand_rows import read_hand
from tricklog.formats.sheets.keys import GameKeys
from tricklog.formats.sheets.lines import title_lines
from tricklog.formats.sheets.table import Doubt, LabelledTable, hand_number, is_aside, is_closing
from tricklog.formats.sheets.tables import tag_of
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Line
from tricklog.record.words import folded, quoted

_OPENING = re.compile(r"start|carried (in|over|forward)|brought forward|[bc]/f")


def facts_by_column(table: LabelledTable) -> Iterator[Facts]:
    for use, count in Counter(use for use in table.columns.values() if use.of).items():
        if count > 1:
            raise Doubt(f"two columns are headed {quoted(use.of)}")
    sides = table.sides
    if not _are_clear(table, sides):
        raise Doubt("the sides cannot be told from these headings")
    if table.rows_are_games or len(sides) > MOST_SEATS:
        return _game_in_each_row(table, sides)
    return _HandInEachRow(table, sides).games()


def _are_clear(table: LabelledTable, sides: list[str]) -> bool:
    """There must be sides or bids. If one side has a column of scores, or of totals, then all must."""
    if not sides:
        return bool(table.having("bid"))
    if len(sides) == 1 and not all(map(table.is_closing, table.rows)):
        return False
    for roles in (("score", "won"), ("total",)):
        with_column = {use.of for use in table.columns.values() if use.of and use.role in roles}
        if 0 < len(with_column) < len(sides):
            return False
    return True


def _numbers(table: LabelledTable, row: SheetRow, sides: list[str]) -> dict[Keyword, list[Cell]]:
    """The row's scores and then its totals, each unless they are all empty."""
    numbers: dict[Keyword, list[Cell]] = {
        "Score": [_score(table, row, side) for side in sides],
        "Total": [table.take(row, table.first("total", of=side)) for side in sides],
    }
    return {keyword: cells for keyword, cells in numbers.items() if any(cell.text for cell in cells)}


def _score(table: LabelledTable, row: SheetRow, side: str) -> Cell:
    """A side's score, or what it won less what it lost. A cell that is no number is given as it is."""
    score = table.take(row, table.first("score", of=side))
    won = table.take(row, table.first("won", of=side))
    lost = table.take(row, table.first("lost", of=side))
    if table.having("score", of=side):
        return score
    plus = number(won.text or "0")
    if not lost.text or plus is None:
        return won
    minus = number(lost.text)
    return lost if minus is None else lost._replace(text=str(plus - abs(minus)))


def _game_in_each_row(table: LabelledTable, sides: list[str]) -> Iterator[Facts]:
    keys = GameKeys(table)
    for row in _game_rows(table, sides):
        cells = next(iter(_numbers(table, row, sides).values()), [])
        present = {side: cell for side, cell in zip(sides, cells, strict=False) if not is_absent(cell.text)}
        if present and row.has_number:
            game = keys.game(row)
            game.is_a_card = len(present) < min(3, len(sides)) and not all("&" in side for side in present)
            for side, cell in present.items():
                game.add(END, "Final", side, cell)
            yield game


def _game_rows(table: LabelledTable, sides: list[str]) -> list[SheetRow]:
    rows = table.rows
    if len(rows) > 2 and _sums_up(table, rows[-1], rows[:-1], sides):
        rows = rows[:-1]
    return [row for row in rows if not (tag_of(row) or table.is_closing(row))]


def _sums_up(table: LabelledTable, row: SheetRow, above: list[SheetRow], sides: list[str]) -> bool:
    """Whether a last row with no label is the totals: most of its numbers are their column's sum."""
    sums = {column: sum(number(other.at(column)) or 0 for other in above) for column in table.score_columns}
    matches = sum(total != 0 and number(row.at(column)) == total for column, total in sums.items())
    return 2 * matches > len(sides)


class _HandInEachRow:
    def __init__(self, table: LabelledTable, sides: list[str]) -> None:
        self.table = table
        self.sides = sides
        self.hand_column = table.first("hand")
        self.keys = GameKeys(table)

    def games(self) -> Iterator[Facts]:
        is_labelled = self._is_labelled()
        for rows in self._rows_by_game():
            game = self._game(rows)
            game.labelled = is_labelled
            if game.parts or not self.table.rows:
                yield game

    def _is_labelled(self) -> bool:
        """Whether the headings say which numbers are scores, and which are running totals."""
        headings = [folded(self.table.heading.at(column)) for column in self.table.having("score")]
        if len(headings) < len(self.sides) or self.table.having("total"):
            return True
        names = set(map(folded, self.sides))
        return any("score" in heading and heading not in names for heading in headings)

    def _game(self, rows: list[SheetRow]) -> Facts:
        played = [row for row in rows if row.has_number and not self._is_aside(row)]
        first_hand = next((row for row in played if not self._label(row)), self.table.heading)
        game = self.keys.game(first_hand)
        game.winner = self._winner(rows, played)
        for side in self.sides:
            game.seat(side)
        for row in rows:
            if self._is_a_note(row):
                self._read_note(game, row)
            else:
                self._read_numbers(game, row, played)
        return game

    def _winner(self, rows: list[SheetRow], played: list[SheetRow]) -> Cell | None:
        """One name at the end of the column is the game's winner. A name in each row is only the hand's."""
        column = self.table.first("winner")
        if column is None or len(played) < 2:
            return None
        named = [row for row in rows if row.at(column)]
        if len(named) != 1 or named[0].number < played[-1].number:
            return None
        return Cell(named[0], column, named[0].at(column))

    def _rows_by_game(self) -> list[list[SheetRow]]:
        """A new game begins where its key changes, after a totals row, and where the hand numbers start again."""
        are_games_numbered = self.table.first("game") is not None
        above_first_hand: list[SheetRow] = []  # such as Start
        games: dict[object, list[SheetRow]] = {}
        current = above_first_hand
        restarts = 0
        last_hand = 0
        is_after_totals = False
        for row in self.table.rows:
            label = self._label(row)
            if label == "Final":
                is_after_totals = True
            elif not label and row.has_number and not self._is_aside(row):
                hand = hand_number(row.at(self.hand_column)) or 0
                if not are_games_numbered and _starts_again(hand, last_hand, is_after_totals):
                    restarts += 1
                current = games.setdefault((restarts, self.keys.of(row)), [])
                last_hand = hand
                is_after_totals = False
            current.append(row)
        first, *others = games.values() or [[]]
        return [above_first_hand + first, *others]

    def _label(self, row: SheetRow) -> Keyword | None:
        """Final for a row of totals, Start for scores that are carried in, and otherwise None."""
        if hand_number(row.at(self.hand_column)) is not None and len(row.filled) > 1:
            return None
        words = next((folded(cell) for cell in row.filled[:2] if number(cell) is None), "").rstrip(":")
        if is_closing(words):
            return "Final"
        return "Start" if _OPENING.fullmatch(words) else None

    def _is_aside(self, row: SheetRow) -> bool:
        return bool(tag_of(row)) or is_aside(row.at(self.hand_column) or row.filled[0])

    def _has_play(self, row: SheetRow) -> bool:
        return any(row.at(column) for role in ("bid", "more") for column in self.table.having(role))

    def _is_a_note(self, row: SheetRow) -> bool:
        if self._is_aside(row):
            return True
        if row.has_number:
            return False
        if self.hand_column is not None:
            return True
        # With no hand column, a bid or a word for every side makes it a hand, though its scores cannot be read.
        return not self._has_play(row) and len(row.filled) < len(self.sides)

    def _read_note(self, game: Facts, row: SheetRow) -> None:
        self.table.take_all(row)
        [line] = title_lines([row])
        if line.keyword != "Winner":
            line = Line("Remark", at=line.at, remark=" ".join(row.filled))
        game.part(row.number).more.append(line)

    def _read_numbers(self, game: Facts, row: SheetRow, played: list[SheetRow]) -> None:
        numbers = _numbers(self.table, row, self.sides)
        label = self._label(row)
        if not label and self._is_unlabelled_totals(row, played):
            label = "Final"
        if label:
            self.table.take_all(row)
            numbers = {label: numbers.get("Total") or numbers["Score"]} if numbers else {}
        elif numbers or self._has_play(row):
            read_hand(self.table, self.sides, row, game.part(row.number))
        self.table.take(row, self.hand_column)  # with nothing else, it is a row made ready for a hand not played
        for keyword, cells in numbers.items():
            for side, cell in zip(self.sides, cells, strict=True):
                game.add(row.number, keyword, side, cell)

    def _is_unlabelled_totals(self, row: SheetRow, played: list[SheetRow]) -> bool:
        if len(played) < 2 or row is not played[-1] or row.at(self.hand_column) or self._has_play(row):
            return False
        above = played[:-1]
        # Under a single hand with no number, the same scores again are a second hand.
        if len(above) == 1 and not above[0].at(self.hand_column):
            return False
        return _sums_up(self.table, row, above, self.sides)


def _starts_again(hand: int, last_hand: int, is_after_totals: bool) -> bool:
    return (hand == 1 and last_hand > 1) or (is_after_totals and hand != last_hand + 1)
