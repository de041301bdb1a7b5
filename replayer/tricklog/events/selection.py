"""The games that count in any files and folders, for commands that read an archive a game at a time.

A first pass reads only the opening of each game, and keeps a few numbers. Only the games that may have another
record are then replayed and compared, so memory and time stay close to those of one pass.
"""

import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, pairwise

from tricklog.events.club import Club, club_of
from tricklog.events.counting import Copy, Count, GameAddress, are_excerpts, as_named, can_count, count_once
from tricklog.events.event import event_in_group, read_files, reading_under_plan, results_in, under_plan
from tricklog.events.gaps import GapError, Unseated
from tricklog.events.identity import Candidate, candidate, days, is_drawn, keys
from tricklog.events.layout import Group, Holds, PassedOver, drawn_place, event_group, groups_in
from tricklog.events.plan import Plan, is_event
from tricklog.events.results import GameResult, game_result, lone_hand
from tricklog.formats.files import FileError
from tricklog.record.lines import Game
from tricklog.store.inputs import Reading, Unparsed, is_named_as_a_sheet, unparsed
from tricklog.store.saved_reports import Saved

_EXCERPT = -1  # the form of every game in a file of excerpts


@dataclass
class Selection:
    how: Reading
    files: list[str] = field(default_factory=list)
    plans: dict[str, Plan] = field(default_factory=dict)  # of the event that each file is in
    count: Count = field(default_factory=Count)
    passed_over: list[PassedOver] = field(default_factory=list)
    unseated: list[Unseated] = field(default_factory=list)
    errors: list[FileError] = field(default_factory=list)  # of events that are not whole

    @property
    def copies(self) -> list[Copy]:
        return self.count.copies

    def games(self, file: str) -> Iterator[Unparsed]:
        for game in unparsed(file, reading_under_plan(file, self.plans.get(file), self.how)):
            if GameAddress(file, game.number) not in self.count.left_out:
                yield game

    def marked(self, game: GameResult) -> GameResult:
        return game._replace(unsettled=True) if GameAddress(game.file, game.number) in self.count.in_doubt else game


@dataclass(slots=True, kw_only=True)
class _Index:
    """What the first pass keeps of one file. Keys and players are kept as their hashes."""

    file: str
    group: Group
    begun: int = 0
    is_excerpts: bool = False
    numbers: "array[int]" = field(default_factory=lambda: array("q"))  # of the games; the next two go with it
    players: "array[int]" = field(default_factory=lambda: array("q"))
    forms: "array[int]" = field(default_factory=lambda: array("b"))
    keys: "array[int]" = field(default_factory=lambda: array("q"))
    key_numbers: "array[int]" = field(default_factory=lambda: array("q"))  # the game that has each key


def select_games(paths: Sequence[str], how: Reading) -> Selection:
    """A file that is named is always read, though it may be an export."""
    selection = Selection(how)
    groups = _groups(paths, selection)
    files = [(file, group) for group in groups for file in group.files]
    selection.plans = {file: group.plan for file, group in files if group.plan}
    selection.passed_over = [saved for group in groups for saved in group.passed_over]
    selection.errors = [group.error for group in groups if group.error]
    if len(files) < 2 and not any(map(os.path.isdir, paths)):
        return selection

    first_pass = _FirstPass(how, with_cards=not any(is_named_as_a_sheet(file) for file, _ in files))
    in_doubt = [group for group in groups if _may_have_a_gap(group, first_pass.read(group))]
    sizes = {index.file: index.begun for index in first_pass.indexes}
    selection.count = count_once(list(first_pass.replayed_suspects()), sizes)
    for group in in_doubt:
        if group not in selection.count.copied_groups:
            _check_event(group, selection)

    exported = {source for source in first_pass.exported if source.file not in paths}
    selection.count.left_out |= exported
    only_exports = {source.file for source in exported} - first_pass.files_with_games
    selection.passed_over += (PassedOver(file, Saved.HANDS) for file in sorted(only_exports))
    unwanted = only_exports | {error.gap.file for error in selection.errors if isinstance(error, GapError)}
    selection.files = [file for file in selection.files if file not in unwanted]
    return selection


def _groups(paths: Sequence[str], selection: Selection) -> list[Group]:
    """It also lists the files in the order in which they are to be read, each of them once."""
    groups: list[Group] = []
    of_named_files: dict[str, Group] = {}
    seen: set[str] = set()

    def is_new(file: str) -> bool:
        known = len(seen)
        seen.add(os.path.realpath(file))
        return len(seen) > known

    for path in paths:
        if os.path.isdir(path):
            found = groups_in(path, club_of(path))
            if not any(group.files or group.plan for group in found):
                selection.files.append(path)  # reading it says that it has no record
            for group in found:
                group.files = list(filter(is_new, group.files))
            groups += found
            selection.files += sorted(file for group in found for file in group.files)
        elif not os.path.isfile(path) or len(paths) == 1:
            selection.files.append(path)  # a pipe can be read only once
        elif is_new(path):
            folder = os.path.dirname(path)
            if folder not in of_named_files:
                of_named_files[folder] = _group_for_named_files(folder, club_of(path))
                groups.append(of_named_files[folder])
            of_named_files[folder].files.append(path)
            selection.files.append(path)
    return groups


