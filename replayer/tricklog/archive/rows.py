"""Hands, bids and plays as flat tables. What is not known is None."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tricklog.archive.search import date_of, declarers, partners_of
from tricklog.events.feats import feats
from tricklog.replay.report import HandReport, Report

Row = tuple[object, ...]
_WHERE = ("file", "game", "kind", "event", "date", "round", "table", "hand")


class Table(NamedTuple):
    own_headings: tuple[str, ...]
    own_rows: Callable[[HandReport], Iterator[Row]]

    @property
    def headings(self) -> tuple[str, ...]:
        return (*_WHERE, *self.own_headings)

    def rows(self, report: Report, hands: list[HandReport]) -> Iterator[Row]:
        game, tags = report.game, report.game.tags
        where = (
            game.file,
            game.number,
            game.kind,
            tags.get("Event"),
            date_of(game),
            tags.get("Round"),
            tags.get("Table"),
        )
        return ((*where, hand.number, *row) for hand in hands for row in self.own_rows(hand))


def _hands(hand: HandReport) -> Iterator[Row]:
    done, winners, holdings, rules = [*feats(hand)], hand.trick_winners, hand.holdings, hand.rules
    made = next((own.counts["made"] for own in done if own.counts["contracts"]), None)
    is_played_out = len(winners) == rules.hand_size and None not in winners
    for seat, name in enumerate(hand.names):
        side = rules.seating.side(seat)
        moon, queen = (any(own.counts[feat] for own in done if seat in own.seats) for feat in ("moons", "queens"))
        is_known = not rules.has_contracts and any(own.counts["queens"] for own in done)
        yield (
            name, seat + 1, side + 1, " & ".join(hand.names[own] for own in partners_of(hand, seat)),
            None if hand.dealer is None else int(seat == hand.dealer),
            hand.contract, hand.declarer, int(seat in declarers(hand)) if hand.declared else None, made,
            winners.count(name) if is_played_out else None,
            int(queen) if is_known else None, None if rules.has_contracts or not hand.score else int(moon),
            hand.score and hand.score[side], hand.total[side], int(hand.counted), " ".join(holdings.get(name, ())),
        )  # fmt: skip


def _bids(hand: HandReport) -> Iterator[Row]:
    for turn, (seat, item) in enumerate(hand.auction, 1):
        yield turn, hand.names[seat], str(item.value), hand.contract, hand.declarer


def _plays(hand: HandReport) -> Iterator[Row]:
    winners, contract = iter(hand.trick_winners), hand.contract
    for number, plays in hand.played_tricks():
        winner = next(winners, None)
        for place, (seat, face) in enumerate(plays, 1):
            yield number, place, None if seat is None else hand.names[seat], str(face), winner, contract


TABLES = {
    "hands": Table(
        ("player", "seat", "side", "partner", "is_dealer", "contract", "declarer", "is_declarer", "made", "tricks",
         "queen", "moon", "score", "total", "counted", "cards"),
        _hands,
    ),
    "bids": Table(("turn", "player", "call", "contract", "declarer"), _bids),
    "plays": Table(("trick", "place", "player", "card", "winner", "contract"), _plays),
}  # fmt: skip
