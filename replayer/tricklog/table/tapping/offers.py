"""What a table must be asked to sum up a hand. It all comes from the engine, so that a page need know no rule."""

from dataclasses import dataclass
from functools import lru_cache

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.five_hundred.play import is_played
from tricklog.engine.five_hundred.score import value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.cards import HEART_CARDS, JACK
from tricklog.engine.rules import Rules
from tricklog.record.calls import DOUBLE_NULLO, Call
from tricklog.record.cards import Cards


@dataclass(frozen=True, kw_only=True)
class BidOffer:
    bid: Call
    value: int
    has_a_partner: bool  # one who is called, among five
    counts_the_declarer_alone: bool
    may_stop_early: bool  # once it is lost
    needs_every_count: bool  # the bidders' tricks alone leave the score open


@dataclass(frozen=True, kw_only=True)
class FiveHundredOffer:
    bids: tuple[BidOffer, ...]
    passed_hand_is_played: bool


@dataclass(frozen=True, kw_only=True)
class HeartsOffer:
    hearts: int  # what they all count together
    hearts_count_by_rank: bool
    spades: tuple[Cards, ...]  # those that count
    jack: Cards | None  # if it counts
    has_a_moon: bool
    shooter_chooses: bool
    tricks_matter_in_a_moon: bool
    tricks_matter_otherwise: bool


@lru_cache(64)
def offer(rules: Rules) -> FiveHundredOffer | HeartsOffer:
    return _five_hundred(rules) if rules.has_contracts else _hearts(rules)


def playable_bids(rules: Rules) -> list[Call]:
    return [bid for bid in ranking(rules) if not never_played(bid, rules)]


def _five_hundred(rules: Rules) -> FiveHundredOffer:
    bids = [
        BidOffer(
            bid=bid,
            value=value(bid, rules),
            has_a_partner=rules.calls_a_partner and not bid.avoids_tricks,
            counts_the_declarer_alone=bid.avoids_tricks and bid != DOUBLE_NULLO,
            may_stop_early=bid.avoids_tricks,
            needs_every_count=_needs_every_count(bid, rules),
        )
        for bid in playable_bids(rules)
    ]
    return FiveHundredOffer(bids=tuple(bids), passed_hand_is_played=is_played(Contract(), rules))


def _needs_every_count(bid: Call, rules: Rules) -> bool:
    tally = FiveHundredTally(rules=rules, totals=(0,) * rules.seating.sides, contract=Contract(bid, 0, 0))
    return not all(tally.with_count("Tricks", (count,)).only_score for count in (0, 1, 5, 8))


def _hearts(rules: Rules) -> HeartsOffer:
    return HeartsOffer(
        hearts=rules.points(HEART_CARDS),
        hearts_count_by_rank=rules.hearts.hearts == "spot",
        spades=tuple(rules.hearts.spade_points),
        jack=JACK if rules.hearts.jack else None,
        has_a_moon=rules.hearts.moon != "off",
        shooter_chooses=rules.hearts.moon == "choice",
        tricks_matter_in_a_moon=rules.hearts.sun == "on",
        tricks_matter_otherwise=bool(rules.hearts.no_tricks),
    )
