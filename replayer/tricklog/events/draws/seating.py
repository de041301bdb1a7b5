"""Draw a round or change one, and write it as empty records: whole or not at all, and never over play."""

import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from tricklog.events.draws.history import Draw, History, TablePlayers
from tricklog.events.draws.knockout import knockout
from tricklog.events.draws.movers import with_movers
from tricklog.events.draws.rotate import rotate
from tricklog.events.draws.round_robin import round_robin
from tricklog.events.draws.swiss import swiss
from tricklog.events.entries import change_settings, find_entry
from tricklog.events.event import Event, EventError, Reader, event_of, load_event, results_in
from tricklog.events.gaps import Gap, Loss, gap_problem
from tricklog.events.layout import Place, drawn_file
from tricklog.events.plan import EVENT_FILE, Entry, Plan, event_settings
from tricklog.events.results import GameResult, game_result
from tricklog.events.rounds import Round
from tricklog.formats.files import extension
from tricklog.formats.tgn.read import loads
from tricklog.formats.tgn.write import game_text
from tricklog.record.findings import fact
from tricklog.record.lines import Game, Line
from tricklog.record.problems import Problem
from tricklog.record.words import counted, did_you_mean, listed
from tricklog.replaying.game import replay
from tricklog.store.files import locked, stamp
from tricklog.store.together import write_together

_MOVEMENTS = {
    "rotate": rotate,
    "progressive": with_movers,
    "up-and-down": with_movers,
    "round-robin": round_robin,
    "swiss": swiss,
    "knockout": knockout,
}
SALTS = range(4)  # each gives another draw from the same seed


class EventOver(EventError):
    """There is no round left to draw."""


class Seated(NamedTuple):
    event: Event  # with the new draw
    rounds: list[int]  # those that were drawn or changed


def draw_next(folder: str, every_round: bool = False, read: Reader = results_in) -> Seated:
    """With `every_round`, as many as can be drawn with no results."""
    with _held(folder, read) as event:
        if every_round and not event.can_draw_ahead:
            raise EventError(
                "all the rounds can be drawn at once only under round-robin, or under rotate with rounds set"
            )
        return _written(event, _drawn(event, 999 if every_round else event.next_round))


def as_drawn(folder: str, number: int) -> Seated:
    event = load_event(folder)
    _check_no_gaps([gap for gap in event.gaps if gap.round == number])
    return Seated(event, [_round(event, number).number])


def draw_again(folder: str, number: int | None = None, read: Reader = results_in) -> Seated:
    """This round and any drawn after it. By default, from the first after which nothing has begun."""
    with _held(folder, read, redrawn_from=number) as event:
        number = _round(event, number or min(event.last_begun + 1, event.next_round - 1)).number
        cleared, earlier = _cleared(event, number), event.before(number)
        old = [players for own in event.rounds.values() if own.number >= number for players in own.seating.values()]
        # A round-robin that was drawn to its end may now need more rounds, or fewer.
        last = 999 if event.is_all_drawn and number < event.next_round - 1 else event.next_round - 1
        # Where nothing has changed, the organiser wants another draw and not the same one.
        for salt in SALTS:
            texts = {} if earlier.is_all_drawn else _drawn(earlier, last, salt)
            if [game.players for game in _results(texts) if game.seats] != old:
                break
        return _written(event, cleared | texts)


def take_back(folder: str, number: int, read: Reader = results_in) -> None:
    """Remove the draws of this round and all after it."""
    with _held(folder, read, redrawn_from=number) as event:
        _written(event, _cleared(event, number))


def _cleared(event: Event, number: int) -> dict[str, str | None]:
    later = [own for own in event.rounds.values() if own.number >= number]
    for round_ in later:
        _check_not_begun(round_, list(round_.tables))
    return {game.file: None for round_ in later for game in round_.drawn}


