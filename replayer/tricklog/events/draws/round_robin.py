"""round-robin: each pair meets each once, in the fewest rounds."""

from tricklog.events.draws.history import Draw, History, circle, facing
from tricklog.events.draws.matching import NEVER, matched
from tricklog.events.event import EventError
from tricklog.events.plan import Entry

Matches = list[tuple[Entry, Entry]]


def round_robin(history: History) -> Draw:
    present, matches = history.present, _by_the_circle(history) or _by_need(history)
    if not matches:
        raise EventError(f"round {history.number} has no two pairs who have yet to meet")
    playing = {entry for match in matches for entry in match}
    byes = [name for entry in present if entry not in playing for name in entry.players]
    return Draw([facing(*match) for match in history.shuffled(matches)], byes)


def _by_the_circle(history: History) -> Matches | None:
    present = history.present
    had_byes = min((history.byes[own.players[0]] for own in present), default=0)
    field: list[Entry | None] = [*present, *[None] * (len(present) % 2)]
    for pairs in circle(field) if present else ():
        matches = [(one, other) for one, other in pairs if one and other]
        fair = all(history.byes[one.players[0]] == had_byes for one, other in pairs if one and not other)
        if fair and not any(history.meetings(*match) for match in matches):
            return matches
    return None


def _by_need(history: History) -> Matches:
    """Someone has come or gone. Those who have sat out most play first, and then those with most still to play."""
    order = history.shuffled(history.present)
    met = [[bool(history.meetings(one, other)) for other in order] for one in order]
    need = [10_000 * history.byes[own.players[0]] + row.count(False) for own, row in zip(order, met, strict=True)]
    found = matched(len(order), lambda a, b: NEVER if met[a][b] else -need[a] - need[b])
    return [(order[a], order[b]) for a, b in found if not met[a][b]]
