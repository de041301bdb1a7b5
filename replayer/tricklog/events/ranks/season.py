"""A season is a folder of nights. Each folder or file in it is one, and so is each date in a file that has several."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tricklog.events.club import Club
from tricklog.events.counting import Copy, GameAddress, as_named, count_groups
from tricklog.events.event import Event, counted_event, read_files, results_in
from tricklog.events.gaps import Unseated
from tricklog.events.layout import Group, PassedOver, Place, date_in_name, season_groups
from tricklog.events.layout import night_paths as night_paths
from tricklog.events.ranks.ranking import Standings
from tricklog.events.ranks.standings import event_standings, standings
from tricklog.events.results import GameResult, game_result
from tricklog.formats.files import FileError
from tricklog.record.dates import readings
from tricklog.record.problems import Problem
from tricklog.store.inputs import Reading, games

Read = tuple[list[GameResult], dict[str, FileError]]
GroupReader = Callable[[Group], Read]
Mapper = Callable[[GroupReader, Sequence[Group]], Iterable[Read]]


class Night(NamedTuple):
    path: str
    date: str  # empty if nothing gives one
    standings: Standings
    visitors: frozenset[str] = frozenset()
    unread: tuple[Problem, ...] = ()
    copies: tuple[Copy, ...] = ()  # of its games
    passed_over: tuple[PassedOver, ...] = ()
    unseated: tuple[Unseated, ...] = ()
    unplayed: tuple[Place, ...] = ()  # tables with nothing entered, in a round that others have played
    rounds_lacking: int = 0  # that were planned, and are not drawn

    @property
    def name(self) -> str:
        return os.path.basename(os.path.abspath(self.path))


def season_nights(season: str, club: Club, how: Reading, mapper: Mapper = map) -> list[Night]:
    """With each game once, and in its own night. `mapper` may read the nights in other processes."""
    groups = season_groups(season, club)
    read = dict(zip(groups, mapper(partial(read_group, how=how), groups), strict=True))
    results = {group: found for group, (found, _) in read.items()}
    count = count_groups(results)
    at_home: dict[Group, list[GameResult]] = defaultdict(list)
    from_copies: dict[Group, list[GameResult]] = defaultdict(list)
    for group in groups:
        for game in count.counted(results[group]):
            home = count.moved.get(GameAddress(game.file, game.number))
            (from_copies[home] if home else at_home[group]).append(game)
    copies: dict[str, list[Copy]] = defaultdict(list)
    for copy in count.copies:
        copies[copy.counted.file].append(copy)

    by_night: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        by_night[group.night].append(group)
    nights: list[Night] = []
    for path, some in by_night.items():
        first = some[0]
        unread = {file: error for group in some for file, error in read[group][1].items()}
        if first.error:
            found = [_without_results(path, [first.error])]
        elif first.plan and first in count.copied_groups and not any(game.kind for game in at_home[first]):
            found = [_without_results(path, [])]
        elif first.plan:
            found = [night_of(counted_event(first, results[first], unread, count, from_copies[first]))]
        else:
            played = [game for group in some for game in (*at_home[group], *from_copies[group])]
            found = list(_plain_nights(path, played, club))
            found[0] = found[0]._replace(unread=tuple(error.problem for error in unread.values()))
        of_its_games = tuple(copy for group in some for file in group.files for copy in copies[file])
        passed_over = tuple(saved for group in some for saved in group.passed_over)
        nights += [found[0]._replace(copies=of_its_games, passed_over=passed_over), *found[1:]]
    return _in_order(nights)


def read_group(group: Group, how: Reading) -> Read:
    def read(file: str) -> list[GameResult]:
        if group.plan:
            return results_in(file, group.plan, how)
        return [game_result(how.replay(game)) for game in games(file, how)]

    results, unread = read_files([] if group.error else group.files, read)
    return as_named(results, group), unread


def _without_results(path: str, errors: Iterable[FileError]) -> Night:
    return Night(path, "", Standings([], [], []), unread=tuple(error.problem for error in errors))


def _in_order(nights: Iterable[Night]) -> list[Night]:
    """By date, and else by name, with night-9 before night-10."""

    def key(night: Night) -> tuple[object, ...]:
        stem = os.path.splitext(night.name)[0]
        days = readings(f"{stem} 2000")  # as 6 March, with no year
        return not night.date, night.date, days[:1], re.sub("[0-9]+", lambda n: n[0].zfill(9), stem), night.name

    return sorted(nights, key=key)


def _plain_nights(path: str, results: list[GameResult], club: Club) -> Iterator[Night]:
    """A night with no event.toml; or in a file that has several dates, one for each."""
    dates = {game.occasion for game in results if game.occasion}
    if os.path.isdir(path) or len(dates) < 2:
        yield Night(path, _date(path, dates), standings(results, club))
        return
    by_date: dict[str, list[GameResult]] = defaultdict(list)
    for game in results:
        by_date[game.occasion].append(game)
    yield from (Night(path, date, standings(some, club)) for date, some in by_date.items())


def night_of(event: Event) -> Night:
    visitors = frozenset(name for entry in event.plan.entries if entry.visitor for name in entry.players)
    date = event.plan.date or _date(event.folder, {game.occasion for game in event.games if game.occasion})
    unread = tuple(error.problem for error in event.unread.values())
    unplayed = [
        Place(round_.number, table)
        for round_ in event.rounds.values()
        for table, game in round_.tables.items()
        if game.kind and not game.begun and (round_.has_a_result or round_.number < event.last_begun)
    ]
    return Night(
        path=event.folder,
        date=date,
        standings=event_standings(event),
        visitors=visitors,
        unread=unread,
        unseated=tuple(event.unseated),
        unplayed=tuple(unplayed),
        rounds_lacking=max((event.plan.rounds or 0) - len(event.rounds), 0) if event.last_begun else 0,
    )


def _date(path: str, written: set[str]) -> str:
    return min(written, default=date_in_name(path))
