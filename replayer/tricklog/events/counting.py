"""The one place that decides which games count. Every command and the server go by it."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from tricklog.events.identity import Candidate, candidate, says_more
from tricklog.events.layout import Group, is_named_after_a_drawn_file, marks_of_a_copy
from tricklog.events.matching import games_of_cards, same_games
from tricklog.events.plan import Plan
from tricklog.events.results import GameResult, on_its_date
from tricklog.record.words import folded


class GameAddress(NamedTuple):
    """Where a game is written."""

    file: str
    number: int


class Copy(NamedTuple):
    """A record that does not count, since another of the same game does."""

    ignored: GameAddress
    counted: GameAddress
    differs: bool  # it says something that the one that counts does not, which is then in doubt
    round: str
    table: str


class Sitting(NamedTuple):
    """A group's games of one date."""

    group: Group
    date: str


@dataclass
class Count:
    copies: list[Copy] = field(default_factory=list)
    left_out: set[GameAddress] = field(default_factory=set)
    in_doubt: set[GameAddress] = field(default_factory=set)
    moved: dict[GameAddress, Group] = field(default_factory=dict)  # games that only a copy of their night has
    originals: dict[Sitting, Sitting] = field(default_factory=dict)  # of each that is a copy of another
    repeated: list[list[Candidate]] = field(default_factory=list)  # the records of each game that has several

    def records_shared_with(self, file: str) -> Iterator[tuple[Candidate, Candidate]]:
        """Each of its games, with each other record of it in which something is written."""
        for records in self.repeated:
            for game in (game for game in records if game.file == file):
                yield from ((game, other) for other in records if other.file != file and other.begun)

    @cached_property
    def copied_groups(self) -> set[Group]:
        """Those that are a copy of another night. One that only has another night's games in it is not."""
        return {group for group, date in self.originals if date == group.date or not group.date}

    def counted(self, games: Iterable[GameResult]) -> Iterator[GameResult]:
        for game in games:
            source = GameAddress(game.file, game.number)
            if source not in self.left_out and not game.is_exported:
                yield game._replace(unsettled=True) if source in self.in_doubt else game


def count_groups(results: Mapping[Group, Sequence[GameResult]]) -> Count:
    """Of all the games in these groups, which must be `as_named` already."""
    games: list[Candidate] = []
    sizes = Counter[str]()
    for group, found in results.items():
        by_file: dict[str, list[GameResult]] = defaultdict(list)
        for game in filter(can_count, found):
            by_file[game.file].append(game)
        for file, some in by_file.items():
            sizes[file] = sum(game.begun for game in some)
            is_excerpt = are_excerpts([game.lone_hand for game in some])
            games += (candidate(game, group, is_excerpt) for game in some)
    return count_once(games, sizes)


def can_count(game: GameResult) -> bool:
    return game.kind is not None and not game.is_exported


def are_excerpts(lone_hands: Sequence[int | None]) -> bool:
    """Whether a file is made of single hands that may have been cut from longer games."""
    return None not in lone_hands and list(lone_hands) != [1]


def count_once(games: Sequence[Candidate], sizes: Mapping[str, int]) -> Count:
    """`games` may leave out any that has no other record. `sizes` counts all that have begun in each file."""
    count = Count()
    sets = same_games(games, sizes)
    count.repeated = [records for records in sets if records[1:]]
    standing = _standing_of_sittings(games, sizes)
    for records in sets:
        _note_originals(count, records, standing)
    kept = [game for records in sets for game in _choose(count, records, standing)]
    for card, game in games_of_cards(kept):
        _ignore(count, card, game)
        count.repeated.append([game, card])
        _note_originals(count, [game, card], standing)
    for game in kept:
        home = _original(count, _sitting(game)).group
        if home is not game.group and game.begun:
            count.moved[_source(game)] = home
        elif home is not game.group:
            count.left_out.add(_source(game))
    return count


def as_named(games: Iterable[GameResult], group: Group) -> list[GameResult]:
    """With each name as the club and the event spell it, and a date that is written for a round as a date."""
    plan = group.plan
    if plan is None:
        return [on_its_date(game.renamed(group.club.member)) for game in games]
    club = group.club.without(plan.kept_apart)

    @cache
    def spelled(name: str) -> str:
        return plan.spellings.get(folded(club.member(name)), club.member(name))

    return [_with_players_named(plan, game.renamed(spelled)) for game in games]


