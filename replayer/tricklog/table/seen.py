"""A hand or a moment as somebody saw it, so that a command which arrives late cannot land on another."""

from dataclasses import dataclass
from hashlib import blake2b

from tricklog.record.keywords import HAND_LINES
from tricklog.record.lines import Game, Hand
from tricklog.replaying.cards.steps import Address

# These change when other hands do, so they are no part of what a hand is.
_NOT_OF_THE_HAND = ("Hand", "Cue", "Dealer", "Total")


@dataclass(frozen=True, kw_only=True)
class SeenHand:
    place: int  # in the record, from 0. A misdeal has a place too
    digest: str  # of what it said
    of: int  # how many hands the record had

    def is_unchanged_in(self, game: Game) -> bool:
        # With fewer hands, one that is just like it may have moved into its place.
        if len(game.hands) < max(self.of, self.place + 1):
            return False
        return hand_digest(game.hands[self.place]) == self.digest


@dataclass(frozen=True)
class AnnotatedHand:
    """A hand is known by what happened in it, since its number changes when an earlier hand is removed."""

    digest: str  # of what happened
    length: int  # how much had happened, so that a hand which has gone on since is still found
    alike: int  # how many hands of the game began in the same way
    order: int  # which of those this was


@dataclass(frozen=True)
class Moment:
    hand: AnnotatedHand
    at: Address
    trail: str  # a digest of the calls or cards that lead there, since an address shifts when a variation is removed


def seen_hand(game: Game, place: int) -> SeenHand:
    return SeenHand(place=place, digest=hand_digest(game.hands[place]), of=len(game.hands))


def last_hand(game: Game) -> SeenHand | None:
    return seen_hand(game, len(game.hands) - 1) if game.hands else None


def place_after(hand: SeenHand | None) -> int:
    return hand.place + 1 if hand else 0


def hand_digest(hand: Hand) -> str:
    """Comments, marks and spelling make no difference to it."""
    facts = [
        (line.keyword, line.player, line.to, [str(item.value) for item in line.items])
        for line in hand.lines
        if line.keyword in HAND_LINES and line.keyword not in _NOT_OF_THE_HAND
    ]
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest()
