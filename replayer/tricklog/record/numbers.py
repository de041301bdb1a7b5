"""The numbers of a line, whose commas may be thousands or may separate them."""

from itertools import product

from tricklog.record.findings import Fault
from tricklog.record.lines import Line
from tricklog.record.words import counted

Row = tuple[int, ...]


def number_row(line: Line, *sizes: int) -> Row:
    """A line's numbers, of which there must be one of these counts."""
    values = [item.value for item in line.items]
    if len(plain := [value for value in values if isinstance(value, int)]) == len(values) == sizes[0]:
        return tuple(plain)
    rows = []
    if sum(str(value).count(",") + 1 for value in values) <= 16:
        rows = [sum(parts, ()) for parts in product(*(_groupings(str(value).split(",")) for value in values))]
    for size in sizes:
        fitting = [row for row in rows if len(row) == size]
        if len(fitting) > 1:
            message = "the commas in this row can be read in two ways"
            raise Fault("syntax", message, line.span(), "leave the commas out of thousands")
        if fitting:
            return fitting[0]
    wanted = "one number" if sizes == (1,) else f"{counted(sizes[0], 'number')}, one for each side"
    message = f"{line.keyword} needs {wanted}, and has {len(values)}"
    raise Fault("syntax", message, line.span(), "write 0 for a side that has nothing" if sizes[0] > 1 else None)


def _groupings(parts: list[str]) -> list[Row]:
    """Every way to read digits that have commas between them: 1,120 is one number or two."""
    if not parts:
        return [()]
    return [
        (int("".join(parts[:taken])), *rest)
        for taken in range(1, min(len(parts), 3) + 1)
        if taken == 1 or 0 < abs(int(parts[0])) < 1000
        for rest in _groupings(parts[taken:])
        if not parts[taken:] or not parts[taken].startswith("0")
    ]
