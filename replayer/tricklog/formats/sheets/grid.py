"""The cells of a CSV file or a workbook, as text with addresses."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from tricklog.formats.files import FileError, at_most, byte_blocks, extension, text_blocks
from tricklog.record.findings import Fault, Span

SHEET_SIZE = 16 * 1024 * 1024
UNPACKED_SIZE = 64 * 1024 * 1024
CELLS = 5_000_000
FORMULA_STARTS = ("=", "+", "-", "@", "'")
# Invisible padding, and the wide digits of East Asian keyboards.
_PLAIN = str.maketrans("\ufeff\u200b\x00\x1a０１２３４５６７８９－", "    0123456789-")
_DELIMITERS = "\t;,|"


class SheetRow(NamedTuple):
    sheet: str  # empty unless the workbook has several
    number: int
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def span(self, column: int | None = None, text: str | None = None) -> Span:
        """Where a cell is, or with no column the whole row, in the row's text as it is shown."""
        text = text or " | ".join(self.cells)
        where = f" of {self.sheet}" if self.sheet else ""
        if column is None:
            return Span(self.number, 1, len(text), text, f"row {self.number}{where}")
        start = min(sum(len(cell) + 3 for cell in self.cells[:column]), len(text) + 1)
        return Span(self.number, start + 1, len(self.at(column)), text, f"cell {letters(column)}{self.number}{where}")


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def too_large(message: str) -> Fault:
    return Fault("limit", message, Span(1, 1, 0, ""), "save the scores alone as a smaller sheet")


def read_sheets(path: str) -> list[list[SheetRow]]:
    """The rows of each sheet of the file. Raises the fault `limit` for one that is too large."""
    sheets = [("", _delimited(path))] if extension(path) in (".csv", ".tsv") else _workbook(path)
    sheets = [(name, rows) for name, rows in sheets if any(map(any, rows))]
    return [
        [SheetRow(name if len(sheets) > 1 else "", number, _trimmed(row)) for number, row in enumerate(rows, 1)]
        for name, rows in sheets
    ]


def _trimmed(row: list[str]) -> tuple[str, ...]:
    cells = [" ".join(cell.translate(_PLAIN).split()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    # A leading apostrophe only tells a spreadsheet that the rest is text.
    return tuple(cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell for cell in cells)


def _delimited(path: str) -> list[list[str]]:
    text = at_most(text_blocks(path), SHEET_SIZE)
    if text is None or text.count("\n") > CELLS // 5:
        raise too_large("the sheet is larger than 16 MiB, or has more than a million rows")
    if stated := re.match(r'"?sep=(.)"?\s*\n', text, re.I):
        delimiter, text = stated[1], "\n" + text[stated.end() :]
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
    return rows


def _delimiter(sample: str) -> str:
    """The one that cuts most rows into the same number of cells. Commas may also be inside numbers."""
    lines = [re.sub('"[^"]*"', "", line) for line in sample.split("\n")]

    def regularity(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return max(counts.values(), default=0)

    best = max(_DELIMITERS, key=regularity)
    return best if regularity(best) > 1 else max(_DELIMITERS + ": ", key=regularity)


def _workbook(path: str) -> list[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = bytearray()
    for block in byte_blocks(path):
        data += block
        if len(data) > UNPACKED_SIZE:
            raise too_large("the workbook is larger than 64 MiB")
    try:
        if data.startswith(b"PK"):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            (name, [list(map(_text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)])
            for name in book.sheet_names
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        advice = "if it has a password or is really a CSV file, save it again without one or as .csv"
        raise FileError(f"cannot read {path}: it is not a workbook, or it is damaged; {advice}") from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full rectangle, so one far-off cell costs as much as a huge file."""
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_SIZE:
        raise too_large("the workbook unpacks to more than 64 MiB")
    area = 0
    for member in archive.infolist():
        with archive.open(member) as stream:
            xml = stream.read(member.file_size + 1)  # reading to its end also checks the stated size
        area += sum(_areas(xml)) if member.filename.endswith(".xml") else 0
    if area > CELLS:
        raise too_large(f"the workbook's cells are spread over more than {CELLS:,} places")


def _areas(xml: bytes) -> Iterator[int]:
    """The rectangle that each sheet's filled cells span, in xlsx and in ods."""
    addresses = re.findall(rb"""<(?:\w+:)?c [^>]*?r=["']([A-Z]+)([0-9]+)["'][^>]*?(?<!/)>""", xml)
    if addresses:
        widest = max((column for column, _ in addresses), key=lambda column: (len(column), column))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
        yield columns * max(int(row) for _, row in addresses)
    for table in xml.split(b"<table:table ")[1:]:
        rows = last_row = width = 0
        for row in table.split(b"<table:table-row")[1:]:
            rows += _repeats(b"rows", row[: row.find(b">")])
            used = 0
            for cell in row.split(b"<table:table-cell")[1:]:
                used += _repeats(b"columns", cell[: cell.find(b">")])
                if b"office:value" in cell or b"<text:p" in cell:
                    last_row, width = rows, max(width, used)
        yield last_row * width


def _repeats(kind: bytes, tag: bytes) -> int:
    found = re.search(b"number-" + kind + rb"""-repeated=["']([0-9]+)""", tag)
    return int(found[1]) if found else 1


def _text(value: Any) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).removesuffix(" 00:00:00")
