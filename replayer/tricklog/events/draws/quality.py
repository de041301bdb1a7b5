"""How good a draw is, over the rounds up to it."""

from typing import NamedTuple

from tricklog.events.draws.history import History
from tricklog.events.event import Event


class Quality(NamedTuple):
    repeated_partners: list[tuple[str, str]] | None  # None where partners are not drawn
    most_meetings: int  # of any two who are not entered as a pair


def quality(event: Event, number: int) -> Quality:
    history, plan = History(event.before(number + 1)), event.plan
    again = [(a, b) for a, own in history.partnered.items() for b, times in own.items() if times > 1 and a < b]
    meetings = (
        times
        for name, own in history.met.items()
        for other, times in own.items()
        if not (plan.in_pairs and history.partnered[name][other])
    )
    return Quality(sorted(again) if plan.has_partners and not plan.in_pairs else None, max(meetings, default=0))
