"""Trick play in Five Hundred: trumps, the bowers, and the joker without trumps."""

from copy import copy

from tricklog.engine.five_hundred.auction import Contract
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.options import Rules
from tricklog.engine.play import Duty, Position, TrickRules
from tricklog.engine.seating import Seats, seating
from tricklog.record.cards import CARDS, JOKER, SUITS, Card, Face, Suit
from tricklog.record.players import Seat

_SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}


def left_bower(trumps: Suit) -> Card:
    return CARDS["J" + _SAME_COLOUR[trumps]]


def is_played(contract: Contract, rules: Rules) -> bool:
    return contract.bid is not None or rules["all-pass"] == "no-trumps"


def exchanges(contract: Contract, rules: Rules) -> bool:
    return contract.bid is not None and rules["kitty"] == "exchange"


def may_name_joker(contract: Contract, rules: Rules) -> bool:
    """Whether a declarer who holds the joker may give it a suit before the first trick."""
    return rules["joker"] == "australian" and contract.bid is not None and contract.bid.trumps is None


def playing_seats(contract: Contract, rules: Rules) -> Seats:
    table = seating(rules)
    if contract.bid and contract.bid.is_misere and contract.declarer is not None:
        return tuple(s for s in table.seats if s == contract.declarer or s not in table.team(contract.declarer))
    return table.seats


def opener(contract: Contract, rules: Rules, dealer: Seat | None) -> Seat | None:
    """Who is due to lead to the first trick, if that is known."""
    return contract.declarer if contract.bid or dealer is None else seating(rules).left(dealer)


class FiveHundredPlay(TrickRules):
    def __init__(self, rules: Rules, contract: Contract, joker_suit: Suit | None = None) -> None:
        super().__init__(rules, playing_seats(contract, rules), TRICKS)
        self.contract = contract
        self.misere = contract.bid is not None and contract.bid.is_misere
        trumps = contract.bid.trumps if contract.bid else None
        self.joker_suit = trumps or joker_suit
        self.free_joker = self.joker_suit is None
        self.left_bower = left_bower(trumps) if trumps else 0
        if self.joker_suit:
            self.suits = {suit: cards & ~self.left_bower for suit, cards in SUITS.items()}
            self.suits[self.joker_suit] |= JOKER | self.left_bower
        if trumps:
            self.trumps = self.suits[trumps]
            self.tops = (JOKER, CARDS["J" + trumps], self.left_bower)
        self.open_to_objection = self.free_joker and rules["joker"] == "objection" and not self.misere

    def with_bower_mistaken(self) -> "FiveHundredPlay":
        """These rules as a table plays them that takes the left bower for a card of its printed suit."""
        mistaken = copy(self)
        mistaken.trumps = self.trumps & ~self.left_bower
        mistaken.suits = {suit: mistaken.trumps if cards & mistaken.trumps else cards for suit, cards in SUITS.items()}
        return mistaken

    def duties(self, position: Position) -> tuple[Duty, ...]:
        led, rule = position.led, self.rules["joker"]
        if not (self.free_joker and led):
            return super().duties(position)
        if rule in ("objection", "any-time"):
            return (Duty("revoke", led, led | JOKER),)
        must_play_joker = (Duty("revoke", JOKER, JOKER),) if rule == "australian" and self.misere else ()
        return super().duties(position) + must_play_joker

    def namings(self, position: Position) -> tuple[Suit | None, ...]:
        if not self.free_joker or position.number == self.tricks:
            return (None,)
        if position.trick:
            others = (suit for suit, cards in SUITS.items() if cards != position.led)
            return (None, *others) if self.open_to_objection else (None,)
        barred = position.suits_led if self.rules["joker"] == "australian" else 0
        return tuple(suit for suit, cards in SUITS.items() if not cards & barred)

    def naming_fault(self, position: Position, joker: Face) -> str | None:
        """The finding's code, if the joker may not be played with this suit named, or with none."""
        if not self.free_joker:
            return None if joker.named in (None, self.joker_suit) else "joker-misplayed"
        if position.trick or position.number == self.tricks or joker.named in self.namings(position):
            return None
        return "joker-misplayed" if joker.named else "joker-unnamed"

    def joker_loses(self, position: Position, joker: Face) -> bool | None:
        if not self.open_to_objection:
            return False
        suit = SUITS[joker.named] if joker.named else position.led
        if position.turn is None or not suit or not joker.known:
            return None
        return position.holdings[position.turn].without(JOKER).holds(suit)
