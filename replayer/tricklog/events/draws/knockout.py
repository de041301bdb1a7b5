"""knockout: the best seed left meets the worst, so that the best meet last."""

from tricklog.events.draws.history import Draw, History, facing
from tricklog.events.event import EventError
from tricklog.events.plan import Entry


def knockout(history: History) -> Draw:
    event, in_pairs = history.event, history.plan.in_pairs
    first = (event.last_qualifying or 0) + 1
    # With no rounds before it, the seeds are in the order of entry.
    seeds = History(event.before(first)).in_standing()[: history.plan.finals] if first > 1 else history.present
    left = set(event.survivors()) if history.number > first else set(seeds)
    field = [own for own in dict.fromkeys([*seeds, *history.present]) if own in left]
    if len(field) < (2 if in_pairs else 3):
        raise EventError(f"round {history.number} has too few left for a table")
    going_out, count = _going_out(len(field)), table_count(len(field), in_pairs)
    if in_pairs:
        byes, playing = field[: -2 * going_out], field[-2 * going_out :]
        tables = [facing(playing[index], playing[-1 - index]) for index in range(going_out)]
    else:
        byes, playing = field[: -going_out - 2 * count], field[-going_out - 2 * count :]
        tables = [tuple(entry.name for entry in table) for table in _snaked(playing, count)]
    return Draw(tables, [name for entry in byes for name in entry.players])


def table_count(entries: int, in_pairs: bool) -> int:
    if entries < 2:
        return 0
    return _going_out(entries) if in_pairs else (_going_out(entries) + 1) // 2


def _going_out(entries: int) -> int:
    """So many that a power of two goes on."""
    return entries - (1 << (entries - 1).bit_length() - 1)


def _snaked(seeds: list[Entry], count: int) -> list[list[Entry]]:
    """Dealt to the tables there and back, so that each is as strong as the others."""
    tables: list[list[Entry]] = [[] for _ in range(count)]
    for index, seed in enumerate(seeds):
        lap, step = divmod(index, count)
        tables[-1 - step if lap % 2 else step].append(seed)
    return tables
