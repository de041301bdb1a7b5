"""Settle the roles of a table whose rows name their own players, as in Round, Player, Score."""

from tricklog.formats.sheets.cells import letters, number
from tricklog.formats.sheets.facts import MOST_SEATS
from tricklog.formats.sheets.headings import IGNORED, UNKNOWN, Column
from tricklog.formats.sheets.roles.evidence import are_hands_of_hearts, are_in_tens, refuse_other_counts, refuse_places
from tricklog.formats.sheets.table import Doubt, LabelledTable
from tricklog.record.words import folded, listed, quoted

_ALWAYS_READ = ("date", "round", "table", "game", "kind", "winner", "against", "hand")


def name_columns(table: LabelledTable, numeric: set[int]) -> list[int]:
    """The columns that hold players' names, if the numbers in a row are theirs."""
    headed = [column for column in table.having("player") if column not in numeric]
    # Once one has names, an empty one counts too: it may be for a larger table.
    if not any(map(table.values, headed)):
        return _name_columns_without_a_known_heading(table, numeric)
    if len(headed) == 1 and len(table.having("score")) > 1:
        headed += table.having("winner")  # as in Winner, Score, Loser, Score
    return sorted(headed)


def _name_columns_without_a_known_heading(table: LabelledTable, numeric: set[int]) -> list[int]:
    """The columns of text that must be names, to judge by the scores beside them. Empty if that is in doubt."""
    text_columns = _unknown_text_columns(table, numeric)
    sides = {folded(table.columns[column].of) for column in _sides_score_columns(table)}
    headed_as_sides = [column for column in text_columns if folded(table.heading.at(column)) in sides]
    if headed_as_sides:  # as in Home, Home score
        return headed_as_sides
    if table.steps:  # as in Who, Round 1, Round 2
        return text_columns[:1]
    has_unknown_numbers = not numeric.isdisjoint(table.having(UNKNOWN))
    if sides or has_unknown_numbers:  # the headings may be the names
        return []
    scores = table.having("score", of="") or table.having("total", of="")
    if not scores:
        return []
    if len(scores) == 1 and len(text_columns) > 1:  # the score could belong to any of them
        return []
    return text_columns


def _unknown_text_columns(table: LabelledTable, numeric: set[int]) -> list[int]:
    return [column for column in table.having(UNKNOWN) if column not in numeric and table.values(column)]


def _sides_score_columns(table: LabelledTable) -> list[int]:
    """The scores and totals whose headings name a side."""
    return [column for column, use in table.columns.items() if use.of and use.role in ("score", "total")]


def settle_with_names_in_rows(table: LabelledTable, numeric: set[int], names: list[int]) -> bool:
    """False if no numbers go with the names, and the sides must be in the headings after all."""
    sided = _sides_score_columns(table)
    if len(names) > 1 or len(sided) == 1:
        for column in sided:  # "Home score" is just the score of the names beside it
            table.columns[column] = Column(table.columns[column].role)
    scores = table.having("score", of="")
    totals = table.having("total", of="")
    if len(names) == 1:
        _find_rounds(table, numeric, names[0], scores, totals)
    steps = table.steps
    if not (steps or scores or totals):
        if table.having("hand") or table.having("bid") or len(sided) > 1:
            return False
        refuse_other_counts(table)
        raise Doubt("the rows have players' names, but it is not clear which columns have their scores")

    _drop_spare_numbers(table, scores, totals)
    _keep_what_is_read(table, numeric, names)
    _take_steps_for_hands(table, names[0])
    _drop_row_numbers(table, names)
    if len(names) == 1 and not steps:
        _take_rounds_for_hands(table)
    refuse_places(zip(*(table.numbers(row, steps) for row in table.rows), strict=False))
    return True


def _find_rounds(table: LabelledTable, numeric: set[int], name: int, scores: list[int], totals: list[int]) -> None:
    """Beside one column of names, several columns of numbers are a score for each round."""
    unknown = [column for column in table.having(UNKNOWN) if column in numeric]
    if len(unknown) > 1 and totals and not scores and _add_up(table, unknown, totals[0]):
        for column in unknown:
            table.columns[column] = Column("round", table.heading.at(column) or letters(column))
    if len(scores) > 1 and not table.having("opponent"):
        _refuse_unlike_scores(table, numeric, name, scores)
        for count, column in enumerate(scores, 1):
            table.columns[column] = Column("round", str(count))


