"""What each game counts for the prizes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.score import is_slam, value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.options import QUEEN
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Row, Seats, less
from tricklog.replaying.report import HandReport

Best = tuple[int, str]  # a contract's value, and the bid


class Feat(NamedTuple):
    seats: Seats  # several, where it is known only by side
    counts: Counter[str]
    made: Best | None = None


def feats(hand: HandReport) -> Iterator[Feat]:
    if hand.score and isinstance(hand.tally, HeartsTally):
        yield from _hearts(hand.tally, less(hand.score, hand.penalties))
    elif hand.score and isinstance(hand.tally, FiveHundredTally):
        yield from _five_hundred(
            hand.tally, less(hand.score, hand.penalties), hand.score if hand.basis == "ruling" else None
        )


def _hearts(tally: HeartsTally, net: Row) -> Iterator[Feat]:
    outcomes = [] if tally.revokers else [outcome for outcome in tally.outcomes(net) if tally.score(outcome) == net]
    shooters = {outcome.shooter(tally.rules) for outcome in outcomes}
    queens = {side for outcome in outcomes for side in tally.takers_of(QUEEN, outcome)}
    for feat, sides in (("moons", shooters), ("queens", queens)):
        if len(sides) == 1 and (side := next(iter(sides))) is not None:
            yield Feat(tally.rules.seating.members(side), Counter([feat]))


def _five_hundred(tally: FiveHundredTally, net: Row, ruled: Row | None) -> Iterator[Feat]:
    bid, side, declarer, _ = tally.contract or Contract()
    if bid is None or side is None:
        return
    made, outcomes = (ruled or net)[side] > 0, list(tally.outcomes())
    if fitting := [outcome for outcome in outcomes if tally.score(outcome) == net]:
        outcomes = fitting
    elif ruled is None and not tally.revokers and len({outcome.made for outcome in outcomes}) == 1:
        made = outcomes[0].made  # the count is believed over a score that cannot be
    slam = made and bool(outcomes) and all(map(is_slam, outcomes))
    counts = Counter(contracts=1, made=int(made), slams=int(slam), miseres=int(made and bid.is_misere))
    seats = tally.rules.seating.members(side) if declarer is None else (declarer,)
    yield Feat(seats, counts, (value(bid, tally.rules), str(bid)) if made else None)
