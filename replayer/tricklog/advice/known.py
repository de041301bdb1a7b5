"""All that one seat knows at one moment. Advice is given this and a seed, so it cannot look at a hidden card."""

from dataclasses import replace
from typing import NamedTuple

from tricklog.advice.dealer import Dealer
from tricklog.engine.actions import Action, CallPartner, Contract, Lead
from tricklog.engine.five_hundred.auction import Auction
from tricklog.engine.hand import HandState, Phase
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.knowledge import exposed, seen_by
from tricklog.engine.play import Position, Trick
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats
from tricklog.record.cards import JOKER, SUITS, Cards, Face, Suit, each, union
from tricklog.record.players import Seat

_MOST_PLACED_EXACTLY = 6  # of the cards that were played and not recorded


class NotKnown(ValueError):
    """The record lacks something that the player knew."""


class HidingPlace(NamedTuple):
    """Where some unseen cards are: with a player, played by one and not recorded, or else out of play."""

    size: int
    allowed: Cards
    holder: Seat | None = None
    player: Seat | None = None
    taker: Seat | None = None


class Layout(NamedTuple):
    """Where the cards are, as far as the seat can tell."""

    held: tuple[Cards, ...]
    played: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    aside: Cards
    lacks: tuple[Cards, ...]  # what each has shown everyone that they do not hold
    places: tuple[HidingPlace, ...]  # each hand; forgotten cards; those never dealt; and the kitty or discard
    needs: tuple[tuple[int, Cards], ...]  # places that must have one of some cards

    def dealer(self) -> Dealer:
        return Dealer([own[:2] for own in self.places], self.needs)


class Known(NamedTuple):
    rules: Rules
    totals: Row
    seat: Seat
    phase: Phase
    dealer: Seat | None
    layout: Layout
    legal: tuple[Action, ...]
    receivers: Seats  # for each card of a whole pass, how many seats along it goes
    given: tuple[Cards, ...]  # those of this seat's pass that are chosen already
    auction: Auction | None
    contract: Contract | None
    call: CallPartner | None
    joker: Suit | None
    takers: Seats  # of each trick so far
    leader: Seat | None
    trick: tuple[Face, ...]
    joker_loses: bool
    suits_led: Cards


def known_to(state: HandState, seat: Seat, totals: Row) -> Known:
    """For the seat on turn."""
    state = _with_small_cards(state, seat)
    contract, position = state.contract, state.position
    if contract and contract.bid and contract.declarer is None:
        raise NotKnown("the record does not say which partner declared")
    if state.holdings[seat].unknown:
        got = ", with any that they were passed" if state.passes else ""
        got = ", with the kitty and the discard" if contract and contract.declarer == seat else got
        raise NotKnown(f"their own cards are not all recorded{got}")
    if any(state.holdings[owner].unknown for owner in exposed(state, len(state.tricks))):
        raise NotKnown("the cards that the declarer laid open are not recorded; write all ten on a Held line")
    if any(len(trick.takers) != 1 for trick in state.tricks):
        raise NotKnown("the record does not show who won each earlier trick")
    if position and not all(face.known for face in position.trick):
        raise NotKnown(f"the suit that was led to trick {position.number} is not recorded")
    if (
        position
        and state.rules.calls_a_partner
        and contract
        and contract.bid
        and contract.bid.tricks
        and not state.call
    ):
        raise NotKnown("the call for a partner is not recorded")
    if state.phase == "play" and (position is None or position.turn is None):
        raise NotKnown("the record does not show whose turn it is")
    if state.phase == "bid" and getattr(state, "auction", None) is None:
        state = state.after(Lead(seat))  # with no dealer named, they are taken to call first
    passing = isinstance(state, HeartsHand) and state.phase == "pass" and state
    legal = state.legal() if state.phase != "pass" else []
    if position and position.number == 1 and not position.trick and state.rules.opens_with_lowest_club:
        legal = legal[-1:]
    return Known(
        state.rules,
        totals,
        seat,
        state.phase,
        state.dealer,
        layout_for(state, seat),
        tuple(legal),
        tuple(to for to in passing.receivers(0) for _ in range(passing.pass_size)) if passing else (),
        tuple(face.cards for give in state.passes if passing and give.seat == seat for face in give.cards.faces),
        getattr(state, "auction", None),
        contract and contract._replace(partner=None),
        state.call,
        state.joker,
        tuple(trick.takers[0] for trick in state.tricks),
        position and position.leader,
        position.trick if position else (),
        bool(position and position.joker_loses),
        position.suits_led if position else 0,
    )


def _with_small_cards(state: HandState, seat: Seat) -> HandState:
    """A forgotten card in the trick on the table is taken for the lowest that it could be, in the suit led."""
    position = state.position
    if position is None or not position.led or all(face.known for face in position.trick):
        return state
    places = layout_for(state, seat).places
    free, order = union(own.allowed for own in places), position.play.strengths(position.led)
    faces = []
    for face in position.trick:
        fits = face.cards & free & position.led or face.cards & free
        faces.append(
            face if face.known or not fits else Face(min(each(fits), key=lambda own: (order.get(own, 0), own)))
        )
        free &= ~faces[-1].cards
    return replace(state, position=position._replace(trick=tuple(faces)))


