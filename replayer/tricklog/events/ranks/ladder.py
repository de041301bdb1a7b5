"""A season's ladder: what each night was worth to each member, and the sum or the average of the best."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tricklog.engine.games import GAMES
from tricklog.events.club import Club, club_of
from tricklog.events.names import near_names
from tricklog.events.ranks.ranking import Ranking, Standings, shared_points
from tricklog.events.ranks.season import Night, season_nights
from tricklog.formats.files import FileError
from tricklog.record.findings import fact
from tricklog.record.problems import Problem
from tricklog.record.words import folded, listed
from tricklog.store.inputs import AS_WRITTEN


class NightScore(NamedTuple):
    score: Fraction
    place: int | None
    counted: bool = True


class Rung(NamedTuple):
    name: str
    score: Fraction
    results: dict[int, NightScore]  # by the index of the night
    place: int | None = None


class Ladder(NamedTuple):
    club: Club
    kind: str
    combine: str
    lower_wins: bool
    nights: list[Night]
    rungs: list[Rung]

    def doubts(self) -> Iterator[Problem]:
        """A night that is there twice; and names that are nearly the same, and were never there together."""
        seen: dict[frozenset[tuple[str, int]], Night] = {}
        for night in self.nights:
            entrants = (own for ranking in night.standings.rankings for own in ranking.entrants)
            if (first := seen.setdefault(frozenset((own.name, own.total) for own in entrants), night)) is not night:
                names = (own.date if first.path == night.path else own.name for own in (first, night))
                yield Problem(f"{listed(names)} have the same players and totals; both count until one is taken out")
        rungs = {folded(rung.name): rung for rung in self.rungs}
        for one, other in ((rungs[a], rungs[b]) for a, b in near_names(rungs)):
            if one.results.keys().isdisjoint(other.results):
                yield Problem(f"{one.name} and {other.name} are ranked apart", fact("one-player"))


def ladders(nights: list[Night], club: Club) -> list[Ladder]:
    """Each game has its own."""
    kinds = sorted({ranking.kind for night in nights for ranking in night.standings.rankings})
    return [_ladder(kind, nights, club) for kind in kinds]


def _ladder(kind: str, nights: list[Night], club: Club) -> Ladder:
    played = [(night, own) for night in nights for own in night.standings.rankings if own.kind == kind]
    lower_wins = club.score == "total" and GAMES[kind].penalty_sign > 0
    combine, sign = club.combine or ("average" if lower_wins else "sum"), 1 if lower_wins else -1
    names: dict[str, str] = {}
    results: dict[str, dict[int, NightScore]] = {}
    for index, (night, ranking) in enumerate(played):
        for name, result in _results(ranking, club, lower_wins):
            if name not in night.visitors and folded(name) not in club.visitors:
                names[folded(name)] = names.get(folded(name), name) if name.islower() or name.isupper() else name
                results.setdefault(folded(name), {})[index] = result
    rungs = [_rung(names[name], own, club.best, combine, sign) for name, own in results.items()]

    def key(rung: Rung) -> tuple[bool, int, Fraction]:
        # Where a low sum wins, staying at home must not.
        counted = sum(own.counted for own in rung.results.values()) if lower_wins and combine == "sum" else 0
        return len(rung.results) < club.minimum, -counted, sign * rung.score

    rungs.sort(key=lambda rung: (key(rung), folded(rung.name)))
    places = {key(rung): index for index, rung in reversed([*enumerate(rungs, 1)])}
    rungs = [rung._replace(place=None if key(rung)[0] else places[key(rung)]) for rung in rungs]
    return Ladder(club, kind, combine, lower_wins, [night for night, _ in played], rungs)


def _results(ranking: Ranking, club: Club, lower_wins: bool) -> Iterator[tuple[str, NightScore]]:
    """Each of a pair has the pair's."""
    level = Counter(own.place for own in ranking.entrants)
    most = max((own.games + len(own.byes) for own in ranking.entrants), default=0)
    for own in ranking.entrants:
        score = Fraction(own.total)
        if club.score == "points":
            score = shared_points(club.points, own.place, level[own.place]) if own.place else Fraction()
        elif lower_wins and ranking.of_an_event and ranking.by != "reached":
            score += own.average * (most - own.games - len(own.byes))  # going home early must not lower a night
        yield from ((name, NightScore(score, own.place)) for name in own.players)


def _rung(name: str, results: dict[int, NightScore], best: int | None, combine: str, sign: int) -> Rung:
    kept = set(sorted(results, key=lambda night: sign * results[night].score)[:best])
    total = sum((results[night].score for night in kept), Fraction())
    marked = {night: result._replace(counted=night in kept) for night, result in results.items()}
    return Rung(name, total / len(kept) if combine == "average" else total, marked)


def season_ladders(folder: str) -> tuple[list[Ladder], list[Night]]:
    """For the server. A night that cannot be read says why in its `unread`, and so does a broken club.toml."""
    try:
        club = club_of(folder)
    except FileError as error:
        # Any ladder would be ranked by the wrong rules.
        return [], [Night(folder, "", Standings([], [], []), unread=(error.problem,))]
    nights = season_nights(folder, club, AS_WRITTEN)
    return ladders(nights, club), nights
