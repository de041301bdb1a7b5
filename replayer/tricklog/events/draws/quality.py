"""How good a draw is, over the rounds up to it."""

from typing import NamedTuple

from tricklog.events.draws.history import History
from tricklog.events.event import Event


class Quality(NamedTuple):
    repeated_partners: list[tuple[str, str]] | None  # None where partners are not drawn
    most_meetings: int  # of any two who are not entered as a pair


def quality(event: Event, number: int) -> Quality:
    history = History(event.before(number + 1))
    draws_partners = event.plan.has_partners and not event.plan.in_pairs
    return Quality(
        repeated_partners=_repeated_partners(history) if draws_partners else None,
        most_meetings=_most_meetings(history),
    )


def _repeated_partners(history: History) -> list[tuple[str, str]]:
    return sorted(
        (player, partner)
        for player, partners in history.partnered.items()
        for partner, times in partners.items()
        if times > 1 and player < partner
    )


def _most_meetings(history: History) -> int:
    most = 0
    for player, others in history.met.items():
        for other, times in others.items():
            are_a_pair = history.plan.in_pairs and history.partnered[player][other] > 0
            if not are_a_pair:
                most = max(most, times)
    return most
