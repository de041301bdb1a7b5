"""The standings of any games at all, and those of an event, which has byes, points and tie-breaks."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import floor

from tricklog.events.club import Club
from tricklog.events.event import Event
from tricklog.events.plan import Plan, is_event
from tricklog.events.ranks.doubts import Doubts
from tricklog.events.ranks.entrant import Entrant, GamePlayed
from tricklog.events.ranks.ranking import Ranking, Standings, ranked, shared_points
from tricklog.events.results import GameResult
from tricklog.record.findings import fact
from tricklog.record.problems import Problem
from tricklog.record.words import counted, folded, listed


def standings(results: Iterable[GameResult], club: Club, by: str = "total", pairs: bool = False) -> Standings:
    """Each game has a table of its own."""
    tables: dict[str, dict[str, Entrant]] = {}
    doubts, unfinished, nights, guessed = Doubts(), 0, set[str](), set[str]()
    night_of = lru_cache(None)(lambda folder: os.path.basename(folder) if is_event(folder) else "")
    for game in (own.renamed(club.member) for own in results if own.begun):
        game = game._replace(occasion=game.occasion or night_of(os.path.dirname(game.file)))
        doubts.see(game)
        if (kind := game.kind) is None:
            continue
        unfinished += not game.has_result
        guessed |= {kind} if game.kind_is_guessed else set()
        if game.round:
            nights.add(game.occasion)
            game = game._replace(round=f"{game.occasion}\n{game.round}")
        for seats in game.sides if pairs else [[seat] for seat in game.seats]:
            players = tuple(sorted((seat.name for seat in seats), key=folded))
            name = " & ".join(players)
            tables.setdefault(kind, {}).setdefault(folded(name), Entrant(name, players)).add(game, seats)
    several = len(nights - {""}) > 1
    for entrant in (own for table in tables.values() for own in table.values()):
        _label_rounds(entrant, several)
    rankings = [ranked(kind, list(tables[kind].values()), [by]) for kind in sorted(tables)]
    notes = _unfinished(unfinished)
    if several:
        notes.append(Problem("these games are of several nights", fact("several-nights")))
    notes += (Problem(f"a sheet that names no game was read as {kind}", fact("other-game")) for kind in sorted(guessed))
    warnings = [*doubts.warnings(), *filter(None, map(_uneven, rankings)), *_by_cards(rankings, [by])]
    return Standings(rankings, notes, warnings)


def _label_rounds(entrant: Entrant, with_night: bool) -> None:
    """Round 1 of one night is not round 1 of another."""

    def label(key: str) -> str:
        night, _, round_ = key.rpartition("\n")
        return f"{night} {'R' if round_.isdecimal() else ''}{round_}" if with_night and night else round_

    rounds = Counter[str]()
    for key, score in entrant.rounds.items():
        rounds[label(key)] += score
    entrant.rounds, entrant.byes = dict(rounds), list(map(label, entrant.byes))


def event_standings(event: Event, by: str | None = None, with_doubts: bool = True) -> Standings:
    plan, doubts, entrants = event.plan, Doubts(), dict[str, Entrant]()

    @cache
    def entrant_of(*players: str) -> Entrant:
        new = _entrant(plan, players)
        return entrants.setdefault(folded(new.name), new)

    for game in event.games:
        if with_doubts:
            doubts.see(game)
        if game.kind == plan.kind:
            _add(plan, game, entrant_of)
    _add_byes(event, entrants)
    for name, reached in event.rounds_reached().items():
        entrant_of(name).reached = reached
    rank = [by] if by else ["reached"] * any(own.reached[0] for own in entrants.values()) + [*plan.rank]
    ranking = ranked(plan.kind, list(entrants.values()), rank, True, plan.minimum)
    provisional = plan.bye is None and any(own.byes for own in ranking.entrants) and not event.is_over
    under_way = (
        not event.is_over if plan.rounds or plan.movement in ("round-robin", "knockout") else bool(event.in_play)
    )
    strangers = [own.name for own in ranking.entrants if not plan.entry_of(own.name)]
    warnings = [*event.warnings, *doubts.warnings(), *_by_cards([ranking], rank)]
    if strangers:
        warnings.append(Problem(f"ranked, but not entered in the event: {listed(strangers)}"))
    unfinished = sum(game.kind == plan.kind and not game.has_result for game in event.games)
    return Standings(
        [ranking._replace(under_way=under_way, provisional=provisional)] if entrants else [],
        _unfinished(unfinished),
        warnings,
    )


def _entrant(plan: Plan, players: Sequence[str]) -> Entrant:
    entry = plan.side_entry(players)
    name, players = (entry.name, entry.players) if entry else (" & ".join(players), tuple(players))
    return Entrant(name, players, points=Fraction() if plan.points else None)


def _add(plan: Plan, game: GameResult, entrant_of: Callable[..., Entrant]) -> None:
    sides = game.sides if plan.in_pairs else [[seat] for seat in game.seats]
    teams = [(entrant_of(*(seat.name for seat in seats)), seats) for seats in sides]
    for entrant, (own, *partners) in teams:
        entrant.add(game, [own, *partners])
        if not game.is_a_bye:
            opponents = tuple(other.name for other, seats in teams if seats[0].side != own.side)
            entrant.played.append(GamePlayed(own.total, own.won, opponents))
        if entrant.points is not None and not game.is_a_card:
            level = {seat.side for seat in game.seats if seat.place == own.place}
            entrant.points += shared_points(plan.points, own.place, len(level))


def _add_byes(event: Event, entrants: dict[str, Entrant]) -> None:
    """A bye counts once its round has a result. It is worth the player's own average, in points as in score."""
    plan, everyone = event.plan, [*entrants.values()]
    points = {own.name: own.points or Fraction() for own in everyone}

    def means(some: list[Entrant]) -> tuple[Fraction, Fraction]:
        games = sum(own.games for own in some) or 1
        total = sum(own.total - own.from_byes for own in some)
        return Fraction(total, games), sum((points[own.name] for own in some), Fraction()) / games

    field = means(everyone)
    for round_ in (own for own in event.rounds.values() if own.has_a_result):
        is_a_win = plan.movement == "swiss" and not event.is_knockout(round_.number)
        for new in (_entrant(plan, [name]) for name in round_.byes):
            entrant = entrants.setdefault(folded(new.name), new)
            if str(round_.number) in entrant.rounds:
                continue  # they played after all, or it is the pair's second player
            score, earned = means([entrant]) if entrant.games else field
            entrant.add_bye(str(round_.number), _rounded(score) if plan.bye is None else plan.bye)
            entrant.wins += is_a_win
            if entrant.points is not None:
                entrant.points += plan.points[0] if is_a_win else earned


def _rounded(value: Fraction) -> int:
    """Half away from nought."""
    return floor(abs(value) + Fraction(1, 2)) * (1 if value > 0 else -1)


def _unfinished(count: int) -> list[Problem]:
    words = f"{counted(count, 'game')} unfinished: the totals and places so far count, but nobody has the win"
    return [Problem(words)] if count else []


def _by_cards(rankings: list[Ranking], asked: Sequence[str]) -> Iterator[Problem]:
    for own in rankings:
        if list(own.rank) != list(asked):
            yield Problem(f"score cards do not show who won, so {own.kind} is ranked by {own.by}")


def _uneven(ranking: Ranking) -> Problem | None:
    counts = Counter(entrant.games for entrant in ranking.entrants)
    if len(counts) == 1:
        return None
    usual = counts.most_common(1)[0][0]
    odd = [f"{entrant.name} {entrant.games}" for entrant in ranking.entrants if entrant.games != usual]
    hint = fact("rank-by-average") if ranking.by in ("total", "wins") else None
    others = listed(odd[:8] + ["others"] * (len(odd) > 8))
    statement = f"unequal numbers of games of {ranking.kind}: most played {usual}, but {others}"
    return Problem(statement, hint, kind="unequal-games")
