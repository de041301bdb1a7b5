"""A hand as somebody saw it, so that a command which arrives late cannot land on another hand."""

from dataclasses import dataclass
from hashlib import blake2b

from tricklog.record.keywords import HAND_LINES
from tricklog.record.lines import Game, Hand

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
