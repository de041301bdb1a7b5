"""Find the records, in different files, that are of one game. docs/events.md gives the rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tricklog.events.identity import (
    Candidate,
    Key,
    Likeness,
    contradict,
    days,
    differ_only_in_a_name,
    is_cut_from,
    keys,
    keys_across_forms,
    likeness,
)
from tricklog.events.layout import (
    Group,
    Holds,
    is_named_after_a_drawn_file,
    is_named_as_a_copy_of,
    marks_of_a_copy,
    original_name,
)

# Matches are joined into chains, so each record needs comparing with only a few of a great many that are alike.
_FILES_COMPARED = 12
_GAMES_COMPARED = 20
_TOO_MANY_FOR_CHANCE = 3  # games that two files give alike
_LEAST_TELLING_SCORE = 10


class Match(NamedTuple):
    likeness: Likeness
    one: Candidate
    other: Candidate


def same_games(games: Sequence[Candidate], sizes: Mapping[str, int]) -> list[list[Candidate]]:
    """The records of each game. `sizes` has the number of games that have begun in each file."""
    matches = [Match(found, one, other) for one, other in _pairs(games) if (found := likeness(one, other)) is not None]
    records = {game: [game] for game in games}
    believed = list(_believed(matches, sizes))
    for match in sorted([*believed, *_changed_in_a_copy(believed, games, sizes)], key=_surest_first):
        some, others = sorted((records[match.one], records[match.other]), key=len, reverse=True)
        if some is not others and _can_join(some, others, match):
            some += others
            records |= dict.fromkeys(others, some)
    return [some for game, some in records.items() if some[0] is game]


def games_of_cards(games: Iterable[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Each score card for which another file has the whole game, with that game."""
    played = [game for game in games if game.begun and game.round and game.players]
    cards: dict[Key, list[Candidate]] = defaultdict(list)
    for card in (game for game in played if game.is_a_card):
        for place in (card.group, *days(card.date)):
            cards[place, card.round, min(card.players)].append(card)
    if not cards:
        return
    taken: set[Candidate] = set()
    for game in (game for game in played if not game.is_a_card):
        places = [*days(game.date), *([game.group] if game.group.holds is not Holds.ANYTHING else [])]
        near = (card for place in places for name in game.players for card in cards.get((place, game.round, name), ()))
        for card in near:
            is_of_the_game = card.players <= game.players and not contradict(card, game)
            if is_of_the_game and card.file != game.file and card not in taken:
                taken.add(card)
                yield card, game


