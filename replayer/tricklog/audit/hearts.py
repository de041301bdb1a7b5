"""The usual slips in scoring Hearts."""

from collections.abc import Iterator
from itertools import islice

from tricklog.audit.slips import Cause, Slip, changed
from tricklog.engine.hearts.cards import JACK, QUEEN
from tricklog.engine.hearts.score import Outcome, without_moon
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Row, Side
from tricklog.record.cards import show
from tricklog.record.words import listed
from tricklog.replaying.report import HandReport


def slips(hand: HandReport, like: Row | None) -> Iterator[tuple[Row, list[Slip]]]:
    """For some of the scores that fit, the slips from each."""
    tally = hand.tally
    assert isinstance(tally, HeartsTally)
    for outcome in islice(tally.outcomes(like), 100):
        yield tally.score(outcome), [*_moons(hand, tally, outcome), *_miscredited(hand, tally, outcome)]


def _moons(hand: HandReport, tally: HeartsTally, outcome: Outcome) -> Iterator[Slip]:
    """A moon that was scored as an ordinary hand, and an ordinary hand that was scored as a moon."""
    rules = tally.rules
    whole = sum(outcome.points)
    shooter = outcome.shooter(rules)
    if shooter is not None:
        words = f"{hand.side_name(shooter)} took all {whole}, which is a moon, but it was scored as an ordinary hand"
        for trickless in (outcome.trickless, ()):
            yield without_moon(outcome._replace(trickless=trickless), rules), Cause("moon-missed", words)
    if rules.hearts.moon == "off":
        return
    for side, points in enumerate(outcome.points):
        if side == shooter or not points:
            continue
        cause = _false_moon(hand, outcome, side)
        all_to_one_side = changed((0,) * len(outcome.points), {side: whole})
        for subtracts in (False, True):
            yield tally.score(Outcome(all_to_one_side, outcome.jack, (), subtracts)), cause


def _false_moon(hand: HandReport, outcome: Outcome, side: Side) -> Cause:
    """It names the first trick that spoilt the moon, or else the points that the others took."""
    rules = hand.rules
    scored = f"it was scored as a moon for {hand.side_name(side)}"
    for trick in hand.tricks:
        if trick.winner not in (None, *rules.seating.members(side)) and rules.points(trick.cards):
            cards = show(trick.cards & rules.penalty_cards)
            words = f"{scored}, but {hand.name(trick.winner)} took {cards} at trick {trick.number}"
            return Cause("false-moon", words, trick)
    others = [(other, points) for other, points in enumerate(outcome.points) if other != side and points]
    took = listed(f"{hand.side_name(other)} took {points}" for other, points in others)
    return Cause("false-moon", f"{scored}, but {took}")


def _miscredited(hand: HandReport, tally: HeartsTally, outcome: Outcome) -> Iterator[Slip]:
    """The score if one trick was counted for a side that did not win it, for each trick and each such side."""
    for trick in hand.tricks:
        if trick.winner is None:
            continue
        winner = tally.rules.seating.side(trick.winner)
        worth = hand.worth(trick.steps[-1])
        has_jack = bool(trick.cards & JACK) and outcome.jack is not None
        trickless = outcome.trickless
        if tally.tricks.count((winner,)) == 1:  # without its only trick, the winner has none
            trickless += (winner,)
        queen = ", with Q♠," if trick.cards & QUEEN else ""
        for side, points in enumerate(outcome.points):
            if side == winner:
                continue
            moved = outcome._replace(
                points=changed(outcome.points, {winner: outcome.points[winner] - worth, side: points + worth}),
                jack=side if has_jack else outcome.jack,
                trickless=tuple(other for other in trickless if other != side),
                sun=False,
            )
            words = f"trick {trick.number}{queen} was counted for {hand.side_name(side)}"
            words += f", but {hand.name(trick.winner)} won it"
            yield tally.score(moved), Cause("trick-miscredited", words, trick)
