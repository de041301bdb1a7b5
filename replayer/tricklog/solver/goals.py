"""What a search counts, and who wants more of it."""

from typing import NamedTuple

from tricklog.engine.hand import HandState
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.cards import Cards
from tricklog.record.players import Seat

MOST = 1023  # more than any hand holds


class Goal(NamedTuple):
    """The gain is the tricks, or the penalty points, that the scorers take."""

    scorers: Seats
    maximisers: Seats  # who want the gain high; the other seats want it low
    points: bool = False  # whether the gain is points, not tricks
    extra: int = 0  # points that go with the first trick
    most: int = MOST  # a greater gain counts as this

    def worth(self, rules: Rules, trick: int, cards: Cards) -> int:
        if not self.points:
            return 1
        return rules.points(cards) + (self.extra if trick == 1 else 0)


def most_tricks(team: Seats) -> Goal:
    return Goal(team, team)


def goal_of(state: HandState, seat: Seat) -> Goal:
    """What this seat plays for or against, with all the others together."""
    contract, rules = state.contract, state.rules
    if rules.card_points:
        team = state.team(seat)
        return Goal(team, _others(state, team), points=True, extra=rules.points(state.kitty.known))
    if contract is None or contract.side is None:
        return most_tricks(state.team(seat))
    team = state.team(contract.side if contract.declarer is None else contract.declarer)
    if contract.avoids_tricks and contract.declarer is not None:
        return Goal(state.avoiders, _others(state, team), most=1)  # 1 if they can be made to take a trick
    return most_tricks(team)


def stop_the_moon(state: HandState, shooter: Seat) -> Goal:
    """The gain is 1 if the others can take a point, and 0 if the moon can be forced."""
    others = _others(state, state.team(shooter))
    return Goal(others, others, points=True, extra=state.rules.points(state.kitty.known), most=1)


def _others(state: HandState, seats: Seats) -> Seats:
    return tuple(seat for seat in state.rules.seating.seats if seat not in seats)