def _with_players_named(plan: Plan, game: GameResult) -> GameResult:
    """A sheet may have only a pair's name, and a draw goes by its players."""
    if not plan.in_pairs:
        return game
    names: dict[str, str] = {}
    for side in ([seat.name for seat in seats] for seats in game.sides):
        entry = plan.side_entry(side)
        if entry and len(side) == 2 and not {*side} & {*entry.players}:
            names |= zip(side, entry.players, strict=True)
    return game.renamed(lambda name: names.get(name, name)) if names else game


def _source(game: Candidate) -> GameAddress:
    return GameAddress(game.file, game.number)


def _sitting(game: Candidate) -> Sitting:
    return Sitting(game.group, game.date)


def _standing_of_sittings(games: Sequence[Candidate], sizes: Mapping[str, int]) -> dict[Sitting, int]:
    """A place for each, with those that are likeliest to be the original first."""
    by_sitting: dict[Sitting, list[Candidate]] = defaultdict(list)
    for game in games:
        by_sitting[_sitting(game)].append(game)
    group_sizes = {group: sum(sizes.get(file, 0) for file in group.files) for group, _ in by_sitting}

    def order(sitting: Sitting) -> tuple[object, ...]:
        group, some = sitting.group, by_sitting[sitting]
        has_only_excerpts = all(game.is_excerpt for game in some)
        # A game that is saved in another night's folder is not at home there.
        is_a_guest = group.plan is not None and not any(game.is_drawn for game in some) and sitting.date != group.date
        hands = sum(len(game.play.hands) for game in some)
        fullness = -group_sizes[group], -hands
        return (
            has_only_excerpts,
            is_a_guest,
            group.plan is None,
            marks_of_a_copy(group.path),
            fullness,
            _name(group.path),
        )

    return {sitting: place for place, sitting in enumerate(sorted(by_sitting, key=order))}


def _name(path: str) -> tuple[int, int, str]:
    """A copy lies deeper, or has a longer name."""
    return path.count(os.sep), len(path), path


def _note_originals(count: Count, records: list[Candidate], standing: Mapping[Sitting, int]) -> None:
    first, *others = sorted({_original(count, _sitting(game)) for game in records}, key=standing.__getitem__)
    for sitting in others:
        if sitting.group is not first.group:
            count.originals[sitting] = first


def _original(count: Count, sitting: Sitting) -> Sitting:
    while sitting in count.originals:
        sitting = count.originals[sitting]
    return sitting


def _choose(count: Count, records: list[Candidate], standing: Mapping[Sitting, int]) -> list[Candidate]:
    """Of one game's records: the one that counts, and the empty one that it stands in for."""
    home = _original(count, min(map(_sitting, records), key=standing.__getitem__)).group

    def order(game: Candidate) -> tuple[object, ...]:
        is_the_tables_record = game.is_drawn and game.group is home
        fullness = not game.play.finished, -len(game.play.hands), game.play.is_from_a_sheet and bool(game.play.hands)
        whereabouts = standing[_sitting(game)], marks_of_a_copy(game.file), _name(game.file), game.number
        return not is_the_tables_record, game.is_excerpt, fullness, whereabouts

    in_order = sorted(records, key=order) if records[1:] else records
    played = [game for game in in_order if game.begun]
    empty = [game for game in in_order if not game.begun and _may_hold_a_table(game)]
    kept = played[:1]
    if empty and not (played and played[0].is_drawn and played[0].group is home):
        kept.append(empty[0])
    for game in in_order:
        if game in kept:
            continue
        if kept:
            _ignore(count, game, kept[0])
        count.left_out.add(_source(game))
    return kept


def _may_hold_a_table(empty: Candidate) -> bool:
    """A copy of an empty record must not seat a table once the draw has changed."""
    return empty.is_drawn or empty.group.plan is None or not is_named_after_a_drawn_file(empty.file)


def _ignore(count: Count, game: Candidate, counted: Candidate) -> None:
    differs = says_more(game, counted)
    count.left_out.add(_source(game))
    count.copies.append(
        Copy(
            ignored=_source(game),
            counted=_source(counted),
            differs=differs,
            round=counted.round or game.round,
            table=counted.table or game.table,
        )
    )
    if differs:
        count.in_doubt.add(_source(counted))
