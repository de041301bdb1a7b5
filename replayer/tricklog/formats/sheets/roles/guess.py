"""Give each column the role that its heading suggests, as far as its values bear that out."""

from collections.abc import Collection

from tricklog.formats.sheets.cells import is_absent, is_numeric
from tricklog.formats.sheets.headings import IGNORED, UNKNOWN, Column, meaning, plain_meaning
from tricklog.formats.sheets.roles.names_in_rows import name_columns, settle_with_names_in_rows
from tricklog.formats.sheets.roles.sides_in_headings import settle_with_sides_in_headings
from tricklog.formats.sheets.table import LabelledTable, hand_number
from tricklog.record.keywords import game_named
from tricklog.record.words import folded

_COMPASS_SEATS = {"north": "player", "south": "partner", "east": "opponent", "west": "opponent"}
_COMPASS_SCORES = {"ns": "score", "ew": "against"}
_PLACES = ("1", "2", "3", "4", "5", "6")
_BETWEEN_NAMES = {"v", "vs", "versus", "&"}


def find_roles(table: LabelledTable, players: Collection[str]) -> None:
    """Fill in `table.columns`, or raise Doubt. `players` are names from a Players row above the table."""
    _guess_from_headings(table, players)
    numeric = {column for column in table.columns if _holds_numbers(table, column)}
    try:
        for column in table.columns:
            table.columns[column] = _as_values_show(table, column, column in numeric)
        _find_compass_seats(table, numeric)
        _find_unheaded_hand_numbers(table)
        names = name_columns(table, numeric)
        has_names_in_rows = bool(names) and settle_with_names_in_rows(table, numeric, names)
        if not has_names_in_rows:
            settle_with_sides_in_headings(table, numeric)
    finally:
        # A refusal shows the roles too.
        table.columns = {column: use for column, use in table.columns.items() if use.role not in (IGNORED, UNKNOWN)}


def _guess_from_headings(table: LabelledTable, players: Collection[str]) -> None:
    headings = {column: table.heading.at(column) for column in table.filled_columns}
    table.columns = {column: meaning(heading, players) or Column(UNKNOWN) for column, heading in headings.items()}
    # Beside "Hand score", a column headed "Hand" is not the column of a player called Hand.
    scorers = {use.of for column, use in table.columns.items() if use.role == "score" and use.of != headings[column]}
    for column, heading in headings.items():
        if heading and heading in scorers:
            table.columns[column] = plain_meaning(heading) or Column(UNKNOWN)


def _holds_numbers(table: LabelledTable, column: int) -> bool:
    """Whether at least half of its cells are numbers, not counting those that say a player was absent."""
    cells = [cell for cell in table.values(column) if is_numeric(cell) or not is_absent(cell)]
    return 2 * sum(map(is_numeric, cells)) >= max(len(cells), 1)


def _as_values_show(table: LabelledTable, column: int, holds_numbers: bool) -> Column:
    """The role that the heading suggests, unless the values say otherwise."""
    guess = table.columns[column]
    values = table.values(column)
    if not values:
        return Column(IGNORED) if guess.role == "kind" else guess
    if guess.role in ("game", "kind", UNKNOWN) and all(map(game_named, values)):
        return guess if holds_numbers else Column("kind")  # 500 is a number as well as a game
    if guess.is_a_step and guess.of in _PLACES and not any(map(is_numeric, values)):
        return Column("player" if table.having("score", of="") else IGNORED)  # as in 1st, Score, 2nd, Score
    if guess.role == "kind" or _contradict(values, guess):
        return Column(IGNORED)
    return guess


def _contradict(values: list[str], guess: Column) -> bool:
    if {folded(value).rstrip(".") for value in values} <= _BETWEEN_NAMES:
        return True
    wants_numbers = guess.is_a_step or (guess.role in ("score", "total", "against", "tricks") and not guess.of)
    return wants_numbers and not any(map(is_numeric, values))


def _find_compass_seats(table: LabelledTable, numeric: set[int]) -> None:
    """North, East, South and West hold names, and NS and EW their scores."""
    headed = {folded(table.heading.at(column)).replace("/", "").replace("-", ""): column for column in table.columns}
    has_seats = all(seat in headed and headed[seat] not in numeric for seat in _COMPASS_SEATS)
    if has_seats and all(side in headed for side in _COMPASS_SCORES):
        for heading, role in (_COMPASS_SEATS | _COMPASS_SCORES).items():
            table.columns[headed[heading]] = Column(role)


def _find_unheaded_hand_numbers(table: LabelledTable) -> None:
    first = table.span.start
    if not table.heading.at(first) and any(hand_number(value) is not None for value in table.values(first)):
        table.columns[first] = Column("hand")
