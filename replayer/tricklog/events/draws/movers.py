"""progressive and up-and-down: two move from each table, and each partners a player who stayed."""

from tricklog.events.draws.history import Draw, History, TablePlayers
from tricklog.events.draws.rotate import rotate
from tricklog.events.results import GameResult


def with_movers(history: History) -> Draw:
    last = history.event.rounds.get(history.number - 1)
    if last is None or not last.tables:
        return rotate(history)
    byes = history.sitting_out()
    seated = [name for name in history.players if name not in byes]
    tables = _moved(history, list(last.tables.values()))
    there = {name for table in tables for name in table}
    waiting = history.shuffled(name for name in seated if name not in there)
    for table in tables:
        for seat, name in enumerate(table):
            if name not in seated:
                table[seat] = waiting.pop() if waiting else ""
    tables = _resized(history, [[name for name in table if name] for table in tables], waiting)
    _share_the_odd_tables(history, tables)
    return Draw([_partnered(history, table) for table in tables], byes)


def _moved(history: History, games: list[GameResult]) -> list[list[str]]:
    """Each table's players after the move: those who stayed, and then the two who came."""
    parted = [_parted(history, game) for game in games]
    other_way = 1 if history.plan.movement == "up-and-down" else -1
    return [
        [*stayers, parted[index - 1][1][0], parted[(index + other_way) % len(parted)][1][1]]
        for index, (stayers, _) in enumerate(parted)
    ]


def _parted(history: History, game: GameResult) -> tuple[list[str], list[str]]:
    """Who stays and who moves. The seed cuts for a tie."""
    sides = sorted(history.shuffled(game.sides), key=lambda side: side[0].place)
    order = [seat.name for side in sides for seat in history.shuffled(side)]
    order = order if history.plan.movers == "winners" else order[::-1]
    return order[2:], order[:2]


def _resized(history: History, tables: list[list[str]], waiting: list[str]) -> list[list[str]]:
    """Tables open and close at the end of the room. The odd ones go where fewest have had their turn."""
    sizes = history.table_sizes()
    waiting = waiting + [name for table in tables[len(sizes) :] for name in table]
    tables = [*tables, *([] for _ in sizes[len(tables) :])][: len(sizes)]
    by_turns = sorted(tables, key=lambda own: -sum(map(history.odd_turns.__getitem__, own)) / (len(own) or 1))
    for table, size in zip(by_turns, sizes, strict=True):
        while len(table) > size:
            waiting.append(table.pop(0))
    for table, size in zip(by_turns, sizes, strict=True):
        table += [waiting.pop() for _ in range(size - len(table))]
    return tables


def _share_the_odd_tables(history: History, tables: list[list[str]]) -> None:
    """Whoever would have a second turn at one too soon changes places with someone who is due."""
    places = {name: (table, seat) for table in tables for seat, name in enumerate(table)}
    at_odd = {name for table in tables if len(table) != 4 for name in table}
    order = history.with_odd_players_last(sorted(history.shuffled(places), key=at_odd.__contains__))
    due = order[len(order) - len(at_odd) :]
    leaving = [name for name in places if name in at_odd and name not in due]
    for one, other in zip(leaving, [name for name in due if name not in at_odd], strict=True):
        for name, (table, seat) in ((one, places[other]), (other, places[one])):
            table[seat] = name


def _partnered(history: History, table: list[str]) -> TablePlayers:
    if len(table) != 4:
        return tuple(table)
    a, b, c, d = table
    return min((a, b, c, d), (a, b, d, c), key=lambda own: history.partnered[a][own[2]] + history.partnered[b][own[3]])
