"""The choices that come before the play: each call, each pass and the discard, with their variations."""

from collections.abc import Iterator
from typing import NamedTuple

from tricklog.engine.actions import Action, Bid, Discard, Give
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import passable
from tricklog.record.calls import Call
from tricklog.record.cards import Face, each
from tricklog.record.findings import Finding, fact, finding
from tricklog.record.lines import Item, Line
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport
from tricklog.replaying.retrace import retrace

Made = list[tuple[Seat | None, Item]]


class Choice(NamedTuple):
    state: HandState  # just before it
    action: Action
    seat: Seat | None
    line: Line
    places: range  # its items in that line

    @property
    def items(self) -> tuple[Item, ...]:
        return self.line.items[self.places.start : self.places.stop]

    @property
    def allowed(self) -> list[Face | Call]:
        """The calls, or the cards, that were open to the player."""
        if isinstance(self.action, Bid):
            return [action.call for action in self.state.legal() if isinstance(action, Bid)]
        cards = 0 if self.seat is None else self.state.held[self.seat].possible
        if isinstance(self.action, Give):
            cards &= passable(self.state.rules)
        return [Face(card) for card in each(cards)]

    def variations(self) -> Iterator[tuple[int, int, Made, Item | None]]:
        """For each: the place of its item, its number there, its legal part, and its first illegal item."""
        for place in self.places:
            for number, items in enumerate(self.line.items[place].variations):
                made, wrong = self._calls(items) if isinstance(self.action, Bid) else self._cards(place, items)
                yield place, number, made, wrong

    def _calls(self, items: tuple[Item, ...]) -> tuple[Made, Item | None]:
        state = self.state
        made: Made = []
        for item in items:
            bid = Bid(state.wants()[0], item.value) if isinstance(item.value, Call) and state.phase == "bid" else None
            if bid is None or state.objection(bid):
                return made, item
            made.append((bid.seat, item))
            state = state.after(bid)
        return made, None

    def _cards(self, place: int, items: tuple[Item, ...]) -> tuple[Made, Item | None]:
        """One card stands in for the one that it follows, and a whole set for them all."""
        cards = list(items)
        if len(items) == 1:
            kept = [Item(card.value) for index, card in enumerate(self.items) if index != place]
            cards = kept + cards
        values = [card.value for card in cards]
        for item in items:
            if item.value not in self.allowed or values.count(item.value) > 1:
                return [], item
        if len(cards) != len(self.items):
            return [], items[-1]
        return [(self.seat, card) for card in cards], None


def choices(hand: HandReport) -> list[Choice]:
    calls = _places_of_calls(hand)
    passes = iter(hand.record.all("Pass"))
    discard = hand.record.first("Discard")
    made = []
    for state, action in retrace(hand):
        if isinstance(action, Bid):
            line, place = next(calls)
            made.append(Choice(state, action, action.seat, line=line, places=range(place, place + 1)))
        elif isinstance(action, Give):
            given = next(passes, None)
            if given and any(face.known for face in given.faces):
                made.append(Choice(state, action, action.seat, line=given, places=range(len(given.items))))
        elif isinstance(action, Discard) and discard and state.contract:
            made.append(Choice(state, action, state.contract.declarer, line=discard, places=range(len(discard.items))))
        elif state.phase == "play":
            break
    return made


def _places_of_calls(hand: HandReport) -> Iterator[tuple[Line, int]]:
    """Where each call of the auction is written."""
    # The reader makes one item serve for every plain pass, so each call is looked for after the last.
    written = ((line, place) for line in hand.record.all("Bids") for place in range(len(line.items)))
    for call in hand.auction:
        yield next((line, place) for line, place in written if line.items[place] is call.item)


def bad_choices(hand: HandReport) -> Iterator[Finding]:
    for choice in choices(hand):
        for place, _, _, wrong in choice.variations():
            if wrong:
                what = fact("bad-variation/choice", choice=wrong.shown)
                yield finding(what, choice.line.span(place), hand.name(choice.seat))
    for line, _, misplays in hand.solutions:
        yield from (finding(what, line.span(), hand.name(seat)) for seat, what in misplays)
    if not hand.solutions and (solution := hand.record.first("Solution")):
        yield finding(fact("bad-variation/nowhere"), solution.span())
