"""Where the cards are as far as one seat can tell, and where those that it has not seen may be."""

from typing import NamedTuple

from tricklog.advice.dealer import Dealer
from tricklog.advice.inference import Inferences, tricks_so_far
from tricklog.engine.hand import HandState
from tricklog.engine.knowledge import Knowledge, seen_by
from tricklog.engine.play import Trick, TrickRules
from tricklog.record.cards import JOKER, SUITS, Cards, union
from tricklog.record.players import Seat

NO_DEAL_FITS = "no deal fits the cards that are recorded"
_MOST_PLACED_EXACTLY = 6  # of the cards that were played and not recorded


class HidingPlace(NamedTuple):
    """Where some unseen cards are: with a player, played by one and not recorded, or else out of play."""

    size: int
    allowed: Cards
    holder: Seat | None = None
    player: Seat | None = None
    taker: Seat | None = None


class Whereabouts(NamedTuple):
    # The cards that the seat can place.
    held: tuple[Cards, ...]
    played: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    aside: Cards
    # The places of the others.
    hands: tuple[HidingPlace, ...]
    forgotten: tuple[HidingPlace, ...]  # one for each card that was played and not recorded
    undealt: HidingPlace
    unseen_aside: HidingPlace  # the kitty or the discard
    lacks: tuple[Cards, ...]  # what each has shown everyone that they do not hold
    needs: tuple[tuple[Seat, Cards], ...]  # hands that must have one of some cards

    @property
    def places(self) -> tuple[HidingPlace, ...]:
        """The hands come first, so a seat is also the index of its place."""
        return (*self.hands, *self.forgotten, self.undealt, self.unseen_aside)

    def dealer(self) -> Dealer:
        return Dealer([(place.size, place.allowed) for place in self.places], self.needs)


class _CardsPlayed:
    """The cards that each seat has played and taken, and a place for each card that is not recorded."""

    def __init__(self, state: HandState) -> None:
        self.played = [0] * state.rules.players
        self.piles = [0] * state.rules.players
        self.forgotten: list[HidingPlace] = []
        if state.position is None:
            return
        tricks = tricks_so_far(state)
        # Each different limit on a forgotten card multiplies the dealer's work, so many are left without one.
        are_few = sum(not face.known for trick in tricks for face in trick.faces) <= _MOST_PLACED_EXACTLY
        for trick in tricks:
            ruled_out = _above_the_winner(state.position.play, trick) if are_few else 0
            self._add(state.position.play, trick, ruled_out)

    @property
    def gone(self) -> Cards:
        return union((*self.played, *self.piles))

    def may_include(self, holder: Seat, cards: Cards) -> bool:
        """Whether this seat may have played one of these cards without its being recorded."""
        return any(place.player in (holder, None) and place.allowed & cards for place in self.forgotten)

    def _add(self, play: TrickRules, trick: Trick, ruled_out: Cards) -> None:
        taker = trick.takers[0] if len(trick.takers) == 1 else None
        for player, face in zip(play.players(trick.leader), trick.faces, strict=False):
            if not face.known:
                self.forgotten.append(HidingPlace(1, face.cards & ~ruled_out, player=player, taker=taker))
                continue
            if player is not None:
                self.played[player] |= face.cards
            if taker is not None:
                self.piles[taker] |= face.cards
            elif player is None:
                self.piles[0] |= face.cards  # nobody is known to have it, but it must count as gone


def _above_the_winner(play: TrickRules, trick: Trick) -> Cards:
    """The cards that would have beaten the one that won this trick, if that one is recorded."""
    if not trick.faces or len(trick.takers) != 1 or all(face.known for face in trick.faces):
        return 0
    strengths = play.strengths(play.suit_led(trick.faces[0]))
    for player, face in zip(play.players(trick.leader), trick.faces, strict=False):
        if player in trick.takers and face.cards in strengths:
            return union(card for card, strength in strengths.items() if strength > strengths[face.cards])
    return 0


