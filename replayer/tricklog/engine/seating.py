"""Who sits where, whose column a score goes in, and sums over columns."""

from functools import lru_cache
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


@lru_cache(64)
def shares(things: tuple[Seats, ...], columns: int) -> tuple[Row, ...]:
    """Every way to count things up, where each goes to one of the columns given for it."""
    certain = [0] * columns
    for takers in things:
        if len(takers) == 1:
            certain[takers[0]] += 1
    rows = {tuple(certain)}
    for takers in things:
        if len(takers) != 1:
            rows = {(*row[:c], row[c] + 1, *row[c + 1 :]) for row in rows for c in takers}
    return tuple(sorted(rows))


def can_share(things: tuple[Seats, ...], counts: Row) -> bool:
    """Whether `counts` is among shares(things), without listing them."""
    if min(counts) < 0 or sum(counts) != len(things):
        return False
    room = list(counts)
    open_things = [set(takers) for takers in things if len(takers) != 1]
    for takers in things:
        if len(takers) == 1:
            room[takers[0]] -= 1
    if min(room) < 0:
        return False
    narrow = [takers for takers in open_things if len(takers) < len(counts)]
    # Hall's theorem: no group of columns may be the only home of more things than it has room for.
    groups = ({c for c in range(len(counts)) if bits >> c & 1} for bits in range(1 << len(counts)))
    return not narrow or all(sum(t <= group for t in narrow) <= sum(room[c] for c in group) for group in groups)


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
