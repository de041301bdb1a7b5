"""Add up the games, and rank the players or pairs. Each game has a table of its own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tricklog.engine.games import GAMES
from tricklog.events.doubts import Doubts
from tricklog.events.feats import Best
from tricklog.events.results import GameResult, SeatResult
from tricklog.record.words import counted, folded, listed

MOST_UNNAMED_ROUNDS = 12


@dataclass
class Entrant:
    name: str
    place: int = 0
    games: int = 0
    wins: int = 0
    total: int = 0
    places: int = 0
    rounds: dict[str, int] = field(default_factory=dict)
    in_turn: dict[str, int] = field(default_factory=dict)  # stands in for the rounds where no game names one
    feats: Counter[str] = field(default_factory=Counter)
    best: Best | None = None
    corrected: bool = False
    unsettled: bool = False
    wins_known: bool = True  # and places. A score card shows neither

    @property
    def average(self) -> Fraction:
        return Fraction(self.total, self.games or 1)

    @property
    def average_place(self) -> Fraction | None:
        return Fraction(self.places, self.games) if self.wins_known and self.games else None

    def add(self, game: GameResult, seats: list[SeatResult]) -> None:
        own = seats[0]
        self.total += own.total
        if not game.is_a_bye:
            self.games += 1
            self.wins += own.won
            self.places += own.place
            self.wins_known &= not game.is_a_card
        if game.round:
            self.rounds[game.round] = self.rounds.get(game.round, 0) + own.total
        if len(self.in_turn) < MOST_UNNAMED_ROUNDS:
            self.in_turn[str(len(self.in_turn) + 1)] = own.total
        self.corrected |= game.corrected
        self.unsettled |= game.unsettled
        for seat in seats:
            self.feats += seat.feats
            self.best = max(filter(None, (self.best, seat.best)), default=None)


class Ranking(NamedTuple):
    kind: str
    by: str
    entrants: list[Entrant]
    rounds: list[str]


class Standings(NamedTuple):
    rankings: list[Ranking]
    notes: list[str]
    warnings: list[str]


def standings(results: Iterable[GameResult], by: str = "total", pairs: bool = False) -> Standings:
    tables: dict[str, dict[str, Entrant]] = {}
    doubts = Doubts()
    unfinished = 0
    for game in results:
        doubts.see(game)
        if game.kind is None:
            continue
        unfinished += not (game.finished or game.is_a_card)
        entrants = tables.setdefault(game.kind, {})
        teams: dict[object, list[SeatResult]] = {}
        for seat in game.seats:
            teams.setdefault(seat.side if pairs else seat.name, []).append(seat)
        for seats in teams.values():
            name = " & ".join(sorted((seat.name for seat in seats), key=folded))
            entrants.setdefault(folded(name), Entrant(name)).add(game, seats if not pairs else _once(seats))
    rankings = [_ranked(kind, list(tables[kind].values()), by) for kind in sorted(tables)]
    notes = [f"{counted(unfinished, 'game')} unfinished: the totals and places so far count, but nobody has the win"]
    warnings = [*doubts.warnings(), *filter(None, map(_uneven, rankings))]
    warnings += (
        f"score cards do not show who won, so {own.kind} is ranked by total" for own in rankings if own.by != by
    )
    return Standings(rankings, notes if unfinished else [], warnings)


def _once(seats: list[SeatResult]) -> list[SeatResult]:
    """A pair's feats, with a contract that is known only by its side counted once."""
    return [seat._replace(feats=seat.feats - seat.shared) if index else seat for index, seat in enumerate(seats)]


def _ranked(kind: str, entrants: list[Entrant], by: str) -> Ranking:
    sign = GAMES[kind].penalty_sign
    if by in ("wins", "place") and not all(entrant.wins_known for entrant in entrants):
        by = "total"

    def key(entrant: Entrant) -> Fraction:
        return {
            "total": Fraction(sign * entrant.total),
            "wins": Fraction(-entrant.wins),
            "average": sign * entrant.average,
            "place": entrant.average_place or Fraction(10),
        }[by]

    entrants.sort(key=lambda entrant: (key(entrant), sign * entrant.total, folded(entrant.name)))
    for index, entrant in enumerate(entrants):
        shared = index and key(entrant) == key(entrants[index - 1])
        entrant.place = entrants[index - 1].place if shared else index + 1
    if not any(entrant.rounds for entrant in entrants):
        for entrant in entrants:
            entrant.rounds = entrant.in_turn
    # Numbered rounds go in order, and named ones as they came.
    rounds = dict.fromkeys(label for own in sorted(entrants, key=lambda own: -len(own.rounds)) for label in own.rounds)
    return Ranking(kind, by, entrants, sorted(rounds, key=lambda own: (0, len(own), own) if own.isdecimal() else (1,)))


def _uneven(ranking: Ranking) -> str | None:
    counts = Counter(entrant.games for entrant in ranking.entrants)
    if len(counts) == 1:
        return None
    usual = counts.most_common(1)[0][0]
    odd = [f"{entrant.name} {entrant.games}" for entrant in ranking.entrants if entrant.games != usual]
    advice = "; --by average allows for that" if ranking.by in ("total", "wins") else ""
    others = listed(odd[:8] + ["others"] * (len(odd) > 8))
    return f"unequal numbers of games of {ranking.kind}: most played {usual}, but {others}{advice}"
