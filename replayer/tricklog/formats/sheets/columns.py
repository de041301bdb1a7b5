"""Give each column the role that its heading suggests, as far as its values bear that out."""

from collections.abc import Collection

from tricklog.formats.sheets.cells import in_tens, is_absent, is_numeric, letters, number
from tricklog.formats.sheets.headings import IGNORED, OF_A_SIDE, Column, meaning, plain_meaning
from tricklog.formats.sheets.table import Doubt, LabelledTable, hand_number
from tricklog.record.keywords import game_named
from tricklog.record.words import folded, listed, quoted

_UNKNOWN = Column("?")
_NAMES = ("player", "partner", "opponent", "surname")
_COMPASS = {"north": "player", "south": "partner", "east": "opponent", "west": "opponent"}
_COMPASS_SCORES = {"ns": "score", "ew": "against"}
_SEATS = 6


def find_roles(table: LabelledTable, names: Collection[str]) -> None:
    columns = table.columns = {c: meaning(table.heading.at(c), names) or _UNKNOWN for c in table.filled_columns}
    for column in [c for c, own in columns.items() if own.of and table.heading.at(c) != own.of]:
        # Beside Hand score, a column headed Hand is not that player's.
        twins = (c for c in columns if table.heading.at(c) == columns[column].of and columns[column].role == "score")
        columns.update({c: plain_meaning(table.heading.at(c)) or _UNKNOWN for c in twins})
    numeric = {c for c in columns if _holds_numbers(table, c)}
    try:
        _by_values(table, numeric)
        in_rows = _names_in_rows(table, numeric)
        if not (in_rows and _with_names_in_rows(table, numeric, in_rows)):
            _with_sides_in_headings(table, numeric)
    finally:
        table.columns = {c: own for c, own in columns.items() if own.role not in (IGNORED, _UNKNOWN.role)}


def _holds_numbers(table: LabelledTable, column: int) -> bool:
    cells = [cell for cell in table.values(column) if not is_absent(cell) or is_numeric(cell)]
    return 2 * sum(map(is_numeric, cells)) >= max(len(cells), 1)


def _belie(values: list[str], own: Column) -> bool:
    """Whether these cannot be what the heading suggests."""
    wants_numbers = own.is_a_step or (own.role in ("score", "total", "against", "tricks") and not own.of)
    only_parts_names = {folded(value).rstrip(".") for value in values} <= {"v", "vs", "versus", "&"}
    return only_parts_names or (wants_numbers and not any(map(is_numeric, values)))


def _by_values(table: LabelledTable, numeric: set[int]) -> None:
    columns, first = table.columns, table.span.start
    for column, own in columns.items():
        values = table.values(column)
        if own.role in ("game", "kind", _UNKNOWN.role) and values and all(map(game_named, values)):
            columns[column] = own if column in numeric else Column("kind")
        elif own.is_a_step and own.of in "123456" and values and not any(map(is_numeric, values)):
            columns[column] = Column("player" if table.having("score", of="") else IGNORED)  # 1st, Score, 2nd, Score
        elif own.role == "kind" or (values and _belie(values, own)):
            columns[column] = Column(IGNORED)
    compass = {folded(table.heading.at(c)).replace("/", "").replace("-", ""): c for c in columns}
    if all(seat in compass and compass[seat] not in numeric for seat in _COMPASS) and {"ns", "ew"} <= compass.keys():
        columns.update({compass[word]: Column(role) for word, role in (_COMPASS | _COMPASS_SCORES).items()})
    if not table.heading.at(first) and 2 * sum(hand_number(v) is not None for v in table.values(first)) > 1:
        columns[first] = Column("hand")


def _names_in_rows(table: LabelledTable, numeric: set[int]) -> list[int]:
    """The columns that hold players' names, if the numbers in a row are theirs."""
    columns, texts = table.columns, [c for c in table.columns if c not in numeric]
    names = [c for c in texts if columns[c].role == "player" and table.values(c)]
    # A column that is empty may yet be for the names at a larger table.
    names += [c for c in texts if names and columns[c].role == "player" and c not in names]
    sides = {folded(own.of) for own in columns.values() if own.role in ("score", "total") and own.of}
    unknown = [c for c in texts if columns[c] is _UNKNOWN and table.values(c)]
    scores = table.having("score", of="") or table.having("total", of="")
    if len(names) == 1 and len(table.having("score")) > 1:
        names += table.having("winner")
    names = names or [c for c in unknown if folded(table.heading.at(c)) in sides]
    if not names and any(own.is_a_step for own in columns.values()):
        return unknown[:1]
    if not names and scores and not sides and not any(columns[c] is _UNKNOWN for c in numeric):
        return unknown if len(unknown) == 1 or len(scores) > 1 else []
    return sorted(names)


