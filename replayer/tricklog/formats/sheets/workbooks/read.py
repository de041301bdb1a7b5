"""Open a workbook of any kind, within the limits."""

import io
import zipfile
from collections.abc import Iterable, Iterator

from tricklog.formats.files import FileError, byte_blocks
from tricklog.formats.sheets.cells import SHEET_SIZE, too_large
from tricklog.formats.sheets.workbooks.ods import ods_sheets
from tricklog.formats.sheets.workbooks.worksheet import SPREAD, TOO_SPREAD, Worksheet
from tricklog.formats.sheets.workbooks.xlsx import xlsx_sheets
from tricklog.record.findings import Fault

UNPACKED_SIZE = 64 * 1024 * 1024
FILLED_CELLS = 300_000
_ROWS = 1 << 20  # the most that a spreadsheet has

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def worksheets(path: str) -> list[Worksheet]:
    data = bytearray()
    for block in byte_blocks(path):
        data += block
        if len(data) > UNPACKED_SIZE:
            raise too_large("the workbook is larger than 64 MiB")
    try:
        return _within_limits(_opened(bytes(data)))
    except Fault:
        raise
    except Exception as error:  # a damaged file can raise anything at all
        advice = "if it has a password or is really a CSV file, save it again without one or as .csv"
        raise FileError(f"cannot read {path}: it is not a workbook, or it is damaged; {advice}") from error


def _opened(data: bytes) -> Iterator[Worksheet]:
    if not data.startswith(b"PK"):
        from tricklog.formats.sheets.workbooks.xls import xls_sheets

        return xls_sheets(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_SIZE:
        raise too_large("the workbook unpacks to more than 64 MiB")
    return ods_sheets(archive) if "content.xml" in archive.namelist() else xlsx_sheets(archive)


def _within_limits(sheets: Iterable[Worksheet]) -> list[Worksheet]:
    kept, spread, filled, size = [], 0, 0, 0
    for sheet in sheets:
        rows, width = list[list[str]](), 1
        for row in () if sheet.is_hidden else sheet.rows:
            while row and not row[-1]:
                row.pop()
            rows.append(row)
            if row:
                width, filled, size = max(width, len(row)), filled + sum(map(bool, row)), size + sum(map(len, row))
            if len(rows) > _ROWS or (row and spread + len(rows) * width > SPREAD):
                raise too_large(TOO_SPREAD)
            if filled > FILLED_CELLS or size > SHEET_SIZE:
                raise too_large(f"the workbook has more than {FILLED_CELLS:,} filled cells, or 16 MiB of text")
        spread += max((number for number, row in enumerate(rows, 1) if row), default=0) * width
        kept.append(sheet._replace(rows=rows))
    return kept
