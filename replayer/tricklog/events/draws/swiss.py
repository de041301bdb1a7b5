"""swiss: those nearest in the standings meet."""

from tricklog.events.draws.history import Draw, History, cut, facing
from tricklog.events.draws.matching import NEVER, matched
from tricklog.events.event import EventError


def swiss(history: History) -> Draw:
    order = history.in_standing()
    if not history.plan.in_pairs:
        byes = history.sitting_out([entry.name for entry in reversed(order)])
        seated = history.with_odd_players_last([entry.name for entry in order if entry.name not in byes])
        return Draw(cut(seated, history.table_sizes()), byes)
    if len(order) < 2:
        raise EventError(f"round {history.number} has too few pairs for a table")
    resting = min(reversed(order), key=lambda entry: history.byes[entry.players[0]]) if len(order) % 2 else None
    order = [entry for entry in order if entry is not resting]
    pairs = matched(len(order), lambda a, b: NEVER * history.meetings(order[a], order[b]) ** 2 + (b - a) ** 2)
    return Draw([facing(order[a], order[b]) for a, b in pairs], resting.players if resting else ())
