"""The words that differ between the games."""

from collections.abc import Callable
from typing import NamedTuple

from tricklog.record.keywords import FIVE_HUNDRED, HEARTS
from tricklog.replay.cards.steps import TrickLine
from tricklog.replay.report import HandReport
from tricklog.views.words import five_hundred, hearts


class Words(NamedTuple):
    counting: str  # what a side's running count is of
    title: Callable[[HandReport], str]
    events: Callable[[HandReport, TrickLine], list[str]]
    scoring: Callable[[HandReport], list[str]]


_WORDS = {
    HEARTS: Words("point", hearts.title, hearts.events, hearts.scoring),
    FIVE_HUNDRED: Words("trick", five_hundred.title, five_hundred.events, five_hundred.scoring),
}


def words_of(hand: HandReport) -> Words:
    return _WORDS[hand.rules.game]
