"""swiss: those nearest in the standings meet."""

from tricklog.events.draws.history import Draw, History, cut, facing
from tricklog.events.draws.matching import NEVER, matched
from tricklog.events.event import EventError
from tricklog.events.plan import Entry


def swiss(history: History) -> Draw:
    best_first = history.in_standing()
    if history.plan.in_pairs:
        return _for_pairs(history, best_first)
    return _for_players(history, [entry.name for entry in best_first])


def _for_players(history: History, best_first: list[str]) -> Draw:
    byes = history.sitting_out(best_first[::-1])
    seated = history.with_odd_players_last([name for name in best_first if name not in byes])
    return Draw(cut(seated, history.table_sizes()), byes)


def _for_pairs(history: History, best_first: list[Entry]) -> Draw:
    if len(best_first) < 2:
        raise EventError(f"round {history.number} has too few pairs for a table")
    playing = list(best_first)
    byes: tuple[str, ...] = ()
    if len(playing) % 2:
        resting = min(reversed(playing), key=history.byes_of)
        playing.remove(resting)
        byes = resting.players

    def cost(higher: int, lower: int) -> int:
        return NEVER * history.meetings(playing[higher], playing[lower]) ** 2 + (lower - higher) ** 2

    return Draw([facing(playing[higher], playing[lower]) for higher, lower in matched(len(playing), cost)], byes)
