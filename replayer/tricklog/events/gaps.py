"""Drawn records that are missing, empty or unreadable, and who was to play at each."""

import os
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from tricklog.events.identity import is_drawn
from tricklog.events.layout import Place, drawn_file, drawn_place
from tricklog.events.plan import Entry
from tricklog.events.results import GameResult
from tricklog.events.rounds import Round
from tricklog.formats.files import FileError
from tricklog.record.findings import fact
from tricklog.record.problems import Problem
from tricklog.record.words import listed
from tricklog.store.saved_reports import Saved, saved_as

if TYPE_CHECKING:
    from tricklog.events.event import Event


class Loss(Enum):
    MISSING = "is missing"
    EMPTY = "is empty"
    UNREADABLE = "cannot be read"
    MISPLACED = "holds another table's game"


class Gap(NamedTuple):
    round: int
    table: int | None  # None for the round's byes
    file: str
    fault: Loss
    players: tuple[str, ...]
    is_exact: bool  # if not, its players are some of these, since the round has several gaps
    is_seated: bool  # they are in the order of their seats, which a copy of the record shows
    may_be_latecomers: bool  # they may have been entered after the draw


def gap_problem(gap: Gap) -> Problem:
    what = "the byes" if gap.table is None else f"table {gap.table}"
    who = f" ({'' if gap.is_exact else 'some of '}{listed(gap.players)})" if gap.players else ""
    if gap.fault is Loss.UNREADABLE:
        hint = "spoilt-record"
    elif gap.may_be_latecomers:
        hint = "lost-record/or-came-later"
    else:
        hint = "lost-record"
    return Problem(
        f"round {gap.round}, {what}{who}: its record, {gap.file}, {gap.fault.value}",
        fact(hint, folder=os.path.dirname(gap.file), round=gap.round + 1),
    )


class GapError(FileError):
    def __init__(self, gap: Gap) -> None:
        problem = gap_problem(gap)
        super().__init__(problem.statement, problem.hint)
        self.args = (gap,)  # so that it can be sent from another process
        self.gap = gap


class Unseated(NamedTuple):
    """The last to be entered, who have no place in a round. They came after its draw, or its byes were deleted."""

    round: int
    players: tuple[str, ...]


def find_gaps(event: "Event", results: Sequence[GameResult], files: Collection[str]) -> Iterator[Gap | Unseated]:
    """`results` are all that were read from `files`, copies included."""
    there = {place: file for file in files if (place := drawn_place(event.folder, file))}
    sound = {game.file for game in results if game.kind and (game.seats or game.byes)}
    broken = {place for place, file in there.items() if file not in sound}
    drawn = {int(game.round) for game in results if is_drawn(game, event.folder)} | {place.round for place in broken}
    # A result with no round may be of any round.
    unplaced = {name for game in event.others for name in game.players}
    seen: set[Entry] = set()
    for number in range(1, max(drawn, default=0) + 1):
        round_ = event.rounds.get(number, Round(number))
        seated = _seated(round_)
        seen |= {entry for name in seated if (entry := event.plan.entry_of(name))}
        spoilt = sorted((place for place in broken if place.round == number), key=_in_order)
        if number not in drawn and number in event.rounds:
            continue  # it is known only from a sheet
        absent = _absent(event, round_, seated | unplaced)
        missing = [place for place in _missing(event, round_, absent, spoilt) if place not in spoilt]
        is_late = bool(absent) and all(_may_be_late(event, entry, number, seen) for entry in absent)
        players = tuple(name for entry in absent for name in entry.players)
        if is_late and missing == [Place(number, None)] and not spoilt:
            yield Unseated(number, players)
            continue
        places = sorted([*spoilt, *missing], key=_in_order)
        seats = {place: _stand_in(round_, place) or _seats_in_a_copy(results, place, players) for place in places}
        unknown = [place for place in places if not seats[place]]
        unknown_players = tuple(name for name in players if name not in chain(*seats.values()))
        for place in places:
            file = drawn_file(event.folder, place)
            stand_in = seats[place]
            yield Gap(
                round=number,
                table=place.table,
                file=file,
                fault=_fault(file) if place in spoilt else _fault_of_absence(file),
                players=stand_in or unknown_players,
                is_seated=bool(stand_in),
                is_exact=bool(stand_in) or len(unknown) == 1,
                may_be_latecomers=is_late and not stand_in and _is_last(round_, place) and place not in spoilt,
            )


