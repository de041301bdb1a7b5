"""All that is known of how a hand of Hearts came out, and the outcomes that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, islice, product
from typing import Self

from tricklog.engine.hearts.options import JACK
from tricklog.engine.hearts.score import Outcome, after_revoke, score
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, added, can_share, less, shares
from tricklog.engine.tally import Count, Counts, Tally
from tricklog.record.cards import Card, Cards, Face, each
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

# The cards that are surely in one player's pile, and those that may be.
Pile = tuple[Cards, Cards]


@dataclass(frozen=True, kw_only=True)
class HeartsTally(Tally):
    """For each scoring card, who may have taken it. Those worth one point need not be told apart."""

    sure: Row  # how many of those each player certainly took
    light: tuple[Seats, ...]  # the rest of them
    heavy: tuple[tuple[Card, Seats], ...]
    jack: Seats
    stops_at: int  # play may have stopped after this many tricks
    points: Row | None = None
    moon: str | None = None

    @classmethod
    def of(
        cls,
        rules: Rules,
        totals: Row,
        tricks: tuple[Seats, ...],
        stops_at: int,
        piles: dict[Seats, Pile],
        moon: str | None,
        revokers: Seats,
    ) -> Self:
        def takers(card: Card) -> Seats:
            for seats, (known, _) in piles.items():
                if known & card:
                    return seats
            maybe = {seat for seats, (_, possible) in piles.items() if possible & card for seat in seats}
            return tuple(sorted(maybe)) or rules.seating.seats

        ones = unplaced = sum(cards for cards, points in rules.card_points.items() if points == 1)
        sure = [0] * rules.players
        for seats, (known, _) in piles.items():
            if len(seats) == 1:
                sure[seats[0]] = (known & ones).bit_count()
                unplaced &= ~known
        return cls(
            rules=rules,
            totals=totals,
            tricks=tricks,
            revokers=revokers,
            sure=tuple(sure),
            light=tuple(map(takers, each(unplaced))),
            heavy=tuple((card, takers(card)) for card in each(rules.penalty_cards & ~ones)),
            jack=takers(JACK),
            stops_at=stops_at,
            moon=moon,
        )

    @classmethod
    def blank(cls, rules: Rules, totals: Row, moon: str | None = None, revokers: Seats = ()) -> Self:
        return cls.of(rules, totals, (rules.seating.seats,) * rules.hand_size, rules.hand_size, {}, moon, revokers)

    def score(self, outcome: Outcome) -> Row:
        return after_revoke(score(outcome, self.rules, self.totals), self.revokers, self.rules)

    def scores(self, like: Row | None = None) -> Iterator[Row]:
        return map(self.score, self.outcomes(like))

    def without_cards(self) -> Self:
        return self.blank(self.rules, self.totals)

    def with_count(self, count: Count, row: Row) -> Self:
        if count == "Jack":
            return replace(self, jack=row if row[0] in self.jack else ())
        return replace(self, counted=row) if count == "Tricks" else replace(self, points=row)

    def allowed(self, count: Count, size: int) -> set[Row]:
        if count == "Tricks":
            played = self.tricks[: self.stops_at]
            return set(shares(played, size)) if all(len(takers) == 1 for takers in played) else set()
        return {self.jack} if count == "Jack" else {outcome.points for outcome in islice(self.outcomes(), 50)}

    def miscounted(self, counts: Counts) -> Iterator[Row]:
        tricks, points, jack = counts.get("Tricks"), counts.get("Points"), counts.get("Jack")
        for outcome in islice(self.outcomes(), 100):
            trickless = tuple(s for s, n in enumerate(tricks) if not n) if tricks else outcome.trickless
            for subtracts in (outcome.subtracts, self.moon != "add"):
                yield self.score(
                    Outcome(points or outcome.points, jack[0] if jack else outcome.jack, trickless, subtracts)
                )

    def same_slip(self, count: Count, row: Row, rejected: Counts) -> bool:
        """A trick counted to the wrong player takes its points and the jack with it."""
        if count != "Points" or "Tricks" not in rejected:
            return bool(rejected) and count == "Jack"
        tricks = [written - self.tricks.count((seat,)) for seat, written in enumerate(rejected["Tricks"])]
        points = less(row, next(self.outcomes()).points)
        return all(change * moved > 0 for change, moved in zip(points, tricks, strict=True) if change)

    def why_not(self, count: Count | None, row: Row) -> Fact | None:
        if count is None and (self.rules["jack"] or self.rules["no-tricks"] or self.revokers):
            return None
        if sum(row) != (whole := self.rules.points(self.rules.pack)):
            return fact("points/sum", sum=sum(row), whole=whole)
        for card, _ in self.heavy:
            if max(row) < self.rules.points(card):
                return fact("points/heavy", points=self.rules.points(card), card=Face(card))
        return fact("points/negative") if min(row) < 0 else None

    def within_the_rules(self, score: Row) -> Row:
        charged = after_revoke(score, self.revokers, self.rules)
        return charged if any(score[seat] < charged[seat] for seat in self.revokers) else score

    def ending_as(self, other: Self, score: Row | None) -> list[Self]:
        moved = less(other._placed(), self._placed())
        counts = {own.points for own in self.outcomes(score) if self.score(own) == score} if score else set()
        return [replace(other, points=added(points, moved)) for points in counts] or [other]

    def _placed(self) -> Row:
        """The points whose taker the cards show."""
        heavy = (self._alone(takers[0], self.rules.points(card)) for card, takers in self.heavy if len(takers) == 1)
        return reduce(added, heavy, self.sure)

    def lacks(self) -> Count | None:
        if len(self.allowed("Points", self.rules.players)) > 1:
            return "Points"
        return "Jack" if self.rules["jack"] and len(self.jack) > 1 else None

    def readings(self) -> list[Self]:
        if self.moon or self.rules["moon"] != "choice":
            return [self]
        return [replace(self, moon="add"), replace(self, moon="subtract")]

    @property
    def shooter(self) -> Seat | None:
        """Who certainly shot the moon."""
        shooters = {outcome.shooter for outcome in islice(self.outcomes(), 50)}
        return shooters.pop() if len(shooters) == 1 else None

    @property
    def offers_a_choice(self) -> bool:
        return self.rules["moon"] == "choice" and self.shooter is not None

    def takers_of(self, card: Card, outcome: Outcome) -> list[Seat]:
        """Who may have taken a card that is worth more than one."""
        return [seat for seat in dict(self.heavy)[card] if outcome.points[seat] >= self.rules.points(card)]

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        tricks = self._tricks()
        if tricks is None or not self.jack:
            return
        choices = (self.moon == "subtract",) if self.moon or self.rules["moon"] != "choice" else (False, True)
        jacks = sorted(set().union(*tricks).intersection(self.jack)) if self.rules["jack"] else [None]
        for points in self._points(like):
            if self.counted and not self._fits_in_tricks(points, tricks):
                continue
            for jack in jacks:
                for trickless in self._trickless(points, jack, tricks) if self.rules["no-tricks"] else [()]:
                    for subtracts in choices if max(points) == sum(points) else (False,):
                        yield Outcome(points, jack, trickless, subtracts)

    def _tricks(self) -> tuple[Seats, ...] | None:
        """Who may have taken each trick, given the count. None if the count does not fit."""
        if self.counted is None:
            return self.tricks
        played = sum(self.counted)
        # Play may stop once nothing is left to score.
        earliest = len(self.tricks) if self.rules["no-tricks"] else self.stops_at
        if not earliest <= played <= len(self.tricks) or not can_share(self.tricks[:played], self.counted):
            return None
        return (*((seat,) for seat, count in enumerate(self.counted) for _ in range(count)), *self.tricks[played:])

    def _points(self, like: Row | None) -> Iterator[Row]:
        seats, heavy = self.rules.seating.seats, [self.sure]
        for card, takers in self.heavy:
            heavy = [added(row, self._alone(seat, self.rules.points(card))) for row in heavy for seat in takers]
        if self.points:
            wanted = {self.points}
        elif like and not self.revokers:
            bonuses = {0, self.rules["jack"], self.rules["no-tricks"]}
            wanted = set(product(*({value - bonus for bonus in bonuses} for value in like)))
            wanted |= {self._alone(shooter, self.rules.points(self.rules.pack)) for shooter in seats}
        else:
            return (added(light, row) for light in shares(self.light, len(seats)) for row in heavy)
        return (points for points in wanted if any(can_share(self.light, less(points, row)) for row in heavy))

    def _alone(self, seat: Seat, points: int) -> Row:
        return (0,) * seat + (points,) + (0,) * (self.rules.players - seat - 1)

    def _fits_in_tricks(self, points: Row, tricks: tuple[Seats, ...]) -> bool:
        for seat, taken in enumerate(points):
            most = sum(seat in takers for takers in tricks)
            fewest_cards = taken - sum(own - 1 for card, _ in self.heavy if (own := self.rules.points(card)) <= taken)
            if fewest_cards > most * self.rules.players + (self.rules.kitty_size if most else 0):
                return False
        return True

    def _trickless(self, points: Row, jack: Seat | None, tricks: tuple[Seats, ...]) -> Iterator[Seats]:
        empty = [seat for seat, taken in enumerate(points) if not taken and seat != jack]
        for size in range(len(empty) + 1):
            for seats in combinations(empty, size):
                others = set(range(len(points))) - set(seats)
                if not any(map(others.isdisjoint, tricks)) and others <= set().union(*tricks):
                    yield seats