def _group_for_named_files(folder: str, club: Club) -> Group:
    plan = event_group(folder or os.curdir, club).plan if is_event(folder) else None
    holds = Holds.EVENT if plan else Holds.ANYTHING
    return Group(path=folder, holds=holds, night=folder, club=club, plan=plan, is_whole=False)


def _may_have_a_gap(group: Group, openings: list[GameResult]) -> bool:
    """An event is replayed only if its headers leave room for one."""
    plan = group.plan
    if plan is None or not group.is_whole:
        return False
    drawn = [game for game in openings if game.kind and is_drawn(game, group.path)]
    seated: dict[int, set[str]] = defaultdict(set)
    for game in drawn:
        seated[int(game.round)] |= {*game.players, *game.byes}
    has_every_player = all(
        seated[number].issuperset(name for entry in plan.present(number) for name in entry.players)
        for number in range(1, max(seated, default=0) + 1)
    )
    return not has_every_player or len(drawn) != sum(bool(drawn_place(group.path, file)) for file in group.files)


def _check_event(group: Group, selection: Selection) -> None:
    plan = group.plan
    assert plan
    event = event_in_group(group, *read_files(group.files, lambda file: results_in(file, plan, selection.how)))
    selection.errors += map(GapError, event.gaps)
    selection.unseated += event.unseated


class _FirstPass:
    def __init__(self, how: Reading, with_cards: bool) -> None:
        self.how, self.with_cards = how, with_cards
        self.indexes: list[_Index] = []
        self.exported: list[GameAddress] = []
        self.files_with_games: set[str] = set()
        self._files_at: dict[object, set[str]] = defaultdict(set)  # by day and by group, of games with a round
        self._places_of_cards: set[object] = set()

    def read(self, group: Group) -> list[GameResult]:
        """For an event, it gives the opening of each game."""
        openings: list[GameResult] = []
        for file in group.files:
            index, lone_hands = _Index(file=file, group=group), list[int | None]()
            self.indexes.append(index)
            for text in self._unparsed(index):
                game = self._opening(text, group)
                if game.is_exported:
                    self.exported.append(GameAddress(file, game.number))
                    continue
                self.files_with_games.add(file)
                if group.plan:
                    openings.append(game)
                if can_count(game):
                    self._note(index, game)
                    if lone_hands[-1:] != [None]:
                        lone_hands.append(self._lone_hand(text, game))
            index.is_excerpts = are_excerpts(lone_hands)
        return openings

    def replayed_suspects(self) -> Iterator[Candidate]:
        shared_keys = _in_several(index.keys for index in self.indexes)
        mixed_players = self._players_in_several_forms()
        near_cards = {file for place in self._places_of_cards for file in self._files_at[place]}
        for index in self.indexes:
            suspects = {number for key, number in zip(index.keys, index.key_numbers, strict=True) if key in shared_keys}
            for number, players in zip(index.numbers, index.players, strict=True):
                if players in mixed_players or index.file in near_cards:
                    suspects.add(number)
            if not suspects:
                continue
            for text in self._unparsed(index):
                if text.number in suspects and can_count(game := self._result(text.parse(), index.group)):
                    yield candidate(game, index.group, index.is_excerpts)

    def _unparsed(self, index: _Index) -> Iterator[Unparsed]:
        with suppress(FileError):  # the command says so when it comes to the file
            yield from unparsed(index.file, reading_under_plan(index.file, index.group.plan, self.how))

    def _opening(self, text: Unparsed, group: Group) -> GameResult:
        header = text.opening(0)
        if not (header.tags.get("Date") and header.tags.get("Round")):
            return self._result(text.opening(2), group)
        # With a date and a round, the header is all that its keys need.
        game = self._result(header, group)
        return game._replace(begun=game.begun or text.has_hands(1))

    def _lone_hand(self, text: Unparsed, opening: GameResult) -> int | None:
        if opening.play.hands or not opening.begun:
            return opening.lone_hand
        return None if text.has_hands(2) else lone_hand(text.parse())

    def _result(self, game: Game, group: Group) -> GameResult:
        [result] = as_named([game_result(self.how.replay(under_plan(game, group.plan)))], group)
        return result

    def _note(self, index: _Index, result: GameResult) -> None:
        game = candidate(result, index.group)
        index.begun += game.begun
        index.numbers.append(game.number)
        index.players.append(hash(game.players))
        index.forms.append(game.form)
        for key in keys(game, self.with_cards):
            index.keys.append(hash(key))
            index.key_numbers.append(game.number)
        if game.round:
            places = (game.group, *days(game.date))
            for place in places:
                self._files_at[place].add(index.file)
            if game.is_a_card:
                self._places_of_cards.update(places)

    def _players_in_several_forms(self) -> set[int]:
        by_form: dict[int, array[int]] = defaultdict(lambda: array("q"))
        for index in self.indexes:
            for players, form in zip(index.players, index.forms, strict=True):
                by_form[_EXCERPT if index.is_excerpts else form].append(players)
        return _in_several(by_form.values()) if len(self.indexes) > 1 else set()


def _in_several(lists: Iterable[Iterable[int]]) -> set[int]:
    in_order = sorted(chain.from_iterable(map(set, lists)))
    return {number for number, following in pairwise(in_order) if number == following}
