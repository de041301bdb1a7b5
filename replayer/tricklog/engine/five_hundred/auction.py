"""The auction: which bids there are, how they rank, and whose call it is."""

from functools import cache
from typing import NamedTuple

from tricklog.engine.actions import Contract
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.calls import CALLS, MISERE, NULLOS, NUMBERED, OPEN_MISERE, PASS, Call
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat


@cache
def ranking(rules: Rules) -> tuple[Call, ...]:
    """Every bid, lowest first, whether these rules allow it or not."""
    misere = NUMBERED.index(rules["misere-over"])
    places = {bid: (place, 0) for place, bid in enumerate(NUMBERED)}
    places |= {bid: (NUMBERED.index(CALLS["7NT"]), step) for step, bid in enumerate(NULLOS, 1)}
    places |= {MISERE: (misere, 5), OPEN_MISERE: (max(misere, NUMBERED.index(rules["open-misere-over"])), 6)}
    return tuple(sorted(places, key=places.__getitem__))


def switched_off(bid: Call, rules: Rules) -> str | None:
    """The option that rules this bid out altogether, if one does."""
    option = "misere" if bid.is_misere else "nullo" if bid.kind == "nullo" else None
    return f"{option}=off" if option and rules[option] == "off" else None


class Auction(NamedTuple):
    """It takes an illegal call too: the last bid made stands."""

    rules: Rules
    turn: Seat | None  # None once it is over
    out: Seats = ()
    bid: Call | None = None
    bidder: Seat | None = None
    passed: Seats = ()  # since the last bid
    raising: bool = False

    @classmethod
    def opening(cls, rules: Rules, first: Seat, barred: Seats = ()) -> "Auction":
        return cls(rules, None, barred)._on_from(first)

    @property
    def contract(self) -> Contract:
        if self.bidder is None:
            return Contract()
        return Contract(self.bid, self.rules.seating.side(self.bidder), self.bidder)

    def objection(self, call: Call) -> Fact | None:
        if call == PASS or call in self._higher() or switched_off(call, self.rules):
            return self._bar(call)
        return fact("bid-too-low", call=call, bid=self.bid)

    def _higher(self) -> tuple[Call, ...]:
        bids = ranking(self.rules)
        return bids[bids.index(self.bid) + 1 :] if self.bid else bids

    def _bar(self, call: Call) -> Fact | None:
        if option := switched_off(call, self.rules):
            return fact("bid-not-allowed/off", call=call, option=option)
        if call == MISERE and self.rules["misere"] == "after-seven" and not (self.bid and self.bid.tricks == 7):
            return fact("bid-not-allowed/after-seven", call=call)
        return None

    def legal(self) -> list[Call]:
        return [PASS, *(bid for bid in self._higher() if not self._bar(bid))]

    def after(self, seat: Seat, call: Call) -> "Auction":
        style = self.rules["bidding"]
        done = style == "once" or (style == "pass-final" and call == PASS)
        auction = self._replace(out=(*self.out, seat) if done else self.out, passed=(*self.passed, seat))
        if call != PASS:
            auction = auction._replace(bid=call, bidder=seat, passed=())
        return auction._replace(turn=None) if self.raising or self.turn is None else auction._on_from(seat + 1)

    def _on_from(self, start: int) -> "Auction":
        seats = ((start + step) % self.rules.players for step in range(self.rules.players))
        waiting = [s for s in seats if s != self.bidder and s not in self.out and s not in self.passed]
        if waiting:
            return self._replace(turn=waiting[0])
        if self.bidder is not None and self.rules["raise"] == "on":
            return self._replace(turn=self.bidder, raising=True)
        return self._replace(turn=None)
