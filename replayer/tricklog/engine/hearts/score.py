"""What a hand of Hearts scores."""

from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, added
from tricklog.record.players import Seat


class Outcome(NamedTuple):
    points: Row
    jack: Seat | None = None
    trickless: Seats = ()
    subtracts: bool = False  # the shooter's choice, where the rules give one

    @property
    def shooter(self) -> Seat | None:
        most = max(self.points)
        return self.points.index(most) if most == sum(self.points) else None


def score(outcome: Outcome, rules: Rules, totals: Row) -> Row:
    shooter = outcome.shooter
    if shooter is None or sum(outcome.points) != rules.points(rules.pack):
        return without_moon(outcome, rules)
    moon, seats = rules.points(rules.pack), rules.seating.seats
    jack = tuple(rules["jack"] if seat == outcome.jack else 0 for seat in seats)
    adding = added(jack, tuple(0 if seat == shooter else moon for seat in seats))
    after = added(totals, adding)
    would_lose = reached(after, rules) and rules.leading(after) != (shooter,)
    subtracts = {"add": False, "subtract": True, "choice": outcome.subtracts, "auto": would_lose}[rules["moon"]]
    return tuple(value - moon for value in adding) if subtracts else adding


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
    return tuple(rules.points(rules.pack) if seat in revokers else min(0, value) for seat, value in enumerate(played))


def reached(totals: Row, rules: Rules) -> bool:
    return rules["target"] is not None and max(totals) >= rules["target"]