def _add_up(table: LabelledTable, parts: list[int], total: int) -> bool:
    """Whether the parts add up to the total in most rows."""
    right = sum(sum(table.numbers(row, parts)) == number(row.at(total)) for row in table.rows)
    return 2 * right > len(table.rows)


def _refuse_unlike_scores(table: LabelledTable, numeric: set[int], name: int, scores: list[int]) -> None:
    """Score 1 and Score 2 are rounds, but not if other names are in the row, and Score and Points are not."""
    if any(column != name for column in _unknown_text_columns(table, numeric)):
        raise Doubt("the rows have several scores, and it is not clear whose each is")
    headings = [table.heading.at(column) for column in scores]
    if len({folded(heading).rstrip("0123456789 ") for heading in headings}) > 1:
        raise Doubt(f"{listed(map(quoted, headings))} could each be the score")


def _drop_spare_numbers(table: LabelledTable, scores: list[int], totals: list[int]) -> None:
    """Leave each side one score and one total at the most."""
    if table.steps and len(totals) > 1:  # a running total after each round
        table.ignore(totals)
    if table.having("opponent") and len(scores) == 2 and not table.having("against"):
        table.columns[scores[1]] = Column("against")
    if table.steps and totals:
        table.ignore(table.having("score", of=""))


def _keep_what_is_read(table: LabelledTable, numeric: set[int], names: list[int]) -> None:
    for column, use in table.columns.items():
        is_other_name = use.role in ("partner", "opponent", "surname") and column not in numeric
        is_result = use.role in ("score", "total") and not use.of
        if column in names:
            table.columns[column] = Column("player")
        elif not (is_other_name or is_result or use.role in _ALWAYS_READ):
            table.columns[column] = Column(IGNORED)


def _take_steps_for_hands(table: LabelledTable, name: int) -> None:
    """With a row for each player at one table, the numbered columns may be hands of Hearts and not rounds."""
    steps = table.steps
    if not steps or table.having("opponent"):
        return
    players = {folded(row.at(name)) for row in table.rows if row.has_number and not table.is_closing(row)}
    is_one_table = len(players) == len(table.values(name)) <= MOST_SEATS
    if is_one_table and are_hands_of_hearts([table.numbers_down(column) for column in steps]):
        for count, column in enumerate(steps, 1):
            table.columns[column] = Column("hand", str(count))


def _drop_row_numbers(table: LabelledTable, names: list[int]) -> None:
    """A column such as No. or # may number the rows, and not the hands."""
    for column in table.having("hand", of=""):
        heading = folded(table.heading.at(column))
        says_hand = heading in ("hand", "deal") or heading.startswith(("hand ", "deal ", "board"))
        values = table.values(column)
        never_repeats = len(set(values)) == len(values) >= len(table.rows) - 1
        if table.steps or (not says_hand and (len(names) > 1 or never_repeats)):
            table.ignore([column])


def _take_rounds_for_hands(table: LabelledTable) -> None:
    """Some people call a hand a round. It is one if its rows are one table's, and its scores are a hand's."""
    rounds = table.having("round", of="")
    if not rounds or any(table.having(role) for role in ("hand", "table", "partner", "opponent")):
        return
    groups = _scores_by_round(table, rounds)
    size = max(map(len, groups))
    are_hands = size < 4 if are_in_tens(groups) else are_hands_of_hearts(groups)
    if size <= MOST_SEATS and are_hands:
        table.columns[rounds[0]] = Column("hand")


def _scores_by_round(table: LabelledTable, rounds: list[int]) -> list[list[int]]:
    key_columns = [*rounds, *table.having("game")]
    by_round: dict[tuple[str, ...], list[int]] = {}
    key: tuple[str, ...] = ()
    for row in table.rows:
        if row.at(rounds[0]):  # an empty cell takes the round above it
            key = tuple(row.at(column) for column in key_columns)
        by_round.setdefault(key, []).extend(table.numbers(row, table.score_columns[:1]))
    return list(by_round.values())
