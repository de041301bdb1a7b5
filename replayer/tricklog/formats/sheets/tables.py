"""Find the tables of a sheet: each row of headings, with the titles above it and the rows below."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tricklog.formats.sheets.cells import SheetRow, as_seen, is_numeric, number
from tricklog.formats.sheets.headings import meaning, role_of
from tricklog.record.keywords import USUAL_TAGS
from tricklog.record.words import folded

TAG_ROWS = (*USUAL_TAGS, "Game", "Rules", "Players", "Winner", "Export")
_KEYS = {"hand", "round", "table", "game", "date"}
_ROWS_TO_JUDGE_BY = 40


class SheetTable(NamedTuple):
    titles: list[SheetRow]
    heading: SheetRow  # two rows of headings are joined into one
    rows: list[SheetRow]


def tag_of(row: SheetRow) -> tuple[str, str] | None:
    """A row such as Rules | australian, Date: 2026-12-17 or Table 3."""
    cells = row.filled
    if len(cells) == 1 and (found := re.fullmatch(r"(\w+) ?: *(.+)|(table|round) ([0-9]+)", cells[0], re.I)):
        cells = [part for part in found.groups() if part]
    name = cells[0].rstrip(": ").title() if len(cells) == 2 else ""
    is_heading = name == "Players" and ("," not in cells[1] and "&" not in cells[1])
    return (name, cells[1]) if name in TAG_ROWS and not is_heading else None


def tables(rows: list[SheetRow]) -> list[SheetTable]:
    return [table for block in _side_by_side(rows) for table in _stacked(block)]


def _side_by_side(rows: list[SheetRow]) -> Iterator[list[SheetRow]]:
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    edges = [column for column in sorted(used)[1:] if column - 1 not in used][:50]
    start, end, first = 0, max(used, default=0) + 1, rows[:_ROWS_TO_JUDGE_BY]
    for edge, following in zip(edges, [*edges[1:], end], strict=False):
        left, right = _stacked(_between(first, start, edge)), _stacked(_between(first, edge, following))
        if left and right and _stand_apart(left[0].heading.filled, right[0].heading.filled):
            yield _between(rows, start, edge)
            start = edge
    yield _between(rows, start, end) if start else rows


def _between(rows: list[SheetRow], start: int, end: int) -> list[SheetRow]:
    parts = (row._replace(cells=as_seen([*[""] * start, *row.cells[start:end]])) for row in rows)
    return [row for row in parts if row.cells]


def _stand_apart(left: list[str], right: list[str]) -> bool:
    """Whether a blank column parts two tables, and is not just a gap in one."""
    roles = [set(map(role_of, own)) for own in (left, right)]
    names = [[heading for heading in own if not meaning(heading)] for own in (left, right)]
    if roles[0] & roles[1] & _KEYS or ("hand" in roles[1] and len(right) > 2):
        return True
    if left == right and all(folded(heading) not in ("pair", "team", "side") for heading in left):
        return True
    count, paired = sum(map(len, names)), all("&" in name for own in names for name in own)
    return len(names[0]) > 1 and ("player" in roles[1] or (len(names[1]) > 1 and count > (3 if paired else 6)))


def _stacked(rows: list[SheetRow]) -> list[SheetTable]:
    found: list[SheetTable] = []
    waiting: list[SheetRow] = []
    joined = None
    for index, row in enumerate(rows):
        if row is joined:
            continue
        below, apart = rows[index + 1 : index + 6], not index or row.number > rows[index - 1].number + 1
        if below and _heads(row, below[0]):
            joined, row, below = below[0], _joined(row, below[0]), below[1:]
        if _is_heading(row, below, found[-1].heading if found else None, apart or bool(waiting)):
            # What stands straight under the last table's numbers still belongs to it.
            while found and waiting and _closes(waiting[0], (found[-1].rows or [found[-1].heading])[-1]):
                found[-1].rows.append(waiting.pop(0))
            found.append(SheetTable(waiting, row, []))
            waiting = []
        elif found and row.has_number and not tag_of(row) and len(row.filled) > 1:
            found[-1].rows.extend([*waiting, row])
            waiting = []
        else:
            waiting.append(row)
    if found:
        found[-1].rows.extend(waiting)
    return found


def _heads(top: SheetRow, under: SheetRow) -> bool:
    """Whether two rows are headings together. The lower says some things twice, so it cannot stand alone."""
    if under.number != top.number + 1 or len(top.filled) < 2 or top.has_number or under.has_number or tag_of(top):
        return False
    times = Counter(map(folded, under.filled))
    over = [times[folded(under.at(column))] for column, cell in enumerate(top.cells) if cell and not role_of(cell)]
    has_roles = any(map(role_of, under.filled)) or any(role_of(cell) in ("score", "total") for cell in top.filled)
    return has_roles and max(times.values()) > 1 and over.count(1) <= len(over) // 3


def _joined(top: SheetRow, under: SheetRow) -> SheetRow:
    cells, above = [], ""
    for column in range(max(len(top.cells), len(under.cells))):
        own = under.at(column)
        # A merged cell has its text in the first of its columns.
        above = top.at(column) or (above if own and role_of(above) not in _KEYS else "")
        cells.append(own if role_of(own) in _KEYS and not role_of(above) else f"{above} {own}".strip())
    return under._replace(cells=tuple(cells))


def _closes(row: SheetRow, last: SheetRow) -> bool:
    tag = tag_of(row)
    return row.number == last.number + 1 and (tag[0] == "Winner" if tag else row.has_number or len(row.filled) > 1)


def _is_heading(row: SheetRow, below: list[SheetRow], last: SheetRow | None, apart: bool) -> bool:
    if len(row.filled) < 2 or (row.has_number and not _counts_rounds(row)) or tag_of(row):
        return False
    if last is None:
        wider = any(len(other.filled) > len(row.filled) and _may_head(other) for other in below[:3])
        return not wider and (any(other.has_number for other in below[:2]) or any(map(role_of, row.filled)))
    roles = list(map(role_of, row.cells))
    if row.cells == last.cells or (any(roles) and roles == list(map(role_of, last.cells))):
        return True
    if "hand" in roles:
        return apart
    # A row of text may also be a hand or a game that has no scores yet, but then it has nothing above the numbers.
    numbers = [column for other in below[:1] for column, cell in enumerate(other.cells) if is_numeric(cell)]
    covers = bool(numbers) and sum(not row.at(column) for column in numbers) <= (len(numbers) > 3)
    return apart and covers and role_of(row.filled[0]) != "total"


def _may_head(row: SheetRow) -> bool:
    return not row.has_number or _counts_rounds(row)


def _counts_rounds(row: SheetRow) -> bool:
    """As in Name, 1, 2, 3."""
    numbers = [number(cell) for cell in row.cells if is_numeric(cell)]
    return numbers == [*range(1, max(len(numbers), 2) + 1)] and "player" in map(role_of, row.cells)
