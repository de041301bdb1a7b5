"""What every movement needs to know, and who is to sit out or play at an odd table."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple, TypeVar

from tricklog.events.event import Event, EventError
from tricklog.events.plan import Entry
from tricklog.events.ranks.standings import event_standings
from tricklog.record.findings import fact
from tricklog.record.keywords import HEARTS
from tricklog.record.words import counted

Thing = TypeVar("Thing")
TablePlayers = tuple[str, ...]  # the players, clockwise
Counts = dict[str, Counter[str]]  # for each player, how often with each other


class Draw(NamedTuple):
    tables: Sequence[TablePlayers]
    byes: Sequence[str] = ()


class History:
    """The rounds so far, as seen by the one that is to be drawn."""

    def __init__(self, event: Event, salt: int = 0) -> None:
        self.event, self.plan, self.number = event, event.plan, event.next_round
        self.chance = random.Random(f"{self.plan.seed} {self.number} {salt}")
        self.present = self.plan.present(self.number)
        self.players = [name for entry in self.present for name in entry.players]
        self.met: Counts = defaultdict(Counter)
        self.partnered: Counts = defaultdict(Counter)
        self.byes, self.odd_turns, self.games = Counter[str](), Counter[str](), Counter[str]()
        for round_ in event.rounds.values():
            self.byes.update(
                {own for name in round_.byes for own in (self.plan.entry_of(name) or Entry("", ())).players}
            )
            for game in round_.tables.values():
                self.games.update(game.players)
                self.odd_turns.update(game.players if len(game.seats) != 4 else ())
                for one, other in combinations(game.seats, 2):
                    for counts in (self.met, self.partnered) if one.side == other.side else (self.met,):
                        counts[one.name][other.name] += 1
                        counts[other.name][one.name] += 1

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        # Only random() is promised to give the same numbers in every version of Python.
        return sorted(things, key=lambda _: self.chance.random())

    def meetings(self, one: Entry, other: Entry) -> int:
        """Of two pairs, either of which may have had a stand-in."""
        return max(self.met[a].get(b, 0) for a in one.players for b in other.players)

    def in_standing(self) -> list[Entry]:
        """Those present, the best first. The seed cuts for a tie."""
        entrants = [
            own for ranking in event_standings(self.event, with_doubts=False).rankings for own in ranking.entrants
        ]
        places = {own.name: own.place or len(entrants) + index for index, own in enumerate(entrants)}
        return sorted(self.shuffled(self.present), key=lambda entry: places.get(entry.name, 2 * len(entrants)))

    def table_sizes(self) -> list[int]:
        """For players who are entered singly. The odd tables come last."""
        count = len(self.players)
        fours, over = divmod(count, 4)
        odd = [] if self.plan.odd == "byes" else [[], [5], [6] if self.plan.kind == HEARTS else [3, 3], [3]][over]
        if sum(odd) > count or not (fours or odd):
            hint = fact("odd-tables") if count == 3 else None
            raise EventError(f"round {self.number} has {counted(count, 'player')}, too few for a table", hint)
        return [4] * ((count - sum(odd)) // 4) + odd

    def sitting_out(self, order: Sequence[str] | None = None) -> list[str]:
        """Nobody has a second bye before all have had one. Otherwise it is the first in `order`, or else by lot."""
        # Someone who has only just come should not be the one to wait.
        order = order or sorted(self.shuffled(self.players), key=lambda name: not self.games[name])
        return sorted(order, key=self.byes.__getitem__)[: len(self.players) - sum(self.table_sizes())]

    def with_odd_players_last(self, order: Sequence[str]) -> list[str]:
        """The same rule for the odd tables, which go to the last in `order` of those who may have them."""
        count = sum(size for size in self.table_sizes() if size != 4)
        odd = set(sorted(order, key=lambda name: -self.odd_turns[name])[len(order) - count :])
        return sorted(order, key=odd.__contains__)


def cut(players: Sequence[str], sizes: Sequence[int]) -> list[TablePlayers]:
    rest = iter(players)
    return [tuple(islice(rest, size)) for size in sizes]


def facing(one: Entry, other: Entry) -> TablePlayers:
    return one.players[0], other.players[0], one.players[1], other.players[1]


def circle(things: Sequence[Thing]) -> Iterator[list[tuple[Thing, Thing]]]:
    """The rounds in which each of an even number meets each once: one stays, and the rest turn round it."""
    *ring, hub = things
    for turn in range(len(ring)):
        others = ((ring[(turn + step) % len(ring)], ring[turn - step]) for step in range(1, len(things) // 2))
        yield [(ring[turn], hub), *others]
