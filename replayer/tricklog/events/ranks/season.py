"""A season is a folder of nights. Each folder or file in it is one, and so is each date in a file that has several."""

import os
import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tricklog.events.club import CLUB_FILE, Club
from tricklog.events.event import CASUAL, Event, load_event, results_in
from tricklog.events.plan import is_event
from tricklog.events.ranks.ranking import Standings
from tricklog.events.ranks.standings import event_standings, standings
from tricklog.events.results import GameResult, game_result
from tricklog.formats.files import FileError, cause
from tricklog.record.dates import readings
from tricklog.store.inputs import Reading, files_in, games, is_made_from_results, is_record


class Night(NamedTuple):
    path: str
    date: str  # empty if nothing gives one
    standings: Standings
    visitors: frozenset[str] = frozenset()
    unread: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return os.path.basename(os.path.abspath(self.path))


def is_season(folder: str) -> bool:
    if not os.path.isdir(folder) or is_event(folder):
        return False
    return os.path.isfile(os.path.join(folder, CLUB_FILE)) or any(map(is_event, night_paths(folder)))


def night_paths(season: str) -> list[str]:
    if os.path.isfile(season) or is_event(season):
        return [season]
    try:
        paths = [os.path.join(season, name) for name in sorted(os.listdir(season)) if name[0] != "." and name != CASUAL]
    except OSError as error:
        raise FileError(f"cannot read {season}: {cause(error)}") from error
    # A night may be known only by its standings, but a ladder is no night.
    paths = [path for path in paths if not is_made_from_results(path, "place,player,game,score,nights")]
    return [path for path in paths if os.path.isdir(path) or is_record(os.path.basename(path))]


def in_order(found: Iterable[list[Night]]) -> list[Night]:
    """By date, and else by name, with night-9 before night-10."""

    def key(night: Night) -> tuple[object, ...]:
        days = readings(f"{os.path.splitext(night.name)[0]} 2000")  # as 6 March, with no year
        return not night.date, night.date, days[:1], re.sub("[0-9]+", lambda n: n[0].zfill(9), night.name)

    return sorted((night for some in found for night in some), key=key)


def nights_in(path: str, club: Club, how: Reading) -> list[Night]:
    results, unread = list[GameResult](), []
    try:
        if is_event(path):
            return [night_of(load_event(path, partial(results_in, how=how)))]
    except FileError as error:
        return [Night(path, "", Standings([], [], []), unread=(str(error),))]
    for file in (own for own in files_in([path]) if not os.path.isdir(own)):
        try:
            results += [game_result(how.replay(game)) for game in games(file, how)]
        except FileError as error:
            unread.append(str(error))
    results = [_on_its_date(game) for game in results]
    dates = {game.occasion for game in results if game.occasion}
    if os.path.isdir(path) or len(dates) < 2:
        return [Night(path, _date(path, dates), standings(results, club), unread=tuple(unread))]
    by_date: dict[str, list[GameResult]] = {}
    for game in results:
        by_date.setdefault(game.occasion, []).append(game)
    return [Night(path, date, standings(own, club)) for date, own in by_date.items()]


def _on_its_date(game: GameResult) -> GameResult:
    """A sheet with a column for each night has the night where a round would be."""
    days = readings(game.round) or readings(f"{game.round} 2000")
    if game.occasion or not days:
        return game
    return game._replace(occasion=str(days[0]) if len(readings(game.round)) == 1 else game.round, round="")


def night_of(event: Event) -> Night:
    visitors = frozenset(name for entry in event.plan.entries if entry.visitor for name in entry.players)
    date = event.plan.date or _date(event.folder, {game.occasion for game in event.games if game.occasion})
    return Night(event.folder, date, event_standings(event), visitors, tuple(map(str, event.unread.values())))


def _date(path: str, written: set[str]) -> str:
    days = readings(os.path.splitext(os.path.basename(path))[0])
    return min(written, default=str(days[0]) if len(days) == 1 else "")
