"""Feats: what a hand counts towards the prizes, such as a moon, a queen or a contract made."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tricklog.engine.five_hundred.score import Outcome, is_slam, value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.cards import QUEEN
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Row, Seats, less
from tricklog.replaying.report import HandReport

Best = tuple[int, str]  # a contract's value, and the bid


class Feat(NamedTuple):
    seats: Seats  # several, where it is known only by side
    counts: Counter[str]
    made: Best | None = None  # the contract, if it was made


def feats(hand: HandReport) -> Iterator[Feat]:
    if not hand.score:
        return
    without_penalties = less(hand.score, hand.penalties)
    if isinstance(hand.tally, HeartsTally):
        yield from _hearts(hand.tally, without_penalties)
    elif isinstance(hand.tally, FiveHundredTally):
        ruled = hand.score if hand.basis == "ruling" else None
        yield from _five_hundred(hand.tally, without_penalties, ruled)


def _hearts(tally: HeartsTally, score: Row) -> Iterator[Feat]:
    """A moon or a queen counts only if every outcome that fits the score gives it to the same side."""
    if tally.revokers:
        return
    outcomes = [outcome for outcome in tally.outcomes(score) if tally.score(outcome) == score]
    shooters = {outcome.shooter(tally.rules) for outcome in outcomes}
    queen_takers = {side for outcome in outcomes for side in tally.takers_of(QUEEN, outcome)}
    for name, sides in (("moons", shooters), ("queens", queen_takers)):
        if len(sides) == 1 and (side := next(iter(sides))) is not None:
            yield Feat(tally.rules.seating.members(side), Counter([name]))


def _five_hundred(tally: FiveHundredTally, score: Row, ruled: Row | None) -> Iterator[Feat]:
    contract = tally.contract
    if contract is None or contract.bid is None or contract.side is None:
        return
    bid = contract.bid
    made, slam = _made_and_slam(tally, contract.side, score, ruled)
    counts = Counter(contracts=1, made=int(made), slams=int(slam), miseres=int(made and bid.is_misere))
    seats = tally.rules.seating.members(contract.side) if contract.declarer is None else (contract.declarer,)
    yield Feat(seats, counts, (value(bid, tally.rules), str(bid)) if made else None)


def _made_and_slam(tally: FiveHundredTally, side: int, score: Row, ruled: Row | None) -> tuple[bool, bool]:
    made = (ruled or score)[side] > 0
    outcomes = list(tally.outcomes())
    # Usually there is one outcome and the score agrees with it, and then it need not be scored again.
    if [outcome.made for outcome in outcomes] != [made]:
        if fitting := [outcome for outcome in outcomes if tally.score(outcome) == score]:
            outcomes = fitting
        elif ruled is None and _count_decides(tally, outcomes):
            made = outcomes[0].made
    return made, made and _is_surely_a_slam(outcomes)


def _count_decides(tally: FiveHundredTally, outcomes: list[Outcome]) -> bool:
    """The count of tricks is believed over an impossible score, if it shows whether the contract was made."""
    return not tally.revokers and len({outcome.made for outcome in outcomes}) == 1


def _is_surely_a_slam(outcomes: list[Outcome]) -> bool:
    return bool(outcomes) and all(map(is_slam, outcomes))
