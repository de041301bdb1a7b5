"""What a hand of Hearts scores."""

from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side, added


class Outcome(NamedTuple):
    points: Row
    jack: Side | None = None
    trickless: tuple[Side, ...] = ()
    subtracts: bool = False  # the shooter's choice, where the rules give one
    sun: bool = False  # the shooter took every trick, where that counts

    def shooter(self, rules: Rules) -> Side | None:
        most = max(self.points)
        return self.points.index(most) if most == sum(self.points) and rules.hearts.moon != "off" else None


def moon_value(rules: Rules, sun: bool = False) -> int:
    return int(rules.hearts.moon_value or rules.points(rules.pack)) * (2 if sun else 1)


def score(outcome: Outcome, rules: Rules, totals: Row) -> Row:
    shooter = outcome.shooter(rules)
    if shooter is None or sum(outcome.points) != rules.points(rules.pack):
        return without_moon(outcome, rules)
    moon, sides = moon_value(rules, outcome.sun), range(len(outcome.points))
    jack = tuple(rules.hearts.jack if side == outcome.jack else 0 for side in sides)
    adding = added(jack, tuple(0 if side == shooter else moon for side in sides))
    after = rules.total(totals, adding)
    would_lose = reached(after, rules) and (exactly(after, rules) or rules.leading(after)) != (shooter,)
    subtracts = {"add": False, "subtract": True, "choice": outcome.subtracts, "auto": would_lose}[rules.hearts.moon]
    return tuple(value - moon for value in adding) if subtracts else adding


def without_moon(outcome: Outcome, rules: Rules) -> Row:
    row = list(outcome.points)
    if outcome.jack is not None:
        row[outcome.jack] += rules.hearts.jack
    for side in outcome.trickless:
        row[side] += rules.hearts.no_tricks
    return tuple(row)


def after_revoke(played: Row, revokers: tuple[Side, ...], rules: Rules) -> Row:
    if not revokers or rules.hearts.revoke == "none":
        return played
    return tuple(rules.points(rules.pack) if side in revokers else min(0, value) for side, value in enumerate(played))


def reached(totals: Row, rules: Rules) -> bool:
    return rules.hearts.target is not None and max(totals) >= rules.hearts.target


def dropped(totals: Row, rules: Rules) -> Row:
    """The totals, once any of exactly the target has dropped."""
    target = rules.hearts.target
    if target is None or rules.hearts.exact not in ("half", "zero"):
        return totals
    after = target // 2 if rules.hearts.exact == "half" else 0
    return tuple(after if total == target else total for total in totals)


def exactly(totals: Row, rules: Rules) -> tuple[Side, ...]:
    """Who wins by landing on the target."""
    return (
        tuple(side for side, total in enumerate(totals) if total == rules.hearts.target)
        if rules.hearts.exact == "wins"
        else ()
    )
