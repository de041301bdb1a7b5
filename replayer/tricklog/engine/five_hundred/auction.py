"""The auction: which bids there are, how they rank, and whose call it is."""

from functools import cache
from typing import NamedTuple

from tricklog.engine.actions import Bid, Contract
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.calls import CALLS, DOUBLE_NULLO, MISERE, NULLOS, NUMBERED, OPEN_MISERE, PASS, Call
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

# A bid, and the option and value by which it must wait for a bid of so many tricks.
_ONLY_AFTER = ((MISERE, "misere", "any-seven", 7), (OPEN_MISERE, "open-misere", "after-eight", 8))


@cache
def ranking(rules: Rules) -> tuple[Call, ...]:
    """Every bid, lowest first, whether these rules allow it or not."""
    misere = NUMBERED.index(rules.five_hundred.misere_over)
    places = {bid: (place, 0) for place, bid in enumerate(NUMBERED)}
    places |= {bid: (NUMBERED.index(CALLS["7NT"]), step) for step, bid in enumerate(NULLOS, 1)}
    places |= {MISERE: (misere, 5), OPEN_MISERE: (max(misere, NUMBERED.index(rules.five_hundred.open_misere_over)), 6)}
    places[DOUBLE_NULLO] = (NUMBERED.index(CALLS["10H"]), 5)
    return tuple(sorted(places, key=places.__getitem__))


def switched_off(bid: Call, rules: Rules) -> str | None:
    """The option that rules this bid out altogether, if one does."""
    options = ("misere", bid.kind) if bid.is_misere else (bid.kind,) if bid.avoids_tricks else ()
    return next((f"{option}=off" for option in options if rules.written[option] == "off"), None)


def never_played(bid: Call, rules: Rules) -> str | None:
    """The option by which this bid cannot be the contract, if there is one."""
    return "inkle=on" if bid.tricks == 6 and rules.five_hundred.inkle == "on" else switched_off(bid, rules)


class Auction(NamedTuple):
    """It takes an illegal call too: the last bid made stands."""

    rules: Rules
    turn: Seat | None  # None once it is over
    out: Seats = ()
    bid: Call | None = None
    bidder: Seat | None = None
    passed: Seats = ()  # since the last bid
    raising: bool = False
    calls: tuple[Bid, ...] = ()

    @classmethod
    def opening(cls, rules: Rules, first: Seat, barred: Seats = ()) -> "Auction":
        return cls(rules, None, barred)._on_from(first)

    @property
    def contract(self) -> Contract:
        if self.bid is None or self.bidder is None or never_played(self.bid, self.rules) == "inkle=on":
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
        if (
            call == MISERE
            and self.rules.five_hundred.misere == "after-seven"
            and not (self.bid and self.bid.tricks == 7)
        ):
            return fact("bid-not-allowed/after-seven", call=call)
        for bid, option, value, least in _ONLY_AFTER:
            if (
                call == bid
                and self.rules.written[option] == value
                and all(own.call.tricks < least for own in self.calls)
            ):
                return fact(f"bid-not-allowed/{value}", call=call)
        if call == DOUBLE_NULLO and not any(own.call.is_misere and self._is_partner(own.seat) for own in self.calls):
            return fact("bid-not-allowed/no-misere", call=call)
        if call.tricks == 6 and self.rules.five_hundred.inkle == "on" and not self._is_early_caller():
            return fact("bid-not-allowed/inkle", call=call)
        return None

    def _is_partner(self, seat: Seat) -> bool:
        return seat != self.turn and self.turn in self.rules.seating.members(self.rules.seating.side(seat))

    def _is_early_caller(self) -> bool:
        return len(self.calls) < 2 or self.turn in [own.seat for own in self.calls[:2]]

    def legal(self) -> list[Call]:
        return [PASS, *(bid for bid in self._higher() if not self._bar(bid))]

    def after(self, seat: Seat, call: Call) -> "Auction":
        style = self.rules.five_hundred.bidding
        done = style == "once" or (style == "pass-final" and call == PASS)
        auction = self._replace(
            out=(*self.out, seat) if done else self.out,
            passed=(*self.passed, seat),
            calls=(*self.calls, Bid(seat, call)),
        )
        if call != PASS:
            auction = auction._replace(bid=call, bidder=seat, passed=())
        return auction._replace(turn=None) if self.raising or self.turn is None else auction._on_from(seat + 1)

    def _on_from(self, start: int) -> "Auction":
        seats = ((start + step) % self.rules.players for step in range(self.rules.players))
        waiting = [s for s in seats if s != self.bidder and s not in self.out and s not in self.passed]
        if waiting:
            return self._replace(turn=waiting[0])
        if self.bidder is not None and self.rules.five_hundred.raise_ == "on":
            return self._replace(turn=self.bidder, raising=True)
        return self._replace(turn=None)
