"""Passing and trick play in Hearts."""

from functools import cache

from tricklog.engine.hearts.options import HEART_CARDS, PENALTY_CARDS, QUEEN, deal_sizes
from tricklog.engine.holding import Holding
from tricklog.engine.options import Rules
from tricklog.engine.play import Duty, Position, TrickRules
from tricklog.record.cards import ANY, SUITS, Cards, each, of_ranks
from tricklog.record.players import Seat

_SPADES = SUITS["S"]
ABOVE_QUEEN = of_ranks("AK", "S")


def direction(rules: Rules, hand: int) -> str:
    cycle: tuple[str, ...] = rules["passing"]
    return cycle[(hand - 1) % len(cycle)]


def passes_to(rules: Rules, hand: int, seat: Seat) -> Seat | None:
    places = {"left": 1, "right": -1, "across": rules.players // 2}.get(direction(rules, hand))
    return (seat + places) % rules.players if places else None


def opening_cards(rules: Rules, kitty: Holding) -> Cards:
    """The cards that may be the lowest club dealt; any card, if the rules do not call for it."""
    if rules["first-lead"] != "lowest-club":
        return ANY
    clubs = deal_sizes(rules)[0] & SUITS["C"] & ~kitty.known
    cards = 0
    for _ in range(len(kitty.unknown) + 1):
        lowest = clubs & -clubs
        cards |= lowest
        clubs ^= lowest
        if not lowest & kitty.possible:
            break
    return cards


def breaking_cards(rules: Rules) -> Cards:
    return {"heart": HEART_CARDS, "queen": PENALTY_CARDS, "off": 0}[rules["break-hearts"]]


class HeartsPlay(TrickRules):
    def __init__(self, rules: Rules, opening: Cards = ANY) -> None:
        super().__init__(rules, tuple(range(rules.players)), deal_sizes(rules)[1])
        self.opening = opening
        self.breaking = breaking_cards(rules)
        self._duties = _duties(rules, opening)

    def duties(self, position: Position) -> tuple[Duty, ...]:
        led = position.led
        if not position.trick:
            return self._duties[position.number == 1][not position.gone & self.breaking][None]
        covered = led == _SPADES and any(not face.cards & ~ABOVE_QUEEN for face in position.trick)
        return self._duties[position.number == 1][covered][led]


@cache
def _duties(rules: Rules, opening: Cards) -> list[list[dict[Cards | None, tuple[Duty, ...]]]]:
    """By first trick or not; then hearts unbroken, or Q♠ covered; then the suit led, or None for the leader."""

    def by_suit(first: bool, flag: bool) -> dict[Cards | None, tuple[Duty, ...]]:
        leading = _to_lead(rules, opening if first else None, unbroken=flag)
        return {None: leading, 0: (), **{led: _to_follow(rules, first, led, covered=flag) for led in SUITS.values()}}

    return [[by_suit(first, flag) for flag in (False, True)] for first in (False, True)]


def _no_points(rules: Rules) -> list[Duty]:
    harmless = ANY & ~PENALTY_CARDS
    return [Duty("first-trick-points", harmless, harmless)] if rules["first-trick-points"] == "off" else []


def _to_lead(rules: Rules, opening: Cards | None, unbroken: bool) -> tuple[Duty, ...]:
    duties = [Duty("wrong-first-lead", ANY, opening), *_no_points(rules)] if opening else []
    if unbroken and breaking_cards(rules):
        others = ANY & ~SUITS["H"]
        duties.append(Duty("hearts-not-broken", others if rules["queen-lead"] == "forced" else others ^ QUEEN, others))
    return tuple(duties)


def _to_follow(rules: Rules, first: bool, led: Cards, covered: bool) -> tuple[Duty, ...]:
    duties = [Duty("revoke", led, led), *(_no_points(rules) if first else [])]
    if rules["queen-rule"] != "off" and (covered or led != _SPADES):
        duties.append(Duty("queen-withheld", QUEEN, QUEEN, binding=rules["queen-rule"] == "required"))
    return tuple(duties)


def opener(play: HeartsPlay, holdings: tuple[Holding, ...], dealer: Seat | None) -> Seat | None:
    """Who is due to lead to the first trick, if that is known."""
    if play.opening == ANY:
        return None if dealer is None else (dealer + 1) % play.rules.players
    cards = list(each(play.opening))
    return next((seat for seat, held in enumerate(holdings) if all(held.known & card for card in cards)), None)
