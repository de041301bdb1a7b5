"""Hands, bids and plays as flat tables. What is not known is None."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tricklog.archive.search import date_of, declarers, partners_of
from tricklog.events.club import Club
from tricklog.events.feats import feats
from tricklog.replaying.report import HandReport, Report

Names = dict[str | None, str | None]  # each as the club spells it
Row = tuple[object, ...]
_WHERE = ("file", "game", "kind", "event", "date", "round", "table", "hand")


class RowLayout(NamedTuple):
    own_headings: tuple[str, ...]
    own_rows: Callable[[HandReport, Names], Iterator[Row]]

    @property
    def headings(self) -> tuple[str, ...]:
        return (*_WHERE, *self.own_headings)

    def rows(self, report: Report, hands: list[HandReport], club: Club) -> Iterator[Row]:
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
        for hand in hands:
            names: Names = {None: None, **{name: club.member(name) for name in hand.names}}
            yield from ((*where, hand.number, *row) for row in self.own_rows(hand, names))


def _hands(hand: HandReport, names: Names) -> Iterator[Row]:
    done, winners, holdings, rules = [*feats(hand)], hand.trick_winners, hand.holdings, hand.rules
    made = next((own.counts["made"] for own in done if own.counts["contracts"]), None)
    counts = hand.tally.allowed("Tricks", rules.seating.sides) if hand.tally and hand.contract else set()
    tricks = counts.pop() if len(counts) == 1 else None
    is_played_out = len(winners) == rules.hand_size and None not in winners
    for seat, name in enumerate(hand.names):
        side = rules.seating.side(seat)
        moon, queen = (any(own.counts[feat] for own in done if seat in own.seats) for feat in ("moons", "queens"))
        is_known = not rules.has_contracts and any(own.counts["queens"] for own in done)
        yield (
            names[name], seat + 1, side + 1,
            " & ".join(names[hand.names[own]] or "" for own in partners_of(hand, seat)),
            None if hand.dealer is None else int(seat == hand.dealer),
            hand.contract, names[hand.declarer], int(seat in declarers(hand)) if hand.declared else None, made,
            winners.count(name) if is_played_out else None, tricks and tricks[side],
            int(queen) if is_known else None, None if rules.has_contracts or not hand.score else int(moon),
            hand.score and hand.score[side], hand.total[side], int(hand.counted), " ".join(holdings.get(name, ())),
        )  # fmt: skip


def _bids(hand: HandReport, names: Names) -> Iterator[Row]:
    for turn, (seat, item) in enumerate(hand.auction, 1):
        yield turn, names[hand.names[seat]], str(item.value), hand.contract, names[hand.declarer]


def _plays(hand: HandReport, names: Names) -> Iterator[Row]:
    winners, contract = iter(hand.trick_winners), hand.contract
    for number, plays in hand.played_tricks():
        winner = next(winners, None)
        for place, (seat, face) in enumerate(plays, 1):
            yield number, place, None if seat is None else names[hand.names[seat]], str(face), names[winner], contract


TABLES = {
    "hands": RowLayout(
        ("player", "seat", "side", "partner", "is_dealer", "contract", "declarer", "is_declarer", "made", "tricks",
         "side_tricks", "queen", "moon", "score", "total", "counted", "cards"),
        _hands,
    ),
    "bids": RowLayout(("turn", "player", "call", "contract", "declarer"), _bids),
    "plays": RowLayout(("trick", "place", "player", "card", "winner", "contract"), _plays),
}  # fmt: skip
