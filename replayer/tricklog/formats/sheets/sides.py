"""Who played with whom, where a sheet gives only columns or rows of numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tricklog.formats.sheets.cells import Cell, SheetRow, in_tens
from tricklog.formats.sheets.facts import MOST_SEATS, Facts, GamePart, SideKey, partners, side_key
from tricklog.record.findings import slip
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS, Keyword
from tricklog.record.words import folded, listed

_NUMBERS: tuple[Keyword, ...] = ("Score", "Total", "Final")
_A_HEARTS_HAND = 26
_GAMES_TO_JUDGE_BY = 200


def likely_kind(games: list[Facts]) -> str:
    games = games[:_GAMES_TO_JUDGE_BY]
    if _has_bids(games) or in_tens(_all_numbers(games)):
        return FIVE_HUNDRED
    tables = [game for game in games if not game.is_a_card]
    if _add_up_as_hearts(tables):
        return HEARTS  # in partnerships too
    in_pairs = any(game.sides and all(len(side) > 1 for side in game.sides) for game in games)
    two_sides = {len(game.sides) for game in tables} == {2}
    return FIVE_HUNDRED if in_pairs or two_sides else HEARTS


def _has_bids(games: list[Facts]) -> bool:
    return any(part.bid for game in games for part in game.parts.values())


def _all_numbers(games: list[Facts]) -> list[int]:
    return [value for game in games for side in game.sides for value in game.column(side, *_NUMBERS) if value]


def _add_up_as_hearts(games: list[Facts]) -> bool:
    """Whether most rows add up to a whole number of hands."""
    fits = [sum(row) % _A_HEARTS_HAND == 0 for game in games for row in game.rows(*_NUMBERS)]
    return 2 * sum(fits) > len(fits)


def aliases(titles: list[SheetRow], sides: list[str]) -> dict[str, str]:
    """The players of each side, from rows such as We: Ann & Cy."""
    named = {}
    for row in titles:
        side, *players = row.filled if len(row.filled) > 1 else re.split(" ?[:=] ?", row.filled[0], maxsplit=1)
        if players:
            named[folded(side).rstrip(":= ")] = " & ".join(players).replace(",", " &")
    return {side: named[folded(side)] for side in sides if folded(side) in named}


def at_tables(game: Facts) -> Iterator[Facts]:
    """The game with partners joined, or else a score card for each side, where they were not all at one table."""
    if not game.has_hands and not _is_one_table(game):
        for side in _sides_with_numbers(game):
            yield _with_sides(game, [[side]], is_a_card=True)
    elif game.kind == FIVE_HUNDRED and len(game.sides) in (4, 6) and _side_sizes(game) == {1}:
        yield _with_partners(game)
    else:
        yield game


def _is_one_table(game: Facts) -> bool:
    if game.is_a_card or len(_sides_with_numbers(game)) < len(game.sides):
        return False
    is_a_player_in_each_row = game.one_side_a_row and _side_sizes(game) == {1}
    may_be_two_sides = _side_sizes(game) == {2} or (game.kind == FIVE_HUNDRED and not is_a_player_in_each_row)
    fewest = 2 if may_be_two_sides else 3
    return fewest <= len(game.sides) <= MOST_SEATS


def _side_sizes(game: Facts) -> set[int]:
    return set(map(len, game.sides))


def _sides_with_numbers(game: Facts) -> list[SideKey]:
    reported = {side for part in game.parts.values() for row in part.numbers.values() for side in row}
    return [side for side in game.sides if side in reported]


def _with_partners(game: Facts) -> Facts:
    """Players at one table who have the same scores are partners."""
    by_scores: dict[object, list[SideKey]] = {}
    for player in game.sides:
        by_scores.setdefault(tuple(game.column(player, *_NUMBERS)), []).append(player)
    groups = list(by_scores.values())
    if all(len(group) == 3 for group in groups):
        return _with_sides(game, groups)
    paired: list[SideKey] = []
    unpaired: list[SideKey] = []
    for group in groups:
        (unpaired if len(group) % 2 else paired).extend(group)
    seats = paired + unpaired
    joined = _with_sides(game, [seats[index : index + 2] for index in range(0, len(seats), 2)])
    if unpaired:
        names = listed(game.sides[player] for player in unpaired)
        message = f"partners score alike, so it is not clear who played with {names}"
        joined.findings.append(slip("impossible-score", message, game.first.span(), "correct the score that is wrong"))
    return joined


def _with_sides(game: Facts, groups: list[list[SideKey]], is_a_card: bool = False) -> Facts:
    names = [" & ".join(game.sides[side] for side in group) for group in groups]

    def joined(row: dict[SideKey, list[Cell]]) -> dict[SideKey, list[Cell]]:
        by_group = ([cell for side in group for cell in row.get(side, ())] for group in groups)
        return {side_key(name): cells for name, cells in zip(names, by_group, strict=True) if cells}

    parts: dict[object, GamePart] = {
        key: replace(part, numbers={keyword: joined(row) for keyword, row in part.numbers.items()})
        for key, part in game.parts.items()
    }
    sides = {side_key(name): name for name in names}
    return replace(game, sides=sides, parts=parts, is_a_card=is_a_card, findings=[*game.findings])


def members(sides: list[str], kind: str, is_a_card: bool) -> list[list[str]]:
    """The players of each side. One of two sides that has a single name is two players, numbered 1 and 2."""
    players = [partners(side) for side in sides]
    if (kind == FIVE_HUNDRED and is_a_card) or all(len(names) > 1 for names in players):
        return players
    if len(sides) == 2:
        return [
            names if len(names) == 2 else [f"{side} 1", f"{side} 2"] for side, names in zip(sides, players, strict=True)
        ]
    return [[side] for side in sides]
