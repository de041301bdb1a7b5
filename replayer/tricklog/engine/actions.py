"""All that can be done in a hand."""

from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.seating import Side
from tricklog.record.calls import Call
from tricklog.record.cards import Card, Face, Suit
from tricklog.record.players import Seat


class Give(NamedTuple):
    """Some or all of a player's pass."""

    seat: Seat
    to: Seat | None
    cards: Holding


class Bid(NamedTuple):
    seat: Seat
    call: Call


class Contract(NamedTuple):
    """What is being played. With no bid, all passed. As an action, it stands for the auction."""

    bid: Call | None = None
    side: Side | None = None  # the column that the contract is scored in
    declarer: Seat | None = None  # None where only the side is known
    partner: Seat | None = None  # among five, where it is said: the declarer again, if they play alone

    @property
    def sides(self) -> tuple[Side, ...]:
        """The columns that win or lose by it. Among five, each seat is a column."""
        if self.side is None:
            return ()
        if self.partner is None or self.partner == self.side:
            return (self.side,)
        return (self.side, self.partner)

    @property
    def avoids_tricks(self) -> bool:
        return self.bid is not None and self.bid.avoids_tricks


class Discard(NamedTuple):
    cards: Holding


class CallPartner(NamedTuple):
    """Among five, the declarer calls a card or names a player. With neither, they play alone."""

    card: Card = 0
    seat: Seat | None = None


class NameJoker(NamedTuple):
    suit: Suit | None


class Lead(NamedTuple):
    """Who leads to the next trick or opens the auction, whoever was due to. None is a player not known."""

    seat: Seat | None


class Play(NamedTuple):
    face: Face


class Claim(NamedTuple):
    seat: Seat
    tricks: int | None  # None is all the rest


class ChooseMoon(NamedTuple):
    way: str


Action = Give | Bid | Contract | Discard | CallPartner | NameJoker | Lead | Play | Claim | ChooseMoon


def as_written(action: Action, names: tuple[str, ...]) -> Face | Call | str:
    """What stands for a choice in the notation."""
    match action:
        case Give(cards=cards) | Discard(cards):
            return Face(cards.known)
        case Play(word) | Bid(call=word) | ChooseMoon(word) | NameJoker(word):
            return word or "unnamed"
        case CallPartner(seat=int(seat)):
            return names[seat]
        case CallPartner(card):
            return Face(card) if card else "none"
    raise ValueError(f"{action} is not one of a player's choices")
