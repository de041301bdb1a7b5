"""Before a file is kept in a season: which files there already hold its games?"""

import os
from collections import Counter
from typing import NamedTuple

from tricklog.events.club import club_of
from tricklog.events.counting import as_named, count_groups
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
    results = {group: read_group(group, Reading(budget=how.budget))[0] for group in groups}
    sizes = Counter(game.file for found in results.values() for game in found if game.begun)
    home = next((group for group in groups if night and os.path.samefile(group.path, night)), None)
    home = home or Group(path="", holds=Holds.NIGHT, night="", club=club)
    home.files.append(source)
    new = (game_result(how.replay(under_plan(game, home.plan))) for game in as_records(source, how, date))
    results[home] = [*results.get(home, ()), *as_named(new, home)]

    same, differing = Counter[str](), Counter[str]()
    for new_game, kept_game in count_groups(results).records_shared_with(source):
        same[kept_game.file] += 1
        differing[kept_game.file] += new_game.players != kept_game.players or not agree(new_game, kept_game)
    return [
        Overlap(file=file, same=count, differing=differing[file], others=max(sizes[file] - count, 0))
        for file, count in sorted(same.items())
    ]
