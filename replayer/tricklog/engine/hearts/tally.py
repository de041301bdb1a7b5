"""All that is known of how a hand of Hearts came out, and the outcomes that fit it."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from tricklog.engine.hearts.options import HEART_CARDS, deal_sizes
from tricklog.engine.hearts.score import MOON, QUEEN_POINTS, Outcome, after_revoke, score
from tricklog.engine.options import Rules
from tricklog.engine.seating import Row, Seats, can_share, shares
from tricklog.record.players import Seat


class HeartsTally(NamedTuple):
    """For each trick and each scoring card, who may have taken it; and what the table counted."""

    rules: Rules
    totals: Row
    tricks: tuple[Seats, ...]
    hearts: tuple[Seats, ...]
    queen: Seats
    jack: Seats
    stops_at: int | None = None  # play may have stopped after this many tricks
    counted: Row | None = None
    points: Row | None = None
    moon: str | None = None
    revokers: Seats = ()

    @classmethod
    def blank(cls, rules: Rules, totals: Row) -> "HeartsTally":
        anyone = tuple(range(rules.players))
        return cls(
            rules,
            totals,
            (anyone,) * deal_sizes(rules)[1],
            (anyone,) * HEART_CARDS.bit_count(),
            anyone,
            anyone,
        )

    def score(self, outcome: Outcome) -> Row:
        return after_revoke(score(outcome, self.rules, self.totals), self.revokers, self.rules)

    @property
    def unjudged(self) -> bool:
        return False

    def as_played(self) -> "HeartsTally":
        return self._replace(revokers=())

    def without_cards(self) -> "HeartsTally":
        return self.blank(self.rules, self.totals)

    def miscounted(self, counted: Row | None = None, points: Row | None = None, jack: Seats = ()) -> Iterator[Outcome]:
        """The outcomes that a scorer would work from, who believed these counts."""
        for outcome in islice(self.outcomes(), 100):
            trickless = tuple(s for s, n in enumerate(counted) if not n) if counted else outcome.trickless
            for subtracts in (outcome.subtracts, self.moon != "add"):
                yield Outcome(points or outcome.points, jack[0] if jack else outcome.jack, trickless, subtracts)

    def readings(self) -> list["HeartsTally"]:
        """One tally for each choice that the record leaves to the written score, the default first."""
        if self.moon or self.rules["moon"] != "choice":
            return [self]
        return [self._replace(moon="add"), self._replace(moon="subtract")]

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        """Every outcome that fits. With `like`, those that cannot have that score may be left out."""
        tricks = self._tricks()
        if tricks is None:
            return
        choices = (self.moon == "subtract",) if self.moon or self.rules["moon"] != "choice" else (False, True)
        jacks = (
            [seat for seat in self.jack if any(seat in takers for takers in tricks)] if self.rules["jack"] else [None]
        )
        for points in self._points(like):
            if self.counted and not self._fits_in_tricks(points, tricks):
                continue
            for jack in jacks:
                for trickless in self._trickless(points, jack, tricks):
                    for subtracts in choices if MOON in points else (False,):
                        yield Outcome(points, jack, trickless, subtracts)

    def _tricks(self) -> tuple[Seats, ...] | None:
        """Who may have taken each trick, given the count. None if the count does not fit."""
        if self.counted is None:
            return self.tricks
        played = sum(self.counted)
        unplayed = self.tricks[played:]
        # Play may stop once nothing is left to score.
        earliest = len(self.tricks) if self.stops_at is None or self.rules["no-tricks"] else self.stops_at
        if not earliest <= played <= len(self.tricks) or not can_share(self.tricks[:played], self.counted):
            return None
        return (*((seat,) for seat, count in enumerate(self.counted) for _ in range(count)), *unplayed)

    def _points(self, like: Row | None) -> Iterator[Row]:
        seats = range(self.rules.players)
        if self.points:
            wanted = {self.points}
        elif like and not self.revokers:
            bonuses = {0, self.rules["jack"], self.rules["no-tricks"]}
            wanted = set(product(*({value - bonus for bonus in bonuses} for value in like)))
            wanted |= {tuple(MOON * (seat == shooter) for seat in seats) for shooter in seats}
        else:
            for hearts in shares(self.hearts, len(seats)):
                yield from (_with_queen(hearts, queen, QUEEN_POINTS) for queen in self.queen)
            return
        for points in wanted:
            if any(can_share(self.hearts, _with_queen(points, queen, -QUEEN_POINTS)) for queen in self.queen):
                yield points

    def _fits_in_tricks(self, points: Row, tricks: tuple[Seats, ...]) -> bool:
        left_over = deal_sizes(self.rules)[2]
        for seat, taken in enumerate(points):
            most = sum(seat in takers for takers in tricks)
            fewest_cards = taken if taken < QUEEN_POINTS else taken - QUEEN_POINTS + 1
            if fewest_cards > most * self.rules.players + (left_over if most else 0):
                return False
        return True

    def _trickless(self, points: Row, jack: Seat | None, tricks: tuple[Seats, ...]) -> Iterator[Seats]:
        if not self.rules["no-tricks"]:
            yield ()
            return
        empty = [seat for seat, taken in enumerate(points) if not taken and seat != jack]
        for size in range(len(empty) + 1):
            for seats in combinations(empty, size):
                others = [seat for seat in range(len(points)) if seat not in seats]
                every_trick_taken = all(any(seat in others for seat in takers) for takers in tricks)
                if every_trick_taken and all(any(seat in takers for takers in tricks) for seat in others):
                    yield seats


def _with_queen(row: Row, seat: Seat, points: int) -> Row:
    return (*row[:seat], row[seat] + points, *row[seat + 1 :])
