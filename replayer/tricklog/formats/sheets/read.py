"""Take a file through each step, and refuse a table that is in doubt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tricklog.formats.files import FileError, extension
from tricklog.formats.sheets.cells import SheetRow, as_seen, letters
from tricklog.formats.sheets.columns import find_roles
from tricklog.formats.sheets.delimited import delimited_rows
from tricklog.formats.sheets.facts import Facts
from tricklog.formats.sheets.headings import IGNORED
from tricklog.formats.sheets.lines import title_lines
from tricklog.formats.sheets.names_in_rows import facts_by_row
from tricklog.formats.sheets.records import SheetGame, draft
from tricklog.formats.sheets.sides import aliases, at_tables, likely_kind
from tricklog.formats.sheets.sides_in_headings import facts_by_column
from tricklog.formats.sheets.stated import give_roles, parse_columns
from tricklog.formats.sheets.summaries import without_summaries
from tricklog.formats.sheets.table import Doubt, LabelledTable
from tricklog.formats.sheets.tables import SheetTable, tables, tag_of
from tricklog.formats.sheets.workbooks.read import WORKBOOKS, worksheets
from tricklog.formats.sheets.workbooks.worksheet import Worksheet
from tricklog.record.findings import Fact, Fault, fact
from tricklog.record.keywords import game_named
from tricklog.record.lines import Line
from tricklog.record.players import seated
from tricklog.record.problems import Problem
from tricklog.record.words import folded, quoted

_COLUMNS_SHOWN = 40


@dataclass
class TableRead:
    table: LabelledTable
    titles: list[Line]
    games: list[Facts] = field(default_factory=list)
    drafts: list[SheetGame] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    doubt: str = ""

    @property
    def place(self) -> str:
        return (self.table.heading if self.table.heading.cells else self.table.rows[0]).span().place or ""

    def understood(self) -> Iterator[str]:
        """Each column with its first cells and its role, and then the same as --columns."""
        table = self.table
        for column in table.filled_columns[:_COLUMNS_SHOWN]:
            cells = ", ".join(row.at(column)[:20] or "(empty)" for row in table.rows[:3])
            role = table.columns.get(column, f"{IGNORED} (not read)")
            yield f"{letters(column)}  {quoted(table.heading.at(column))} ({cells}): {role}"
        yield f'--columns "{table.stated}"'


def read_tables(path: str, kind: str | None, columns: str | None) -> tuple[list[TableRead], list[Problem]]:
    """Each table of a file, and notes on the rest of it. Raises the fault `limit` for a file that is too large."""
    stated, found, notes = parse_columns(columns) if columns else None, list[TableRead](), []
    sheets = worksheets(path) if extension(path) in WORKBOOKS else [Worksheet("", False, delimited_rows(path))]
    for sheet in sheets:
        name = sheet.name if sum(not own.is_hidden and any(own.rows) for own in sheets) > 1 else ""
        seen = ((number, as_seen(row)) for number, row in enumerate(sheet.rows, 1) if row)
        rows = [SheetRow(name, number, cells) for number, cells in seen if cells]
        own = tables(rows) or _without_headings(rows)
        if sheet.is_hidden:
            notes.append(_not_read(f"sheet {quoted(sheet.name)}, which is hidden"))
        elif rows and not own:
            notes.append(_not_read(f"{f'sheet {quoted(name)}' if name else 'the sheet'}, which has no scores"))
        for index, table in enumerate(own):
            read = TableRead(LabelledTable(table), _titles(table, found[-1].titles if index else []))
            found.append(read)
            try:
                give_roles(read.table, stated) if stated else _guess_roles(read)
                _gather(read, kind)
            except Doubt as doubt:
                read.doubt = str(doubt)
    for index in without_summaries([read.games for read in found]):
        notes.append(Problem(f"the table at {found[index].place} sums up the other games, and is not counted again"))
    for read in found:
        _make_drafts(read, path)
    return found, notes


def what_was_read(path: str, found: list[TableRead], notes: list[Problem]) -> tuple[list[SheetGame], list[Problem]]:
    """The games, and notes on the file as a whole. With no game, it is refused."""
    drafts, doubtful = [own for read in found for own in read.drafts], [read for read in found if read.doubt]
    if doubtful and not drafts:
        raise refusal(path, doubtful[0], doubtful[0].doubt)
    if not drafts:
        raise FileError(f"{path} has no scores in it" if found or notes else f"{path} is empty")
    return drafts, [*notes, *(_not_read(f"the table at {read.place}: {read.doubt}") for read in doubtful)]


def _not_read(part: str) -> Problem:
    return Problem(f"not read: {part}", kind="not-read")


def refusal(path: str, read: TableRead, why: str, hint: Fact | None = None) -> FileError:
    error = FileError(f"{path}, {read.place}: {why}", hint)
    *columns, flag = read.understood()
    for line in ("The columns were taken for:", *(f"  {own}" for own in columns), f"That is {flag}."):
        error.add_note(line)
    error.add_note("Give --columns with the right roles; tricklog columns --help lists them.")
    return error


def _without_headings(rows: list[SheetRow]) -> list[SheetTable]:
    numbered = [row for row in rows if row.has_number and not tag_of(row) and len(row.filled) > 1]
    titles = [row for row in rows if numbered and row.number < numbered[0].number]
    return [SheetTable(titles, numbered[0]._replace(cells=()), rows[len(titles) :])] if numbered else []


def _titles(table: SheetTable, above: list[Line]) -> list[Line]:
    """A table with no Game row has the game and the rules of the one before it."""
    own = title_lines(table.titles)
    said = {line.keyword for line in own}
    return own + [line for line in above if line.keyword in {"Game", "Rules"} - said and "Game" not in said]


def _guess_roles(read: TableRead) -> None:
    if not read.table.heading.cells:
        raise Doubt("no row of headings, such as the players' names, has numbers below it")
    names: list[str] = []
    with suppress(Fault):
        names = [folded(name) for line in read.titles if line.keyword == "Players" for name in seated(line)]
    find_roles(read.table, names)


def _gather(read: TableRead, kind: str | None) -> None:
    table = read.table
    games = facts_by_row(table) if table.having("player") else list(facts_by_column(table))
    stated = kind or next((game_named(line.text) for line in read.titles if line.keyword == "Game"), None)
    likely = stated or likely_kind(games)
    if not stated and not all(game.kind for game in games):
        read.notes.append(Problem(f"read as {likely}", fact("other-game"), kind="guessed-game"))
    read.games = [own for game in games for own in at_tables(replace(game, kind=kind or game.kind or likely))]


def _make_drafts(read: TableRead, path: str) -> None:
    table = read.table
    named = aliases(table.titles, [own.of for own in table.columns.values() if own.of])
    titles = [line for line in read.titles if not any(line.at.text.startswith(side) for side in named)]
    try:
        drafts = [draft(game, table, titles, named) for game in read.games]
    except Doubt as doubt:
        read.doubt, drafts = str(doubt), []
    if drafts:
        read.notes += map(_not_read, table.unused())
    for game, labelled in drafts:
        read.drafts.append(
            SheetGame(replace(game, file=path, import_problems=(*read.notes, *game.import_problems)), labelled)
        )