def layout_for(state: HandState, seat: Seat) -> Layout:
    knows, rules, seats = seen_by(state, seat), state.rules, state.rules.seating.seats
    held = [own.known for own in knows.holdings]
    sizes = [len(own.unknown) for own in knows.holdings]
    if state.phase == "pass":  # the cards are taken as dealt, until all have passed
        held = [state.dealt[own].known if own == seat else 0 for own in seats]
        sizes = [rules.hand_size - own.bit_count() for own in held]
    played, piles, forgotten = _tricks(state)
    lacks, needs = _shown(state)
    gone = union((*played, *piles))

    # Cards that are known to have reached a player, and have not been played.
    reached = [(give.to, give.cards.known) for give in knows.passes if give.seat == seat and state.phase != "pass"]
    if state.contract and (state.joker or state.phase == "joker"):
        reached.append((state.contract.declarer, JOKER))
    if state.position and state.position.number == 1 and not state.position.trick and not rules.kitty_size:
        clubs = rules.pack & SUITS["C"]
        reached.append((state.position.leader, clubs & -clubs if rules.opens_with_lowest_club else 0))
    for holder, cards in reached:
        new = cards & ~gone & ~union(held)
        may_be_gone = any(own.player in (holder, None) and own.allowed & new for own in forgotten)
        if holder is not None and not may_be_gone and new.bit_count() <= sizes[holder]:
            held[holder], sizes[holder] = held[holder] | new, sizes[holder] - new.bit_count()

    aside = knows.discard.known if knows.discard else knows.kitty.known if knows.kitty else 0
    aside &= ~gone & ~union(held) if knows.discard is None or knows.discard.known else 0
    unseen = rules.pack & ~union((*held, gone, aside))
    forgotten = [own._replace(allowed=own.allowed & unseen or unseen) for own in forgotten]
    undealt = HidingPlace(rules.pack.bit_count() - rules.players * rules.hand_size - rules.kitty_size, unseen)
    rest = HidingPlace(unseen.bit_count() - sum(sizes) - len(forgotten) - undealt.size, unseen)

    # Someone who has revoked has shown a void that is not one. They are believed until no deal fits.
    for doubted in ((), *((own,) for own in seats), seats):
        hands = [HidingPlace(sizes[own], unseen & ~(0 if own in doubted else lacks[own]), own) for own in seats]
        wanted = tuple((own, cards & unseen) for own, cards in needs if not held[own] & cards and sizes[own])
        layout = Layout(tuple(held), played, piles, aside, lacks, (*hands, *forgotten, undealt, rest), wanted)
        if rest.size >= 0 and layout.dealer().count:
            return layout
    raise NotKnown("no deal fits the cards that are recorded")


def _every_trick(state: HandState) -> list[Trick]:
    position = state.position
    return [*state.tricks, Trick(position.leader, position.trick, ())] if position else []


def _tricks(state: HandState) -> tuple[tuple[Cards, ...], tuple[Cards, ...], list[HidingPlace]]:
    """The cards that each has played and taken, and a place for each that is not recorded."""
    played, piles, forgotten = [0] * state.rules.players, [0] * state.rules.players, []
    tricks = _every_trick(state)
    are_few = sum(not face.known for trick in tricks for face in trick.faces) <= _MOST_PLACED_EXACTLY
    for leader, faces, takers, _ in tricks:
        assert state.position
        play, taker = state.position.play, takers[0] if len(takers) == 1 else None
        plays = [*zip(play.players(leader), faces, strict=False)]
        strengths = play.strengths(play.suit_led(faces[0])) if faces else {}
        best = next((strengths.get(face.cards) for player, face in plays if player == taker and are_few), None)
        higher = union(card for card, strength in strengths.items() if best and strength > best)
        for player, face in plays:
            if not face.known:
                forgotten.append(HidingPlace(1, face.cards & ~higher, None, player, taker))
            elif player is None:
                piles[taker or 0] |= face.cards
            else:
                played[player] |= face.cards
            if face.known and taker is not None:
                piles[taker] |= face.cards
    return tuple(played), tuple(piles), forgotten


def _shown(state: HandState) -> tuple[tuple[Cards, ...], list[tuple[Seat, Cards]]]:
    """What the play has shown each to lack, and the suits of which it has shown one to hold some."""
    lacks: list[list[Cards]] = [[] for _ in state.rules.seating.seats]
    needs: list[tuple[Seat, Cards]] = []
    gone = 0
    for number, (leader, faces, takers, _) in enumerate(_every_trick(state), 1):
        assert state.position
        play, on_table = state.position.play, 0
        for place, (seat, face) in enumerate(zip(play.players(leader), faces, strict=False)):
            led = play.suit_led(faces[0]) if place else None
            if seat is not None:
                needs = [own for own in needs if own[0] != seat or not own[1] & face.cards]
                lacks[seat] = [cards for cards in lacks[seat] if face.cards & ~cards]
                lacks[seat] += _implied(state.position, face, number, led, on_table, gone)
            if seat is not None and led and face.cards == JOKER and play.open_to_objection:
                suit = SUITS[face.named] if face.named else led
                if (takers == (seat,)) if takers else not state.position.joker_loses:
                    lacks[seat].append(suit)
                elif len(takers) <= 1:
                    needs.append((seat, suit))
            if number == 1 and not place and face.known and state.rules.opens_with_lowest_club:
                for own in lacks if face.cards & SUITS["C"] else ():
                    own.append(face.cards - 1)
            on_table |= face.cards if face.known else 0
        gone |= union(face.cards for face in faces)
    return tuple(map(union, lacks)), needs


def _implied(
    position: Position, face: Face, number: int, led: Cards | None, on_table: Cards, gone: Cards
) -> list[Cards]:
    """The cards that a player cannot have held, if this play was legal."""
    lacks, allowed = [], position.play.rules.pack
    for duty in position.play.duties(number, led, on_table, gone):
        if duty.binding and duty.case != "wrong-first-lead" and not face.cards & duty.play:
            lacks.append(duty.if_holding & allowed)
        elif duty.binding and duty.case != "wrong-first-lead" and not face.cards & ~duty.if_holding:
            allowed &= duty.play
    return lacks
