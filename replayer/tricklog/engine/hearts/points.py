"""How a hand's points can be shared out, given who may have taken each card."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from math import comb, prod
from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side, added, can_share, less, shares
from tricklog.record.cards import Cards, each

Sides = tuple[Side, ...]
Heavy = tuple[tuple[int, Sides], ...]  # for each card its points, and who may have taken it
_MOST_LISTED = 100_000


class Points(NamedTuple):
    sure: Row  # those whose taker is known
    light: tuple[Sides, ...]  # the other cards worth one point, which need not be told apart
    heavy: Heavy  # the other cards worth more, the dearest first

    @classmethod
    def of(cls, rules: Rules, taken: tuple[tuple[Sides, Cards], ...]) -> "Points":
        sure = [0] * rules.seating.sides
        unsure: list[tuple[int, Sides]] = []
        for sides, pile in taken:
            if len(sides) == 1:
                sure[sides[0]] += rules.points(pile)
            else:
                unsure += ((rules.points(card), sides) for card in each(pile & rules.penalty_cards))
        light = tuple(sides for points, sides in unsure if points == 1)
        heavy = sorted(((points, sides) for points, sides in unsure if points > 1), reverse=True)
        return cls(tuple(sure), light, tuple(heavy))

    @property
    def can_be_listed(self) -> bool:
        light_ways = comb(len(self.light) + len(self.sure) - 1, len(self.light))
        heavy_ways = prod(len(sides) for _, sides in self.heavy)
        return light_ways * heavy_ways <= _MOST_LISTED

    def rows(self) -> Iterator[Row]:
        """Every way; or where they cannot be listed, those that give each side its most and its least."""
        if not self.can_be_listed:
            return iter(dict.fromkeys(map(self._favouring, permutations(range(len(self.sure)), 2))))
        if not (self.light or self.heavy):
            return iter([self.sure])
        heavy = [self._given(self.heavy, takers) for takers in product(*(sides for _, sides in self.heavy))]
        return (added(light, row) for light in shares(self.light, len(self.sure)) for row in heavy)

    def allow(self, row: Row) -> bool:
        """Whether the cards can be shared out so that each side has these points."""
        needs = less(row, self.sure)
        if min(needs) < 0 or sum(needs) != len(self.light) + sum(points for points, _ in self.heavy):
            return False
        # The sides that need least have the fewest ways, so trying them first keeps the search small.
        neediest_last = tuple(sorted(range(len(needs)), key=needs.__getitem__))
        return _can_fill(self.heavy, self.light, needs, neediest_last)

    def _favouring(self, order: Sides) -> Row:
        """The points if each card goes to the first side in this order that may have taken it."""
        cards = (*self.heavy, *((1, sides) for sides in self.light))
        takers = tuple(next(side for side in (*order, *sides) if side in sides) for _, sides in cards)
        return self._given(cards, takers)

    def _given(self, cards: Heavy, takers: Sides) -> Row:
        row = list(self.sure)
        for (points, _), side in zip(cards, takers, strict=True):
            row[side] += points
        return tuple(row)


@lru_cache(4096)
def _can_fill(heavy: Heavy, light: tuple[Sides, ...], needs: Row, waiting: Sides) -> bool:
    """A backtracking search: the waiting sides take heavy cards in turn, and light cards must make up the rest."""
    if not heavy or not waiting:
        return not heavy and can_share(light, needs)
    side = waiting[0]
    return any(
        _can_fill(left, light, (*needs[:side], short, *needs[side + 1 :]), waiting[1:])
        for short, left in _ways_to_take(heavy, side, needs[side], len(light))
    )


def _ways_to_take(heavy: Heavy, side: Side, need: int, slack: int) -> Iterator[tuple[int, Heavy]]:
    """Each way for a side to come within `slack` of its need: how far short it then is, and the cards left."""
    if need - slack > sum(points for points, _ in heavy):
        return
    if not heavy:
        yield need, ()
        return
    card = heavy[0]
    points, takers = card
    if side in takers and points <= need:
        yield from _ways_to_take(heavy[1:], side, need - points, slack)
    for short, left in _ways_to_take(heavy[1:], side, need, slack):
        yield short, (card, *left)
