"""Build a record from cells. Each line remembers the cell that it came from."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tricklog.formats.sheets.grid import SheetRow
from tricklog.formats.sheets.tables import number, tag_of
from tricklog.formats.tgn.build import KEYWORD_NAMED
from tricklog.formats.tgn.parse import parse
from tricklog.record.findings import Span, slip
from tricklog.record.keywords import FIVE_HUNDRED, HAND_LINES, HEARTS, Keyword, game_named
from tricklog.record.lines import Item, Line, Source, made
from tricklog.record.words import folded, quoted

Cell = tuple[SheetRow, int]
_NO_ROW = "no row"
_PARTNERS = re.compile(r"\s*[&/]\s*|\s+(?:and|\+)\s+", re.I)


def source(span: Span, items: Sequence[Span] = ()) -> Source:
    return Source(span.line, span.text, tuple(items), span.place)


def partners(side: str) -> list[str]:
    return [name for name in _PARTNERS.split(side) if name]


def unreadable(keyword: str, text: str, span: Span, message: str, help: str) -> Line:
    at = replace(source(span), fault=slip("syntax", message, span, help))
    return Line("Unreadable", at=at, name=keyword, text=text)


def numbers_line(keyword: Keyword, cells: Sequence[Cell | None], sides: Sequence[str]) -> Line:
    """A row of numbers, one cell for each side. A cell is None where a player has no row."""
    present = [cell for cell in cells if cell]
    spans = [row.span(column) for row, column in present]
    texts = [cell[0].at(cell[1]) if cell else _NO_ROW for cell in cells]
    for cell, text, side in zip(cells, texts, sides, strict=True):
        if number(text) is None:
            message = f"{quoted(text)} is not a whole number" if cell and text else f"there is no number for {side}"
            help = (
                "correct the cell" if text else "write 0 for no score; a formula that was never calculated is empty too"
            )
            kept = " ".join(text if number(text) is not None else f"[{re.sub('[{}#]', '', text)}]" for text in texts)
            return unreadable(keyword, f"{keyword}: {kept}", cell[0].span(cell[1]) if cell else spans[0], message, help)
    places = [span.place or "" for span in spans]
    one_row = len({span.line for span in spans}) == 1
    names = [place.split()[1] for place in places]
    place = places[0].replace(f"cell {names[0]}", f"cells {f'{names[0]}:{names[-1]}' if one_row else ', '.join(names)}")
    shown = spans[0].text if one_row else " | ".join(f"{side} {text}" for side, text in zip(sides, texts, strict=True))
    at = Source(spans[0].line, shown, tuple(spans), place)
    return Line(keyword, items=tuple(Item(number(text) or 0) for text in texts), at=at)


def with_noughts(line: Line) -> Line:
    """A row of scores with its empty cells as nought, if nothing else is wrong with it."""
    cells = line.text.removeprefix("Score: ").split() if line.keyword == "Unreadable" and line.role == "Score" else []
    values = [0 if cell == "[]" else number(cell) for cell in cells]
    if not values or None in values:
        return line
    return replace(
        made("Score", *(value or 0 for value in values)), at=Source(line.at.line, line.at.text, place=line.at.place)
    )


def notation_line(text: str, cell: Cell) -> Line:
    """A cell read by the grammar, as a line of a hand."""
    span = cell[0].span(cell[1])
    line = next(iter(parse(text + "\n")), None)
    if line and line.keyword in HAND_LINES and line.keyword != "Hand":
        return replace(line, at=source(span, [span] * len(line.items)))
    fault = line.at.fault if line else None
    message = str(fault.what.values["text"]) if fault else f"{quoted(text)} is not a line of a hand"
    help = str(fault.hint.values["text"]) if fault and fault.hint else None
    kept = text if fault and line and line.role in HAND_LINES and line.role != "Hand" else f"[{text}]"
    return unreadable(line.role if line and kept == text else "Score", kept, span, message, help or "correct the cell")


def title_lines(rows: Sequence[SheetRow]) -> list[Line]:
    lines: list[Line] = []
    for row in rows:
        at = source(row.span())
        name, value = tag_of(row) or (
            "Remark" if any(line.name == "Event" for line in lines) else "Event",
            " ".join(row.filled),
        )
        if name == "Game" and not game_named(value):
            name, value = "Remark", " ".join(row.filled)
        if name == "Remark":
            lines.append(Line("Remark", at=at, remark=value))
        elif name in ("Game", "Rules", "Winner"):
            lines.append(Line(KEYWORD_NAMED[name], at=at, text=value))
        else:
            lines.append(Line("Tag", name=name, text=value, at=at))
    return lines


class Sides:
    """The columns of a game, and the players that they stand for."""

    def __init__(self, names: Sequence[str], has_bids: bool, kind: str | None, titles: Sequence[Line]) -> None:
        self.names = names
        self.notes: list[str] = []
        stated = kind or next((game_named(line.text) for line in titles if line.keyword == "Game"), None)
        self.members = [partners(name) for name in names]
        paired = all(len(members) > 1 for members in self.members)
        self.kind = stated or (FIVE_HUNDRED if has_bids or paired or len(names) == 2 else HEARTS)
        if not stated:
            self.notes.append(f"read as {self.kind}; --kind says otherwise")
        if self.kind == HEARTS or (not paired and len(names) != 2) or not all(names):
            self.members = [[name] for name in names]
        elif not paired:
            self.members = [
                own if len(own) == 2 else [f"{name} 1", f"{name} 2"]
                for name, own in zip(names, self.members, strict=True)
            ]
            self.notes.append("a side with one name is taken for two players, numbered 1 and 2")

    def header(self, titles: Sequence[Line], span: Span) -> list[Line]:
        at = source(span)
        if all(len(members) == 1 for members in self.members):
            # Left in, a comma would silently make two players of one.
            players = ", ".join(re.sub(" ?,", "", name) for name in self.names)
        else:
            players = " v ".join(" & ".join(name.replace(",", "") for name in members) for members in self.members)
        lines = [Line("Game", at=at, text=self.kind), Line("Players", at=at, text=players)]
        lines += [line for line in titles if line.keyword != "Game"]
        if len(self.members[0]) == 3 and not any(line.keyword == "Rules" for line in titles):
            lines.append(Line("Rules", at=at, text="teams=threes"))
        return lines

    def bidder(self, written: str) -> str:
        sides = (own for name, own in zip(self.names, self.members, strict=True) if folded(name) == folded(written))
        return " & ".join(next(sides, partners(written)))
