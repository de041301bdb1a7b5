"""Tell a score sheet's layout from its headings, and read it."""

from collections.abc import Iterator

from tricklog.formats.files import FileError
from tricklog.formats.sheets.grid import read_sheets
from tricklog.formats.sheets.long import read_long
from tricklog.formats.sheets.results import read_results
from tricklog.formats.sheets.sheet import Draft, Sheet
from tricklog.formats.sheets.tables import tables
from tricklog.formats.sheets.wide import read_wide


def read_drafts(path: str, kind: str | None) -> tuple[list[Draft], list[str]]:
    """The games of a file, and a note for each sheet of a workbook that holds none."""
    drafts: list[Draft] = []
    problems = []
    for rows in read_sheets(path):
        try:
            found = [draft for table in tables(rows) for draft in _read(Sheet(table, path, kind))]
        except FileError as error:
            found = []
            problems.append(str(error))
        else:
            where = f"{path}, sheet {rows[0].sheet}" if rows[0].sheet else path
            problems += (
                [] if found else [f"{where}: no row of headings, such as the players' names, has numbers below it"]
            )
        drafts += found
    if not drafts:
        raise FileError(problems[0] if problems else f"{path} is empty")
    return drafts, [f"not read: {problem}" for problem in problems]


def _read(sheet: Sheet) -> Iterator[Draft]:
    names = [column for column, role in enumerate(sheet.roles) if role == "player" and not sheet.numeric[column]]
    numbers = [column for column, role in enumerate(sheet.roles) if role in ("score", "total")]
    if len(names) == 1 and max(map(sheet.roles.count, ("round", "hand", "game"))) > 1:
        raise sheet.fail(
            "this sheet has a row for each player and a column for each round, which does not show who played whom; "
            "give each game a row (round, table, names and scores), or each player a column"
        )
    if len(numbers) > 1 and len(names) != 1 and (names or "table" in sheet.roles):
        return read_results(sheet, numbers)
    if len(numbers) in (1, 2) and sheet.roles.count("player") == 1:
        return read_long(sheet)
    return read_wide(sheet)
