"""Turn the outcome of a play-out into the engine's score."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tricklog.advice.playouts.fields import COUNT_BITS, MARKED_SHIFT, TRICKLESS_SHIFT
from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.play import avoiders
from tricklog.engine.hearts import score as hearts
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats
from tricklog.record.players import Seat


class DealResult(NamedTuple):
    score: float  # the seat's side's, less the mean of the others', with more better
    made: bool | None = None


class Outcome(NamedTuple):
    """A play-out's outcome, unpacked."""

    counts: dict[Seat, int]  # the points or the tricks of each seat that played
    marked: Seat  # the declarer's partner among five, or the taker of J♦
    trickless: Seats  # filled only where the score depends on it


def unpacked(packed: int, seats: Seats, whole: int) -> Outcome:
    """`seats` are those who played, and `whole` is what their counts add up to."""
    counts = [(packed >> COUNT_BITS * index) % (1 << COUNT_BITS) for index in range(len(seats) - 1)]
    counts.append(whole - sum(counts))
    marked = seats[(packed % (1 << TRICKLESS_SHIFT)) >> MARKED_SHIFT]
    trickless: Seats = ()
    if trickless_bits := packed >> TRICKLESS_SHIFT:
        trickless = tuple(seat for index, seat in enumerate(seats) if trickless_bits >> index & 1)
    return Outcome(dict(zip(seats, counts, strict=True)), marked, trickless)


@lru_cache(64)
def scorer(
    rules: Rules, totals: Row, seat: Seat, contract: Contract | None, seats: Seats
) -> Callable[[int], DealResult]:
    """`seats` are those who play. It remembers, as the same outcomes come up at each of a seat's decisions."""
    whole = rules.hand_size if contract else rules.points(rules.pack)

    @lru_cache(4096)
    def result_of(packed: int) -> DealResult:
        outcome = unpacked(packed, seats, whole)
        if contract:
            return _five_hundred_result(outcome, rules, totals, seat, contract)
        return _hearts_result(outcome, rules, totals, seat)

    return result_of


def _by_side(outcome: Outcome, rules: Rules) -> Row:
    counts = [0] * rules.seating.sides
    for taker, count in outcome.counts.items():
        counts[rules.seating.side(taker)] += count
    return tuple(counts)


def _five_hundred_result(outcome: Outcome, rules: Rules, totals: Row, seat: Seat, contract: Contract) -> DealResult:
    avoiders_tricks = sum(outcome.counts[avoider] for avoider in avoiders(contract, rules))
    if rules.calls_a_partner and contract.bid:
        contract = contract._replace(partner=outcome.marked)
    tricks = five_hundred.Outcome(contract, _by_side(outcome, rules), avoiders_tricks)
    score = five_hundred.score(tricks, rules, totals)
    return DealResult(margin_of(score, rules, seat), tricks.made if contract.bid else None)


def _hearts_result(outcome: Outcome, rules: Rules, totals: Row, seat: Seat) -> DealResult:
    seating = rules.seating
    trickless_sides: Seats = ()
    if outcome.trickless:
        trickless = set(outcome.trickless)
        trickless_sides = tuple(side for side in range(seating.sides) if trickless.issuperset(seating.members(side)))
    points = hearts.Outcome(
        points=_by_side(outcome, rules),
        jack=seating.side(outcome.marked) if rules.hearts.jack else None,
        trickless=trickless_sides,
        sun=rules.hearts.sun == "on" and len(trickless_sides) == seating.sides - 1,
    )
    return DealResult(margin_of(hearts.score(points, rules, totals), rules, seat))


def margin_of(score: Row, rules: Rules, seat: Seat) -> float:
    """How much better the seat's side did than the mean of the others."""
    ours = score[rules.seating.side(seat)]
    others_mean = (sum(score) - ours) / (len(score) - 1)
    return rules.penalty_sign * (others_mean - ours)