def _with_names_in_rows(table: LabelledTable, numeric: set[int], names: list[int]) -> bool:
    """False if no numbers go with the names, and the sides must be in the headings after all."""
    columns = table.columns
    others = [c for c in sorted(numeric) if columns[c] is _UNKNOWN]
    sided = [c for c, own in columns.items() if own.of and own.role in ("score", "total")]
    if len(names) > 1 or len(sided) == 1:
        columns.update({c: Column(columns[c].role) for c in sided})
    scores, totals = table.having("score", of=""), table.having("total", of="")
    if len(names) == 1 and len(others) > 1 and totals and not scores and _add_up(table, others, totals[0]):
        columns.update({c: Column("round", table.heading.at(c) or letters(c)) for c in others})
    if len(names) == 1 < len(scores) and not table.having("opponent"):
        if any(
            own is _UNKNOWN and c not in numeric and table.values(c) for c, own in columns.items() if c not in names
        ):
            raise Doubt("the rows have several scores, and it is not clear whose each is")
        if len({folded(table.heading.at(c)).rstrip("0123456789 ") for c in scores}) > 1:
            raise Doubt(f"{listed(quoted(table.heading.at(c)) for c in scores)} could each be the score")
        columns.update({c: Column("round", str(count)) for count, c in enumerate(scores, 1)})
    steps = [c for c, own in columns.items() if own.is_a_step]
    if not (steps or scores or totals):
        if table.having("hand") or table.having("bid") or len(sided) > 1:
            return False
        _refuse_other_counts(table)
        raise Doubt("the rows have players' names, but it is not clear which columns have their scores")
    if steps and len(totals) > 1:  # a running total after each round
        columns.update(dict.fromkeys(totals, Column(IGNORED)))
    if table.having("opponent") and len(scores) == 2 and not table.having("against"):
        columns[scores[1]] = Column("against")
    for column, own in columns.items():
        is_name = column in names or (own.role in _NAMES[1:] and column not in numeric)
        is_key = own.role in ("date", "round", "table", "game", "kind", "winner", "against", "hand")
        is_number = own.role in ("score", "total") and not own.of and not (steps and own.role == "score" and totals)
        columns[column] = Column("player") if column in names else own
        if not (is_name or is_key or is_number):
            columns[column] = Column(IGNORED)
    _steps_and_hands(table, steps, names)
    _refuse_places(table, [table.numbers(row, steps) for row in table.rows], down=True)
    return True


def _add_up(table: LabelledTable, parts: list[int], total: int) -> bool:
    right = sum(sum(table.numbers(row, parts)) == number(row.at(total)) for row in table.rows)
    return 2 * right > len(table.rows)


def _steps_and_hands(table: LabelledTable, steps: list[int], names: list[int]) -> None:
    """Tell a hand from a round, and a hand's number from a row's."""
    columns = table.columns
    players = {folded(row.at(names[0])) for row in table.rows if row.has_number and not table.is_closing(row)}
    if steps and not table.having("opponent") and len(players) == len(table.values(names[0])) <= _SEATS:
        down = [[own for row in table.rows if (own := number(row.at(c))) is not None] for c in steps]
        if _are_hands_of_hearts(down):
            columns.update({c: Column("hand", str(count)) for count, c in enumerate(steps, 1)})
    for column in table.having("hand", of=""):
        values, said = table.values(column), folded(table.heading.at(column)).startswith(("hand ", "deal ", "board"))
        said |= folded(table.heading.at(column)) in ("hand", "deal")
        if steps or (not said and (len(names) > 1 or len(set(values)) == len(values) >= len(table.rows) - 1)):
            columns[column] = Column(IGNORED)
    rounds, scores = table.having("round", of=""), table.having("score") or table.having("total")
    if rounds and len(names) == 1 and not (steps or table.having("hand") or table.having("table")):
        by_round: dict[tuple[str, ...], list[int]] = {}
        key: tuple[str, ...] = ()
        for row in table.rows:
            key = tuple(row.at(c) for c in (*rounds, *table.having("game"))) if row.at(rounds[0]) else key
            by_round.setdefault(key, []).extend(table.numbers(row, scores[:1]))
        groups, alone = [*by_round.values()], not (table.having("partner") or table.having("opponent"))
        size = max(map(len, groups))
        if alone and size <= _SEATS and (size < 4 if _in_tens(groups) else _are_hands_of_hearts(groups)):
            columns[rounds[0]] = Column("hand")


