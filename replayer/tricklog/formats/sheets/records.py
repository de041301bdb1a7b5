"""A game's facts as a record."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tricklog.formats.sheets.cells import Cell, number
from tricklog.formats.sheets.facts import END, BidCells, Facts, GamePart, partners
from tricklog.formats.sheets.lines import notation_line, numbers_line, source
from tricklog.formats.sheets.sides import members
from tricklog.formats.sheets.table import Doubt, LabelledTable
from tricklog.formats.tgn.read import assemble
from tricklog.record.findings import Fault, Finding, slip
from tricklog.record.keywords import game_named, game_title
from tricklog.record.lines import Game, Line
from tricklog.record.players import seated
from tricklog.record.problems import Problem
from tricklog.record.words import folded

UNNAMED = "?"  # the declarer, until the scores show who it was
_NO_CONTRACT = ("none", "pass", "passed", "all pass", "all passed", "passed out", "no bid", "-")


class SheetGame(NamedTuple):
    """A game whose unlabelled numbers are read as scores, until the rules say otherwise."""

    game: Game
    labelled: bool


def draft(game: Facts, table: LabelledTable, titles: list[Line], aliases: dict[str, str]) -> SheetGame:
    assert game.kind
    headings = list(game.sides.values())
    sides = members([aliases.get(side, side) for side in headings], game.kind, game.is_a_card)
    stated = next((line for line in titles if line.keyword == "Players" and not game.is_a_card), None)
    if stated:
        sides, stated = _seated_as_stated(stated, sides)
    if not (sides or stated):
        raise Doubt("this sheet has bids, but does not say who the sides are; add a Players row above the headings")
    names = {folded(heading): " & ".join(own) for heading, own in zip(headings, sides, strict=True)}
    at = source((table.heading if game.has_hands and not game.one_side_a_row else game.first).span())
    called = next(
        (own.text for own in titles if own.keyword == "Game" and game_named(own.text) == game.kind), game.kind
    )
    lines = [Line("Game", at=at, text=game_title(called)), stated or Line("Players", at=at, text=_players(sides))]
    lines += (line for line in titles if line.keyword not in ("Game", "Players") and line.name not in game.tags)
    if sides and len(sides[0]) == 3 and not game.is_a_card and not any(line.keyword == "Rules" for line in titles):
        lines.append(Line("Rules", at=at, text="teams=threes"))
    lines += (Line("Tag", name=name, text=cell.text, at=source(cell.span())) for name, cell in game.tags.items())
    body = [line for part in _in_order(game) for line in _part_lines(game, part, names)]
    # A totals row with more hands below it is the running total so far.
    last_hand = max((index for index, line in enumerate(body) if line.role == "Hand"), default=0)
    body[:last_hand] = (replace(own, keyword="Total") if own.keyword == "Final" else own for own in body[:last_hand])
    record = assemble([*lines, *body, *_winner(game, table, names)])
    # A finding that spoils no line is carried by a remark.
    findings = [*game.findings, *_disagreements(game)]
    remarks = (Line("Remark", remark=str(f.what.values["text"]), at=replace(source(f.span), fault=f)) for f in findings)
    guessed = not stated and any(own == [f"{side} 1", f"{side} 2"] for side, own in zip(headings, sides, strict=True))
    notes = []
    if guessed:
        notes.append(Problem("a side with one name is taken for two players, numbered 1 and 2"))
    if game.is_a_card:
        notes.append(Problem("these are score cards, which do not show who played whom"))
    return SheetGame(replace(record, footer=(*record.footer, *remarks), import_problems=tuple(notes)), game.labelled)


def _players(sides: list[list[str]]) -> str:
    # Left in, a comma would silently make two players of one.
    names = [" & ".join(re.sub(" ?,", "", name) for name in own) for own in sides]
    return (", " if all(len(own) == 1 for own in sides) else " v ").join(names)


def _seated_as_stated(line: Line, sides: list[list[str]]) -> tuple[list[list[str]], Line | None]:
    """A Players row gives the sides, unless the headings name the players themselves."""
    with suppress(Fault):
        players = seated(line)
        if {*map(folded, players)} & {folded(name) for own in sides for name in own}:
            return sides, None
        return [list(players[side :: len(sides)]) for side in range(len(sides))], line
    return sides, line


def _in_order(game: Facts) -> list[GamePart]:
    keys = [key for key in game.parts if key != END]
    if all(isinstance(key, int) for key in keys):
        keys.sort(key=lambda key: int(str(key)))
    return [game.parts[key] for key in (*keys, END) if key in game.parts]


def _part_lines(game: Facts, part: GamePart, names: dict[str, str]) -> Iterator[Line]:
    yield from part.before
    yield from _contract_lines(part.bid, names) if part.bid else ()
    yield from part.more
    for keyword, row in part.numbers.items():
        yield numbers_line(
            keyword, [row[side][0] if side in row else None for side in game.sides], [*game.sides.values()]
        )


def _contract_lines(bid: BidCells, names: dict[str, str]) -> Iterator[Line]:
    if folded(bid.bid.text) in _NO_CONTRACT:
        yield notation_line("Contract: none", bid.bid)
        return
    call = re.sub(r"(?i)(?<=[0-9]) ?no\.?$", "NT", bid.bid.text)
    bidder = names.get(folded(bid.bidder)) or " & ".join(partners(bid.bidder))
    line = notation_line(f"Contract {bidder or 'Anyone'}: {call}", bid.bid)
    yield replace(line, player=UNNAMED) if line.keyword == "Contract" and not bidder else line
    if bid.tricks:
        counts = (cell.text if (count := number(cell.text)) is None else str(count) for cell in bid.tricks)
        yield notation_line(f"Tricks: {' '.join(counts)}", bid.tricks[0])


def _winner(game: Facts, table: LabelledTable, names: dict[str, str]) -> Iterator[Line]:
    """A cell that names nobody at the table, such as Yes, is left unused."""
    if game.winner and not game.is_a_card:
        text = names.get(folded(game.winner.text), game.winner.text)
        players = {folded(name) for side in names.values() for name in partners(side)}
        if all(any(own.startswith(folded(name)) for own in players) for name in partners(text.replace(",", "&"))):
            table.take(game.winner.row, game.winner.column)
            yield Line("Winner", text=", ".join(partners(text)), at=source(game.winner.span()))


def _disagreements(game: Facts) -> Iterator[Finding]:
    """The first report counts, and there is a finding at both cells."""
    reports = ((s, cells) for part in game.parts.values() for row in part.numbers.values() for s, cells in row.items())
    for side, (first, *others) in reports:
        other: Cell | None = next((cell for cell in others if number(cell.text) != number(first.text)), None)
        for here, there in ((first, other), (other, first)) if other else ():
            message = f"this gives {game.sides[side]} {here.text or 'nothing'}, but {there.span().place} gives "
            message += there.text or "nothing"
            yield slip("impossible-score", message, here.span(), "correct the one that is wrong; the first is counted")
