"""knockout: the best seed left meets the worst, so that the best meet last."""

from tricklog.events.draws.history import Draw, History, facing
from tricklog.events.event import EventError
from tricklog.events.plan import Entry


def knockout(history: History) -> Draw:
    in_pairs = history.plan.in_pairs
    field = _field(history)
    if len(field) < history.plan.fewest_for_a_table:
        raise EventError(f"round {history.number} has too few left for a table")
    going_out = _going_out(len(field))
    table_total = table_count(len(field), in_pairs)
    going_on_from_tables = table_total if in_pairs else 2 * table_total
    bye_count = max(len(field) - going_out - going_on_from_tables, 0)
    playing = field[bye_count:]
    if in_pairs:
        tables = [facing(playing[index], playing[-1 - index]) for index in range(table_total)]
    else:
        tables = [tuple(entry.name for entry in table) for table in _snaked(playing, table_total)]
    return Draw(tables, [name for entry in field[:bye_count] for name in entry.players])


def _field(history: History) -> list[Entry]:
    """Those who are still in, the best seed first."""
    event = history.event
    first_round = (event.last_qualifying or 0) + 1
    if first_round > 1:
        seeds = History(event.before(first_round)).in_standing()[: history.plan.finals]
    else:
        seeds = history.present  # in the order of entry
    still_in = set(event.survivors() if history.number > first_round else seeds)
    return [entry for entry in dict.fromkeys([*seeds, *history.present]) if entry in still_in]


def table_count(entries: int, in_pairs: bool) -> int:
    if entries < 2:
        return 0
    return _going_out(entries) if in_pairs else (_going_out(entries) + 1) // 2


def _going_out(entries: int) -> int:
    """So many that a power of two goes on."""
    going_on = 1
    while 2 * going_on < entries:
        going_on *= 2
    return entries - going_on


def _snaked(seeds: list[Entry], count: int) -> list[list[Entry]]:
    """Dealt to the tables there and back, so that each is as strong as the others."""
    tables: list[list[Entry]] = [[] for _ in range(count)]
    for index, seed in enumerate(seeds):
        lap, step = divmod(index, count)
        tables[-1 - step if lap % 2 else step].append(seed)
    return tables
