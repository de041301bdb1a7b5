"""Trick play as both games have it: whose turn, what is owed, and who wins."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.cards import ANY, FACE_OF, JOKER, KNOWN_FACES, SUITS, Card, Cards, Face, Suit, each, union
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

# A trick as it is written: who led, if that is said; the cards; and whatever its reader keeps with them.
Led = tuple[Seat | None, tuple[Face, ...], object]


@dataclass(frozen=True, slots=True)
class Duty:
    """If you hold any of these, play one of those; else the finding of this case."""

    case: str
    if_holding: Cards
    play: Cards
    # A courtesy gives a warning, and leaves the other cards legal.
    binding: bool = True


class Breach(NamedTuple):
    what: Fact
    proof: Cards = 0  # what the player held and should have played
    binding: bool = True


class Trick(NamedTuple):
    leader: Seat | None
    faces: tuple[Face, ...]
    takers: Seats  # who may have won it
    known: Cards = 0  # its cards, as far as they are known


class TrickRules:
    """How the tricks of one hand are played. Each game adds its duties."""

    suits: dict[Suit, Cards] = SUITS
    trumps: Cards = 0
    tops: tuple[Card, ...] = (JOKER,)  # cards that rank above the ace, highest first
    free_joker = False  # the joker belongs to no suit
    open_to_objection = False  # it may lose
    opening: Cards = ANY  # the cards that may be due at the first lead
    telling: Cards = 0  # the only cards in a trick that change what is owed to it
    minds_renounces = False  # what a player has failed to follow bears on a later play
    breaking: Cards = 0  # the cards that free hearts to be led

    def __init__(self, rules: Rules, seats: Seats) -> None:
        self.rules = rules
        self.seats = seats
        self.tricks = rules.hand_size
        # Who plays each card of a trick, by who leads it.
        self.order: dict[Seat, Seats] = {}
        for leader in range(rules.players):
            rest = sorted((seat for seat in seats if seat != leader), key=lambda seat: (seat - leader) % rules.players)
            self.order[leader] = (leader, *rest)[: len(seats)]
        self.followers = {card: suit for suit in self.suits.values() for card in each(suit)}
        # For each suit led, the sets of cards that can win, best first. Within a set the highest card is best.
        tops = [card for card in self.tops if self.free_joker or card & self.trumps]
        self.ranks = {led: (*tops, self.trumps, led) if tops else (led,) for led in (0, *self.suits.values())}

    def strengths(self, led: Cards) -> dict[Card, int]:
        """How high each card stands in a trick. Cards that cannot win are left out."""
        ranks = enumerate(reversed(self.ranks[led]))
        return {card: 100 * rank + card.bit_length() for rank, cards in ranks for card in each(cards)}

    def players(self, leader: Seat | None) -> tuple[Seat | None, ...]:
        return (None,) * len(self.seats) if leader is None else self.order[leader]

    @abstractmethod
    def duties(self, number: int, led: Cards | None, on_table: Cards, gone: Cards) -> tuple[Duty, ...]:
        """What a player owes to a trick, most binding first. Each narrows the choice left by those before.

        `led` is None for the leader, `on_table` is the cards known to be in the trick, and `gone` is as in Position.
        """

    def misnaming(self, position: "Position", joker: Face) -> Breach | None:
        return None

    def namings(self, position: "Position") -> tuple[Suit | None, ...]:
        """The suits that the player on turn may name for the joker."""
        return (None,)

    def joker_loses(self, position: "Position", joker: Face) -> bool | None:
        return False

    def suit_of(self, cards: Cards) -> Suit | None:
        return next((suit for suit, whole in self.suits.items() if whole & cards), None)

    def suit_led(self, face: Face) -> Cards:
        """The cards that follow this lead. None do if it obliges nobody, or its suit is not known."""
        if face.named and self.free_joker:
            return self.suits[face.named]
        suit = self.followers.get(face.cards & -face.cards, 0)
        return 0 if face.cards & ~suit else suit

    def best_card(self, trick: Cards, led: Cards) -> Card:
        for cards in self.ranks[led]:
            if trick & cards:
                return 1 << (trick & cards).bit_length() - 1
        return 0

    def winning(self, trick: tuple[Face, ...], joker_loses: bool | None) -> tuple[int, ...]:
        """The places in a trick whose card may be the best: just one, unless something is unknown."""
        cards = [face.cards for face in trick]
        if joker_loses is False and KNOWN_FACES.issuperset(trick):
            return (cards.index(self.best_card(union(cards), self.suit_led(trick[0]))),)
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
    on_table: Cards = 0  # the cards known to be in it
    led: Cards = 0
    gone: Cards = 0  # every card that may have been played to an earlier trick
    suits_led: Cards = 0  # the suits certainly led to one
    joker_loses: bool | None = False
    takers: Seats = ()  # who may have won the trick before
    renounced: frozenset[tuple[Seat, Cards]] = frozenset()  # who has failed to follow which suit, where that matters

    @property
    def turn(self) -> Seat | None:
        return None if self.leader is None else self.play.order[self.leader][len(self.trick)]

    @property
    def over(self) -> bool:
        return self.number > self.play.tricks

    @property
    def open(self) -> bool:
        """Whether every card still to be played is known, and whose turn it is."""
        known = all(face.known for face in self.trick) and self.joker_loses is not None
        return known and self.leader in self.play.seats and not any(self.holdings[s].unknown for s in self.play.seats)

    def duties(self) -> tuple[Duty, ...]:
        return self.play.duties(self.number, self.led if self.trick else None, self.on_table, self.gone)

    def legal(self) -> Cards:
        """The cards that the player on turn may play, of those that they may hold."""
        seat = self.turn
        assert seat is not None
        sure, cards = self.holdings[seat].known, self.holdings[seat].possible
        for duty in self.duties():
            if duty.binding and sure & duty.if_holding:
                sure &= duty.play
                cards &= duty.play
        return cards

    def choices(self) -> list[Face]:
        """The legal cards, with the joker once for each suit that may be named."""
        cards = self.legal()
        jokers = [Face(JOKER, suit) for suit in self.play.namings(self)] if cards & JOKER else []
        return jokers + [FACE_OF[card] for card in each(cards & ~JOKER)]

    def breach(self, face: Face) -> Breach | None:
        """The first duty that this play certainly breaks."""
        seat = self.turn
        if seat is None:
            return None
        known, unknown = self.holdings[seat]
        cards = face.cards
        for duty in self.duties():
            proof = known & duty.if_holding
            if unknown and not proof:
                proof = next((may for may in unknown if not may & ~duty.if_holding), 0)
            if proof and not cards & duty.play:
                what = fact(duty.case, card=face, led=self.play.suit_of(self.led))
                return Breach(what, proof & duty.play, duty.binding)
            if proof or cards & duty.if_holding:
                known &= duty.play
                unknown = unknown and tuple(may for may in unknown if not may & ~duty.play)
        return None

    def after(self, face: Face) -> "Position":
        play, holdings, leader, number, trick, on_table, led, gone, suits_led, joker_loses, takers, renounced = self
        if not trick:
            led = play.suit_led(face)
        elif face.cards & JOKER and joker_loses is False:
            joker_loses = play.joker_loses(self, face)
        if leader is not None:
            seat = play.order[leader][len(trick)]
            holdings = (*holdings[:seat], holdings[seat].without(face.cards), *holdings[seat + 1 :])
            if play.minds_renounces and led and not face.cards & (led | JOKER):
                renounced |= {(seat, led)}
        trick, on_table = (*trick, face), on_table | face.cards if face.known else on_table
        if len(trick) < len(play.seats):
            return Position(
                play, holdings, leader, number, trick, on_table, led, gone, suits_led, joker_loses, takers, renounced
            )

        played = union([face.cards for face in trick])
        if leader is None:
            takers = play.seats
            holdings = tuple(own.without(played) if s in takers else own for s, own in enumerate(holdings))
        else:
            takers = tuple([play.order[leader][place] for place in play.winning(trick, joker_loses)])
        leader = takers[0] if len(takers) == 1 else None
        return Position(
            play, holdings, leader, number + 1, (), 0, 0, gone | played, suits_led | led, False, takers, renounced
        )

    def after_sound_tricks(self, tricks: Iterable[Led]) -> tuple["Position", list[Trick]]:
        """Play whole tricks up to the first that needs a closer look: a breach, a free joker, a card not known.

        It gives what `after` would, with no position between the cards, which makes it several times quicker.
        """
        play, leader, number, gone, suits_led = self.play, self.leader, self.number, self.gone, self.suits_led
        if self.trick or leader is None or play.minds_renounces or any(self.holdings[s].unknown for s in play.seats):
            return self, []
        held, duties, size, done = [holding.known for holding in self.holdings], play.duties, len(play.seats), []
        left, followers, telling = ANY, play.followers, play.telling
        for named_leader, faces, _ in tricks:
            if len(faces) != size or named_leader not in (leader, None):
                break
            led, on_table, seat_of = followers.get(faces[0].cards), 0, {}
            owed = duties(number, None, 0, gone)
            for seat, face in zip(play.order[leader], faces):  # noqa: B905 (the keyword is slow, and the sizes are equal)
                card, allowed = face.cards, held[seat] & left
                for duty in owed:
                    if allowed & duty.if_holding:
                        allowed &= duty.play
                if not allowed & card:
                    break
                on_table |= card
                seat_of[card] = seat
                if seat == leader or card & telling:
                    owed = duties(number, led or 0, on_table, gone)
            if not led or not len(seat_of) == on_table.bit_count() == size:
                break
            if on_table & JOKER and (play.free_joker or any(face.named for face in faces)):
                break
            done.append(Trick(leader, faces, takers := (seat_of[play.best_card(on_table, led)],), on_table))
            leader, number, left, gone, suits_led = (
                takers[0],
                number + 1,
                left ^ on_table,
                gone | on_table,
                suits_led | led,
            )
        if not done:
            return self, []
        holdings = tuple([Holding(known & left, unknown) for known, unknown in self.holdings])
        return Position(play, holdings, leader, number, gone=gone, suits_led=suits_led, takers=takers), done
