"""Deal cards to places that may each have only some of them, so that every deal that fits is equally likely.

Cards that may go to the same places are alike, so it counts the deals by how many of each kind go to each place. It
draws those numbers in proportion, and then which cards they are.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import comb, prod
from random import Random

from tricklog.record.cards import Cards, each, union

Counts = tuple[int, ...]
_TRIES = 500


class Dealer:
    def __init__(self, places: Sequence[tuple[int, Cards]], needs: Sequence[tuple[int, Cards]] = ()) -> None:
        """Each place is its size and the cards that it may have. Those in `needs` must have one of some cards."""
        self._places, self._needs = places, needs
        cards = union(allowed for _, allowed in places)
        self._bound = [index for index, (size, allowed) in enumerate(places) if size and allowed != cards]
        self._free = [index for index, (size, allowed) in enumerate(places) if size and allowed == cards]
        kinds: dict[tuple[bool, ...], list[Cards]] = {}
        for card in each(cards):
            kinds.setdefault(tuple(bool(card & places[index][1]) for index in self._bound), []).append(card)
        self._kinds = [*kinds.values()]
        self._ways: dict[tuple[int, Counts], tuple[list[int], list[Counts]]] = {}
        self._all = tuple(map(len, self._kinds))
        self.count = self._count(0, self._all)  # of the ways to fill the places that are bound

    def deal(self, chance: Random) -> list[Cards]:
        for _ in range(_TRIES):
            dealt = self._dealt(chance)
            if all(dealt[index] & cards for index, cards in self._needs):
                break
        return dealt

    def _dealt(self, chance: Random) -> list[Cards]:
        dealt, left = [0] * len(self._places), self._all
        kinds = [shuffled(cards, chance) for cards in self._kinds] if self._bound else self._kinds
        for step, index in enumerate(self._bound):
            sums, rests = self._ways[step, left]
            rest = rests[bisect_right(sums, int(chance.random() * 2**53) * sums[-1] >> 53)]
            dealt[index] = sum([sum(cards[low:high]) for cards, low, high in zip(kinds, rest, left, strict=True)])
            left = rest
        pool = shuffled([card for cards, count in zip(kinds, left, strict=True) for card in cards[:count]], chance)
        start = 0
        for index in self._free:
            dealt[index] = sum(pool[start : (start := start + self._places[index][0])])
        return dealt

    def _count(self, step: int, left: Counts) -> int:
        if step == len(self._bound):
            return 1
        if (step, left) not in self._ways:
            size, allowed = self._places[self._bound[step]]
            most = [count if cards[0] & allowed else 0 for cards, count in zip(self._kinds, left, strict=True)]
            sums, rests, total = [], [], 0
            for taken in _shares(size, most):
                rest = tuple([count - own for count, own in zip(left, taken, strict=True)])
                if ways := self._count(step + 1, rest):
                    total += ways * prod(map(comb, left, taken))
                    sums.append(total)
                    rests.append(rest)
            self._ways[step, left] = sums, rests
        return next(reversed(self._ways[step, left][0]), 0)


def shuffled(cards: list[Cards], chance: Random) -> list[Cards]:
    # Only random() is promised to give the same numbers in every version of Python.
    draw = chance.random
    return sorted(cards, key=lambda _: draw())


def _shares(size: int, most: Sequence[int]) -> Iterator[Counts]:
    if not most:
        yield from [] if size else [()]
        return
    for first in range(max(0, size - sum(most[1:])), min(size, most[0]) + 1):
        yield from ((first, *rest) for rest in _shares(size - first, most[1:]))
