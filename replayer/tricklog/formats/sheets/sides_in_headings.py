"""The facts of a table that has a column for each side. A row is a hand, or a whole game."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tricklog.formats.sheets.cells import Cell, SheetRow, is_absent, number
from tricklog.formats.sheets.facts import END, BidCells, Facts, GamePart
from tricklog.formats.sheets.keys import GameKeys
from tricklog.formats.sheets.lines import hand_line, notation_line, title_lines, unreadable
from tricklog.formats.sheets.table import Doubt, LabelledTable, hand_number, is_aside, is_closing
from tricklog.formats.sheets.tables import tag_of
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Line
from tricklog.record.words import folded, quoted

_OPENING = re.compile(r"start|carried (in|over|forward)|brought forward|[bc]/f")
_SEATS = 6
_ALONE = ("-", "–", "none", "alone", "solo", "nobody", "self")


def facts_by_column(table: LabelledTable) -> Iterator[Facts]:
    columns = [(own.role, own.of) for own in table.columns.values() if own.of]
    if twice := next((of for role, of in columns if columns.count((role, of)) > 1), None):
        raise Doubt(f"two columns are headed {quoted(twice)}")
    sides = list(dict.fromkeys(of for _, of in columns))
    scored = [{of for role, of in columns if role in roles} for roles in (("score", "won"), ("total",))]
    lone = len(sides) == 1 and not all(map(table.is_closing, table.rows))
    if lone or any(own and len(own) < len(sides) for own in scored) or not (sides or table.having("bid")):
        raise Doubt("the sides cannot be told from these headings")
    if table.rows_are_games or len(sides) > _SEATS:
        return _games(table, sides)
    return _Hands(table, sides).games()


def _numbers(table: LabelledTable, row: SheetRow, sides: list[str]) -> dict[Keyword, list[Cell]]:
    """The row's scores and its totals, unless they are all empty."""
    found: dict[Keyword, list[Cell]] = {
        "Score": [_score(table, row, side) for side in sides],
        "Total": [table.take(row, next(iter(table.having("total", side)), None)) for side in sides],
    }
    return {keyword: cells for keyword, cells in found.items() if any(cell.text for cell in cells)}


def _score(table: LabelledTable, row: SheetRow, side: str) -> Cell:
    score, won, lost = (table.take(row, next(iter(table.having(r, side)), None)) for r in ("score", "won", "lost"))
    if table.having("score", side) or not lost.text:
        return score if table.having("score", side) else won
    plus, minus = number(won.text or "0"), number(lost.text)
    return won if plus is None else lost if minus is None else lost._replace(text=str(plus - abs(minus)))


def _games(table: LabelledTable, sides: list[str]) -> Iterator[Facts]:
    keys = GameKeys(table)
    for index, row in enumerate(table.rows):
        if (
            tag_of(row)
            or table.is_closing(row)
            or (row is table.rows[-1] and index > 1 and _sums_up(table, row, table.rows[:-1], sides))
        ):
            continue
        cells = next(iter(_numbers(table, row, sides).values()), [])
        present = [(side, cell) for side, cell in zip(sides, cells, strict=False) if not is_absent(cell.text)]
        if present and row.has_number:
            game = keys.game(row)
            game.is_a_card = len(present) < min(3, len(sides)) and not all("&" in side for side, _ in present)
            for side, cell in present:
                game.add(END, "Final", side, cell)
            yield game


def _sums_up(table: LabelledTable, row: SheetRow, above: list[SheetRow], sides: list[str]) -> bool:
    """Whether a last row with no label is the totals: most of its numbers are their column's sum."""
    columns = table.having("score") or table.having("total")
    sums = [sum(number(other.at(column)) or 0 for other in above) for column in columns]
    return 2 * sum(number(row.at(c)) == total != 0 for c, total in zip(columns, sums, strict=True)) > len(sides)


