"""Lines of styled text, fitted to the terminal by Rich. Users' text is only ever text: nothing here reads markup."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from tricklog.record.words import harmless

if TYPE_CHECKING:
    from rich.console import Console

# Text with a Rich style. A row is one line of them.
Piece = tuple[str, str]
Row = list[Piece]
Cells = Sequence[Sequence[Row]]  # of a table, with its headings first
SEVERITY = {"error": "bold red", "warning": "bold yellow"}
_NARROWEST, _WIDEST_PROSE, _GAP = 24, 80, 2
_RED_CARD = re.compile(r"((?:\b(?:1[0-3]|[2-9JQKAx])|Jk=)?[♥♦])")


def screen_width() -> int:
    from shutil import get_terminal_size

    return max(get_terminal_size().columns, _NARROWEST)


def line_width() -> int:
    return min(screen_width(), _WIDEST_PROSE)


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(width=10_000, legacy_windows=False)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def row_width(row: Row) -> int:
    return max(map(width, harmless("".join(text for text, _ in row)).split("\n")))


def wrapped(text: str, style: str = "", first: str = "", rest: str | None = None, lead_style: str = "") -> list[Row]:
    """A paragraph, with `first` before its first line and `rest` before the others."""
    text, rest = " ".join(harmless(text).split()), " " * width(first) if rest is None else rest
    room = line_width() - max(width(first), width(rest))
    if width(text) <= room:
        return [[(first, lead_style), (text, style)]]
    if room < line_width() // 2:
        return [*(wrapped(first, lead_style) if first.strip() else ()), *wrapped(text, style, "    ")]
    from rich.text import Text

    lines = [line.plain.rstrip() for line in Text(text).wrap(_console(), room)]
    return [[(rest, "") if index else (first, lead_style), (line, style)] for index, line in enumerate(lines)]


def rule(title: str, line: str = "─") -> list[Row]:
    first, *rest = wrapped(title, "bold", line * 2 + " ", lead_style="dim")
    room = 0 if rest else line_width() - row_width(first) - 1
    return [[*first, (" " + line * room if room > 0 else "", "dim")], *rest]


def fits(cells: Cells) -> bool:
    return sum(max(map(row_width, column)) + _GAP for column in zip(*cells, strict=True)) - _GAP <= screen_width()


def table(cells: Cells, left: Collection[int] = (0,), loose: Collection[int] = (0,), keys: int = 1) -> list[Row]:
    """Headings and `loose` columns may wrap. The others never do, so that no number is cut.

    Columns that do not fit go into a further table, which repeats the first `keys` columns.
    """
    columns = list(zip(*cells, strict=True))
    most = [max(1, min(row_width(heading), 20), *map(row_width, body)) for heading, *body in columns]
    least = [
        min(most[index], max(_longest_word(column), 10 if index in loose else max(6, 0, *map(row_width, column[1:]))))
        for index, column in enumerate(columns)
    ]
    parts = [list(range(keys))]
    for index in range(keys, len(columns)):
        if len(parts[-1]) > keys and sum(least[own] + _GAP for own in parts[-1]) + least[index] > screen_width():
            parts.append(list(range(keys)))
        parts[-1].append(index)
    rows: list[Row] = []
    for part in parts:
        widths = {index: most[index] for index in part}
        for _ in range(sum(widths.values()) + _GAP * (len(part) - 1) - screen_width()):
            if spare := [index for index in part if widths[index] > least[index]]:
                widths[max(spare, key=widths.__getitem__)] -= 1
        rows += [*([[]] if rows else []), *_laid_out(cells, widths, left)]
    return rows


def _longest_word(column: Iterable[Row]) -> int:
    """So that a name is not broken, unless it would fill half the screen."""
    words = (word for row in column for text, _ in row for word in text.split())
    return min(max(map(width, words), default=0), screen_width() // 2)


def _laid_out(cells: Cells, widths: dict[int, int], left: Collection[int]) -> list[Row]:
    from rich.table import Column, Table
    from rich.text import Text

    columns = (
        Column(width=own, justify="left" if i in left else "right", overflow="fold") for i, own in widths.items()
    )
    grid = Table.grid(*columns, padding=(0, _GAP))
    for row in cells if any(map(row_width, cells[0])) else cells[1:]:
        grid.add_row(*(Text.assemble(*((harmless(text), style) for text, style in row[index])) for index in widths))
    lines = _console().render_lines(grid, pad=False)
    return [[(piece.text, str(piece.style or "")) for piece in line] for line in lines]


def cell(text: object, style: str = "") -> Row:
    return [(str(text), style)]


def in_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return bool(os.environ.get("FORCE_COLOR")) or sys.stdout.isatty()


def rendered(rows: Iterable[Row], colour: bool) -> str:
    if not colour:
        return "".join(harmless("".join(text for text, _ in row)).replace("\n", " ").rstrip() + "\n" for row in rows)
    from rich.color import ColorSystem
    from rich.style import Style

    def styled(text: str, style: str) -> str:
        parts = _RED_CARD.split(harmless(text).replace("\n", " "))
        styles = (Style.parse(style), Style.parse(style) + Style.parse("red"))
        return "".join(styles[i % 2].render(part, color_system=ColorSystem.STANDARD) for i, part in enumerate(parts))

    return "".join("".join(styled(*piece) for piece in row).rstrip() + "\n" for row in rows)
