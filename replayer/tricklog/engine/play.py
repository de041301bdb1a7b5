"""Trick play as both games have it: whose turn, what is owed, and who wins."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.options import Rules
from tricklog.engine.seating import Seats
from tricklog.record.cards import JOKER, KNOWN_FACES, SUITS, Card, Cards, Face, Suit, each
from tricklog.record.lines import quickly
from tricklog.record.players import Seat


class Duty(NamedTuple):
    """If you hold any of these, play one of those; else the finding with this code."""

    code: str
    if_holding: Cards
    play: Cards
    # A courtesy gives a warning, and leaves the other cards legal.
    binding: bool = True


class Breach(NamedTuple):
    duty: Duty
    proof: Cards  # what the player held and should have played


@cache
def _orders(players: int, seats: Seats) -> dict[Seat | None, tuple[Seat | None, ...]]:
    orders: dict[Seat | None, tuple[Seat | None, ...]] = {None: (None,) * len(seats)}
    for leader in range(players):
        rest = sorted((seat for seat in seats if seat != leader), key=lambda seat: (seat - leader) % players)
        orders[leader] = (leader, *rest)[: len(seats)]
    return orders


@cache
def _strengths(led: Cards, trumps: Cards, tops: tuple[Card, ...]) -> dict[Card, int]:
    strengths = {card: card.bit_length() + 100 * bool(card & trumps) for card in each(led | trumps)}
    return strengths | {
        card: 300 - place for place, card in enumerate(tops) if card & (trumps | JOKER) and card in strengths
    }


class TrickRules:
    """How the tricks of one hand are played. Each game adds its duties."""

    suits: dict[Suit, Cards] = SUITS
    trumps: Cards = 0
    tops: tuple[Card, ...] = (JOKER,)  # cards that rank above the ace, highest first
    free_joker = False  # the joker belongs to no suit

    def __init__(self, rules: Rules, seats: Seats, tricks: int) -> None:
        self.rules = rules
        self.seats = seats
        self.tricks = tricks
        self.order = _orders(rules.players, seats)

    def duties(self, position: "Position") -> tuple[Duty, ...]:
        """What the player on turn owes, most binding first. Each narrows the choice left by those before."""
        return (Duty("revoke", position.led, position.led),)

    def namings(self, position: "Position") -> tuple[Suit | None, ...]:
        """The suits that the player on turn may name for the joker."""
        return (None,)

    def joker_loses(self, position: "Position", joker: Face) -> bool | None:
        return False

    def suit_led(self, face: Face) -> Cards:
        """The cards that follow this lead. None do if it obliges nobody, or its suit is not known."""
        if face.named and self.free_joker:
            return self.suits[face.named]
        for suit in self.suits.values():
            if face.cards & suit:
                return suit if face.cards & suit == face.cards else 0
        return 0

    def strengths(self, led: Cards) -> dict[Card, int]:
        """How high each card stands in a trick. Cards that cannot win are left out."""
        return _strengths(led | JOKER if self.free_joker else led, self.trumps, self.tops)

    def best_place(self, trick: tuple[Face, ...], led: Cards) -> int:
        """The place of the best card in a trick whose cards are all known."""
        strengths = self.strengths(led)
        best = highest = -1
        for place, (cards, _) in enumerate(trick):
            if (strength := strengths.get(cards, 0)) > highest:
                best, highest = place, strength
        return best

    def winning(self, trick: tuple[Face, ...], joker_loses: bool | None) -> tuple[int, ...]:
        """The places in a trick whose card may be the best: just one, unless something is unknown."""
        if joker_loses is False and KNOWN_FACES.issuperset(trick):
            return (self.best_place(trick, self.suit_led(trick[0])),)
        cards = [face.cards for face in trick]
        places = {0} if self.free_joker and cards[0] & JOKER else set()
        for suit in self.suits.values():
            if cards[0] & suit:
                table = self.strengths(suit)
                options = [[table.get(card, 0) for card in each(may)] for may in (cards[0] & suit, *cards[1:])]
                for may, ranks in zip(cards[1:], options[1:], strict=True):
                    if may & JOKER and joker_loses is not False:
                        ranks[:1] = [0] if joker_loses else [0, ranks[0]]
                floor = max(min(ranks) for ranks in options)
                places |= {place for place, ranks in enumerate(options) if max(ranks) >= floor}
        return tuple(sorted(places))


class Position(NamedTuple):
    """The table between two cards. It takes an illegal card too, because records hold them."""

    play: TrickRules
    holdings: tuple[Holding, ...]
    leader: Seat | None
    number: int = 1  # of the trick in progress
    trick: tuple[Face, ...] = ()
    led: Cards = 0
    gone: Cards = 0  # every card that may have been played to an earlier trick
    suits_led: Cards = 0  # the suits certainly led to one
    joker_loses: bool | None = False
    takers: Seats = ()  # who may have won the trick before

    @property
    def turn(self) -> Seat | None:
        return self.play.order[self.leader][len(self.trick)]

    @property
    def over(self) -> bool:
        return self.number > self.play.tricks

    @property
    def open(self) -> bool:
        """Whether every card still to be played is known, and whose turn it is."""
        known = all(face.known for face in self.trick) and self.joker_loses is not None
        return known and self.leader in self.play.seats and not any(self.holdings[s].unknown for s in self.play.seats)

    def legal(self) -> Cards:
        """The cards that the player on turn may play, of those that they may hold."""
        assert self.turn is not None
        sure = self.holdings[self.turn].known
        cards = self.holdings[self.turn].possible
        for duty in self.play.duties(self):
            if duty.binding and sure & duty.if_holding:
                sure &= duty.play
                cards &= duty.play
        return cards

    def choices(self) -> Iterator[Face]:
        """The legal cards, with the joker once for each suit that may be named."""
        for card in each(self.legal()):
            yield from (Face(card, suit) for suit in (self.play.namings(self) if card == JOKER else (None,)))

    def breach(self, face: Face) -> Breach | None:
        """The first duty that this play certainly breaks."""
        play = self.play
        seat = play.order[self.leader][len(self.trick)]
        if seat is None:
            return None
        known, unknown = self.holdings[seat]
        cards = face.cards
        for duty in play.duties(self):
            proof = known & duty.if_holding
            if unknown and not proof:
                proof = next((may for may in unknown if not may & ~duty.if_holding), 0)
            if proof and not cards & duty.play:
                return Breach(duty, proof)
            if proof or cards & duty.if_holding:
                known &= duty.play
                unknown = unknown and tuple(may for may in unknown if not may & ~duty.play)
        return None

    def after(self, face: Face) -> "Position":
        play, holdings, leader, number, trick, led, gone, suits_led, joker_loses, takers = self
        order, cards = play.order[leader], face.cards
        seat = order[len(trick)]
        if not trick:
            led = play.suit_led(face)
        elif cards & JOKER and joker_loses is False:
            joker_loses = play.joker_loses(self, face)
        if seat is not None:
            held = list(holdings)
            held[seat] = held[seat].without(cards)
            holdings = tuple(held)
        trick += (face,)
        if len(trick) < len(order):
            return quickly(Position, (play, holdings, leader, number, trick, led, gone, suits_led, joker_loses, takers))

        played = options = 0
        for cards, _ in trick:
            played |= cards
            options += cards.bit_count()
        if leader is None:
            takers = play.seats
            holdings = tuple(own.without(played) if s in takers else own for s, own in enumerate(holdings))
        elif joker_loses is False and options == len(trick):
            takers = (order[play.best_place(trick, led)] or 0,)
        else:
            takers = tuple(order[place] or 0 for place in play.winning(trick, joker_loses))
        winner = takers[0] if len(takers) == 1 else None
        gone, suits_led = gone | played, suits_led | led
        return quickly(Position, (play, holdings, winner, number + 1, (), 0, gone, suits_led, False, takers))
