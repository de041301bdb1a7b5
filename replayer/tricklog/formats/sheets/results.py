"""The results layout: a row is a game, with only its final totals."""

from collections.abc import Iterator

from tricklog.formats.sheets.draft import Sides, numbers_line
from tricklog.formats.sheets.sheet import CLOSING, Draft, Sheet, filled_down
from tricklog.record.words import folded


def read_results(sheet: Sheet, numbers: list[int]) -> Iterator[Draft]:
    tags = sheet.tags()
    sheet.column("game")
    names = [
        c
        for c, own in enumerate(sheet.roles)
        if own in ("player", None) and not sheet.numeric[c] and sheet.heading.at(c)
    ]
    names = [c for c in names if sheet.roles[c]] or names
    each = len(names) // len(numbers)
    if not each or len(names) % len(numbers):
        raise sheet.fail("a sheet of results needs a name and a score for each side")
    sheet.used |= {*names, *numbers}
    above = None
    for row in sheet.rows:
        seats = [(" & ".join(row.at(c) for c in names[i * each : (i + 1) * each]), c) for i, c in enumerate(numbers)]
        seats = [(name, c) for name, c in seats if name.strip("& ") or row.at(c)]
        if len(row.filled) < 2 or not any(name for name, _ in seats) or CLOSING.fullmatch(folded(row.filled[0])):
            sheet.notes.append(f"not read: {row.span().place}")
            continue
        above = row = filled_down(row, above, [tags["Date"], tags["Round"]])
        sides = Sides([name for name, _ in seats], False, sheet.kind, sheet.titles)
        final = numbers_line("Final", [(row, c) for _, c in seats], sides.names)
        yield sheet.draft(sides, [final], row, True, tags, named_in_row=True)
