"""What a search counts, and who wants more of it."""

from typing import NamedTuple

from tricklog.engine.hearts.score import points
from tricklog.engine.play import TrickRules
from tricklog.engine.seating import Seats
from tricklog.record.cards import Cards
from tricklog.record.players import Seat


class Goal(NamedTuple):
    """The gain is the tricks, or the penalty points, that the scorers take."""

    scorers: Seats
    maximisers: Seats
    points: bool = False
    extra: int = 0  # points that go with the first trick
    most: int = 63  # a greater gain counts as this

    def worth(self, trick: int, cards: Cards) -> int:
        return points(cards) + self.extra * (trick == 1) if self.points else 1


def _others(play: TrickRules, seat: Seat) -> Seats:
    return tuple(other for other in play.seats if other != seat)


def most_tricks(team: Seats) -> Goal:
    return Goal(team, team)


def no_trick(play: TrickRules, seat: Seat, allies: Seats = ()) -> Goal:
    """The gain is 1 if this player can be made to take a trick."""
    return Goal((seat,), tuple(other for other in _others(play, seat) if other not in allies), most=1)


def fewest_points(play: TrickRules, seat: Seat, kitty: Cards) -> Goal:
    return Goal((seat,), _others(play, seat), True, points(kitty))


def stop_the_moon(play: TrickRules, shooter: Seat, kitty: Cards) -> Goal:
    """The gain is 1 if the others can take a point, and 0 if the moon can be forced."""
    return Goal(_others(play, shooter), _others(play, shooter), True, points(kitty), most=1)
