"""Put entrants in order: by the first measure, with the others breaking ties in turn."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from tricklog.engine.games import GAMES
from tricklog.events.ranks.entrant import Entrant
from tricklog.record.problems import Problem
from tricklog.record.words import folded

NEED_A_TABLE = ("wins", "place", "points", "difference", "head-to-head", "buchholz")  # a score card shows none of them


class Ranking(NamedTuple):
    kind: str
    rank: tuple[str, ...]
    entrants: list[Entrant]
    rounds: list[str]
    of_an_event: bool = False
    under_way: bool = False  # it is too soon for prizes
    provisional: bool = False  # a bye scores an average that may still change

    @property
    def by(self) -> str:
        return self.rank[0]


class Standings(NamedTuple):
    rankings: list[Ranking]
    notes: list[Problem]
    warnings: list[Problem]


def shared_points(points: Sequence[Fraction], place: int, level: int) -> Fraction:
    """The mean of the points for the places that so many level sides take up."""
    return sum(points[place - 1 : place - 1 + level], Fraction()) / level


def ranked(
    kind: str, entrants: list[Entrant], rank: Sequence[str], of_an_event: bool = False, minimum: int = 0
) -> Ranking:
    sign, wins = GAMES[kind].penalty_sign, {own.name: own.wins for own in entrants}
    if not all(entrant.wins_known for entrant in entrants):
        rank = [measure for measure in rank if measure not in NEED_A_TABLE] or ["total"]

    # Of each measure, less is better. The second argument has the names of those still level.
    measures: dict[str, Callable[[Entrant, set[str]], Any]] = {
        "reached": lambda own, _: (-own.reached[0], -own.reached[1]),
        # In Hearts, going home early must not win the night.
        "total": lambda own, _: (-own.games - len(own.byes) if of_an_event and sign > 0 else 0, sign * own.total),
        "average": lambda own, _: (not own.games, sign * own.average),
        "wins": lambda own, _: -own.wins,
        "place": lambda own, _: own.average_place or 10,
        "points": lambda own, _: -(own.points or 0),
        "difference": lambda own, _: sign * own.difference,
        "head-to-head": lambda own, level: -sum(g.won and not level.isdisjoint(g.opponents) for g in own.played),
        "buchholz": lambda own, _: -sum(wins.get(name, 0) for game in own.played for name in game.opponents),
        "best-game": lambda own, _: min((sign * game.total for game in own.played), default=float("inf")),
    }

    def levels(group: list[Entrant], depth: int) -> Iterator[list[Entrant]]:
        if depth == len(rank) or len(group) == 1:
            yield group
            return
        names = {own.name for own in group}
        keys = {own.name: measures[rank[depth]](own, names) for own in group}
        in_order = groupby(sorted(group, key=lambda own: keys[own.name]), lambda own: keys[own.name])
        parts = [[*levels([*part], depth + 1)] for _, part in in_order]
        for part in parts[:-1] if depth else ():
            part[-1][-1].tie_break = rank[depth]
        yield from (level for part in parts for level in part)

    entrants = sorted(entrants, key=lambda own: (sign * own.total, folded(own.name)))
    placed: list[Entrant] = []
    for level in levels([own for own in entrants if own.games >= minimum], 0):
        for entrant in level:
            entrant.place = len(placed) + 1
        placed += level
    placed += (own for level in levels([own for own in entrants if own.games < minimum], 0) for own in level)
    return Ranking(kind, tuple(rank), placed, _rounds(placed), of_an_event)


def _rounds(entrants: list[Entrant]) -> list[str]:
    """Numbered rounds go in order, and named ones as they came."""
    if not any(entrant.rounds for entrant in entrants):
        for entrant in entrants:
            entrant.rounds = entrant.in_turn
    rounds = dict.fromkeys(label for own in sorted(entrants, key=lambda own: -len(own.rounds)) for label in own.rounds)
    return sorted(rounds, key=lambda own: (0, len(own), own) if own.isdecimal() else (1,))
