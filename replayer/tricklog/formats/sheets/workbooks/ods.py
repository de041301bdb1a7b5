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
    """The sheets share one stream, so the rows of each must be read before the next sheet is asked for."""
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    hidden_styles = set()
    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if element.find(f"*[@{_TABLE}display='false']") is not None:
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif event == "start" and element.tag == f"{_TABLE}table":
            is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            yield Worksheet(element.get(f"{_TABLE}name", ""), is_hidden, _rows(events))


def _rows(events: Iterator[tuple[str, Element]]) -> Iterator[list[str]]:
    empty_rows = 0  # a sheet ends with a million, which count only if something follows
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            row = _row(element)
            times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            element.clear()
            if row:
                yield from ([] for _ in range(empty_rows))
                yield from (list(row) for _ in range(times))
                empty_rows = 0
            else:
                empty_rows += times


def _row(element: Element) -> list[str]:
    row: list[str] = []
    width = 0
    for cell in element:
        times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if text := _text(cell):
            if width + times > SPREAD:
                raise too_large(TOO_SPREAD)
            row += [""] * (width - len(row)) + [text] * times
        width += times
    return row


def _text(cell: Element) -> str:
    shown = " ".join(" ".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p"))
    value = cell.get(f"{_OFFICE}value")
    if value and not shown.startswith(("#", "Err:")):
        return as_text(float(value))
    if day := cell.get(f"{_OFFICE}date-value"):
        return as_text(day.replace("T", " "))
    if cell.get(f"{_TABLE}formula") and not len(cell) and cell.get(f"{_OFFICE}value-type") is None:
        return NOT_CALCULATED
    return shown
