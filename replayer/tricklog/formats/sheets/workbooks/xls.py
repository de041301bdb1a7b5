"""Excel's old binary workbook."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from tricklog.formats.sheets.workbooks.worksheet import Worksheet, as_text


def xls_sheets(data: bytes) -> Iterator[Worksheet]:
    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, on_demand=True, logfile=io.StringIO())

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        is_date = cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 100_000
        return as_text(xlrd.xldate_as_datetime(cell.value, book.datemode) if is_date else cell.value)

    for sheet in book:
        yield Worksheet(sheet.name, bool(sheet.visibility), (list(map(text, row)) for row in sheet.get_rows()))
