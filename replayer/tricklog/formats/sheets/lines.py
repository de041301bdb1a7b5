"""Lines of a record, made from cells. Each remembers the cell that it came from."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tricklog.formats.sheets.cells import NOT_CALCULATED, Cell, SheetRow, is_error, number
from tricklog.formats.sheets.table import hand_number
from tricklog.formats.sheets.tables import tag_of
from tricklog.formats.tgn.build import KEYWORD_NAMED
from tricklog.formats.tgn.parse import parse
from tricklog.record.findings import Span, slip
from tricklog.record.keywords import HAND_LINES, Keyword, game_named
from tricklog.record.lines import Item, Line, Source, made
from tricklog.record.words import quoted


def source(span: Span, items: Sequence[Span] = ()) -> Source:
    return Source(span.line, span.text, tuple(items), span.place)


def unreadable(keyword: str, text: str, span: Span, message: str, help: str) -> Line:
    at = replace(source(span), fault=slip("syntax", message, span, help))
    return Line("Unreadable", at=at, name=keyword, text=text)


def numbers_line(keyword: Keyword, cells: Sequence[Cell | None], sides: Sequence[str]) -> Line:
    """A row of numbers, one cell for each side. A cell is None where a player has no row."""
    spans = [cell.span() for cell in cells if cell]
    texts = [cell.text if cell else "no row" for cell in cells]
    for cell, text, side in zip(cells, texts, sides, strict=True):
        if number(text) is None:
            kept = " ".join(text if number(text) is not None else f"[{re.sub('[{}#]', '', text)}]" for text in texts)
            message, help = _no_number(text if cell else "", side)
            return unreadable(keyword, f"{keyword}: {kept}", cell.span() if cell else spans[0], message, help)
    places = [span.place or "" for span in spans]
    one_row = len({span.line for span in spans}) == 1
    names = [place.split()[1] for place in places]
    place = places[0].replace(f"cell {names[0]}", f"cells {f'{names[0]}:{names[-1]}' if one_row else ', '.join(names)}")
    place = places[0] if len(places) == 1 else place
    shown = spans[0].text if one_row else " | ".join(f"{side} {text}" for side, text in zip(sides, texts, strict=True))
    at = Source(spans[0].line, shown, tuple(spans), place)
    return Line(keyword, items=tuple(Item(number(text) or 0) for text in texts), at=at)


def _no_number(text: str, side: str) -> tuple[str, str]:
    if text == NOT_CALCULATED:
        return "this formula was never calculated", "open the workbook in a spreadsheet, and save it again"
    if is_error(text):
        return f"this cell shows the error {text}", "mend its formula, or type the number"
    if text:
        return f"{quoted(text)} is not a whole number", "correct the cell"
    return f"there is no number for {side}", "write 0 for no score"


def hand_line(cell: Cell) -> Line:
    count, span = hand_number(cell.text), cell.span()
    if count is not None or not cell.text:
        return Line("Hand", number=count, at=source(span))
    if re.fullmatch(r"[0-9]+ ?[a-z]", cell.text, re.I):
        return Line("Hand", at=source(span), comments=(f"hand {cell.text}",))
    message = f"{quoted(cell.text)} is not the number of a hand"
    return unreadable("Hand", f"Hand [{cell.text}]", span, message, "a closing row is labelled Total")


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
    span = cell.span()
    line = next(iter(parse(text + "\n", calls_a_partner=True)), None)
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
        elif name in ("Game", "Rules", "Players", "Winner"):
            lines.append(Line(KEYWORD_NAMED[name], at=at, text=value))
        else:
            lines.append(Line("Tag", name=name, text=value, at=at))
    return lines
