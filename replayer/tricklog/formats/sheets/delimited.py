"""The cells of a CSV file, or of text with tabs."""

import csv
import io
import re
from collections import Counter

from tricklog.formats.files import FileError, at_most, text_blocks
from tricklog.formats.sheets.cells import SHEET_SIZE, too_large

_DELIMITERS = "\t;,|"
_THREE_PLACES = re.compile(r"(-?[0-9]+)[.,]000")


def delimited_rows(path: str) -> list[list[str]]:
    text = at_most(text_blocks(path), SHEET_SIZE)
    if text is None or text.count("\n") > 1_000_000:
        raise too_large("the sheet is larger than 16 MiB, or has more than a million rows")
    if stated := re.match(r'"?sep=(.)"?[ \t]*(?=\n)', text, re.I):
        delimiter = stated[1]
        text = text[stated.end() :]
    else:
        delimiter = _delimiter(text[:20_000])
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        rows = list(reader)
    except csv.Error as error:
        cause = "a cell is far too long, or a quotation mark is left open"
        raise FileError(f"{path}, row {reader.line_num}: {cause}") from error
    for number, row in enumerate(rows, 1):
        if any("\n" in cell and _holds_rows(cell, delimiter) for cell in row):
            raise FileError(f"{path}, row {number}: a quotation mark is left open, and swallows the rows below")
    return list(map(_without_decimals, rows)) if "000" in text else rows


def _holds_rows(cell: str, delimiter: str) -> bool:
    """Whether a later line of the cell has two numbers with the delimiter between them."""
    return cell.count(delimiter) > 2 and bool(re.search(rf"\n.*\d\s*{re.escape(delimiter)}\s*-?\d", cell))


def _delimiter(sample: str) -> str:
    """The one that cuts most rows into the same number of cells. Commas may also be inside numbers."""
    lines = [re.sub('"[^"]*"', "", line) for line in sample.split("\n")]

    def regularity(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return max(counts.values(), default=0)

    best = max(_DELIMITERS, key=regularity)
    return best if regularity(best) > 1 else max(_DELIMITERS + ": ", key=regularity)


def _without_decimals(row: list[str]) -> list[str]:
    """13,000 is thirteen where most of its row is shown to three places."""
    matches = [_THREE_PLACES.fullmatch(cell.strip()) for cell in row]
    count = sum(map(bool, matches))
    if count < 2 or 2 * count <= sum(map(bool, row)):
        return row
    return [match[1] if match else cell for match, cell in zip(matches, row, strict=True)]
