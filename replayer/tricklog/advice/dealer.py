"""Deal cards to places that may each have only some of them, so that every deal that fits is equally likely.

Cards that may go to the same places are of one kind, so it counts the deals by how many of each kind go to each place.
It draws those numbers in proportion, and then which cards they are.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import comb, prod
from random import Random
from typing import NamedTuple

from tricklog.record.cards import Cards, each, union

Counts = tuple[int, ...]  # a number of cards for each kind
_TRIES = 500


class _Ways(NamedTuple):
    """The ways to fill one place from some cards."""

    running_totals: list[int]  # of the deals, up to and with each way
    leftovers: list[Counts]  # what each way leaves for the later places


class Dealer:
    def __init__(self, places: Sequence[tuple[int, Cards]], needs: Sequence[tuple[int, Cards]] = ()) -> None:
        """Each place is its size and the cards that it may have. Those in `needs` must have one of some cards."""
        self._sizes = [size for size, _ in places]
        self._allowed = [allowed for _, allowed in places]
        self._needs = needs
        cards = union(self._allowed)
        # The indexes of the places that may have only some of the cards, and of those that may have any.
        self._limited: list[int] = []
        self._unlimited: list[int] = []
        for index, (size, allowed) in enumerate(places):
            if size:
                (self._unlimited if allowed == cards else self._limited).append(index)
        kinds: dict[tuple[bool, ...], list[Cards]] = {}
        for card in each(cards):
            kinds.setdefault(tuple(bool(card & self._allowed[index]) for index in self._limited), []).append(card)
        self._kinds = list(kinds.values())
        self._ways: dict[tuple[int, Counts], _Ways] = {}
        self._whole_counts = tuple(map(len, self._kinds))
        self.count = self._count(0, self._whole_counts)  # of the ways to fill the limited places

    def deal(self, chance: Random) -> list[Cards]:
        """The cards of each place. The needs are met by dealing again, and given up if that takes too long."""
        for _ in range(_TRIES):
            dealt = self._deal_once(chance)
            if all(dealt[index] & cards for index, cards in self._needs):
                break
        return dealt

    def _deal_once(self, chance: Random) -> list[Cards]:
        dealt = [0] * len(self._sizes)
        left = self._whole_counts
        kinds = [shuffled(cards, chance) for cards in self._kinds] if self._limited else self._kinds
        for step, index in enumerate(self._limited):
            totals, leftovers = self._ways[step, left]
            # The totals may be too big for a float, so the draw is scaled as an integer.
            draw = int(chance.random() * 2**53) * totals[-1] >> 53
            leftover = leftovers[bisect_right(totals, draw)]
            dealt[index] = sum([sum(cards[low:high]) for cards, low, high in zip(kinds, leftover, left, strict=True)])
            left = leftover
        pool = shuffled([card for cards, count in zip(kinds, left, strict=True) for card in cards[:count]], chance)
        start = 0
        for index in self._unlimited:
            end = start + self._sizes[index]
            dealt[index] = sum(pool[start:end])
            start = end
        return dealt

    def _count(self, step: int, left: Counts) -> int:
        """How many ways there are to fill the limited places from this one on."""
        if step == len(self._limited):
            return 1
        if (step, left) not in self._ways:
            self._ways[step, left] = self._ways_to_fill(step, left)
        totals = self._ways[step, left].running_totals
        return totals[-1] if totals else 0

    def _ways_to_fill(self, step: int, left: Counts) -> _Ways:
        index = self._limited[step]
        most = [count if cards[0] & self._allowed[index] else 0 for cards, count in zip(self._kinds, left, strict=True)]
        ways = _Ways([], [])
        total = 0
        for share in _shares(self._sizes[index], most):
            leftover = tuple([count - taken for count, taken in zip(left, share, strict=True)])
            if later_ways := self._count(step + 1, leftover):
                total += later_ways * prod(map(comb, left, share))
                ways.running_totals.append(total)
                ways.leftovers.append(leftover)
        return ways


def shuffled(cards: list[Cards], chance: Random) -> list[Cards]:
    # Only random() is promised to give the same numbers in every version of Python.
    draw = chance.random
    return sorted(cards, key=lambda _: draw())


def _shares(size: int, most: Sequence[int]) -> Iterator[Counts]:
    """Each way to make up `size` from the kinds, with at most so many of each."""
    if not most:
        if size == 0:
            yield ()
        return
    for first in range(max(0, size - sum(most[1:])), min(size, most[0]) + 1):
        yield from ((first, *rest) for rest in _shares(size - first, most[1:]))
