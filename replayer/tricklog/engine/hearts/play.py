"""Trick play in Hearts."""

from functools import lru_cache

from tricklog.engine.hearts.cards import HEART_CARDS, QUEEN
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
    # Each unknown card of the kitty may be one more of the lowest clubs.
    for _ in range(len(kitty.unknown) + 1):
        lowest = clubs & -clubs
        cards |= lowest
        clubs ^= lowest
        if not lowest & kitty.possible:
            break
    return cards


class HeartsPlay(TrickRules):
    changes_duties = ABOVE_QUEEN

    def __init__(self, rules: Rules, opening: Cards) -> None:
        super().__init__(rules, rules.seating.seats)
        self.opening = opening
        self.breaking = {"heart": HEART_CARDS, "queen": HEART_CARDS | QUEEN, "off": 0}[rules.hearts.break_hearts]
        # There are few situations, so their duties are worked out once, in lists that are indexed by a bool.
        both = (False, True)
        self._leading = [[self._to_lead(is_first, is_unbroken) for is_unbroken in both] for is_first in both]
        self._following = {
            led: [[self._to_follow(led, is_first, queen_is_beaten) for queen_is_beaten in both] for is_first in both]
            for led in (0, *SUITS.values())
        }

    def duties(self, number: int, led: Cards | None, on_table: Cards, gone: Cards) -> tuple[Duty, ...]:
        if led is None:
            return self._leading[number == 1][not gone & self.breaking]
        return self._following[led][number == 1][on_table & ABOVE_QUEEN != 0]

    def _to_lead(self, is_first: bool, is_unbroken: bool) -> tuple[Duty, ...]:
        options = self.rules.hearts
        duties = []
        if is_first:
            duties.append(Duty("wrong-first-lead", if_holding=ANY, play=self.opening))
            duties += self._to_first_trick()
        if is_unbroken and self.breaking:
            not_hearts = ANY & ~SUITS["H"]
            forcing = not_hearts if options.queen_lead == "forced" else not_hearts & ~QUEEN
            duties.append(Duty("hearts-not-broken", if_holding=forcing, play=not_hearts))
            if options.early_queen == "off":
                duties.append(Duty("hearts-not-broken/queen", if_holding=not_hearts & ~QUEEN, play=ANY & ~QUEEN))
        return tuple(duties)

    def _to_follow(self, led: Cards, is_first: bool, queen_is_beaten: bool) -> tuple[Duty, ...]:
        if not led:  # the suit of the lead is not known
            return ()
        duties = [Duty("revoke/suit", if_holding=led, play=led)]
        if is_first:
            duties += self._to_first_trick()
        queen_rule = self.rules.hearts.queen_rule
        if queen_rule != "off" and (queen_is_beaten or led != _SPADES):
            duties.append(Duty("queen-withheld", if_holding=QUEEN, play=QUEEN, binding=queen_rule == "required"))
        return tuple(duties)

    def _to_first_trick(self) -> list[Duty]:
        if self.rules.hearts.first_trick_points == "on":
            return []
        harmless = ANY & ~self.rules.penalty_cards
        return [Duty("first-trick-points", if_holding=harmless, play=harmless)]


hearts_play = lru_cache(256)(HeartsPlay)
