"""Which cards a view shows: all of them, or only those that one player could see."""

from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.record.calls import OPEN_MISERE
from tricklog.record.cards import JOKER, RANKS, SUITS, SYMBOLS, Face, printed_suit
from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replay.impossible import IMPOSSIBLE
from tricklog.replay.report import HandReport, Passed
from tricklog.views import story


class Sight(NamedTuple):
    hand: HandReport
    seat: Seat | None = None  # None sees everything

    @property
    def declares(self) -> bool:
        return self.seat is None or (self.hand.contract is not None and self.hand.contract.declarer == self.seat)

    def sees_holding(self, seat: Seat, position: Position | None = None) -> bool:
        contract = self.hand.contract
        laid_open = contract and contract.bid == OPEN_MISERE and contract.declarer == seat
        return self.seat in (None, seat) or bool(laid_open and position and position.number > 1)

    def sees_pass(self, passed: Passed) -> bool:
        return self.seat is None or self.seat in (passed.giver, passed.taker)

    def sees_finding(self, found: Finding) -> bool:
        """Another player's misplay rests on cards that this one could not see."""
        if self.seat is None or found.player == self.hand.names[self.seat]:
            return self.seat is None or found.code not in IMPOSSIBLE
        return found.trick is None and found.code not in (*IMPOSSIBLE, "bad-claim")

    def sees_kitty(self) -> bool:
        contract, tally = self.hand.contract, self.hand.tally
        return self.declares or bool(contract and contract.bid and tally and tally.rules["kitty"] == "shown")


def opening_holdings(hand: HandReport) -> tuple[str, tuple[Holding, ...]]:
    """The holdings to show at the top of a hand, with what to call them."""
    if hand.record.first("Deal") and hand.dealt:
        return "The deal", hand.dealt
    if hand.start and (hand.record.first("Held") or (hand.tricks and hand.start.open)):
        return f"Held at trick {hand.start.number}", hand.start.holdings
    return "", ()


def by_suit(holding: Holding) -> list[str]:
    """One line for each suit, and one more for the joker and the cards of unknown suit."""
    faces = holding.faces
    hidden = sum(printed_suit(face.cards) is None and face != Face(JOKER) for face in faces)
    lines = []
    for suit in SUITS:
        ranks = [str(face)[:-1] for face in faces if printed_suit(face.cards) == suit]
        ranks.sort(key=lambda rank: -RANKS.index(rank) if rank in RANKS else 1)
        # A dash says that there are none, which is not known while any card is hidden.
        if ranks or not hidden:
            lines.append(f"{SYMBOLS[suit]} {' '.join(ranks) or '–'}")
    others = ["Joker"] * bool(holding.known & JOKER) + [f"{hidden} not known"] * bool(hidden)
    return [*lines, ", ".join(others)] if others else lines


def hand_comments(sight: Sight) -> list[tuple[Line | None, str]]:
    """Each comment with the line that it is about, but for those on the cards of a replayed trick."""
    hand = sight.hand
    found: list[tuple[Line | None, str]] = []
    waiting: list[str] = []
    for line in hand.record.lines:
        if line.keyword in HAND_LINES:
            hidden = sight.seat is not None and line.keyword in ("Deal", "Held", "Pass", "Kitty", "Discard")
            own = line.comments if line.keyword == "Trick" and hand.tricks else story.line_comments(line)
            found += [] if hidden else [(line, text) for text in (*waiting, *own)]
            waiting = []
        else:
            waiting += line.comments
    return found + [(None, text) for text in waiting]