def _in_order(place: Place) -> tuple[bool, int]:
    return place.table is None, place.table or 0


def _fault(file: str) -> Loss:
    return Loss.EMPTY if saved_as(file) is Saved.EMPTY else Loss.UNREADABLE


def _fault_of_absence(file: str) -> Loss:
    return Loss.MISPLACED if os.path.exists(file) else Loss.MISSING


def _is_last(round_: Round, place: Place) -> bool:
    return place.table is None or place.table > max(round_.tables, default=0)


def _stand_in(round_: Round, place: Place) -> tuple[str, ...]:
    game = round_.tables.get(place.table or 0)
    return game.players if game else ()


def _seats_in_a_copy(results: Sequence[GameResult], place: Place, absent: Collection[str]) -> tuple[str, ...]:
    copies = (game for game in results if (game.round, game.table) == (str(place.round), str(place.table)))
    return next((game.players for game in copies if game.seats and set(game.players) <= set(absent)), ())


def _seated(round_: Round) -> set[str]:
    games = (*round_.drawn, *round_.tables.values(), *round_.played)
    return {*round_.byes, *chain.from_iterable(game.players for game in games)}


def _absent(event: "Event", round_: Round, seated: set[str]) -> list[Entry]:
    """Those who should have a place in the round, and have none."""
    plan, number = event.plan, round_.number
    placed = {plan.entry_of(name) for name in seated}
    absent = [entry for entry in _expected(event, number) if entry not in placed]
    # Someone who is not entered has taken a seat, or a name is misspelt.
    strangers = sum(plan.entry_of(name) is None for name in _seated(round_))
    return absent if sum(len(entry.players) for entry in absent) > strangers else []


def _expected(event: "Event", number: int) -> list[Entry]:
    if not event.is_knockout(number) or number == 1:
        return event.plan.present(number)
    before = event.rounds.get(number - 1)
    if before is None or before.outstanding:
        return []
    earlier = event.before(number)
    if event.is_knockout(number - 1):
        expected = earlier.survivors()
    else:
        from tricklog.events.draws.history import History

        expected = History(earlier).in_standing()[: event.plan.finals]
    # A result that was mended after the draw puts other names in the round, but no fewer.
    seated = {event.plan.entry_of(name) for name in _seated(event.rounds.get(number, Round(number)))}
    return expected if len(seated) < len(expected) else []


def _missing(event: "Event", round_: Round, absent: list[Entry], spoilt: list[Place]) -> Iterator[Place]:
    """Tables that are being played in a copy, and as many more as the absent players would fill."""
    number = round_.number
    for table, game in round_.tables.items():
        is_in_a_copy = game.begun and not game.finished and game.is_alone_in_its_file
        if is_in_a_copy and not any(record.table == str(table) for record in round_.drawn):
            yield Place(number, table)
    left = sum(len(entry.players) for entry in absent)
    left -= 4 * sum(place.table is not None and not _stand_in(round_, place) for place in spoilt)
    is_knockout = event.is_knockout(number)
    has_odd_tables = event.plan.odd == "tables" or (is_knockout and not event.plan.in_pairs)
    taken = {table for table, game in round_.tables.items() if game.kind} | {place.table for place in spoilt}
    last_table = _tables_of_a_knockout(event, number) if is_knockout else None
    table = 1
    while left >= (3 if has_odd_tables else 4) and (last_table is None or table <= last_table):
        if table not in taken:
            yield Place(number, table)
            left -= 4
        table += 1
    has_byes = is_knockout or event.plan.odd == "byes"
    if left > 0 and has_byes and not round_.byes:
        yield Place(number, None)


def _tables_of_a_knockout(event: "Event", number: int) -> int:
    from tricklog.events.draws.knockout import table_count

    return table_count(len(_expected(event, number)), event.plan.in_pairs)


def _may_be_late(event: "Event", entry: Entry, number: int, seen: set[Entry]) -> bool:
    """A name that is added to event.toml by hand goes at the end."""
    if entry.first > 1:
        return entry.first == number or entry not in seen
    entries = event.plan.entries
    return bool(seen) and not any(later in seen and later.first == 1 for later in entries[entries.index(entry) :])
