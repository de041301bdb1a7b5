"""rotate: new partners, and opponents met as evenly as can be."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice

from tricklog.events.draws.history import Draw, History, TablePlayers, circle, cut
from tricklog.events.draws.matching import NEVER, matched

# A first round, from which the others follow by adding one to every number but the last. Over all the rounds each
# player partners each other once and opposes them twice. They were found by search.
_WHIST = {
    4: (0, 1, 2, 3),
    8: (0, 1, 2, 4, 3, 5, 7, 6),
    12: (0, 1, 3, 8, 11, 2, 9, 4, 7, 10, 6, 5),
    16: (4, 7, 12, 3, 0, 15, 5, 13, 8, 9, 2, 6, 14, 11, 1, 10),
}
_PATIENCE = 1500  # how many swaps may be weighed with no gain, in looking for a more even draw


def rotate(history: History) -> Draw:
    byes = history.sitting_out()
    tables = _by_design(history)
    if tables is None:
        seated = history.with_odd_players_last(history.shuffled(own for own in history.players if own not in byes))
        tables = _evened(history, cut(seated, history.table_sizes()))
        if _cost(history, tables) >= NEVER:
            tables = _evened(history, _with_new_partners(history, tables))
    return Draw(tables, byes)


def _by_design(history: History) -> list[TablePlayers] | None:
    """For 4k players who all stay. A round drawn freely could leave no way to finish without a repeated partner."""
    plan, count = history.plan, len(history.players)
    is_short = plan.rounds is not None and 2 * plan.rounds < count
    if count % 4 or is_short or not plan.has_partners or history.number >= count:
        return None
    players = sorted(history.players, key=lambda name: random.Random(f"{plan.seed} {name}").random())
    if count in _WHIST:
        rounds: Iterable[list[TablePlayers]] = _whist(players)
    else:
        rounds = (_at_tables(pairs) for pairs in circle(players))
    unplayed = (
        tables
        for tables in rounds
        if not any(history.partnered[a][c] + history.partnered[b][d] for a, b, c, d in tables)
    )
    if count in _WHIST:
        return min(unplayed, key=lambda tables: _cost(history, tables), default=None)
    # Any of these will do for partners, so those who have met least are taken, and then given their opponents.
    best = min(
        islice(unplayed, 40),
        key=lambda own: sum(history.met[a][c] + history.met[b][d] for a, b, c, d in own),
        default=None,
    )
    return best and _evened(history, history.shuffled(best), by_pairs=True)


def _whist(players: list[str]) -> Iterator[list[TablePlayers]]:
    *ring, hub = players
    for turn in range(len(ring)):
        seats = [hub if own == len(ring) else ring[(own + turn) % len(ring)] for own in _WHIST[len(players)]]
        yield cut(seats, [4] * (len(players) // 4))


def _at_tables(pairs: list[tuple[str, str]]) -> list[TablePlayers]:
    return [(a, b, c, d) for (a, c), (b, d) in zip(pairs[::2], pairs[1::2], strict=True)]


def _with_new_partners(history: History, tables: list[TablePlayers]) -> list[TablePlayers]:
    players = [name for table in tables if len(table) == 4 for name in table]
    pairs = matched(len(players), lambda a, b: NEVER * history.partnered[players[a]][players[b]] ** 2)
    return [*_at_tables([(players[a], players[b]) for a, b in pairs]), *(own for own in tables if len(own) != 4)]


def _cost(history: History, tables: Iterable[Sequence[str]]) -> int:
    met, partnered, cost = history.met, history.partnered, 0
    for table in tables:
        cost += sum([met[a].get(b, 0) ** 3 for a, b in combinations(table, 2)])
        if len(table) == 4 and partnered:
            cost += NEVER * (partnered[table[0]].get(table[2], 0) ** 2 + partnered[table[1]].get(table[3], 0) ** 2)
    return cost


def _evened(history: History, start: list[TablePlayers], by_pairs: bool = False) -> list[TablePlayers]:
    """Swap players, or whole pairs, while that makes the draw no worse."""
    tables, pick = [list(table) for table in start], history.chance.random
    costs = [_cost(history, [table]) for table in tables]
    dear = {index for index, cost in enumerate(costs) if cost}
    patience = tries_left = min(_PATIENCE, 100 * len(tables))
    while dear and (tries_left := tries_left - 1):
        one, other = sorted(dear)[int(pick() * len(dear))], int(pick() * len(tables))
        here, there = tables[one], tables[other]
        a, b = int(pick() * len(here)), int(pick() * len(there))
        if (len(here) == 4) != (len(there) == 4) and history.odd_turns[here[a]] != history.odd_turns[there[b]]:
            continue
        swaps = [(a, b), (a ^ 2, b ^ 2)] if by_pairs else [(a, b)]
        for a, b in swaps:
            here[a], there[b] = there[b], here[a]
        new = _cost(history, [here]), _cost(history, [there])
        if sum(new) <= costs[one] + costs[other]:
            tries_left = patience if sum(new) < costs[one] + costs[other] else tries_left
            costs[one], costs[other] = new
            dear = dear - {one, other} | {index for index in (one, other) if costs[index]}
        else:
            for a, b in reversed(swaps):
                here[a], there[b] = there[b], here[a]
    return list(map(tuple, tables))
