"""Find the tables in a sheet, and what their headings mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from tricklog.formats.sheets.grid import SheetRow
from tricklog.record.keywords import USUAL_TAGS
from tricklog.record.words import folded

_HEADINGS = {
    "game": "game, match",
    "hand": "hand, hands, deal, board, no, nr, number, num, id",
    "round": "round, rd, rnd",
    "table": "table, tbl",
    "player": "player, players, name, names, player name, pair, team, side, partnership, partners",
    "score": "score, scores, points, pts, hand score, hand points, game score, final score",
    "total": "total, totals, total score, total points, running total, running score, cumulative, "
    "cumulative score, sum, check",
    "bidder": "bidder, declarer, caller, maker, contractor, bid by, who bid, bidding team",
    "bid": "bid, contract, call, winning bid",
    "tricks": "tricks, tricks won, tricks taken, tricks made, won, made, taken",
    "date": "date",
    "comment": "note, notes, comment, comments, remark, remarks",
    "more": "more",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split(", ")}
TAG_ROWS = (*USUAL_TAGS, "Game", "Rules", "Winner")
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,9}|[0-9]{1,3}(?:[,.' ][0-9]{3}){1,2})(?:[.,]0{1,2})?(-?)")


@lru_cache(4096)
def number(cell: str) -> int | None:
    """A whole number as a spreadsheet may show it: 1,020 or 13.0 or (140). A lone dash is nought."""
    text = cell.replace("−", "-").replace("–", "-").replace("—", "-").replace("’", "'").lstrip("'")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    found = _NUMBER.fullmatch(text)
    # 13.000 may be thirteen, or thirteen thousand.
    if not found or (found[1] and found[3]) or re.fullmatch(r"[0-9]+\.000", found[2]):
        return 0 if text == "-" else None
    return int(re.sub("[^0-9]", "", found[2])) * (-1 if "-" in (found[1], found[3]) else 1)


@lru_cache(1024)
def role(heading: str) -> str | None:
    """What a column holds. A number or a letter after the word, as in Score 2, makes no difference."""
    if heading.strip() == "#":
        return "hand"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    words = " ".join(re.sub(r"[_#.:*()-]", " ", folded(spaced)).split())
    return _ROLES.get(words) or _ROLES.get(re.sub(r"(?<=\w)( (no|nr|num|number|id|[a-f]|ns|ew)| ?[0-9])$", "", words))


def tag_of(row: SheetRow) -> tuple[str, str] | None:
    """A row such as Rules | australian, or Date: 2026-12-17."""
    cells = row.filled
    if len(cells) == 1 and ":" in cells[0]:
        cells = [part.strip() for part in cells[0].split(":", 1)]
    name = cells[0].rstrip(": ").title() if len(cells) == 2 else ""
    return (name, cells[1]) if name in TAG_ROWS else None


class SheetTable(NamedTuple):
    titles: list[SheetRow]
    heading: SheetRow
    rows: list[SheetRow]


def has_number(row: SheetRow) -> bool:
    return any(number(cell) is not None for cell in row.cells)


def tables(rows: list[SheetRow]) -> list[SheetTable]:
    """Each row of headings, with the title rows above it and the rows below."""
    filled = [row for row in rows if row.cells]
    found: list[SheetTable] = []
    waiting: list[SheetRow] = []
    for index, row in enumerate(filled):
        apart = not index or row.number > filled[index - 1].number + 1 or bool(waiting)
        if _is_heading(row, filled[index + 1 : index + 6], found[-1].heading if found else None, apart):
            # What stands straight under the last table's numbers still belongs to it.
            while (
                found
                and waiting
                and waiting[0].number == (found[-1].rows or [found[-1].heading])[-1].number + 1
                and _closes(waiting[0])
            ):
                found[-1].rows.append(waiting.pop(0))
            found.append(SheetTable(waiting, row, []))
            waiting = []
        elif found and has_number(row) and not tag_of(row) and len(row.filled) > 1:
            found[-1].rows.extend([*waiting, row])
            waiting = []
        else:
            waiting.append(row)
    if found:
        found[-1].rows.extend(waiting)
    return found


def _closes(row: SheetRow) -> bool:
    tag = tag_of(row)
    return tag[0] == "Winner" if tag else has_number(row) or len(row.filled) > 1


def _is_heading(row: SheetRow, below: list[SheetRow], last: SheetRow | None, apart: bool) -> bool:
    if len(row.filled) < 2 or has_number(row) or tag_of(row):
        return False
    if last is None:
        wider = any(len(other.filled) > len(row.filled) and not has_number(other) for other in below)
        return not wider and (any(map(has_number, below[:2])) or any(map(role, row.filled)))
    roles = list(map(role, row.cells))
    if row.cells == last.cells or (any(roles) and roles == list(map(role, last.cells))):
        return True
    if "hand" in roles:
        return apart
    # Under headings with bids, a row of text is a hand that has no scores yet.
    alike = len(row.filled) == len(last.filled) and "bid" not in map(role, last.cells)
    return apart and alike and any(map(has_number, below[:1])) and role(row.filled[0]) != "total"
