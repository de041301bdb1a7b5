"""progressive and up-and-down: two move from each table, and each partners a player who stayed."""

from collections.abc import Iterable
from typing import NamedTuple

from tricklog.events.draws.history import Draw, History, TablePlayers
from tricklog.events.draws.rotate import rotate
from tricklog.events.results import GameResult


class _Parting(NamedTuple):
    """A table's players after its game."""

    stayers: list[str]
    movers: list[str]


def with_movers(history: History) -> Draw:
    last = history.event.rounds.get(history.number - 1)
    if last is None or not last.tables:
        return rotate(history)
    byes = history.sitting_out()
    playing = [name for name in history.players if name not in byes]
    tables = _moved(history, list(last.tables.values()))
    at_tables = {name for table in tables for name in table}
    waiting = history.shuffled(name for name in playing if name not in at_tables)
    _replace_leavers(tables, set(playing), waiting)
    tables = _resized(history, tables, waiting)
    _share_the_odd_tables(history, tables)
    return Draw([_partnered(history, table) for table in tables], byes)


def _replace_leavers(tables: list[list[str]], playing: set[str], waiting: list[str]) -> None:
    """Whoever has gone or sits out gives their seat to someone who is waiting, while there is one."""
    for table in tables:
        seated = []
        for name in table:
            if name in playing:
                seated.append(name)
            elif waiting:
                seated.append(waiting.pop())
        table[:] = seated


def _moved(history: History, games: list[GameResult]) -> list[list[str]]:
    """Each table's players after the move: those who stayed, and then the two who came."""
    partings = [_parting(history, game) for game in games]
    tables = []
    for index, parting in enumerate(partings):
        previous = partings[index - 1]
        following = partings[(index + 1) % len(partings)]
        second_comes_from = following if history.plan.movement == "up-and-down" else previous
        tables.append([*parting.stayers, previous.movers[0], second_comes_from.movers[1]])
    return tables


def _parting(history: History, game: GameResult) -> _Parting:
    """A tie is broken by lot."""
    sides = sorted(history.shuffled(game.sides), key=lambda side: side[0].place)
    order = [seat.name for side in sides for seat in history.shuffled(side)]
    if history.plan.movers != "winners":
        order.reverse()
    return _Parting(movers=order[:2], stayers=order[2:])


def _resized(history: History, tables: list[list[str]], waiting: list[str]) -> list[list[str]]:
    """Tables open and close at the end of the room. The odd ones go where fewest have had their turn."""
    sizes = history.table_sizes()
    waiting = waiting + [name for table in tables[len(sizes) :] for name in table]
    tables = tables[: len(sizes)]
    while len(tables) < len(sizes):
        tables.append([])
    # The odd sizes come last in `sizes`. The tables are changed in place, so they keep their order in the room.
    most_turns_first = sorted(tables, key=lambda table: -_mean_odd_turns(history, table))
    tables_and_sizes = list(zip(most_turns_first, sizes, strict=True))
    # Every table gives up its spare players before any is filled, so that enough are waiting.
    for table, size in tables_and_sizes:
        while len(table) > size:
            waiting.append(table.pop(0))
    for table, size in tables_and_sizes:
        table += [waiting.pop() for _ in range(size - len(table))]
    return tables


def _mean_odd_turns(history: History, table: list[str]) -> float:
    return sum(history.odd_turns[name] for name in table) / (len(table) or 1)


def _share_the_odd_tables(history: History, tables: list[list[str]]) -> None:
    """Whoever would sit at a table not of four again too soon changes places with someone who is due."""
    at_odd_tables = _names_at(table for table in tables if len(table) != 4)
    due = _due_at_odd_tables(history, _names_at(tables), at_odd_tables)
    leaving = [name for name in at_odd_tables if name not in due]
    coming = [name for name in due if name not in at_odd_tables]
    _exchange(tables, leaving, coming)


def _due_at_odd_tables(history: History, players: list[str], there_now: list[str]) -> list[str]:
    """Those who have had fewest turns at one. A tie goes to whoever is there now, so that few move, and then by lot."""
    there_now_last = sorted(history.shuffled(players), key=lambda name: name in there_now)
    due_last = history.with_odd_players_last(there_now_last)
    at_fours = len(players) - len(there_now)
    return due_last[at_fours:]


def _names_at(tables: Iterable[list[str]]) -> list[str]:
    """Each once, though a mistyped result may have put a name at two tables."""
    return list(dict.fromkeys(name for table in tables for name in table))


def _exchange(tables: list[list[str]], leaving: list[str], coming: list[str]) -> None:
    replacement = dict(zip(leaving, coming, strict=True)) | dict(zip(coming, leaving, strict=True))
    for table in tables:
        table[:] = [replacement.get(name, name) for name in table]


def _partnered(history: History, table: list[str]) -> TablePlayers:
    """The two who came sit whichever way round repeats fewer partnerships."""
    if len(table) != 4:
        return tuple(table)
    north, east, south, west = table
    as_they_came = history.partnered[north][south] + history.partnered[east][west]
    changed_over = history.partnered[north][west] + history.partnered[east][south]
    return (north, east, west, south) if changed_over < as_they_came else (north, east, south, west)
