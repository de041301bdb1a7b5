"""What a hand of Hearts scores."""

from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side, with_added


class Outcome(NamedTuple):
    points: Row
    jack: Side | None = None
    trickless: tuple[Side, ...] = ()
    subtracts: bool = False  # the shooter's choice, where the rules give one
    sun: bool = False  # the shooter took every trick, where that counts

    def shooter(self, rules: Rules) -> Side | None:
        """The side that took all the points, where the rules have a moon."""
        most = max(self.points)
        if most == sum(self.points) and rules.hearts.moon != "off":
            return self.points.index(most)
        return None


def moon_value(rules: Rules, sun: bool = False) -> int:
    value = rules.hearts.moon_value or rules.points(rules.pack)
    return 2 * value if sun else value


def score(outcome: Outcome, rules: Rules, totals: Row) -> Row:
    shooter = outcome.shooter(rules)
    if shooter is None or sum(outcome.points) != rules.points(rules.pack):
        return without_moon(outcome, rules)
    moon = moon_value(rules, outcome.sun)
    adding = tuple(0 if side == shooter else moon for side in range(len(outcome.points)))
    if outcome.jack is not None:
        adding = with_added(adding, outcome.jack, rules.hearts.jack)
    if _subtracts(outcome, shooter, rules, rules.total(totals, adding)):
        return tuple(points - moon for points in adding)
    return adding


def _subtracts(outcome: Outcome, shooter: Side, rules: Rules, totals_if_added: Row) -> bool:
    """Whether the moon comes off the shooter's score, and is not added to the others'."""
    if rules.hearts.moon == "choice":
        return outcome.subtracts
    if rules.hearts.moon == "auto":
        winners = winners_on_target(totals_if_added, rules) or rules.leading(totals_if_added)
        return has_reached_target(totals_if_added, rules) and winners != (shooter,)
    return rules.hearts.moon == "subtract"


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


def has_reached_target(totals: Row, rules: Rules) -> bool:
    return rules.hearts.target is not None and max(totals) >= rules.hearts.target


def after_exact_drop(totals: Row, rules: Rules) -> Row:
    """The totals, once any of exactly the target has dropped."""
    target = rules.hearts.target
    if target is None or rules.hearts.exact not in ("half", "zero"):
        return totals
    after = target // 2 if rules.hearts.exact == "half" else 0
    return tuple(after if total == target else total for total in totals)


def winners_on_target(totals: Row, rules: Rules) -> tuple[Side, ...]:
    """Who wins by landing exactly on the target."""
    if rules.hearts.exact != "wins":
        return ()
    return tuple(side for side, total in enumerate(totals) if total == rules.hearts.target)
