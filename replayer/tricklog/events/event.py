"""An event as its folder has it: the plan, and the rounds that are drawn and played."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from tricklog.events.club import Club, club_of, member_error
from tricklog.events.counting import Copy, Count, GameAddress, as_named, count_groups
from tricklog.events.gaps import Gap, GapError, Unseated, find_gaps
from tricklog.events.identity import is_drawn
from tricklog.events.layout import CASUAL as CASUAL
from tricklog.events.layout import Group, Holds, PassedOver, event_files
from tricklog.events.layout import records_of as records_of
from tricklog.events.plan import Entry, Plan, event_settings, plan_of
from tricklog.events.play import digest
from tricklog.events.results import GameResult, game_result
from tricklog.events.rounds import Round, rounds_of
from tricklog.formats.files import FileError, extension
from tricklog.record.keywords import preset_named
from tricklog.record.lines import Game, Line
from tricklog.record.players import split_names
from tricklog.record.problems import Problem
from tricklog.record.words import listed
from tricklog.replaying.report import Report
from tricklog.store.inputs import AS_WRITTEN, Reading, games, is_a_sheet
from tricklog.store.together import finish_writing

Reader = Callable[[str, Plan], list[GameResult]]


class EventError(FileError):
    """What was asked cannot be done to this event as it stands."""


class DifferingRecords(NamedTuple):
    """Two records of one game that differ. The organiser chooses between them."""

    round: str
    table: str
    counted: GameResult
    other: GameResult

    @property
    def id(self) -> str:
        """It changes when either game does, so a choice that was made on a stale page is not acted on."""
        return digest([(game.source, game.fingerprint, game.play) for game in (self.counted, self.other)]).hex()

    @property
    def can_take_other(self) -> bool:
        """One player's score card cannot be a table's record."""
        return self.counted.is_a_card or not self.other.is_a_card


@dataclass(eq=False)
class Event:
    folder: str
    plan: Plan
    club: Club
    rounds: dict[int, Round]
    others: list[GameResult]  # games in no numbered round, and those that cannot be replayed
    warnings: list[Problem]
    unread: dict[str, FileError]  # by path, with an error for each gap
    copies: list[Copy] = field(default_factory=list)
    conflicts: list[DifferingRecords] = field(default_factory=list)  # the copies that differ, with both games
    gaps: list[Gap] = field(default_factory=list)
    unseated: list[Unseated] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)

    @property
    def games(self) -> list[GameResult]:
        """All that count."""
        return [*(game for round_ in self.rounds.values() for game in round_.played), *self.others]

    @property
    def next_round(self) -> int:
        return max(self.rounds, default=0) + 1

    @property
    def last_begun(self) -> int:
        return max((round_.number for round_ in self.rounds.values() if round_.played), default=0)

    @property
    def first_to_change(self) -> int:
        """For a latecomer. A round on paper may be well under way with nothing typed in, so the one in play is left."""
        return max(self.last_begun, self.in_play.number if self.in_play else 0) + 1

    @property
    def can_draw_ahead(self) -> bool:
        """Whether all the rounds can be drawn at once."""
        return self.plan.movement == "round-robin" or (self.plan.movement == "rotate" and bool(self.plan.rounds))

    def needs_results(self, number: int) -> bool:
        return self.plan.movement not in ("rotate", "round-robin") or self.is_knockout(number)

    @property
    def in_play(self) -> Round | None:
        """The first round with a game unfinished."""
        return next((round_ for round_ in self.rounds.values() if round_.outstanding), None)

    @property
    def is_over(self) -> bool:
        return self.is_all_drawn and self.in_play is None

    @property
    def is_all_drawn(self) -> bool:
        last = self.rounds.get(self.next_round - 1)
        if not self.is_knockout(self.next_round):
            return self.last_qualifying is not None and self.next_round > self.last_qualifying
        if self.plan.movement == "knockout" and self.plan.rounds and self.next_round > self.plan.rounds:
            return True
        if last is None or not self.is_knockout(last.number):
            return False
        too_few = not last.outstanding and len(self.survivors()) < (2 if self.plan.in_pairs else 3)
        return _is_a_final(last) or too_few

    def before(self, number: int) -> "Event":
        """The event as it was when this round was to be drawn."""
        return replace(self, rounds={own: round_ for own, round_ in self.rounds.items() if own < number})

    def entries_at(self, game: GameResult) -> list[Entry]:
        """The pairs or players at a table, the best placed first. Of two that are level, the first in the record."""
        teams = game.sides if self.plan.in_pairs else [[seat] for seat in game.seats]
        entries = (
            self.plan.side_entry([seat.name for seat in team]) for team in sorted(teams, key=lambda own: own[0].place)
        )
        return [entry for entry in entries if entry]

    def is_knockout(self, number: int) -> bool:
        if self.plan.movement == "knockout":
            return True
        return bool(self.plan.finals) and self.last_qualifying is not None and number > self.last_qualifying

    @cached_property
    def last_qualifying(self) -> int | None:
        """The last round before any knockout, if that is known yet."""
        if self.plan.movement == "knockout":
            return 0
        met: set[frozenset[Entry]] = set()
        for round_ in self.rounds.values() if self.plan.movement == "round-robin" else ():
            met |= {frozenset(self.entries_at(game)) for game in round_.tables.values()}
            staying = [own for own in self.plan.entries if own.last is None or own.last > round_.number]
            if all(frozenset(two) in met for two in combinations(staying, 2)):
                return min(round_.number, self.plan.rounds or round_.number)
        return self.plan.rounds

    def survivors(self) -> list[Entry]:
        """Who is left after the last round drawn, which is of the knockout."""
        last = self.rounds[self.next_round - 1]
        through = [own for game in last.tables.values() for own in self._going_on(game)]
        entries = {*through, *map(self.plan.entry_of, last.byes)}
        return [entry for entry in self.plan.present(self.next_round) if entry in entries]

    def rounds_reached(self) -> dict[str, tuple[int, int]]:
        """How far each has gone in the knockout: the round, and less their place if it was the final."""
        reached: dict[str, tuple[int, int]] = {}
        for round_ in (own for own in self.rounds.values() if self.is_knockout(own.number)):
            reached |= {own.name: (round_.number + 1, 0) for name in round_.byes if (own := self.plan.entry_of(name))}
            for game in round_.tables.values():
                for entry, place in self._places(game):
                    if _is_a_final(round_):
                        reached[entry.name] = (round_.number, -place if game.finished else 0)
                    else:
                        # Once the next round is drawn, it is playing in it that counts.
                        goes_on = round_.number + 1 not in self.rounds and entry in self._going_on(game)
                        reached[entry.name] = (round_.number + goes_on, 0)
        return reached if self.games else {}

    def _places(self, game: GameResult) -> Iterator[tuple[Entry, int]]:
        return ((entry, seat.place) for seat in game.seats if (entry := self.plan.entry_of(seat.name)))

    def _going_on(self, game: GameResult) -> list[Entry]:
        # The draw seats the better seed first, so that a tie goes to them.
        return self.entries_at(game)[: 1 if self.plan.in_pairs else 2] if game.finished else []


def _is_a_final(round_: Round) -> bool:
    return len(round_.tables) == 1 and not round_.byes


def results_in(path: str, plan: Plan, how: Reading = AS_WRITTEN) -> list[GameResult]:
    return [game_result(how.replay(game)) for game in games_in(path, plan, how)]


def games_in(path: str, plan: Plan, how: Reading) -> Iterator[Game]:
    return (under_plan(game, plan) for game in games(path, reading_under_plan(path, plan, how)))


def reading_under_plan(path: str, plan: Plan | None, how: Reading) -> Reading:
    """A sheet in an event is of its game, and is played under its rules."""
    if plan is None or not is_a_sheet(path):
        return how
    return how._replace(kind=how.kind or plan.kind, rules=f"{plan.rules_at(4)[0]} {how.rules}")


def under_plan(game: Game, plan: Plan | None) -> Game:
    """A record that names no rules is played under the event's."""
    if plan is None or game.kind != plan.kind or game.first("Rules"):
        return game
    size = len(split_names(line.text)) if (line := game.first("Players")) else 4
    rules = f"{preset_named(plan.game)} {plan.rules_at(size if size in (3, 5, 6) else 4)[0]}"
    return replace(game, header=(*game.header, Line("Rules", text=rules.strip())))


