"""An OpenDocument spreadsheet."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from tricklog.formats.sheets.cells import NOT_CALCULATED, too_large
from tricklog.formats.sheets.workbooks.worksheet import SPREAD, TOO_SPREAD, Worksheet, as_text

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text", "style")
)


def ods_sheets(archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    hidden = set()

    def rows() -> Iterator[list[str]]:
        empty = 0  # a sheet ends with a million empty rows, which count only if something follows
        for event, element in events:
            if event == "end" and element.tag == f"{_TABLE}table":
                return
            if event == "end" and element.tag == f"{_TABLE}table-row":
                row, times = _row(element), int(element.get(f"{_TABLE}number-rows-repeated", 1))
                element.clear()
                if row:
                    yield from ([] for _ in range(empty))
                    yield from (list(row) for _ in range(times))
                empty = 0 if row else empty + times

    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if element.find(f"*[@{_TABLE}display='false']") is not None:
                hidden.add(element.get(f"{_STYLE}name"))
        elif event == "start" and element.tag == f"{_TABLE}table":
            yield Worksheet(element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in hidden, rows())


def _row(element: Element) -> list[str]:
    row: list[str] = []
    width = 0
    for cell in element:
        shown = " ".join(" ".join(own.itertext()) for own in cell.findall(f"{_TEXT}p"))
        value, times = cell.get(f"{_OFFICE}value"), int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if value and not shown.startswith(("#", "Err:")):
            shown = as_text(float(value))
        elif day := cell.get(f"{_OFFICE}date-value"):
            shown = as_text(day.replace("T", " "))
        elif cell.get(f"{_TABLE}formula") and not len(cell) and cell.get(f"{_OFFICE}value-type") is None:
            shown = NOT_CALCULATED
        if shown and width + times > SPREAD:
            raise too_large(TOO_SPREAD)
        if shown:
            row += [""] * (width - len(row)) + [shown] * times
        width += times
    return row