class _Hands:
    def __init__(self, table: LabelledTable, sides: list[str]) -> None:
        self.table, self.sides, self.hand = table, sides, table.first("hand")
        self.keys = GameKeys(table)
        headings = [folded(table.heading.at(column)) for column in table.having("score")]
        self.labelled = len(headings) < len(sides) or bool(table.having("total"))
        self.labelled |= any("score" in heading and heading not in map(folded, sides) for heading in headings)

    def games(self) -> Iterator[Facts]:
        for rows in self._by_game():
            played = [row for row in rows if row.has_number and not self._is_aside(row)]
            game = self.keys.game(next((row for row in played if not self._label(row)), self.table.heading))
            game.labelled, game.winner = self.labelled, self._winner(rows, played)
            for side in self.sides:
                game.seat(side)
            for row in rows:
                self._read(game, row, played[:-1] if played and row is played[-1] else [])
            if game.parts or not self.table.rows:
                yield game

    def _winner(self, rows: list[SheetRow], played: list[SheetRow]) -> Cell | None:
        """One name at the end of the column is the game's winner. A name in each row is only the hand's."""
        column = self.table.first("winner")
        named = [row for row in rows if row.at(column)]
        at_the_end = column is not None and len(named) == 1 and len(played) > 1 and named[0].number >= played[-1].number
        return Cell(named[0], column or 0, named[0].at(column)) if at_the_end else None

    def _by_game(self) -> list[list[SheetRow]]:
        """A new game begins where its key changes, after a totals row, and where the hand numbers start again."""
        numbered = self.table.first("game") is not None
        games: dict[object, list[SheetRow]] = {}
        key: object = None
        restarts, closed, last = 0, False, 0
        for row in self.table.rows:
            label = self._label(row)
            if label or not row.has_number or self._is_aside(row):
                closed |= label == "Final"
            else:
                count = hand_number(row.at(self.hand)) or 0
                restarts += not numbered and ((closed and count != last + 1) or count == 1 < last)
                key, closed, last = (restarts, self.keys.of(row)), False, count
            games.setdefault(key, []).append(row)
        # Rows above the first hand, such as Start, have no game of their own.
        above, (first, *others) = games.pop(None, []), [*games.values()] or [[]]
        return [above + first, *others]

    def _label(self, row: SheetRow) -> Keyword | None:
        if hand_number(row.at(self.hand)) is not None and len(row.filled) > 1:
            return None
        first = next((folded(cell) for cell in row.filled[:2] if number(cell) is None), "").rstrip(":")
        return "Final" if is_closing(first) else "Start" if _OPENING.fullmatch(first) else None

    def _is_aside(self, row: SheetRow) -> bool:
        return bool(tag_of(row)) or is_aside(row.at(self.hand) or row.filled[0])

    def _read(self, game: Facts, row: SheetRow, above: list[SheetRow]) -> None:
        table, hand = self.table, self.hand
        played = any(row.at(column) for role in ("bid", "more") for column in table.having(role))
        numberless = not row.has_number and not (played and hand is None)
        if self._is_aside(row) or (numberless and (hand is not None or len(row.filled) < len(self.sides))):
            table.take_all(row)
            [line] = title_lines([row])
            remark = Line("Remark", at=line.at, remark=" ".join(row.filled))
            game.part(row.number).more.append(line if line.keyword == "Winner" else remark)
            return
        numbers, label = _numbers(table, row, self.sides), self._label(row)
        unnumbered = not row.at(hand) and (len(above) > 1 or bool(above and above[0].at(hand)))
        if not label and not played and unnumbered and _sums_up(table, row, above, self.sides):
            label = "Final"
        if label:
            table.take_all(row)
            numbers = {label: [*numbers.values()][-1]} if numbers else {}
        elif numbers or played:
            self._hand(game.part(row.number), row)
        table.take(row, hand)  # with nothing else, it is a row made ready for a hand that was not played
        for keyword, cells in numbers.items():
            for side, cell in zip(self.sides, cells, strict=True):
                game.add(row.number, keyword, side, cell)

    def _hand(self, part: GamePart, row: SheetRow) -> None:
        table = self.table
        line, comment, more = hand_line(table.take(row, self.hand)), table.first("comment"), table.first("more")
        part.before.append(replace(line, comments=(*line.comments, *filter(None, [table.take(row, comment).text]))))
        cell = table.take(row, more)
        part.more += (notation_line(text.strip(), cell) for text in cell.text.split(";") if text.strip())
        bids = [bid for side in ("", *self.sides) if (bid := self._bid(row, side))]
        if len(bids) > 1:
            message = "more than one side has a bid in this hand"
            kept = f"[{' '.join(cell.text for cell in bids)}]"
            part.before.append(unreadable("Contract", kept, bids[1].span(), message, "keep only the highest bid"))
        elif bids:
            bidder = table.columns[bids[0].column].of or table.take(row, table.first("bidder")).text
            counts = [column for side in self.sides for column in table.having("tricks", side) if row.at(column)]
            if len(counts) < max(len(self.sides), 1):
                counts = (bidder and table.having("tricks", bidder)) or table.having("tricks", "")
            partner = table.take(row, table.first("partner") if len(self.sides) == 5 and bidder else None)
            if folded(partner.text) in (*_ALONE, folded(bidder or "-")):
                part.more.append(notation_line("Call: none", partner))
            elif partner.text:
                bidder += f" & {partner.text}"
            part.bid = BidCells(bidder, bids[0], [table.take(row, column) for column in counts if row.at(column)])

    def _bid(self, row: SheetRow, side: str) -> Cell | None:
        cells = [self.table.take(row, c) for role in ("bid", "suit") for c in self.table.having(role, side)[:1]]
        text = " ".join(cell.text for cell in cells if cell.text)
        return cells[0]._replace(text=text) if text and not (side and folded(text) in ("-", "pass")) else None