def reports_of(event: Event, how: Reading = AS_WRITTEN) -> list[Report]:
    """The games that count, replayed, in the order of their rounds and tables."""
    in_order = sorted(event.games, key=lambda own: (own.round.zfill(9), own.table.zfill(9)))
    files = {path: [*games_in(path, event.plan, how)] for path in {game.file for game in in_order}}
    return [how.replay(files[game.file][game.number - 1]) for game in in_order]


def load_event(folder: str, read: Reader = results_in) -> Event:
    club = club_of(folder)
    plan = plan_of(event_settings(folder), club)
    finish_writing(folder)
    files, passed_over = event_files(folder)
    group = Group(path=folder, holds=Holds.EVENT, night=folder, club=club, plan=plan, files=files)
    group.passed_over = passed_over
    return event_in_group(group, *read_files(files, lambda path: read(path, plan)))


def read_files(
    files: Sequence[str], read: Callable[[str], list[GameResult]]
) -> tuple[list[GameResult], dict[str, FileError]]:
    """Their games, and why each of the others cannot be read."""
    results, unread = list[GameResult](), {}
    for path in files:
        try:
            results += read(path)
        except FileError as error:
            unread[path] = error
    return results, unread


def event_in_group(group: Group, results: list[GameResult], unread: dict[str, FileError]) -> Event:
    """With each game once, from all that was read in the event's folder."""
    results = as_named(results, group)
    # The server comes here at every entry, and usually there is nothing to compare.
    has_other_files = not all(is_drawn(game, group.path) for game in results)
    count = count_groups({group: results}) if has_other_files else Count()
    return counted_event(group, results, unread, count)