def _with_sides_in_headings(table: LabelledTable, numeric: set[int]) -> None:
    columns, has_bids = table.columns, bool(table.having("bid"))
    sided = {own.of for own in columns.values() if own.of and own.role in OF_A_SIDE}
    has_scores = any(own.of and own.role in ("score", "won") for own in columns.values())
    unknown = [c for c, own in columns.items() if own is _UNKNOWN or own.role == "player"]
    inside = range(min(numeric & {*unknown}, default=0), max(numeric & {*unknown}, default=0))
    for column in unknown:
        heading, values = table.heading.at(column), table.values(column)
        if column in numeric and not heading:
            raise Doubt(f"column {letters(column)} has numbers but no heading")
        is_side = column in numeric or column in inside or (inside and all(map(is_absent, values)))
        if heading and (heading in sided or (is_side and not has_scores)):
            columns[column] = Column("score", heading)
        elif has_bids and columns[column].role == "player" and not table.having("bidder"):
            columns[column] = Column("bidder")
        else:
            columns[column] = _UNKNOWN
    useless = ("score", "total", "lost", "against", *_NAMES, *(() if has_bids else ("bidder", "suit", "tricks")))
    if has_bids and len(table.having("score") or table.having("total")) == 5:
        useless = tuple(role for role in useless if role != "partner")  # the bidder's, at a table of five
    for column, own in columns.items():
        if own.role == "won" and not (own.of and table.having("lost", of=own.of)):
            columns[column] = Column("tricks", own.of) if has_bids and column in numeric else Column(IGNORED)
        elif own.is_a_step or (not own.of and own.role in useless):
            columns[column] = Column(IGNORED)
    scores = table.having("score") or table.having("total")
    rows = [table.numbers(row, scores) for row in table.rows if not table.is_closing(row)]
    _refuse_places(table, rows)
    if not scores:
        _refuse_other_counts(table)
    keys = [c for role in ("hand", "round", "game", "date", "bid") for c in table.having(role)]
    labels = [c for c in unknown if c < min(scores, default=0) and columns[c] is _UNKNOWN and table.values(c)]
    if labels and not keys and 2 * len(set(table.values(labels[0]))) > len(rows) > 1:
        raise Doubt(f"the players may be in the headings, or in column {letters(labels[0])}")
    if not (has_bids or table.having("hand")) and scores:
        _games_or_hands(table, scores, rows)


def _games_or_hands(table: LabelledTable, scores: list[int], rows: list[list[int]]) -> None:
    """With no hand column, the column that counts the rows may count hands, whatever it is called."""
    columns, rows = table.columns, [row for row in rows if row]
    keys = [c for role in ("round", "game", "date") for c in table.having(role)]
    if not (rows and keys):
        return
    single = all("&" not in columns[c].of and " and " not in columns[c].of for c in scores)
    is_round = columns[keys[0]].role == "round" and not table.having("table")
    if len(scores) > _SEATS or (_in_tens(rows) and len(scores) > 3 and single):
        return
    are_hands = is_round if _in_tens(rows) else len(scores) < 3 or _are_hands_of_hearts(rows)
    if are_hands and (is_round or table.rows_are_games):
        columns[keys[0]] = Column("hand" if columns[keys[0]].role != "date" else IGNORED)


def _in_tens(groups: list[list[int]]) -> bool:
    return in_tens([own for group in groups for own in group])


def _are_hands_of_hearts(groups: list[list[int]]) -> bool:
    """A first hand comes to a moon at the most, and a whole game to more."""
    return not _in_tens(groups) and any(len(own) > 2 and sum(own) <= 26 * (len(own) - 1) for own in groups)


def _refuse_places(table: LabelledTable, rows: list[list[int]], down: bool = False) -> None:
    groups = [sorted(filter(None, own)) for own in (zip(*rows, strict=False) if down else rows)]
    groups = [own for own in groups if len(own) > 2]
    if groups and all(own[0] == 1 and all(n <= place for place, n in enumerate(own, 1)) for own in groups):
        raise Doubt("the numbers are finishing places, and tricklog ranks only by scores")


def _refuse_other_counts(table: LabelledTable) -> None:
    counts = ("won", "wins", "win", "margin", "place", "position", "rank", "lost", "losses")
    if found := [own for own in table.heading.filled if plain_meaning(own) and folded(own).split()[0] in counts]:
        what = listed(map(quoted, found))
        raise Doubt(f"this sheet has {what} but no scores, and tricklog cannot rank by wins, margins or places alone")