def swap(folder: str, one: str, other: str, number: int | None = None, read: Reader = results_in) -> Seated:
    """Two players or pairs change places; one of them may have a bye. By default, in the first round where they can."""
    with _held(folder, read) as event:
        first, second = (find_entry(event.plan, name).players for name in (one, other))
        change = dict(zip((*first, *second), (*second, *first), strict=True))
        free = (r.number for r in event.rounds.values() if not any(change.keys() & game.players for game in r.played))
        round_ = _round(event, number or next(free, event.next_round - 1))
        tables = {table: players for table, players in round_.seating.items() if change.keys() & players}
        if absent := change.keys() - {*round_.byes, *(name for players in tables.values() for name in players)}:
            raise EventError(f"round {round_.number} was drawn without {listed(sorted(absent))}")
        if first == second or not tables:
            raise EventError("that swap would change nothing")
        _check_not_begun(round_, list(tables))
        tables = {table: tuple(change.get(name, name) for name in players) for table, players in tables.items()}
        byes = [change.get(name, name) for name in round_.byes] if change.keys() & round_.byes else []
        old = [own.file for own in round_.drawn if own.table in map(str, tables) or (byes and own.byes)]
        return _written(event, dict.fromkeys(old) | empty_records(event, round_.number, tables, byes))


@contextmanager
def _held(folder: str, read: Reader, redrawn_from: int | None = None) -> Iterator[Event]:
    """The event, with other draws kept out until this one is written."""
    event_settings(folder)
    with locked(os.path.join(folder, EVENT_FILE)):
        event = load_event(folder, read)
        _check_no_gaps([gap for gap in event.gaps if not _is_filled_by_redrawing(event, gap, redrawn_from)])
        for gap in event.gaps:
            del event.unread[gap.file]
        # A round that seems not to be there, or not to have begun, may be in one of these.
        spoilt = [*event.unread, *(game.file for game in event.others if game.kind is None)]
        if path := next((own for own in spoilt if os.path.basename(own).startswith("round-")), None):
            raise EventError(f"{path} cannot be read, so nothing was drawn", fact("check"))
        if event.plan.seed is None:
            event = replace(event, plan=change_settings(folder, {"seed": secrets.randbelow(1_000_000)}))
        yield event


def _is_filled_by_redrawing(event: Event, gap: Gap, first: int | None) -> bool:
    """Those who have just been entered have no place in the rounds that were drawn without them."""
    if first is None or gap.round < first or gap.fault is not Loss.MISSING:
        return False
    is_drawn_ahead = event.in_play is not None and gap.round > event.in_play.number
    return gap.table is None or gap.may_be_latecomers or is_drawn_ahead


def _check_no_gaps(gaps: Sequence[Gap]) -> None:
    if gaps:
        first = gap_problem(gaps[0])
        error = EventError(first.statement, first.hint)
        for gap in gaps[1:]:
            error.add_note(str(gap_problem(gap)))
        raise error


def _round(event: Event, number: int) -> Round:
    if number not in event.rounds:
        raise EventError(f"round {number} is not drawn yet" if event.rounds else "no round is drawn yet")
    return event.rounds[number]


def _check_not_begun(round_: Round, tables: list[int]) -> None:
    if begun := [table for table in tables if round_.tables[table].begun]:
        raise EventError(f"round {round_.number} has begun at {tables_named(begun)}, so nothing was changed")
    if len(tables) == len(round_.tables) and round_.played:
        raise EventError(f"round {round_.number} has scores already, so nothing was changed")


def tables_named(tables: Sequence[int]) -> str:
    return f"table{'s' if len(tables) > 1 else ''} {listed(tables)}"


def awaited(round_: Round) -> Problem:
    unfinished = [game for game in round_.tables.values() if not game.finished]
    faulty = [game.source for game in unfinished if game.unsettled or not game.kind]
    statement = f"round {round_.number} has no result yet from {tables_named(round_.outstanding)}"
    statement += "".join(f"; {source} has an error" for source in faulty[:3])
    return Problem(statement, fact("check") if faulty else None)


