"""Who played with whom, where a sheet gives only columns or rows of numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tricklog.formats.sheets.cells import Cell, SheetRow, in_tens
from tricklog.formats.sheets.facts import Facts, GamePart, SideKey, partners, side_key
from tricklog.record.findings import slip
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS, Keyword
from tricklog.record.words import folded, listed

_NUMBERS: tuple[Keyword, ...] = ("Score", "Total", "Final")
_A_HEARTS_HAND = 26


def likely_kind(games: list[Facts]) -> str:
    games = games[:200]
    numbers = [own for game in games for side in game.sides for own in game.column(side, *_NUMBERS) if own]
    bids = any(part.bid for game in games for part in game.parts.values())
    tables = [game for game in games if not game.is_a_card]
    in_pairs = any(game.sides and all(len(side) > 1 for side in game.sides) for game in games)
    two_sides = bool(tables) and all(len(game.sides) == 2 for game in tables)
    whole = [sum(row) % _A_HEARTS_HAND == 0 for game in tables for row in game.rows(*_NUMBERS)]
    if whole and 2 * sum(whole) > len(whole) and not (bids or in_tens(numbers)):
        return HEARTS  # in partnerships too
    return FIVE_HUNDRED if bids or in_pairs or two_sides or in_tens(numbers) else HEARTS


def aliases(titles: list[SheetRow], sides: list[str]) -> dict[str, str]:
    """The players of each side, from rows such as We: Ann & Cy."""
    rows = (row.filled if len(row.filled) > 1 else re.split(" ?[:=] ?", row.filled[0], maxsplit=1) for row in titles)
    named = {folded(row[0]).rstrip(":= "): " & ".join(row[1:]).replace(",", " &") for row in rows if row[1:]}
    return {side: named[folded(side)] for side in sides if folded(side) in named}


def at_tables(game: Facts) -> Iterator[Facts]:
    """The game with partners joined, or else a score card for each side, where they were not all at one table."""
    count, is_500 = len(game.sides), game.kind == FIVE_HUNDRED
    reported = {side for part in game.parts.values() for row in part.numbers.values() for side in row}
    alone = game.one_side_a_row and all(len(side) == 1 for side in game.sides)
    in_pairs = all(len(side) == 2 for side in game.sides)
    too_few = count < (2 if in_pairs or (is_500 and not alone) else 3) or (len(reported) < count and not game.has_hands)
    if not game.has_hands and (game.is_a_card or too_few or count > 6):
        yield from (_with_sides(game, [[side]], is_a_card=True) for side in game.sides if side in reported)
    elif is_500 and count in (4, 6) and all(len(side) == 1 for side in game.sides):
        yield _with_partners(game)
    else:
        yield game


def _with_partners(game: Facts) -> Facts:
    """Equal scores at a table are partners'."""
    alike: dict[object, list[SideKey]] = {}
    for side in game.sides:
        alike.setdefault(tuple(game.column(side, *_NUMBERS)), []).append(side)
    groups = [*alike.values()]
    if all(len(group) == 3 for group in groups):
        return _with_sides(game, groups)
    odd = [side for group in groups if len(group) % 2 for side in group]
    seats = [*(side for group in groups if not len(group) % 2 for side in group), *odd]
    joined = _with_sides(game, [seats[index : index + 2] for index in range(0, len(seats), 2)])
    if odd:
        message = f"partners score alike, so it is not clear who played with {listed(game.sides[s] for s in odd)}"
        joined.findings.append(slip("impossible-score", message, game.first.span(), "correct the score that is wrong"))
    return joined


def _with_sides(game: Facts, groups: list[list[SideKey]], is_a_card: bool = False) -> Facts:
    names = [" & ".join(game.sides[side] for side in group) for group in groups]

    def joined(row: dict[SideKey, list[Cell]]) -> dict[SideKey, list[Cell]]:
        cells = ([cell for side in group for cell in row.get(side, ())] for group in groups)
        return {side_key(name): own for name, own in zip(names, cells, strict=True) if own}

    parts: dict[object, GamePart] = {
        key: replace(part, numbers={keyword: joined(row) for keyword, row in part.numbers.items()})
        for key, part in game.parts.items()
    }
    sides = {side_key(name): name for name in names}
    return replace(game, sides=sides, parts=parts, is_a_card=is_a_card, findings=[*game.findings])


def members(sides: list[str], kind: str, is_a_card: bool) -> list[list[str]]:
    """The players of each side. One of two sides that has a single name is two players, numbered 1 and 2."""
    players = [partners(side) for side in sides]
    if (kind == FIVE_HUNDRED and is_a_card) or all(len(own) > 1 for own in players):
        return players
    if len(sides) == 2:
        return [own if len(own) == 2 else [f"{side} 1", f"{side} 2"] for side, own in zip(sides, players, strict=True)]
    return [[side] for side in sides]
