"""A season's events, without those that are copies of another. The server asks at every request."""

import os
from collections import defaultdict
from functools import lru_cache

from tricklog.events.club import Club
from tricklog.events.counting import count_groups
from tricklog.events.layout import date_and_seed, event_group, marks_of_a_copy, night_paths
from tricklog.events.plan import EVENT_FILE, is_event
from tricklog.events.ranks.season import read_group
from tricklog.solver.budget import Budget
from tricklog.store.files import signature, stamp
from tricklog.store.inputs import Reading, files_in


def original_events(season: str) -> list[str]:
    """The event folders directly in a season, in order of name. It reads records only where two may be one night."""
    folders = [path for path in night_paths(season) if is_event(path)]
    alike: dict[object, list[str]] = defaultdict(list)
    for folder in folders:
        alike[_date_and_seed(folder, _signed(folder))].append(folder)
    copies: set[str] = set()
    for key, some in alike.items():
        if key and some[1:]:
            # The answer stands until a record comes or goes, so that play at a table costs no more.
            copies |= _copies(tuple(some), tuple(map(_signed, some)), tuple(files_in(some)))
    return [folder for folder in folders if folder not in copies]


def _signed(folder: str) -> object:
    return signature(os.path.join(folder, EVENT_FILE))


@lru_cache(2048)
def _date_and_seed(folder: str, file_signature: object) -> object:
    return date_and_seed(folder)


@lru_cache(64)
def _copies(folders: tuple[str, ...], signatures: object, files: object) -> set[str]:
    groups = [event_group(folder, Club()) for folder in folders]
    results = {group: read_group(group, Reading(budget=Budget(0)))[0] for group in groups}
    copies = {group.path for group in count_groups(results).copied_groups}
    # With nothing played there is nothing to compare, but the settings and the name may show it.
    first_with: dict[bytes | None, str] = {}
    for group in sorted(groups, key=lambda group: (group.path in copies, marks_of_a_copy(group.path), len(group.path))):
        first = first_with.setdefault(stamp(os.path.join(group.path, EVENT_FILE)), group.path)
        is_named_so = marks_of_a_copy(group.path) > marks_of_a_copy(first)
        if is_named_so and not any(game.begun for game in results[group]):
            copies.add(group.path)
    return copies