def counted_event(
    group: Group,
    results: list[GameResult],
    unread: Mapping[str, FileError],
    count: Count,
    from_copies: Sequence[GameResult] = (),
) -> Event:
    """`from_copies` are the games that only a copy of this night has."""
    assert group.plan
    games_in_file = Counter(game.file for game in results)

    def marked(game: GameResult) -> GameResult:
        is_alone = games_in_file[game.file] == 1 and extension(game.file) == ".tgn"
        return game._replace(is_alone_in_its_file=True) if is_alone and not is_drawn(game, group.path) else game

    at_home = [
        marked(game) for game in count.counted(results) if GameAddress(game.file, game.number) not in count.moved
    ]
    event = _sorted_into_rounds(group, [*at_home, *from_copies], dict(unread))
    event.passed_over = group.passed_over
    by_source = {GameAddress(game.file, game.number): game for game in results} if count.copies else {}
    event.copies = [copy for copy in count.copies if copy.ignored in by_source and copy.counted in by_source]
    event.conflicts = [
        DifferingRecords(
            round=copy.round, table=copy.table, counted=by_source[copy.counted], other=by_source[copy.ignored]
        )
        for copy in event.copies
        if copy.differs
    ]
    for found in list(find_gaps(event, results, group.files)):
        if isinstance(found, Gap):
            _keep_waiting(event, found)
        else:
            event.unseated.append(found)
    return event


def _keep_waiting(event: Event, gap: Gap) -> None:
    event.gaps.append(gap)
    event.unread[gap.file] = GapError(gap)
    event.others = [game for game in event.others if game.file != gap.file]
    round_ = event.rounds.get(gap.round, Round(gap.round))
    event.rounds = dict(sorted((event.rounds | {gap.round: round_}).items()))
    if gap.table is not None:
        record = GameResult(gap.file, 1, None, round=str(gap.round), table=str(gap.table), begun=False)
        round_.tables = dict(sorted((round_.tables | {gap.table: record}).items()))


def event_of(folder: str, plan: Plan, club: Club, results: list[GameResult], unread: dict[str, FileError]) -> Event:
    """Of games that are known to count, such as those that a draw is about to write."""
    group = Group(path=folder, holds=Holds.EVENT, night=folder, club=club, plan=plan)
    return _sorted_into_rounds(group, as_named(results, group), unread)


def _sorted_into_rounds(group: Group, results: list[GameResult], unread: dict[str, FileError]) -> Event:
    plan = group.plan
    assert plan
    warnings = [
        Problem(f"{game.source} is of {game.kind}, and is left out")
        for game in results
        if game.kind not in (None, plan.kind)
    ]
    results = [game for game in results if game.kind in (None, plan.kind)]
    others = [game for game in results if game.begun and not (game.kind and game.round.isdecimal())]
    event = Event(
        folder=group.path,
        plan=plan,
        club=group.club,
        rounds=rounds_of(results, warnings),
        others=others,
        warnings=warnings,
        unread=unread,
    )
    warnings += map(Problem, _upset_knockouts(event))
    loose = dict.fromkeys(game.file for game in others if game.kind and event.in_play)
    warnings += (
        Problem(f"{file} has results with no round number; they count, but fill no drawn table") for file in loose
    )
    for member in plan.kept_apart:
        names = listed(name for name in plan.spellings.values() if group.club.member(name) == member)
        why = f"{names} are given as one member, but each is entered in {group.path}, so they are ranked apart there"
        warnings.append(member_error(group.club, member, why).problem)
    return event


def _upset_knockouts(event: Event) -> Iterator[str]:
    for number, round_ in event.rounds.items():
        if number - 1 in event.rounds and event.is_knockout(number - 1) and not event.rounds[number - 1].outstanding:
            playing = {event.plan.entry_of(name) for name in (*round_.byes, *chain(*round_.seating.values()))}
            if missing := [own.name for own in event.before(number).survivors() if own not in playing]:
                yield f"round {number} was drawn without {listed(missing)}, who went through from round {number - 1}"
