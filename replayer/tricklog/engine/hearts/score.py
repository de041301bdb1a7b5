"""What a hand of Hearts scores, and when the game ends."""

from typing import NamedTuple

from tricklog.engine.hearts.options import HEART_CARDS, QUEEN
from tricklog.engine.options import Rules
from tricklog.engine.seating import Progress, Row, Seats, added, last_hand, leading
from tricklog.record.cards import Cards
from tricklog.record.players import Seat

QUEEN_POINTS = 13
MOON = 26


def points(cards: Cards) -> int:
    return (cards & HEART_CARDS).bit_count() + QUEEN_POINTS * bool(cards & QUEEN)


class Outcome(NamedTuple):
    points: Row
    jack: Seat | None = None
    trickless: Seats = ()
    subtracts: bool = False  # the shooter's choice, where the rules give one

    @property
    def shooter(self) -> Seat | None:
        return self.points.index(MOON) if MOON in self.points else None


def score(outcome: Outcome, rules: Rules, totals: Row) -> Row:
    shooter = outcome.shooter
    if shooter is None:
        return without_moon(outcome, rules)
    seats = range(rules.players)
    jack = tuple(rules["jack"] * (seat == outcome.jack) for seat in seats)
    adding = added(jack, tuple(MOON * (seat != shooter) for seat in seats))
    after = added(totals, adding)
    would_lose = _reached(after, rules) and leading(after, rules) != (shooter,)
    subtracts = {"add": False, "subtract": True, "choice": outcome.subtracts, "auto": would_lose}[rules["moon"]]
    return tuple(value - MOON for value in adding) if subtracts else adding


def without_moon(outcome: Outcome, rules: Rules) -> Row:
    row = list(outcome.points)
    if outcome.jack is not None:
        row[outcome.jack] += rules["jack"]
    for seat in outcome.trickless:
        row[seat] += rules["no-tricks"]
    return tuple(row)


def after_revoke(played: Row, revokers: Seats, rules: Rules) -> Row:
    if not revokers or rules["revoke"] == "none":
        return played
    return tuple(MOON if seat in revokers else min(0, value) for seat, value in enumerate(played))


def _reached(totals: Row, rules: Rules) -> bool:
    return rules["target"] is not None and max(totals) >= rules["target"]


def progress(before: Progress, totals: Row, hand: int, rules: Rules) -> Progress:
    if not (before.playing_on or _reached(totals, rules) or last_hand(hand, rules)):
        return before
    lowest = leading(totals, rules)
    return Progress(playing_on=True) if len(lowest) > 1 and rules["tie"] == "play-on" else Progress(True, lowest)
