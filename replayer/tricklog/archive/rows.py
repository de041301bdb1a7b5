"""Hands, bids and plays as flat tables. What is not known is None."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tricklog.archive.search import date_of, declarers, partners_of
from tricklog.events.club import Club
from tricklog.events.feats import Feat, feats
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Report

Names = dict[str | None, str | None]  # each as the club spells it
Row = tuple[object, ...]
_WHERE = ("file", "game", "kind", "event", "date", "round", "table", "hand")


class RowLayout(NamedTuple):
    later_headings: tuple[str, ...]  # after those that say where the hand is
    rows_of_hand: Callable[[HandReport, Names], Iterator[Row]]

    @property
    def headings(self) -> tuple[str, ...]:
        return (*_WHERE, *self.later_headings)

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
            yield from ((*where, hand.number, *row) for row in self.rows_of_hand(hand, names))


class _SeatRow(NamedTuple):
    """One player in one hand. The fields are the headings, and 1 and 0 stand for yes and no."""

    player: str | None
    seat: int
    side: int
    partner: str
    is_dealer: int | None
    contract: str | None
    declarer: str | None
    is_declarer: int | None
    made: int | None
    tricks: int | None
    side_tricks: int | None
    queen: int | None
    moon: int | None
    score: int | None
    total: int
    counted: int
    cards: str


def _hands(hand: HandReport, names: Names) -> Iterator[Row]:
    hand_feats = list(feats(hand))
    made = next((feat.counts["made"] for feat in hand_feats if feat.counts["contracts"]), None)
    took_the_queen = _seats_with("queens", hand_feats)
    shot_the_moon = _seats_with("moons", hand_feats)
    is_hearts = not hand.rules.has_contracts
    winners = hand.trick_winners
    is_played_out = len(winners) == hand.rules.hand_size and None not in winners
    side_tricks = _side_tricks(hand)
    holdings = hand.holdings
    for seat, name in enumerate(hand.names):
        side = hand.rules.seating.side(seat)
        yield _SeatRow(
            player=names[name],
            seat=seat + 1,
            side=side + 1,
            partner=" & ".join(names[hand.names[partner]] or "" for partner in partners_of(hand, seat)),
            is_dealer=_flag(seat == hand.dealer, is_known=hand.dealer is not None),
            contract=hand.contract,
            declarer=names[hand.declarer],
            is_declarer=_flag(seat in declarers(hand), is_known=hand.declared is not None),
            made=made,
            tricks=winners.count(name) if is_played_out else None,
            side_tricks=side_tricks[side] if side_tricks else None,
            queen=_flag(seat in took_the_queen, is_known=is_hearts and bool(took_the_queen)),
            moon=_flag(seat in shot_the_moon, is_known=is_hearts and hand.score is not None),
            score=hand.score[side] if hand.score else None,
            total=hand.total[side],
            counted=int(hand.counted),
            cards=" ".join(holdings.get(name, ())),
        )


def _seats_with(name: str, hand_feats: list[Feat]) -> set[Seat]:
    return {seat for feat in hand_feats if feat.counts[name] for seat in feat.seats}


def _flag(is_so: bool, is_known: bool) -> int | None:
    return int(is_so) if is_known else None


def _side_tricks(hand: HandReport) -> tuple[int, ...] | None:
    """Each side's tricks under a contract, if the record allows only one count."""
    if not (hand.tally and hand.contract):
        return None
    counts = hand.tally.allowed("Tricks", hand.rules.seating.sides)
    return counts.pop() if len(counts) == 1 else None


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
    "hands": RowLayout(_SeatRow._fields, _hands),
    "bids": RowLayout(("turn", "player", "call", "contract", "declarer"), _bids),
    "plays": RowLayout(("trick", "place", "player", "card", "winner", "contract"), _plays),
}
