"""All that is known of how a hand of Hearts came out, and the outcomes that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, islice, product
from typing import Self

from tricklog.engine.hearts.options import HEART_CARDS, HIGH_SPADES, JACK
from tricklog.engine.hearts.points import Points, Sides
from tricklog.engine.hearts.score import Outcome, after_revoke, score
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side, added, can_share, less, shares
from tricklog.engine.tally import Count, Counts, Tally
from tricklog.record.cards import Card, Cards, Face, each
from tricklog.record.findings import Fact, fact

# The cards that are surely in one side's pile, and those that may be.
Pile = tuple[Cards, Cards]
# Every card that counts under some rules or other, so that a hand can be scored again under them.
_MAY_COUNT = HEART_CARDS | JACK | sum(HIGH_SPADES)
_points_of = lru_cache(64)(Points.of)


@dataclass(frozen=True, kw_only=True)
class HeartsTally(Tally):
    """It speaks of sides throughout, the takers of its tricks too."""

    taken: tuple[tuple[Sides, Cards], ...]  # who may have taken which cards
    jack: Sides
    stops_at: int  # play may have stopped after this many tricks
    points: Row | None = None
    moon: str | None = None

    @classmethod
    def of(
        cls,
        rules: Rules,
        totals: Row,
        tricks: tuple[Sides, ...],
        stops_at: int,
        piles: dict[Sides, Pile],
        moon: str | None,
        revokers: Sides,
    ) -> Self:
        taken, left, anyone = dict[Sides, Cards](), _MAY_COUNT, tuple(range(len(totals)))
        for sides, (known, _) in piles.items():
            taken[sides], left = known & left, left & ~known
        for card in each(left) if piles else [left]:
            maybe = {side for sides, (_, possible) in piles.items() if possible & card for side in sides}
            sides = tuple(sorted(maybe)) or anyone
            taken[sides] = taken.get(sides, 0) | card
        return cls(
            rules=rules,
            totals=totals,
            tricks=tricks,
            revokers=revokers,
            taken=tuple(taken.items()),
            jack=next(sides for sides, cards in taken.items() if cards & JACK),
            stops_at=stops_at,
            moon=moon,
        )

    @classmethod
    def blank(cls, rules: Rules, totals: Row, moon: str | None = None, revokers: Sides = ()) -> Self:
        return cls.of(
            rules, totals, (tuple(range(len(totals))),) * rules.hand_size, rules.hand_size, {}, moon, revokers
        )

    @cached_property
    def _open(self) -> Points:
        return _points_of(self.rules, self.taken)

    @property
    def can_be_listed(self) -> bool:
        return self.points is not None or self._open.can_be_listed

    def scores_near(self, written: Row) -> Iterator[Row]:
        """Those with one column changed, and those with a few points moved from one side to another."""
        whole, sides = self.rules.points(self.rules.pack), range(len(written))
        sums = {whole + jack + self.rules.hearts.no_tricks * n for jack in (0, self.rules.hearts.jack) for n in sides}
        changes = [self._alone(side, total - sum(written)) for side in sides for total in sums]
        changes += (less(self._alone(a, n), self._alone(b, n)) for a in sides for b in sides for n in (1, 2, 3))
        return filter(self.can_score, (added(written, change) for change in changes))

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
                    Outcome(
                        points or outcome.points, jack[0] if jack else outcome.jack, trickless, subtracts, outcome.sun
                    )
                )

    def same_slip(self, count: Count, row: Row, rejected: Counts) -> bool:
        """A trick counted to the wrong player takes its points and the jack with it."""
        if count != "Points" or "Tricks" not in rejected:
            return bool(rejected) and count == "Jack"
        tricks = [written - self.tricks.count((side,)) for side, written in enumerate(rejected["Tricks"])]
        points = less(row, next(self.outcomes()).points)
        return all(change * moved > 0 for change, moved in zip(points, tricks, strict=True) if change)

    def why_not(self, count: Count | None, row: Row) -> Fact | None:
        if count is None and (self.rules.hearts.jack or self.rules.hearts.no_tricks or self.revokers):
            return None
        if sum(row) != (whole := self.rules.points(self.rules.pack)):
            return fact("points/sum", sum=sum(row), whole=whole)
        for card in each(self.rules.penalty_cards):
            if max(row) < self.rules.points(card):
                return fact("points/heavy", points=self.rules.points(card), card=Face(card))
        if min(row) < 0:
            return fact("points/negative")
        return None if self.without_cards()._open.allow(row) else fact("points/cards")

    def within_the_rules(self, score: Row) -> Row:
        charged = after_revoke(score, self.revokers, self.rules)
        return charged if any(score[side] < charged[side] for side in self.revokers) else score

    def ending_as(self, other: Self, score: Row | None) -> list[Self]:
        moved = less(other._open.sure, self._open.sure)
        counts = {own.points for own in self.outcomes(score) if self.score(own) == score} if score else set()
        return [replace(other, points=added(points, moved)) for points in counts] or [other]

    def lacks(self) -> Count | None:
        if len(self.allowed("Points", len(self.totals))) > 1:
            return "Points"
        if self.rules.hearts.jack and len(self.jack) > 1:
            return "Jack"
        return "Tricks" if len({outcome.sun for outcome in islice(self.outcomes(), 50)}) > 1 else None

    def readings(self) -> list[Self]:
        if self.moon or self.rules.hearts.moon != "choice":
            return [self]
        return [replace(self, moon="add"), replace(self, moon="subtract")]

    @property
    def shooter(self) -> Side | None:
        """Who certainly shot the moon."""
        shooters = {outcome.shooter(self.rules) for outcome in islice(self.outcomes(), 50)}
        return shooters.pop() if len(shooters) == 1 else None

    @property
    def offers_a_choice(self) -> bool:
        return self.rules.hearts.moon == "choice" and self.shooter is not None

    def takers_of(self, card: Card, outcome: Outcome) -> list[Side]:
        """Who may have taken a card that counts."""
        sides = next(sides for sides, cards in self.taken if cards & card)
        return [side for side in sides if outcome.points[side] >= self.rules.points(card)]

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        tricks = self._tricks()
        if tricks is None or not self.jack:
            return
        jacks = sorted(set().union(*tricks).intersection(self.jack)) if self.rules.hearts.jack else [None]
        for points in self._points(like):
            if self.counted and not self._fits_in_tricks(points, tricks, roughly=not (like or self.can_be_listed)):
                continue
            for jack in jacks:
                for trickless in self._trickless(points, jack, tricks) if self.rules.hearts.no_tricks else [()]:
                    outcome = Outcome(points, jack, trickless)
                    shooter = outcome.shooter(self.rules)
                    yield from [outcome] if shooter is None else self._moons(outcome, shooter, tricks)

    def _moons(self, outcome: Outcome, shooter: Side, tricks: tuple[Sides, ...]) -> Iterator[Outcome]:
        choices = (self.moon == "subtract",) if self.moon or self.rules.hearts.moon != "choice" else (False, True)
        suns = [False]
        if (
            self.rules.hearts.sun == "on"
            and all(shooter in sides for sides in tricks)
            and outcome.jack in (None, shooter)
        ):
            suns = [True] if set(tricks) == {(shooter,)} else [False, True]
        return (outcome._replace(subtracts=subtracts, sun=sun) for sun in suns for subtracts in choices)

    def _tricks(self) -> tuple[Sides, ...] | None:
        """Who may have taken each trick, given the count. None if the count does not fit."""
        if self.counted is None:
            return self.tricks
        played = sum(self.counted)
        # Play may stop once nothing is left to score.
        earliest = len(self.tricks) if self.rules.hearts.no_tricks else self.stops_at
        if not earliest <= played <= len(self.tricks) or not can_share(self.tricks[:played], self.counted):
            return None
        return (*((side,) for side, count in enumerate(self.counted) for _ in range(count)), *self.tricks[played:])

    def _points(self, like: Row | None) -> Iterator[Row]:
        if self.points:
            return filter(self._open.allow, [self.points])
        if not like or (self.revokers and self.can_be_listed):
            return self._open.rows()
        whole, bonuses = self.rules.points(self.rules.pack), {0, self.rules.hearts.jack, self.rules.hearts.no_tricks}
        wanted = set(product(*({value - bonus for bonus in bonuses} for value in like)))
        # A revoker's score says nothing of what they took, so they may have had all that the others did not.
        wanted |= {added(row, self._alone(side, whole - sum(row))) for row in wanted for side in self.revokers}
        wanted |= {self._alone(shooter, whole) for shooter in range(len(like))}
        return filter(self._open.allow, wanted | set(self._open.rows()) if self.revokers else wanted)

    def _alone(self, side: Side, points: int) -> Row:
        return (0,) * side + (points,) + (0,) * (len(self.totals) - side - 1)

    def _fits_in_tricks(self, points: Row, tricks: tuple[Sides, ...], roughly: bool) -> bool:
        """Rows that stand for many need only give no points to a side with no trick."""
        values = sorted(map(self.rules.points, each(self.rules.penalty_cards)), reverse=True)
        for side, taken in enumerate(points):
            most = sum(side in takers for takers in tricks)
            sums = accumulate((value for value in values if value <= taken), initial=0)
            fewest_cards = min(taken, 1) if roughly else sum(so_far < taken for so_far in sums)
            if fewest_cards > most * self.rules.players + (self.rules.kitty_size if most else 0):
                return False
        return True

    def _trickless(self, points: Row, jack: Side | None, tricks: tuple[Sides, ...]) -> Iterator[Sides]:
        empty = [side for side, taken in enumerate(points) if not taken and side != jack]
        for size in range(len(empty) + 1):
            for sides in combinations(empty, size):
                others = set(range(len(points))) - set(sides)
                if not any(map(others.isdisjoint, tricks)) and others <= set().union(*tricks):
                    yield sides
