"""Before a file is kept in a season: which files there already hold its games?"""

import os
from collections import Counter
from typing import NamedTuple

from tricklog.events.club import club_of
from tricklog.events.counting import Count, as_named, count_groups
from tricklog.events.event import under_plan
from tricklog.events.identity import agree
from tricklog.events.layout import Group, Holds, season_groups
from tricklog.events.ranks.season import read_group
from tricklog.events.results import game_result
from tricklog.store.inputs import Reading
from tricklog.store.outputs import as_records


class Overlap(NamedTuple):
    file: str
    same: int  # games that the new file has too
    differing: int  # of those, the ones that the two give differently
    others: int  # games that only this file has, which replacing it would lose


def files_with_same_games(
    season: str, source: str, how: Reading, date: str = "", night: str | None = None
) -> list[Overlap]:
    """`date` is for games that have none, as in `as_records`. `night` is the event's folder that it would go in."""
    club = club_of(season)
    groups = season_groups(season, club)
    results = {group: read_group(group, Reading(budget=how.budget)).results for group in groups}
    sizes = Counter(game.file for games in results.values() for game in games if game.begun)

    home = _group_of_night(groups, night) or Group(path="", holds=Holds.NIGHT, night="", club=club)
    home.files.append(source)
    new_games = (game_result(how.replay(under_plan(game, home.plan))) for game in as_records(source, how, date))
    results[home] = [*results.get(home, ()), *as_named(new_games, home)]
    return _overlaps(count_groups(results), source, sizes)


def _group_of_night(groups: list[Group], night: str | None) -> Group | None:
    if not night:
        return None
    return next((group for group in groups if os.path.samefile(group.path, night)), None)


def _overlaps(count: Count, source: str, sizes: Counter[str]) -> list[Overlap]:
    same = Counter[str]()
    differing = Counter[str]()
    for new_game, kept_game in count.records_shared_with(source):
        same[kept_game.file] += 1
        if new_game.players != kept_game.players or not agree(new_game, kept_game):
            differing[kept_game.file] += 1
    return [
        Overlap(file=file, same=same[file], differing=differing[file], others=max(sizes[file] - same[file], 0))
        for file in sorted(same)
    ]
