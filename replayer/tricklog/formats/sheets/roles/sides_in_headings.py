"""Settle the roles of a table that has a column for each side, as in Hand, Ann, Bob, Cy."""

from tricklog.formats.sheets.cells import is_absent, letters
from tricklog.formats.sheets.facts import MOST_SEATS
from tricklog.formats.sheets.headings import IGNORED, OF_A_SIDE, UNKNOWN, Column
from tricklog.formats.sheets.roles.evidence import are_hands_of_hearts, are_in_tens, refuse_other_counts, refuse_places
from tricklog.formats.sheets.table import Doubt, LabelledTable


def settle_with_sides_in_headings(table: LabelledTable, numeric: set[int]) -> None:
    # A heading such as "Team 1" is a side's name here, just as "Ann" is.
    undecided = [column for column, use in table.columns.items() if use.role in (UNKNOWN, "player")]
    _find_sides(table, numeric, undecided)
    _drop_what_is_not_read(table, numeric)
    scores = table.score_columns
    rows = [table.numbers(row, scores) for row in table.rows if not table.is_closing(row)]
    refuse_places(rows)
    if not scores:
        refuse_other_counts(table)
        return
    _refuse_names_on_both_edges(table, undecided, len(rows))
    if not (table.having("bid") or table.having("hand")):
        _take_key_for_hands(table, [row for row in rows if row])


def _find_sides(table: LabelledTable, numeric: set[int], undecided: list[int]) -> None:
    """Make each undecided column a side's scores, or the bidder, or leave it unknown."""
    sides = _side_columns(table, numeric, undecided)
    for column in undecided:
        heading = table.heading.at(column)
        if column in numeric and not heading:
            raise Doubt(f"column {letters(column)} has numbers but no heading")
        if heading and column in sides:
            table.columns[column] = Column("score", heading)
        elif table.columns[column].role == "player" and table.having("bid") and not table.having("bidder"):
            table.columns[column] = Column("bidder")
        else:
            table.columns[column] = Column(UNKNOWN)


def _side_columns(table: LabelledTable, numeric: set[int], undecided: list[int]) -> set[int]:
    of_sides = [use for use in table.columns.values() if use.of and use.role in OF_A_SIDE]
    known_sides = {use.of for use in of_sides}
    sides = {column for column in undecided if table.heading.at(column) in known_sides}  # Ann, beside Ann total
    if any(use.role in ("score", "won") for use in of_sides):
        return sides
    return sides | _columns_of_numbers(table, numeric, undecided)


def _columns_of_numbers(table: LabelledTable, numeric: set[int], undecided: list[int]) -> set[int]:
    """Those that hold numbers. Where there are several, also those between them, and those of absent players."""
    with_numbers = numeric.intersection(undecided)
    if len(with_numbers) < 2:
        return with_numbers
    between = range(min(with_numbers), max(with_numbers) + 1)
    return {column for column in undecided if column in between or all(map(is_absent, table.values(column)))}


def _drop_what_is_not_read(table: LabelledTable, numeric: set[int]) -> None:
    has_bids = bool(table.having("bid"))
    need_a_side = _roles_that_need_a_side(table)
    for column, use in table.columns.items():
        is_paired_with_lost = use.of and table.having("lost", of=use.of)
        if use.role == "won" and not is_paired_with_lost:
            # With no Lost column beside it, Won can only count tricks.
            table.columns[column] = Column("tricks", use.of) if has_bids and column in numeric else Column(IGNORED)
        elif use.is_a_step or (not use.of and use.role in need_a_side):
            table.columns[column] = Column(IGNORED)


def _roles_that_need_a_side(table: LabelledTable) -> set[str]:
    """A column with such a role, and no side in its heading, says nothing that can be used."""
    roles = {"score", "total", "lost", "against", "player", "partner", "opponent", "surname"}
    if not table.having("bid"):
        return roles | {"bidder", "suit", "tricks"}
    if len(table.score_columns) == 5:
        return roles - {"partner"}  # among five, it is the bidder's partner
    return roles


def _refuse_names_on_both_edges(table: LabelledTable, undecided: list[int], row_count: int) -> None:
    """With nothing to say what a row is, a column of mostly different words before the scores may be the players."""
    if any(table.having(role) for role in ("hand", "round", "game", "date", "bid")):
        return
    first_score = min(table.score_columns)
    unknown = [column for column in undecided if table.columns[column].role == UNKNOWN]
    labels = [column for column in unknown if column < first_score and table.values(column)]
    if labels and 2 * len(set(table.values(labels[0]))) > row_count > 1:
        raise Doubt(f"the players may be in the headings, or in column {letters(labels[0])}")


def _take_key_for_hands(table: LabelledTable, rows: list[list[int]]) -> None:
    """With no hand column, the column that tells the rows apart may count hands, whatever it is called."""
    keys = [column for role in ("round", "game", "date") for column in table.having(role)]
    if not (rows and keys):
        return
    role = table.columns[keys[0]].role
    is_round = role == "round" and not table.having("table")
    if _may_be_hands(table, rows, is_round) and (is_round or table.rows_are_games):
        table.columns[keys[0]] = Column(IGNORED if role == "date" else "hand")


def _may_be_hands(table: LabelledTable, rows: list[list[int]], is_round: bool) -> bool:
    sides = [table.columns[column].of for column in table.score_columns]
    if len(sides) > MOST_SEATS:
        return False
    if not are_in_tens(rows):
        return len(sides) < 3 or are_hands_of_hearts(rows)
    # Four or more single players of Five Hundred change partners from game to game.
    has_pairs = any("&" in side or " and " in side for side in sides)
    return is_round and (len(sides) <= 3 or has_pairs)
