import datetime
import zipfile

import openpyxl
import pytest
import xlwt

HANDS = [["Hand", "Ann", "Bob", "Cy"], [1, 4, 17, 5]]


def workbook(path, *sheets, hidden=()):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def by_hand(path, rows, strings=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "xl/workbook.xml", '<workbook xmlns:r="r"><sheets><sheet name="a" r:id="1"/></sheets></workbook>'
        )
        archive.writestr("xl/_rels/workbook.xml.rels", '<R><Relationship Id="1" Target="a.xml"/></R>')
        archive.writestr("xl/a.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
        archive.writestr("xl/sharedStrings.xml", f"<sst>{strings}</sst>")
    return path


@pytest.mark.parametrize(("cell", "words"), [("#REF!", "the error #REF!"), ("=B2", "never calculated")])
def test_a_row_of_errors_is_a_finding(cell, words, run, tmp_path):
    [report] = run("check", "--json", workbook(tmp_path / "a.xlsx", [*HANDS, [2, cell, cell, cell]])).lines
    assert [(found["place"], words in found["message"]) for found in report["findings"]] == [("cell B3", True)]


def test_a_hidden_sheet_and_a_sheet_of_standings_are_not_counted(run, tmp_path):
    cards = [["Name", "R1", "Total"], ["Ann", 44, 44], ["Bob", 107, 107], ["Cy", 57, 57]]
    [report] = run("check", "--json", workbook(tmp_path / "a.xlsx", HANDS, HANDS, cards, hidden=[1])).lines
    assert "hidden" in str(report["notes"]) and "sums up" in str(report["notes"])


def test_dates_and_a_huge_duration(run, tmp_path):
    day = datetime.date(2026, 3, 5)
    path = workbook(tmp_path / "a.xlsx", [["Name", day, "Phone"], ["Ann", 100, 1e14]])
    book = openpyxl.load_workbook(path)
    book.active["C2"].number_format = "[h]:mm:ss"
    book.save(path)
    assert run("standings", "--json", path).lines[0]["rounds"] == {"2026-03-05": 100}


@pytest.mark.parametrize(
    ("rows", "strings"),
    [
        ('<row><c t="s"><v>0</v></c></row>' * 3000, f"<si><t>{'x' * 1_000_000}</t></si>"),
        (f"<row>{'<c><v>1</v></c>' * 5000}</row>" + "<row><c><v>1</v></c></row>" * 5000, ""),
        ('<row r="99999999999"><c><v>1</v></c></row>', ""),
    ],
    ids=["one long string used often", "no addresses", "a far row"],
)
def test_a_small_file_that_swells_is_refused_and_the_folder_goes_on(rows, strings, run, tmp_path):
    by_hand(tmp_path / "a.xlsx", rows, strings)
    workbook(tmp_path / "b.xlsx", HANDS)
    assert [[found["code"] for found in r["findings"]] for r in run("check", "--json", ".").lines] == [["limit"], []]


def test_a_far_cell_and_an_error_in_an_old_workbook(run, tmp_path):
    for name, write in (("a", lambda s: s.write(65535, 255, 1)), ("b", lambda s: s.row(2).set_cell_error(1, "#REF!"))):
        book = xlwt.Workbook()
        sheet = book.add_sheet("Scores")
        for number, row in enumerate([*HANDS, [2]]):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
        write(sheet)
        book.save(str(tmp_path / f"{name}.xls"))
    assert [[f["code"] for f in r["findings"]] for r in run("check", "--json", ".").lines] == [["limit"], ["syntax"]]
