"""The wide layouts: a row is a hand, with a column for each side and perhaps the contract."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from tricklog.formats.sheets.draft import Sides, notation_line, numbers_line, title_lines
from tricklog.formats.sheets.grid import SheetRow, letters
from tricklog.formats.sheets.sheet import CLOSING, Draft, Sheet, check_length, filled_down, hand_line, hand_number
from tricklog.formats.sheets.tables import has_number, number, tag_of
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Line
from tricklog.record.words import folded, quoted

_OPENING = re.compile(r"start|carried (in|over|forward)|brought forward|[bc]/f")
_SIDE_AND_ROLE = re.compile(r"(.+?)(?:'s)?[ _(-]+(running total|score|points|pts|total)\)?", re.I)
_ASIDE = re.compile(r"places?|positions?|rank|wins|average|mean|difference|moons")
_NO_CONTRACT = ("none", "pass", "passed", "all pass", "all passed", "no bid", "-")


def read_wide(sheet: Sheet) -> Iterator[Draft]:
    hand, game, tags = sheet.hand_column(), sheet.column("game"), sheet.tags()
    if hand is None and not sheet.heading.at(0) and sheet.has_cells[0]:
        hand = 0
        sheet.used.add(0)
    columns = {name: sheet.column(name) for name in ("bidder", "bid", "tricks", "comment", "more")}
    # A bid is no use without its bidder, nor a column of yes and no as a count of tricks.
    unusable = (
        ["bid", "tricks"] if columns["bidder"] is None else [] if sheet.numeric[columns["tricks"] or 0] else ["tricks"]
    )
    has_bids = columns["bid"] is not None
    sheet.used -= {columns[name] for name in unusable}
    columns |= dict.fromkeys(unusable)
    numbers = _side_columns(sheet)
    names = list(next(iter(numbers.values())))
    sides = Sides(names, has_bids, sheet.kind, sheet.titles)
    labelled = any(_SIDE_AND_ROLE.fullmatch(sheet.heading.at(c)) for own in numbers.values() for c in own.values())
    for rows in _games(sheet, game, hand, tags):
        lines: list[Line] = []
        scored = [row for row in rows if has_number(row) and not _is_aside(row, hand)]
        for row in rows:
            above = scored[:-1] if scored and row is scored[-1] else []
            lines += _wide_row(row, hand, columns, numbers, sides, above)
        # A totals row with more hands below it is the running total so far.
        last_hand = max((index for index, line in enumerate(lines) if line.role == "Hand"), default=0)
        lines[:last_hand] = (
            replace(line, keyword="Total") if line.keyword == "Final" else line for line in lines[:last_hand]
        )
        yield sheet.draft(sides, lines, rows[0] if rows else sheet.heading._replace(cells=()), labelled, tags)


def _side_columns(sheet: Sheet) -> dict[Keyword, dict[str, int]]:
    """For scores and for totals, the column of each side."""
    found: dict[Keyword, dict[str, int]] = {}
    candidates = [c for c in range(len(sheet.roles)) if c not in sheet.used and sheet.roles[c] in (None, "player")]
    for column in candidates:
        name = sheet.heading.at(column)
        parts = _SIDE_AND_ROLE.fullmatch(name)
        if sheet.numeric[column] and not name and column > min(sheet.used, default=-1):
            raise sheet.fail(f"column {letters(column)} has numbers but no heading")
        between = any(sheet.numeric[c] for c in candidates if c < column) and any(
            sheet.numeric[c] for c in candidates if c > column
        )
        if name and (sheet.numeric[column] or parts or between or not sheet.has_cells[column]):
            keyword: Keyword = "Total" if parts and "total" in parts[2].lower() else "Score"
            own = found.setdefault(keyword, {})
            if (parts[1] if parts else name) in own:
                raise sheet.fail(f"two columns are headed {quoted(name)}")
            own[parts[1] if parts else name] = column
            sheet.used.add(column)
    names = [list(own) for own in found.values()]
    if not names or len(names[0]) < 2 or any(own != names[0] for own in names):
        raise sheet.fail("the sides cannot be told from these headings; give each side a column headed by its name")
    return dict(sorted(found.items()))


def _games(sheet: Sheet, game: int | None, hand: int | None, tags: dict[str, int | None]) -> list[list[SheetRow]]:
    keys = [game] if game is not None else [tags["Round"], tags["Table"]]
    games: dict[object, list[SheetRow]] = {}
    above, restarts, closed, last = None, 0, False, 0
    for row in sheet.rows:
        label = _label(row, hand)
        if label or not has_number(row) or _is_aside(row, hand):
            closed |= label == "Final"
            row_key = above
        else:
            count = hand_number(row.at(hand)) or 0
            restarts += game is None and ((closed and count != last + 1) or count == 1 < last)
            row_key, closed, last = filled_down(row, above, keys), False, count
            above = row_key
        rows = games.setdefault((restarts, *(row_key.at(c) if row_key else "" for c in keys)), [])
        rows.append(row)
        check_length(len(rows))
    if restarts:
        sheet.notes.append("a new game begins after a totals row, and where the hand numbers start again")
    found = list(games.values())
    # Rows above the first hand, such as Start, have no game of their own.
    if len(found) > 1 and all(_label(row, hand) == "Start" or not has_number(row) for row in found[0]):
        found[:2] = [found[0] + found[1]]
    return found or [[]]


def _label(row: SheetRow, hand: int | None) -> Keyword | None:
    first = next((folded(cell) for cell in row.filled[:2] if number(cell) is None), "").rstrip(":")
    if hand_number(row.at(hand)) is not None and len(row.filled) > 1:
        return None
    return "Final" if CLOSING.fullmatch(first) else "Start" if _OPENING.fullmatch(first) else None


def _is_aside(row: SheetRow, hand: int | None) -> bool:
    """A row that is about the game and is no hand, such as Winner or Place."""
    return bool(tag_of(row) or _ASIDE.fullmatch(folded(row.at(hand) or row.filled[0]).rstrip(":")))


def _wide_row(
    row: SheetRow,
    hand: int | None,
    columns: dict[str, int | None],
    numbers: dict[Keyword, dict[str, int]],
    sides: Sides,
    above: list[SheetRow],
) -> list[Line]:
    cells = {keyword: [(row, c) for c in own.values()] for keyword, own in numbers.items()}
    cells = {keyword: own for keyword, own in cells.items() if any(row.at(c) for _, c in own)}
    played = any(row.at(columns[name]) for name in ("bid", "more"))
    if _is_aside(row, hand) or (
        not has_number(row)
        and not (played and hand is None)
        and (hand is not None or len(row.filled) < len(sides.names))
    ):
        lines = title_lines([row])
        return lines if lines[0].keyword == "Winner" else [Line("Remark", at=lines[0].at, remark=" ".join(row.filled))]
    label = _label(row, hand)
    unnumbered = not row.at(hand) and (len(above) > 1 or bool(above and above[0].at(hand)))
    if not label and not played and unnumbered and _sums_up(row, above, next(iter(numbers.values())).values()):
        label = "Final"
    if label:
        return [numbers_line(label, own, sides.names) for own in list(cells.values())[-1:]]
    if not cells and not played:
        return []  # a row made ready for a hand that was not played
    lines = [hand_line(row, hand)]
    if comment := row.at(columns["comment"]):
        lines[0] = replace(lines[0], comments=(comment,))
    lines += _contract_lines(row, columns, sides)
    if (more := columns["more"]) is not None:
        lines += (notation_line(text.strip(), (row, more)) for text in row.at(more).split(";") if text.strip())
    return lines + [numbers_line(keyword, own, sides.names) for keyword, own in cells.items()]


def _sums_up(row: SheetRow, above: list[SheetRow], columns: Collection[int]) -> bool:
    """Whether a last row with no label is the totals: most of its numbers are their column's sum."""
    sums = [sum(number(other.at(c)) or 0 for other in above) for c in columns]
    return 2 * sum(number(row.at(c)) == total != 0 for c, total in zip(columns, sums, strict=True)) > len(columns)


def _contract_lines(row: SheetRow, columns: dict[str, int | None], sides: Sides) -> Iterator[Line]:
    bid, tricks = columns["bid"], columns["tricks"]
    if bid is None or not row.at(bid):
        return
    if folded(row.at(bid)) in _NO_CONTRACT:
        yield notation_line("Contract: none", (row, bid))
        return
    line = notation_line(f"Contract {sides.bidder(row.at(columns['bidder']))}: {row.at(bid)}", (row, bid))
    yield line
    if tricks is not None and row.at(tricks):
        count = number(row.at(tricks))
        yield notation_line(f"Tricks: {row.at(tricks) if count is None else count}", (row, tricks))
