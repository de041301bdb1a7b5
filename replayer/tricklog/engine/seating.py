"""Who sits where, whose column a score goes in, and sums over columns."""

from functools import lru_cache
from itertools import combinations
from operator import add, sub
from typing import NamedTuple

from tricklog.record.players import Seat

Seats = tuple[Seat, ...]
Side = int
Row = tuple[int, ...]


class Seating(NamedTuple):
    players: int
    sides: int

    @property
    def seats(self) -> Seats:
        return tuple(range(self.players))

    def left(self, seat: Seat, places: int = 1) -> Seat:
        return (seat + places) % self.players

    def side(self, seat: Seat) -> Side:
        """The column that this seat's score goes in."""
        return seat % self.sides

    def members(self, side: Side) -> Seats:
        return tuple(range(side, self.players, self.sides))


def added(one: Row, other: Row) -> Row:
    return tuple(map(add, one, other))


def less(one: Row, other: Row) -> Row:
    return tuple(map(sub, one, other))


def with_added(row: Row, column: int, amount: int) -> Row:
    return (*row[:column], row[column] + amount, *row[column + 1 :])


@lru_cache(64)
def shares(things: tuple[Seats, ...], columns: int) -> tuple[Row, ...]:
    """Every way to count things up, where each goes to one of the columns given for it."""
    rows = {_certain_counts(things, columns)}
    for takers in things:
        if len(takers) != 1:
            rows = {with_added(row, column, 1) for row in rows for column in takers}
    return tuple(sorted(rows))


def can_share(things: tuple[Seats, ...], counts: Row) -> bool:
    """Whether `counts` is among shares(things), without listing them."""
    if min(counts) < 0 or sum(counts) != len(things):
        return False
    room = less(counts, _certain_counts(things, len(counts)))
    if min(room) < 0:
        return False
    # A thing that may go to any column fits wherever there is room left.
    restricted = [set(takers) for takers in things if len(takers) != 1 and len(takers) < len(counts)]
    return not restricted or _have_room(restricted, room)


def _certain_counts(things: tuple[Seats, ...], columns: int) -> Row:
    """For each column, how many things can go nowhere else."""
    counts = [0] * columns
    for takers in things:
        if len(takers) == 1:
            counts[takers[0]] += 1
    return tuple(counts)


def _have_room(things: list[set[int]], room: Row) -> bool:
    """Hall's theorem: they fit unless some group of columns is the only home of more things than it has room for."""
    for size in range(len(room) + 1):
        for group in map(set, combinations(range(len(room)), size)):
            confined = sum(takers <= group for takers in things)
            if confined > sum(room[column] for column in group):
                return False
    return True


class Finish(NamedTuple):
    """What a hand brings to the question of who has won, besides the totals."""

    declaring: tuple[Side, ...] = ()
    made: bool = False
    awarded: tuple[Side, ...] = ()  # by a revoke or a negative penalty
    arrivals: tuple[tuple[Side, ...], ...] = ()  # the defenders whom tricks took to the target, the earliest first


class Progress(NamedTuple):
    """How a game stands after a hand."""

    over: bool = False
    winners: tuple[Side, ...] = ()
    out: tuple[Side, ...] = ()  # eliminated through the back door
    playing_on: bool = False  # to break a tie
    undecided: bool = False  # it hangs on a score or a declarer that the record does not show
