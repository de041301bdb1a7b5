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
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = _delimiter(text[:20_000])
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise FileError(
            f"{path}, row {reader.line_num}: a cell is far too long, or a quotation mark is left open"
        ) from error
    for number, row in enumerate(rows, 1):
        if any(
            "\n" in cell and cell.count(delimiter) > 2 and re.search(rf"\n.*\d\s*{re.escape(delimiter)}\s*-?\d", cell)
            for cell in row
        ):
            raise FileError(f"{path}, row {number}: a quotation mark is left open, and swallows the rows below")
    return [_without_decimals(row) for row in rows] if "000" in text else rows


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
    found = [_THREE_PLACES.fullmatch(cell.strip()) for cell in row]
    count = sum(map(bool, found))
    if count < 2 or 2 * count <= sum(map(bool, row)):
        return row
    return [own[1] if own else cell for own, cell in zip(found, row, strict=True)]
