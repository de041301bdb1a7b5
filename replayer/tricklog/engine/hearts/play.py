"""Trick play in Hearts."""

from functools import lru_cache

from tricklog.engine.hearts.options import HEART_CARDS, QUEEN
from tricklog.engine.holding import Holding
from tricklog.engine.play import Duty, TrickRules
from tricklog.engine.rules import Rules
from tricklog.record.cards import ANY, SUITS, Cards, of_ranks

_SPADES = SUITS["S"]
ABOVE_QUEEN = of_ranks("AK", "S")


def opening_cards(rules: Rules, kitty: Holding) -> Cards:
    """The cards that may be the lowest club dealt; any card, if the rules do not call for it."""
    if rules.hearts.first_lead != "lowest-club":
        return ANY
    clubs = rules.pack & SUITS["C"] & ~kitty.known
    cards = 0
    for _ in range(len(kitty.unknown) + 1):
        lowest = clubs & -clubs
        cards |= lowest
        clubs ^= lowest
        if not lowest & kitty.possible:
            break
    return cards


class HeartsPlay(TrickRules):
    telling = ABOVE_QUEEN

    def __init__(self, rules: Rules, opening: Cards) -> None:
        super().__init__(rules, rules.seating.seats)
        self.opening = opening
        self.breaking = {"heart": HEART_CARDS, "queen": HEART_CARDS | QUEEN, "off": 0}[rules.hearts.break_hearts]
        harmless = ANY & ~rules.penalty_cards
        self._no_points = (
            [Duty("first-trick-points", harmless, harmless)] if rules.hearts.first_trick_points == "off" else []
        )
        # There are few situations, so their duties are worked out once.
        both = (False, True)
        self._leading = [[self._to_lead(first, unbroken) for unbroken in both] for first in both]
        self._following = {
            led: [[self._to_follow(led, first, covered) for covered in both] for first in both]
            for led in (0, *SUITS.values())
        }

    def duties(self, number: int, led: Cards | None, on_table: Cards, gone: Cards) -> tuple[Duty, ...]:
        if led is None:
            return self._leading[number == 1][not gone & self.breaking]
        return self._following[led][number == 1][on_table & ABOVE_QUEEN != 0]

    def _to_lead(self, first: bool, unbroken: bool) -> tuple[Duty, ...]:
        duties = [Duty("wrong-first-lead", ANY, self.opening), *self._no_points] if first else []
        if unbroken and self.breaking:
            others = ANY & ~SUITS["H"]
            forcing = others if self.rules.hearts.queen_lead == "forced" else others ^ QUEEN
            duties.append(Duty("hearts-not-broken", forcing, others))
            if self.rules.hearts.early_queen == "off":
                duties.append(Duty("hearts-not-broken/queen", others ^ QUEEN, ANY ^ QUEEN))
        return tuple(duties)

    def _to_follow(self, led: Cards, first: bool, covered: bool) -> tuple[Duty, ...]:
        duties = [Duty("revoke/suit", led, led), *(self._no_points if first else [])]
        if self.rules.hearts.queen_rule != "off" and (covered or led != _SPADES):
            duties.append(Duty("queen-withheld", QUEEN, QUEEN, binding=self.rules.hearts.queen_rule == "required"))
        return tuple(duties) if led else ()


hearts_play = lru_cache(256)(HeartsPlay)
