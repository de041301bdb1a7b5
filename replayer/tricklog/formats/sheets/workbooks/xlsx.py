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
        self.parts = {link.get("Id"): _target(link) for link in self._whole("xl/_rels/workbook.xml.rels")}
        self.strings = [_words(string) for string in self._each("xl/sharedstrings.xml", "si")]
        self.date_styles = self._date_styles()
        from_1904 = any(setting.get("date1904") in ("1", "true") for setting in self.root)
        self.first_day = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

    def _date_styles(self) -> set[str]:
        """A date is kept as a number, and only its style shows that it is one."""
        date_formats: set[str | None] = set(_DATE_FORMATS)
        for number_format in self._each("xl/styles.xml", "numFmt"):
            without_literals = re.sub(r'".*?"|\[.*?]|\\.', "", number_format.get("formatCode", ""))
            if re.search("(?i)[dy]", without_literals):
                date_formats.add(number_format.get("numFmtId"))
        formats = [style.get("numFmtId") for styles in self._each("xl/styles.xml", "cellXfs") for style in styles]
        return {str(index) for index, format_id in enumerate(formats) if format_id in date_formats}

    def _whole(self, part: str) -> Element:
        return parse(self.archive.open(self.names[part])).getroot()

    def _each(self, part: str, *tags: str) -> Iterator[Element]:
        if part not in self.names:
            return
        for _, element in iterparse(self.archive.open(self.names[part])):
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()

    def rows(self, part: str) -> Iterator[list[str]]:
        """A cell or a row with no address follows the one before. A row's element ends after those of its cells."""
        row: list[str] = []
        rows_given = 0
        row_number = 0
        column = 0
        for count, element in enumerate(self._each(part.lower(), "c", "row"), 1):
            if count > _ELEMENTS:
                raise too_large(f"the workbook has more than {_ELEMENTS:,} cells")
            if element.tag.endswith("row"):
                row_number = int(element.get("r", row_number + 1))
                if row:
                    yield from ([] for _ in range(row_number - rows_given - 1))
                    yield row
                    rows_given = row_number
                row = []
                column = 0
            else:
                column = _column_number(element) or column + 1
                if text := self._text(element):
                    row += [""] * (column - len(row) - 1) + [text]

    def _text(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        value = cell.findtext("{*}v")
        if not value:
            return NOT_CALCULATED if kind == "n" and cell.find("{*}f") is not None else _words(cell)
        match kind:
            case "n" if cell.get("s") in self.date_styles and 0 <= float(value) < 100_000:
                return as_text(self.first_day + timedelta(seconds=round(float(value) * 86400)))
            case "n":
                return as_text(float(value))
            case "s":
                return self.strings[int(value)]
            case "b":
                return str(value == "1")
        return value


def _target(link: Element) -> str:
    target = link.get("Target", "")
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _column_number(cell: Element) -> int:
    """A is 1, and a cell with no address has 0."""
    number = 0
    for letter in cell.get("r", "").rstrip("0123456789")[:5]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _words(element: Element) -> str:
    """Plain or in runs, but without the guides to pronunciation."""
    paths = ("{*}t", "{*}r/{*}t", "{*}is/{*}t", "{*}is/{*}r/{*}t")
    return "".join(run.text or "" for path in paths for run in element.findall(path))
