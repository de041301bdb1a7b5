"""An Excel workbook. It is read as XML, since the libraries hide errors or fill in the empty cells between far ones."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, iterparse, parse

from tricklog.formats.sheets.cells import NOT_CALCULATED, too_large
from tricklog.formats.sheets.workbooks.worksheet import Worksheet, as_text

_DATE_FORMATS = {*map(str, range(14, 18)), "22"}
_ELEMENTS = 1_000_000


def xlsx_sheets(archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    book = _Book(archive)
    for sheet in book.root.iterfind(".//{*}sheet"):
        part = book.parts[next(value for name, value in sheet.items() if name.endswith("}id"))]
        yield Worksheet(sheet.get("name", ""), sheet.get("state", "visible") != "visible", book.rows(part))


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self.root = self._whole("xl/workbook.xml")
        links = ((link.get("Id"), link.get("Target", "")) for link in self._whole("xl/_rels/workbook.xml.rels"))
        self.parts = {key: target[1:] if target.startswith("/") else f"xl/{target}" for key, target in links}
        self.strings = [_words(item) for item in self._each("xl/sharedstrings.xml", "si")]
        formats = {own.get("numFmtId"): own.get("formatCode", "") for own in self._each("xl/styles.xml", "numFmt")}
        dates = {key for key, code in formats.items() if re.search("(?i)[dy]", re.sub(r'".*?"|\[.*?]|\\.', "", code))}
        styles = [own.get("numFmtId") for block in self._each("xl/styles.xml", "cellXfs") for own in block]
        self.date_styles = {str(index) for index, own in enumerate(styles) if own in dates | _DATE_FORMATS}
        from_1904 = any(own.get("date1904") in ("1", "true") for own in self.root)
        self.first_day = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

    def _whole(self, part: str) -> Element:
        return parse(self.archive.open(self.names[part])).getroot()

    def _each(self, part: str, *tags: str) -> Iterator[Element]:
        for _, element in iterparse(self.archive.open(self.names[part])) if part in self.names else ():
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()

    def rows(self, part: str) -> Iterator[list[str]]:
        """A cell or a row with no address follows the one before."""
        row: list[str] = []
        given = number = column = seen = 0
        for element in self._each(part.lower(), "c", "row"):
            if (seen := seen + 1) > _ELEMENTS:
                raise too_large(f"the workbook has more than {_ELEMENTS:,} cells")
            if element.tag.endswith("row"):
                number = int(element.get("r", number + 1))
                if row:
                    yield from ([] for _ in range(number - given - 1))
                    yield row
                    given = number
                row, column = [], 0
                continue
            letters = element.get("r", "").rstrip("0123456789")[:5]
            column = sum((ord(own) - 64) * 26**place for place, own in enumerate(reversed(letters))) or column + 1
            if text := self._text(element):
                row += [*[""] * (column - len(row) - 1), text]

    def _text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        if not value:
            return NOT_CALCULATED if kind == "n" and cell.find("{*}f") is not None else _words(cell)
        if kind == "n":
            is_date = cell.get("s") in self.date_styles and 0 <= float(value) < 100_000
            return as_text(self.first_day + timedelta(seconds=round(float(value) * 86400)) if is_date else float(value))
        return self.strings[int(value)] if kind == "s" else ("False", "True")[value == "1"] if kind == "b" else value


def _words(element: Element) -> str:
    """Plain or in runs, but without the guides to pronunciation."""
    parts = (element.findall(f"{start}{{*}}t") for start in ("", "{*}r/", "{*}is/", "{*}is/{*}r/"))
    return "".join(part.text or "" for found in parts for part in found)
