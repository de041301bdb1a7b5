"""Take a file through each step, and refuse a table that is in doubt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tricklog.formats.files import FileError, extension
from tricklog.formats.sheets.cells import SheetRow, as_seen, letters
from tricklog.formats.sheets.delimited import delimited_rows
from tricklog.formats.sheets.facts import Facts
from tricklog.formats.sheets.headings import IGNORED, Column
from tricklog.formats.sheets.lines import title_lines
from tricklog.formats.sheets.names_in_rows import facts_by_row
from tricklog.formats.sheets.records import SheetGame, draft
from tricklog.formats.sheets.roles.guess import find_roles
from tricklog.formats.sheets.roles.stated import give_roles, parse_columns
from tricklog.formats.sheets.sides import aliases, at_tables, likely_kind
from tricklog.formats.sheets.sides_in_headings import facts_by_column
from tricklog.formats.sheets.summaries import without_summaries
from tricklog.formats.sheets.table import Doubt, LabelledTable
from tricklog.formats.sheets.tables import SheetTable, has_scores, tables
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
    stated = parse_columns(columns) if columns else None
    reads: list[TableRead] = []
    notes: list[Problem] = []
    for sheet_tables in _tables_by_sheet(path, notes):
        titles: list[Line] = []
        for table in sheet_tables:
            titles = _titles(table, above=titles)
            reads.append(_read_table(table, titles, kind, stated))
    for index in without_summaries([read.games for read in reads]):
        notes.append(Problem(f"the table at {reads[index].place} sums up the other games, and is not counted again"))
    for read in reads:
        _make_drafts(read, path)
    return reads, notes


def _tables_by_sheet(path: str, notes: list[Problem]) -> Iterator[list[SheetTable]]:
    """A sheet that is passed over gets a note instead."""
    sheets = worksheets(path) if extension(path) in WORKBOOKS else [Worksheet("", False, delimited_rows(path))]
    are_several = sum(not sheet.is_hidden and any(sheet.rows) for sheet in sheets) > 1
    for sheet in sheets:
        name = sheet.name if are_several else ""
        rows = _filled_rows(sheet, name)
        if sheet.is_hidden:
            notes.append(_not_read(f"sheet {quoted(sheet.name)}, which is hidden"))
        elif sheet_tables := tables(rows) or _without_headings(rows):
            yield sheet_tables
        elif rows:
            which = f"sheet {quoted(name)}" if name else "the sheet"
            notes.append(_not_read(f"{which}, which has no scores"))


def _filled_rows(sheet: Worksheet, name: str) -> list[SheetRow]:
    rows = (SheetRow(name, number, as_seen(cells)) for number, cells in enumerate(sheet.rows, 1) if cells)
    return [row for row in rows if row.cells]


def _read_table(table: SheetTable, titles: list[Line], kind: str | None, stated: list[Column] | None) -> TableRead:
    read = TableRead(LabelledTable(table), titles)
    try:
        if stated:
            give_roles(read.table, stated)
        else:
            _guess_roles(read)
        _gather_games(read, kind)
    except Doubt as doubt:
        read.doubt = str(doubt)
    return read


def what_was_read(path: str, reads: list[TableRead], notes: list[Problem]) -> tuple[list[SheetGame], list[Problem]]:
    """The games, and notes on the file as a whole. With no game, it is refused."""
    games = [game for read in reads for game in read.drafts]
    doubtful = [read for read in reads if read.doubt]
    if games:
        return games, notes + [_not_read(f"the table at {read.place}: {read.doubt}") for read in doubtful]
    if doubtful:
        raise refusal(path, doubtful[0], doubtful[0].doubt)
    raise FileError(f"{path} has no scores in it" if reads or notes else f"{path} is empty")


def _not_read(part: str) -> Problem:
    return Problem(f"not read: {part}", kind="not-read")


def refusal(path: str, read: TableRead, why: str, hint: Fact | None = None) -> FileError:
    error = FileError(f"{path}, {read.place}: {why}", hint)
    *columns, flag = read.understood()
    for line in ("The columns were taken for:", *(f"  {column}" for column in columns), f"That is {flag}."):
        error.add_note(line)
    error.add_note("Give --columns with the right roles; tricklog columns --help lists them.")
    return error


def _without_headings(rows: list[SheetRow]) -> list[SheetTable]:
    """One table with an empty row of headings, if any row has scores. Only --columns can read it."""
    for index, row in enumerate(rows):
        if has_scores(row):
            return [SheetTable(titles=rows[:index], heading=row._replace(cells=()), rows=rows[index:])]
    return []


def _titles(table: SheetTable, above: list[Line]) -> list[Line]:
    """A table with no Game row has the game and the rules of the one before it."""
    titles = title_lines(table.titles)
    stated = {line.keyword for line in titles}
    if "Game" in stated:
        return titles
    return titles + [line for line in above if line.keyword in {"Game", "Rules"} - stated]


def _guess_roles(read: TableRead) -> None:
    if not read.table.heading.cells:
        raise Doubt("no row of headings, such as the players' names, has numbers below it")
    names: list[str] = []
    with suppress(Fault):
        names = [folded(name) for line in read.titles if line.keyword == "Players" for name in seated(line)]
    find_roles(read.table, names)


def _gather_games(read: TableRead, kind: str | None) -> None:
    table = read.table
    games = facts_by_row(table) if table.having("player") else list(facts_by_column(table))
    usual_kind = kind or _kind_in_titles(read.titles)
    if not usual_kind:
        usual_kind = likely_kind(games)
        if not all(game.kind for game in games):
            read.notes.append(Problem(f"read as {usual_kind}", fact("other-game"), kind="guessed-game"))
    for game in games:
        read.games += at_tables(replace(game, kind=kind or game.kind or usual_kind))


def _kind_in_titles(titles: list[Line]) -> str | None:
    return next((game_named(line.text) for line in titles if line.keyword == "Game"), None)


def _make_drafts(read: TableRead, path: str) -> None:
    table = read.table
    players_of = aliases(table.titles, table.sides)
    titles = [line for line in read.titles if not line.at.text.startswith(tuple(players_of))]
    try:
        drafts = [draft(game, table, titles, players_of) for game in read.games]
    except Doubt as doubt:
        read.doubt = str(doubt)
        return
    if drafts:
        read.notes += map(_not_read, table.unused())
    for game, labelled in drafts:
        noted = replace(game, file=path, import_problems=(*read.notes, *game.import_problems))
        read.drafts.append(SheetGame(noted, labelled))
