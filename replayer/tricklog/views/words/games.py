"""The words that differ between the games."""

from collections.abc import Callable
from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS
from tricklog.replaying.cards.steps import TrickLine
from tricklog.replaying.report import HandReport
from tricklog.views.words import five_hundred, hearts, options


class Words(NamedTuple):
    counting: str  # what a side's running count is of
    title: Callable[[HandReport], str]
    events: Callable[[HandReport, TrickLine], list[str]]
    scoring: Callable[[HandReport], list[str]]
    outcome: Callable[[HandReport], list[str]]  # how the hand came out, without its score
    rule: Callable[[HandReport], str]  # by which it is scored
    basics: tuple[str, ...]  # the rules that no option changes


WORDS = {
    HEARTS: Words("point", hearts.title, hearts.events, hearts.scoring, hearts.scoring, hearts.rule, hearts.BASICS),
    FIVE_HUNDRED: Words(
        "trick",
        five_hundred.title,
        five_hundred.events,
        five_hundred.scoring,
        five_hundred.result,
        five_hundred.rule,
        five_hundred.BASICS,
    ),
}


def words_of(hand: HandReport) -> Words:
    return WORDS[hand.rules.game]


def plain_rules(rules: Rules) -> dict[str, list[str]]:
    """A page to pin up, by its headings."""
    own = options.house_rules(rules)
    usual = [options.sentence(rules, name) for name in options.in_force(rules) if name not in own]
    return {
        "Our house rules": [options.sentence(rules, name) for name in own],
        "The game": [*WORDS[rules.game].basics, *usual],
    }
