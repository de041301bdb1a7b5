"""Turn the outcome of a play-out into the engine's score."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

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


@lru_cache(64)
def scorer(
    rules: Rules, totals: Row, seat: Seat, contract: Contract | None, seats: Seats
) -> Callable[[int], DealResult]:
    """`seats` are those who play. It remembers, as the same outcomes come up at each of a seat's decisions."""
    sides, side = range(rules.seating.sides), rules.seating.side
    whole = rules.hand_size if contract else rules.points(rules.pack)

    @lru_cache(4096)
    def result(packed: int) -> DealResult:
        counts = [packed >> 10 * place & 1023 for place in range(len(seats) - 1)]
        counts.append(whole - sum(counts))
        by_side = [0] * len(sides)
        for taker, count in zip(seats, counts, strict=True):
            by_side[side(taker)] += count
        marked = seats[packed >> 50 & 7]
        if contract:
            taken = sum(counts[seats.index(own)] for own in avoiders(contract, rules))
            with_partner = contract._replace(partner=marked) if rules.calls_a_partner and contract.bid else contract
            tricks = five_hundred.Outcome(with_partner, tuple(by_side), taken)
            score = five_hundred.score(tricks, rules, totals)
            return DealResult(margin_of(score, rules, seat), tricks.made if contract.bid else None)
        trickless = packed >> 53
        none = tuple(
            own for own in sides if trickless and all(trickless >> other & 1 for other in rules.seating.members(own))
        )
        sun = rules.hearts.sun == "on" and len(none) == len(sides) - 1
        points = hearts.Outcome(tuple(by_side), side(marked) if rules.hearts.jack else None, none, False, sun)
        return DealResult(margin_of(hearts.score(points, rules, totals), rules, seat))

    return result


def margin_of(score: Row, rules: Rules, seat: Seat) -> float:
    own = score[rules.seating.side(seat)]
    return rules.penalty_sign * ((sum(score) - own) / (len(score) - 1) - own)