def whereabouts_for(state: HandState, seat: Seat) -> Whereabouts | None:
    """None if no deal fits the record."""
    rules, seats = state.rules, state.rules.seating.seats
    seen = seen_by(state, seat)
    cards_played = _CardsPlayed(state)
    held, unseen_counts = _hands(state, seen, seat, cards_played)
    aside = _seen_aside(seen) & ~cards_played.gone & ~union(held)
    unseen = rules.pack & ~union((*held, cards_played.gone, aside))

    forgotten = tuple(place._replace(allowed=place.allowed & unseen or unseen) for place in cards_played.forgotten)
    undealt_count = rules.pack.bit_count() - rules.players * rules.hand_size - rules.kitty_size
    aside_count = unseen.bit_count() - sum(unseen_counts) - len(forgotten) - undealt_count
    if aside_count < 0:
        return None
    inferences = Inferences(state)
    lacks = inferences.lacks
    needs = [(holder, suit) for holder, suit in inferences.needs if unseen_counts[holder] and not held[holder] & suit]
    return _believing_all_that_fits(
        Whereabouts(
            held=tuple(held),
            played=tuple(cards_played.played),
            piles=tuple(cards_played.piles),
            aside=aside,
            hands=tuple(HidingPlace(unseen_counts[holder], unseen, holder=holder) for holder in seats),
            forgotten=forgotten,
            undealt=HidingPlace(undealt_count, unseen),
            unseen_aside=HidingPlace(aside_count, unseen),
            lacks=lacks,
            needs=tuple((holder, suit & unseen) for holder, suit in needs),
        )
    )


def _believing_all_that_fits(whereabouts: Whereabouts) -> Whereabouts | None:
    """Keep from each hand the cards that it has shown that it lacks.

    Someone who has revoked has shown a void that is not one. So if no deal fits, each seat is doubted in turn, and
    then all of them.
    """
    seats = range(len(whereabouts.hands))
    for doubted in ((), *((seat,) for seat in seats), seats):
        hands = [
            hand if seat in doubted else hand._replace(allowed=hand.allowed & ~whereabouts.lacks[seat])
            for seat, hand in enumerate(whereabouts.hands)
        ]
        narrowed = whereabouts._replace(hands=tuple(hands))
        if narrowed.dealer().count:
            return narrowed
    return None


def _hands(state: HandState, seen: Knowledge, seat: Seat, cards_played: _CardsPlayed) -> tuple[list[Cards], list[int]]:
    """For each seat, the cards that it is known to hold, and how many more it holds."""
    if state.phase == "pass":  # the cards are taken as dealt, until all have passed
        held = [0] * state.rules.players
        held[seat] = state.dealt[seat].known
        return held, [state.rules.hand_size - cards.bit_count() for cards in held]

    held = [holding.known for holding in seen.holdings]
    unseen_counts = [len(holding.unknown) for holding in seen.holdings]
    for holder, cards in _cards_traced(state, seen, seat):
        cards &= ~cards_played.gone & ~union(held)
        if holder is None or cards_played.may_include(holder, cards) or cards.bit_count() > unseen_counts[holder]:
            continue
        held[holder] |= cards
        unseen_counts[holder] -= cards.bit_count()
    return held, unseen_counts


def _cards_traced(state: HandState, seen: Knowledge, seat: Seat) -> list[tuple[Seat | None, Cards]]:
    """Cards that are known to have reached a player: by this seat's pass, or by what that player has done."""
    rules, position = state.rules, state.position
    traced = [(give.to, give.cards.known) for give in seen.passes if give.seat == seat]
    if state.contract and (state.joker or state.phase == "joker"):
        traced.append((state.contract.declarer, JOKER))
    opens_with_known_club = rules.opens_with_lowest_club and not rules.kitty_size
    if opens_with_known_club and position and position.number == 1 and not position.trick:
        clubs = rules.pack & SUITS["C"]
        traced.append((position.leader, clubs & -clubs))
    return traced


def _seen_aside(seen: Knowledge) -> Cards:
    aside = seen.discard or seen.kitty
    return aside.known if aside else 0
