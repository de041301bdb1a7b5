"""The organiser's two repairs: choose between records that differ, and write a lost record again.

Nothing is deleted. The steps go in an order in which a kill between two of them leaves only a copy, which counts once.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from tricklog.events.draws.history import Draw, TablePlayers, facing
from tricklog.events.draws.seating import SALTS, Seated, empty_records, next_draw
from tricklog.events.event import DifferingRecords, Event, EventError, Reader, games_in, load_event, results_in
from tricklog.events.gaps import Gap
from tricklog.events.identity import is_drawn
from tricklog.events.plan import EVENT_FILE, Plan
from tricklog.events.results import GameResult
from tricklog.formats.files import FileError, extension, text_blocks
from tricklog.formats.tgn.read import split
from tricklog.record.findings import fact
from tricklog.record.keywords import USUAL_TAGS
from tricklog.record.lines import Game, Line
from tricklog.store.files import locked, stamp, write
from tricklog.store.inputs import AS_WRITTEN
from tricklog.store.outputs import WRITABLE, record_text
from tricklog.store.set_aside import free_path, keep_a_copy, set_aside
from tricklog.store.tidy import tidy


def choose_record(folder: str, conflict_id: str, *, take_other: bool, read: Reader = results_in) -> DifferingRecords:
    """Settle the conflict with this id. With `take_other`, the other game goes in the place of the one that counts."""
    with locked(os.path.join(folder, EVENT_FILE)), ExitStack() as locks:
        conflict = _conflict(load_event(folder, read), conflict_id)
        files = sorted({conflict.counted.file, conflict.other.file})
        for file in files:
            locks.enter_context(locked(file))
        stamps = {file: stamp(file) for file in files}
        # It is read again after the stamps are taken, so a hand that has only just come is seen.
        event = load_event(folder, read)
        conflict = _conflict(event, conflict_id)
        counted, other = conflict.counted, conflict.other
        if take_other and not conflict.can_take_other:
            raise EventError("one score card cannot be a table's record; correct the table's result instead")
        if take_other and is_drawn(counted, folder):
            chosen = _with_tags_of(_game(other, event.plan), _game(counted, event.plan))
            _replace_game(event, counted, [tidy(chosen)], stamps[counted.file])
            _replace_game(event, other, [], stamps[other.file])
        else:
            unwanted = counted if take_other else other
            _replace_game(event, unwanted, [], stamps[unwanted.file])
    return conflict


def _conflict(event: Event, conflict_id: str) -> DifferingRecords:
    for conflict in event.conflicts:
        if conflict.id == conflict_id:
            return conflict
    raise EventError("those two records have changed since they were shown, so nothing was changed")


def _game(result: GameResult, plan: Plan) -> Game:
    return list(games_in(result.file, plan, AS_WRITTEN))[result.number - 1]


def _with_tags_of(game: Game, drawn: Game) -> Game:
    """So that it is still known for its table's record."""

    def is_usual(line: Line) -> bool:
        return line.keyword == "Tag" and (line.name or "").title() in USUAL_TAGS

    header = (*(line for line in game.header if not is_usual(line)), *filter(is_usual, drawn.header))
    return replace(game, header=header)


def _replace_game(event: Event, old: GameResult, new: list[Game], read_at: bytes | None) -> None:
    """Put `new` in the place of one game of a file, and keep the others. The file as it was is set aside."""
    path, games = old.file, list(games_in(old.file, event.plan, AS_WRITTEN))
    games[old.number - 1 : old.number] = new
    if not games:
        set_aside(path, event.folder, read_at)
    elif extension(path) in WRITABLE:
        text = "".join(
            _text_with(path, old.number, new) if extension(path) == ".tgn" else record_text(games, extension(path))
        )
        keep_a_copy(path, event.folder, read_at)
        write(path, [text], unless_changed=read_at)
    else:
        # A spreadsheet cannot be rewritten, so its other games go on in the notation.
        name = os.path.splitext(os.path.basename(path))[0]
        rest = free_path(os.path.dirname(path), f"{name}.tgn")
        write(rest, record_text(map(tidy, games), ".tgn"), unless_changed=None)
        try:
            set_aside(path, event.folder, read_at)
        except FileError:
            os.unlink(rest)
            raise