def _drawn(event: Event, last: int, salt: int = 0) -> dict[str, str]:
    """The records of the next round, and of those after it up to `last` for as long as they need no results."""
    if event.is_all_drawn:
        waiting = event.in_play
        rounds = f"all {counted(len(event.rounds), 'round')} of {event.plan.name}"
        raise EventOver(
            f"{rounds} are drawn, so the event is over once they are played"
            if waiting
            else f"the event is over: {rounds} are played"
        )
    texts: dict[str, str] = {}
    while not event.is_all_drawn and (number := event.next_round) <= last:
        if event.needs_results(number) and (waiting := event.in_play):
            if texts:
                break
            problem = awaited(waiting).introduced(f"round {number} cannot be drawn")
            raise EventError(problem.statement, problem.hint)
        if event.needs_results(number):
            _check_names(event)
        draw = next_draw(event, salt)
        records = empty_records(event, number, dict(enumerate(draw.tables, 1)), draw.byes)
        texts |= records
        new = event_of(event.folder, event.plan, event.club, _results(records), {})
        event = replace(event, rounds=event.rounds | new.rounds)
    return texts


def next_draw(event: Event, salt: int) -> Draw:
    movement = "knockout" if event.is_knockout(event.next_round) else event.plan.movement
    return _MOVEMENTS[movement](History(event, salt))


def _check_names(event: Event) -> None:
    """A player whose result is under another spelling would be seated as a newcomer, and one with two results twice."""
    last, seen = event.rounds.get(event.next_round - 1), dict[Entry | None, int]()
    for table, game in last.tables.items() if last else ():
        teams = (
            [[seat.name for seat in side] for side in game.sides]
            if event.plan.in_pairs
            else [[own] for own in game.players]
        )
        if strangers := [" & ".join(team) for team in teams if not event.plan.side_entry(team)]:
            entered = [name for entry in event.plan.entries for name in entry.players]
            advice = did_you_mean(strangers[0], entered) or "correct the name, or enter them"
            who = f"{listed(strangers)}, who {'are' if strangers[1:] else 'is'} not entered"
            raise EventError(f"table {table}'s result in {game.file} has {who}; {advice}")
        for team in teams:
            if (first := seen.setdefault(event.plan.side_entry(team), table)) != table:
                where = f"{tables_named([first, table])} of round {event.next_round - 1}"
                raise EventError(f"the results have {' & '.join(team)} at both {where}; correct one, as in {game.file}")


def empty_records(event: Event, number: int, tables: Mapping[int, TablePlayers], byes: Sequence[str]) -> dict[str, str]:
    plan, texts = event.plan, {}
    for table, players in tables.items():
        seats = [Line("Players", text=", ".join(players)), Line("Rules", text=plan.rules_at(len(players))[0])]
        texts[drawn_file(event.folder, Place(number, table))] = _header(plan, number, {"Table": str(table)}, seats)
    if byes:
        in_order = [name for entry in plan.entries for name in entry.players if name in byes]
        texts[drawn_file(event.folder, Place(number, None))] = _header(plan, number, {"Bye": ", ".join(in_order)}, [])
    return texts


def _header(plan: Plan, number: int, own: dict[str, str], more: list[Line]) -> str:
    tags = {"Event": plan.name, "Site": plan.site, "Date": plan.date, "Round": str(number)} | own
    lines = (Line("Tag", name=name, text=" ".join(text.split())) for name, text in tags.items() if text)
    return game_text(Game((Line("Game", text=plan.game), *lines, *more)))


def _results(texts: Mapping[str, str | None]) -> list[GameResult]:
    return [game_result(replay(loads(text, path)[0])) for path, text in texts.items() if text]


def _written(event: Event, texts: Mapping[str, str | None]) -> Seated:
    stamps = {path: found for path in texts if (found := stamp(path))}
    for path in stamps:
        # It is read again after its stamp is taken, so play that has only just begun is seen.
        there = results_in(path, event.plan) if extension(path) == ".tgn" else []
        if (
            len(there) != 1
            or not there[0].blank
            or not any(path == own.file for r in event.rounds.values() for own in r.drawn)
        ):
            raise EventError(f"{path} has something written in it, so nothing was changed")
    write_together(event.folder, texts, stamps)
    new = _results(texts)
    kept = [game for own in event.rounds.values() for game in (*own.drawn, *own.played) if game.file not in texts]
    after = event_of(event.folder, event.plan, event.club, [*kept, *event.others, *new], event.unread)
    after.copies, after.conflicts, after.passed_over = event.copies, event.conflicts, event.passed_over
    after.unseated = [group for group in event.unseated if str(group.round) not in {game.round for game in new}]
    return Seated(after, sorted({int(game.round) for game in new}))
