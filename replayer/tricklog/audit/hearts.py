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
from tricklog.replay.report import HandReport


def slips(hand: HandReport, like: Row | None) -> Iterator[tuple[Row, list[Slip]]]:
    """For some of the scores that fit, the slips from each."""
    tally = hand.tally
    assert isinstance(tally, HeartsTally)
    for outcome in islice(tally.outcomes(like), 100):
        yield tally.score(outcome), [*_moons(hand, tally, outcome), *_miscredited(hand, tally, outcome)]


def _moons(hand: HandReport, tally: HeartsTally, outcome: Outcome) -> Iterator[Slip]:
    names, seats, rules, whole = hand.names, range(len(hand.names)), tally.rules, sum(outcome.points)
    if outcome.shooter is not None:
        words = f"{names[outcome.shooter]} took all {whole}, which is a moon, but it was scored as an ordinary hand"
        for trickless in (outcome.trickless, ()):
            yield without_moon(outcome._replace(trickless=trickless), rules), Cause("moon-missed", words)
    for seat in (seat for seat in seats if seat != outcome.shooter and outcome.points[seat]):
        took = listed(f"{names[s]} took {outcome.points[s]}" for s in seats if s != seat and outcome.points[s])
        if spoiler := next((t for t in hand.tricks if t.winner not in (None, seat) and rules.points(t.cards)), None):
            cards = show(spoiler.cards & rules.penalty_cards)
            took = f"{hand.name(spoiler.winner)} took {cards} at trick {spoiler.number}"
        for subtracts in (False, True):
            moon = Outcome(tuple(whole if s == seat else 0 for s in seats), outcome.jack, (), subtracts)
            yield (
                tally.score(moon),
                Cause("false-moon", f"it was scored as a moon for {names[seat]}, but {took}", spoiler),
            )


def _miscredited(hand: HandReport, tally: HeartsTally, outcome: Outcome) -> Iterator[Slip]:
    names, seats = hand.names, range(len(hand.names))
    for trick in hand.tricks:
        winner, taken = trick.winner, hand.worth(trick.steps[-1])
        if winner is None:
            continue
        jack = bool(trick.cards & JACK) and outcome.jack is not None
        emptied = (winner,) if tally.tricks.count((winner,)) == 1 else ()
        for seat in (seat for seat in seats if seat != winner):
            points = changed(
                outcome.points, {winner: outcome.points[winner] - taken, seat: outcome.points[seat] + taken}
            )
            trickless = tuple(s for s in outcome.trickless + emptied if s != seat)
            moved = outcome._replace(points=points, jack=seat if jack else outcome.jack, trickless=trickless)
            queen = ", with Q♠," if trick.cards & QUEEN else ""
            words = f"trick {trick.number}{queen} was counted for {names[seat]}, but {names[winner]} won it"
            yield tally.score(moved), Cause("trick-miscredited", words, trick)
