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
            return [own.call for own in self.state.legal() if isinstance(own, Bid)]
        cards = 0 if self.seat is None else self.state.held[self.seat].possible
        return [*map(Face, each(cards & passable(self.state.rules) if isinstance(self.action, Give) else cards))]

    def variations(self) -> Iterator[tuple[int, int, Made, Item | None]]:
        """Each with its item's place and its own, as far as it is legal, and with the first item that is not."""
        for place in self.places:
            for number, items in enumerate(self.line.items[place].variations):
                yield (
                    place,
                    number,
                    *(self._calls(items) if isinstance(self.action, Bid) else self._cards(place, items)),
                )

    def _calls(self, items: tuple[Item, ...]) -> tuple[Made, Item | None]:
        state, made = self.state, Made()
        for item in items:
            bid = Bid(state.wants()[0], item.value) if isinstance(item.value, Call) and state.phase == "bid" else None
            if bid is None or state.objection(bid):
                return made, item
            made.append((bid.seat, item))
            state = state.after(bid)
        return made, None

    def _cards(self, place: int, items: tuple[Item, ...]) -> tuple[Made, Item | None]:
        """One card stands in for the one that it follows, and a whole set for them all."""
        kept = [Item(own.value) for index, own in enumerate(self.items) if len(items) == 1 and index != place]
        cards = [*kept, *items]
        values = [own.value for own in cards]
        wrong = next((own for own in items if own.value not in self.allowed or values.count(own.value) > 1), None)
        wrong = wrong or (items[-1] if len(cards) != len(self.items) else None)
        return [] if wrong else [(self.seat, own) for own in cards], wrong


def choices(hand: HandReport) -> list[Choice]:
    calls, passes, found = iter(hand.auction), iter(hand.record.all("Pass")), []
    # The reader makes one item serve for every plain pass, so each call is looked for after the last.
    written = ((line, place) for line in hand.record.all("Bids") for place in range(len(line.items)))
    for state, action in retrace(hand):
        if isinstance(action, Bid):
            item = next(calls).item
            line, place = next((line, place) for line, place in written if line.items[place] is item)
            found.append(Choice(state, action, action.seat, line, range(place, place + 1)))
        elif isinstance(action, Give) and (given := next(passes, None)) and any(own.known for own in given.faces):
            found.append(Choice(state, action, action.seat, given, range(len(given.items))))
        elif isinstance(action, Discard) and (put_out := hand.record.first("Discard")) and state.contract:
            found.append(Choice(state, action, state.contract.declarer, put_out, range(len(put_out.items))))
        elif state.phase == "play" and not isinstance(action, Give):
            break
    return found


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