def _text_with(path: str, number: int, new: list[Game]) -> Iterator[str]:
    """The other games stay as they were typed."""
    for game in split(text_blocks(path), path):
        if game.text is None:
            raise FileError(f"{path}: game {game.number} is too large to be written again, so nothing was changed")
        yield from record_text(new, ".tgn") if game.number == number else [game.text]


def restore_record(
    folder: str, round_: int, table: int | None, read: Reader = results_in, last_seen: TablePlayers = ()
) -> TablePlayers:
    """Write a table's empty record again, or with no table the round's byes, and give its players.

    `last_seen` are its seats as the caller remembers them. They are used if those players have no other table.
    """
    with locked(os.path.join(folder, EVENT_FILE)):
        gap = _gap(load_event(folder, read), round_, table)
        read_at = stamp(gap.file)
        # It is read again after the stamp is taken, so a record that has only just come back is seen.
        event = load_event(folder, read)
        gap = _gap(event, round_, table)
        players = last_seen if last_seen and set(last_seen) <= set(gap.players) else _players(event, gap)
        texts = (
            empty_records(event, round_, {}, players)
            if table is None
            else empty_records(event, round_, {table: players}, [])
        )
        if read_at is not None:
            keep_a_copy(gap.file, folder, read_at)
        write(gap.file, [texts[gap.file]], unless_changed=read_at)
    return players


def restore_records(folder: str) -> Seated:
    """All of an event's. Each may show who belongs in the next."""
    event, rounds = load_event(folder), set[int]()
    if not event.gaps:
        raise EventError("no record is missing, empty or unreadable")
    while event.gaps:
        gap = event.gaps[0]
        restore_record(folder, gap.round, gap.table)
        rounds.add(gap.round)
        event = load_event(folder)
        if gap.file in (left.file for left in event.gaps):
            raise EventError(f"{gap.file} was written again, and still cannot be read", fact("check"))
    return Seated(event, sorted(rounds))


def _gap(event: Event, round_: int, table: int | None) -> Gap:
    for gap in event.gaps:
        if (gap.round, gap.table) == (round_, table):
            return gap
    raise EventError("that record is there now, so nothing was changed")


def _players(event: Event, gap: Gap) -> TablePlayers:
    """As a copy of the record seats them; or else as the seed does; or else in the order of entry."""
    if gap.is_seated:
        return gap.players
    for draw in _draws_that_fit(event, gap.round):
        seats = dict(enumerate(draw.tables, 1)).get(gap.table, ()) if gap.table else tuple(draw.byes)
        if seats and set(seats) <= set(gap.players):
            return seats
    players = gap.players if gap.is_exact or gap.table is None else gap.players[:4]
    if not players or (gap.table is not None and not 3 <= len(players) <= 6):
        raise EventError(f"it is not known who belongs in {gap.file}; put the file back, or move it out of the folder")
    entries = list(dict.fromkeys(filter(None, map(event.plan.entry_of, players))))
    return facing(*entries) if event.plan.in_pairs and gap.table and len(entries) == 2 else players


def _draws_that_fit(event: Event, number: int) -> Sequence[Draw]:
    """The same seed gives the same draw. Those that agree best with the records that are left come first."""
    seated = {players for players in event.rounds[number].seating.values() if players}
    draws: list[Draw] = []
    with suppress(EventError):
        for salt in SALTS:
            draws.append(next_draw(event.before(number), salt))
            if seated <= set(draws[-1].tables):
                break
    return sorted(draws, key=lambda draw: -len(seated & set(draw.tables)))
