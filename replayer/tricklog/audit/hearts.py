"""The usual slips in scoring Hearts."""

from collections.abc import Iterator
from itertools import islice

from tricklog.audit.slips import Cause, Slip, changed
from tricklog.engine.hearts.options import JACK, QUEEN
from tricklog.engine.hearts.score import Outcome, without_moon
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Row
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
    name, sides, rules, whole = hand.side_name, range(len(outcome.points)), tally.rules, sum(outcome.points)
    shooter = outcome.shooter(rules)
    if shooter is not None:
        words = f"{name(shooter)} took all {whole}, which is a moon, but it was scored as an ordinary hand"
        for trickless in (outcome.trickless, ()):
            yield without_moon(outcome._replace(trickless=trickless), rules), Cause("moon-missed", words)
    for side in (side for side in sides if side != shooter and outcome.points[side] and rules.hearts.moon != "off"):
        took = listed(f"{name(s)} took {outcome.points[s]}" for s in sides if s != side and outcome.points[s])
        own = (None, *rules.seating.members(side))
        if spoiler := next((t for t in hand.tricks if t.winner not in own and rules.points(t.cards)), None):
            cards = show(spoiler.cards & rules.penalty_cards)
            took = f"{hand.name(spoiler.winner)} took {cards} at trick {spoiler.number}"
        cause = Cause("false-moon", f"it was scored as a moon for {name(side)}, but {took}", spoiler)
        for subtracts in (False, True):
            moon = Outcome(tuple(whole if s == side else 0 for s in sides), outcome.jack, (), subtracts)
            yield tally.score(moon), cause


def _miscredited(hand: HandReport, tally: HeartsTally, outcome: Outcome) -> Iterator[Slip]:
    for trick in hand.tricks:
        if trick.winner is None:
            continue
        winner, taken = tally.rules.seating.side(trick.winner), hand.worth(trick.steps[-1])
        jack = bool(trick.cards & JACK) and outcome.jack is not None
        emptied = (winner,) if tally.tricks.count((winner,)) == 1 else ()
        for side in (side for side in range(len(outcome.points)) if side != winner):
            points = changed(
                outcome.points, {winner: outcome.points[winner] - taken, side: outcome.points[side] + taken}
            )
            trickless = tuple(s for s in outcome.trickless + emptied if s != side)
            moved = outcome._replace(points=points, jack=side if jack else outcome.jack, trickless=trickless, sun=False)
            queen = ", with Q♠," if trick.cards & QUEEN else ""
            words = f"trick {trick.number}{queen} was counted for {hand.side_name(side)}"
            words += f", but {hand.name(trick.winner)} won it"
            yield tally.score(moved), Cause("trick-miscredited", words, trick)
