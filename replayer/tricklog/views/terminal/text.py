"""Lines of styled text, fitted to a terminal. Users' text is only ever text: nothing here reads markup."""

import os
import re
import sys
from collections.abc import Iterable, Sequence

from tricklog.record.words import harmless

# Text with a Rich style. A row is one line of them.
Piece = tuple[str, str]
Row = list[Piece]
WIDTH = 80
SEVERITY = {"error": "bold red", "warning": "bold yellow"}
_RED_CARD = re.compile(r"((?:\b(?:1[0-3]|[2-9JQKAx])|Jk=)?[♥♦])")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def clipped(text: str, cells: int) -> str:
    if width(text) <= cells:
        return text
    text = text[:cells]
    while width(text) >= cells:
        text = text[:-1]
    return text.rstrip() + "…"


def padded(text: str, cells: int, right: bool = False) -> str:
    gap = " " * (cells - width(text))
    return gap + text if right else text + gap


def wrapped(text: str, style: str = "", first: str = "", rest: str | None = None, cells: int = WIDTH) -> list[Row]:
    """A paragraph, with `first` before its first line and `rest` before the others."""
    rest = " " * width(first) if rest is None else rest
    room = cells - max(width(first), width(rest))
    lines = [""]
    for word in harmless(text).split():
        if lines[-1] and width(lines[-1]) + 1 + width(word) <= room:
            lines[-1] += " " + word
            continue
        if not lines[-1]:
            lines.pop()
        while len(word) > room or width(word) > room:
            lines.append(clipped(word[: room + 1], room)[:-1])
            word = word[len(lines[-1]) :]
        lines.append(word)
    return [[(rest if index else first, ""), (line, style)] for index, line in enumerate(lines)]


def short_names(names: Sequence[str], cells: int) -> list[str]:
    """Headings that fit a column and still tell the players apart."""
    names = [harmless(name) for name in names]

    def initials(name: str) -> str:
        return "".join(word[0] for word in re.split(r"[\s-]+", name) if word)

    def brief(name: str) -> str:
        if width(name) <= cells:
            return name
        if " & " in name:
            parts = name.split(" & ")
            return "/".join(short_names(parts, max((cells + 1) // len(parts) - 1, 2)))
        first = name.split()[0]
        return clipped(first if len(first) > 2 else name, cells)

    def ends(name: str) -> str:
        return name if width(name) <= cells else clipped(name, cells - 2) + initials(name)[-1:] + "."

    for form in (brief, ends, lambda name: clipped(initials(name), cells)):
        if len(set(labels := [form(name) for name in names])) == len(names):
            return labels
    return [f"{clipped(name, cells - 1)}{number}" for number, name in enumerate(names, 1)]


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