def _pairs(games: Sequence[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Those that are worth comparing, found by their keys so that the time grows only with the number of games."""
    forms = {game.form for game in games}
    with_cards = not any(game.play.is_from_a_sheet for game in games)
    has_excerpts = any(game.is_excerpt for game in games)
    seen: dict[tuple[int, bool, Key], dict[str, list[Candidate]]] = {}
    for game in games:
        filed = [(game.form, False, key) for key in keys(game, with_cards)]
        sought = list(filed)
        if len(forms) > 1:
            for key in keys_across_forms(game, has_excerpts):
                filed.append((game.form, True, key))
                sought += ((form, True, key) for form in forms - {game.form})
        near = (other for key in sought for other in _latest(seen.get(key, {}), game))
        yield from ((other, game) for other in dict.fromkeys(near))
        for key in dict.fromkeys(filed):
            seen.setdefault(key, {}).setdefault(game.file, []).append(game)


def _latest(by_file: dict[str, list[Candidate]], game: Candidate) -> Iterator[Candidate]:
    for file in islice(reversed(by_file), _FILES_COMPARED):
        if file == game.file:
            continue
        others = by_file[file]
        if len(others) > _GAMES_COMPARED:
            others = sorted(others, key=lambda other: abs(other.number - game.number))[:_GAMES_COMPARED]
        yield from others


def _surest_first(match: Match) -> tuple[object, ...]:
    one, other = match.one, match.other
    is_blank = not (one.begun and other.begun)
    return (
        is_blank,
        match.likeness,
        one.form != other.form,
        one.group is not other.group,
        abs(one.number - other.number),
    )


def _can_join(some: list[Candidate], others: list[Candidate], match: Match) -> bool:
    """The games within one file are taken as they come, so each file gives a game only one record."""
    if _is_of_an_excerpt(match):
        # Two games may have the same hand in them, and are not joined by it.
        return all(game.is_excerpt for game in some) or all(game.is_excerpt for game in others)
    files, other_files = ({game.file for game in records if game.begun} for records in (some, others))
    is_drawn = any(game.is_drawn and game.begun for game in (match.one, match.other))
    if files & other_files and not (
        is_drawn and match.likeness is Likeness.AGREE and match.one.round == match.other.round
    ):
        return False
    # A record with few tags may look like each of two games.
    return not any(contradict(one, other) for one in some[:_FILES_COMPARED] for other in others[:_FILES_COMPARED])


def _believed(matches: list[Match], sizes: Mapping[str, int]) -> Iterator[Match]:
    """Where the tags leave doubt, the rest of the two files or of the two nights must bear a match out."""
    by_files: dict[tuple[str, str], list[Match]] = defaultdict(list)
    by_groups: dict[frozenset[Group], list[Match]] = defaultdict(list)
    for match in matches:
        by_files[match.one.file, match.other.file].append(match)
        by_groups[frozenset((match.one.group, match.other.group))].append(match)
    copied_nights = {groups for groups, found in by_groups.items() if len(groups) > 1 and _is_copied(found, sizes)}
    for found in by_files.values():
        groups = frozenset((found[0].one.group, found[0].other.group))
        are_related = _are_related(found, sizes)
        is_a_copied_file = _is_a_copied_file(found, sizes)
        for match in found:
            is_borne_out = are_related and (len(groups) == 1 or _is_of_one_date(match) or is_a_copied_file)
            if groups in copied_nights or is_borne_out or _stands_alone(match):
                yield match


def _is_a_copied_file(matches: list[Match], sizes: Mapping[str, int]) -> bool:
    """Whether two files that belong to no event are one sheet, in which a few results may have been changed."""
    one, other = matches[0].one, matches[0].other
    if one.group.plan or other.group.plan:
        return False
    if is_named_as_a_copy_of(one.file, other.file) or is_named_as_a_copy_of(other.file, one.file):
        return True
    agreed = {match.one for match in matches if match.likeness is Likeness.AGREE and not _is_of_an_excerpt(match)}
    # Noughts for absent players, and counts of games won, are often the same from week to week.
    agreed = {game for game in agreed if any(abs(total) >= _LEAST_TELLING_SCORE for total in game.play.totals)}
    smaller = min(sizes.get(one.file, 0), sizes.get(other.file, 0))
    return len(agreed) >= _TOO_MANY_FOR_CHANCE and 2 * len(agreed) > smaller


def _changed_in_a_copy(matches: list[Match], games: Sequence[Candidate], sizes: Mapping[str, int]) -> Iterator[Match]:
    """With no date, a game is known by its play. So one that was changed in a copy is found by its place."""
    by_files: dict[tuple[str, str], list[Match]] = defaultdict(list)
    for match in matches:
        by_files[match.one.file, match.other.file].append(match)
    played: dict[str, list[Candidate]] = defaultdict(list)
    for game in games:
        if game.begun:
            played[game.file].append(game)

    for (file, other_file), found in by_files.items():
        if _is_a_copied_file(found, sizes):
            matched = {game for match in found for game in (match.one, match.other)}
            yield from _in_the_same_places(played[file], played[other_file], matched)
    # A file of one game has no other game to bear it out, so its name and most of its totals must.
    lone_games = [some[0] for some in played.values() if len(some) == 1 and not some[0].group.plan]
    originals = {os.path.splitext(game.file)[0]: game for game in lone_games}
    for game in lone_games:
        original = originals.get(os.path.join(os.path.dirname(game.file), original_name(game.file)), game)
        if original is not game and _most_totals_agree(original, game):
            yield from _in_the_same_places([original], [game], set())


def _in_the_same_places(some: list[Candidate], others: list[Candidate], matched: set[Candidate]) -> Iterator[Match]:
    def place(game: Candidate) -> Key:
        # A list of players' scores may have been sorted again.
        return game.players, game.round, 0 if game.round or game.is_a_card else game.number

    by_place = {place(game): game for game in some if game not in matched}
    by_totals: dict[Key, list[Candidate]] = defaultdict(list)
    for game in by_place.values():
        by_totals[game.round, game.play.totals].append(game)
    for game in others:
        if game in matched:
            continue
        renamed = (twin for twin in by_totals[game.round, game.play.totals] if differ_only_in_a_name(twin, game))
        twin = by_place.get(place(game)) or next(renamed, None)
        if twin and not contradict(twin, game):
            yield Match(Likeness.DIFFER, twin, game)


def _most_totals_agree(one: Candidate, other: Candidate) -> bool:
    alike = [
        total for total, other_total in zip(one.play.totals, other.play.totals, strict=False) if total == other_total
    ]
    return 2 * len(alike) >= len(one.play.totals)


def _is_of_one_date(match: Match) -> bool:
    """Two events on one date are drawn from different seeds."""
    plans = (game.group.plan for game in (match.one, match.other))
    seeds = {plan.seed for plan in plans if plan and plan.seed is not None}
    return bool(match.one.date and match.other.date) and len(seeds) < 2


def _is_of_an_excerpt(match: Match) -> bool:
    return is_cut_from(match.one, match.other) or is_cut_from(match.other, match.one)


def _stands_alone(match: Match) -> bool:
    one, other = match.one, match.other
    if _is_of_an_excerpt(match):
        return True
    if one.is_a_card and one.is_untagged:
        return False  # one number, which a player may well score twice
    if one.group is other.group and one.group.plan:
        return True
    return _is_of_one_date(match)


def _are_related(matches: list[Match], sizes: Mapping[str, int]) -> bool:
    """Whether two files are of one night. If most of their games differ, they are two weeks' sheets."""
    one, other = matches[0].one, matches[0].other
    if one.is_untagged and other.is_untagged:
        compared = min(sizes.get(one.file, 0), sizes.get(other.file, 0))
    else:
        compared = len({match.one for match in matches})
    alike = len({match.one for match in matches if match.likeness is not Likeness.DIFFER})
    if one.group.holds is Holds.ANYTHING:
        names = [os.path.basename(game.file) for game in (one, other)]
        is_named_so = any(marks_of_a_copy(name) or is_named_after_a_drawn_file(name) for name in names)
        return 2 * alike > compared or (compared == 1 and is_named_so)
    return 2 * alike >= compared or compared == 1


def _is_copied(matches: list[Match], sizes: Mapping[str, int]) -> bool:
    """Whether every game of one of two nights is in the other."""
    agreed = [match for match in matches if match.likeness is Likeness.AGREE and match.one.begun and match.other.begun]
    games = {game for match in agreed for game in (match.one, match.other)}
    found = Counter(game.group for game in games)
    whole = [group for group in found if found[group] == sum(sizes.get(file, 0) for file in group.files)]
    is_a_saved_file = len({os.path.basename(game.file) for game in games}) == 1 and any(
        group.files == [group.path] for group in whole
    )
    if len(whole) == 2 or is_a_saved_file:
        return True
    # One result, or one hand, may be the same by chance.
    return any(sum(len(game.play.hands) or 1 for game in games if game.group is group) > 1 for group in whole)
