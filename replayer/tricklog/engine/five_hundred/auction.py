"""The auction: which bids there are, how they rank, and whose call it is."""

from functools import cache
from typing import NamedTuple

from tricklog.engine.actions import Bid, Contract
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.calls import CALLS, DOUBLE_NULLO, MISERE, NULLOS, NUMBERED, OPEN_MISERE, PASS, Call
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat


@cache
def ranking(rules: Rules) -> tuple[Call, ...]:
    """Every bid, lowest first, whether these rules allow it or not."""
    options = rules.five_hundred
    open_misere_over = max(options.misere_over, options.open_misere_over, key=NUMBERED.index)
    # Each other bid, and the numbered bid that it ranks just above. Of two above the same one, the later is higher.
    ranks_over = dict.fromkeys(NULLOS, CALLS["7NT"])
    ranks_over[MISERE] = options.misere_over
    ranks_over[DOUBLE_NULLO] = CALLS["10H"]
    ranks_over[OPEN_MISERE] = open_misere_over
    bids = []
    for numbered in NUMBERED:
        bids.append(numbered)
        bids += (bid for bid, below in ranks_over.items() if below == numbered)
    return tuple(bids)


def switched_off(bid: Call, rules: Rules) -> str | None:
    """The option that rules this bid out altogether, if one does."""
    if not bid.avoids_tricks:
        return None
    if bid.is_misere and rules.five_hundred.misere == "off":
        return "misere=off"
    # Each kind of bid that avoids tricks has an option of the same name.
    return f"{bid.kind}=off" if rules.written[bid.kind] == "off" else None


def never_played(bid: Call, rules: Rules) -> str | None:
    """The option by which this bid cannot be the contract, if there is one."""
    return "inkle=on" if bid.tricks == 6 and rules.five_hundred.inkle == "on" else switched_off(bid, rules)


class Auction(NamedTuple):
    """An auction between two calls. It takes an illegal call too: the last bid made stands."""

    rules: Rules
    turn: Seat | None  # None once it is over
    out: Seats = ()  # who may call no more
    bid: Call | None = None
    bidder: Seat | None = None
    passed: Seats = ()  # since the last bid
    raising: bool = False  # the winner is having one more call, under raise=on
    calls: tuple[Bid, ...] = ()

    @classmethod
    def opening(cls, rules: Rules, first: Seat, barred: Seats = ()) -> "Auction":
        return cls(rules, turn=None, out=barred)._with_turn_from(first)

    @property
    def contract(self) -> Contract:
        if self.bid is None or self.bidder is None or never_played(self.bid, self.rules) == "inkle=on":
            return Contract()
        return Contract(self.bid, self.rules.seating.side(self.bidder), self.bidder)

    def objection(self, call: Call) -> Fact | None:
        if call == PASS or call in self._higher() or switched_off(call, self.rules):
            return self._why_barred(call)
        return fact("bid-too-low", call=call, bid=self.bid)

    def _higher(self) -> tuple[Call, ...]:
        bids = ranking(self.rules)
        return bids[bids.index(self.bid) + 1 :] if self.bid else bids

    def _why_barred(self, call: Call) -> Fact | None:
        """Why this call may not be made now, even if it is high enough."""
        if not call.avoids_tricks:
            if call.tricks == 6 and self.rules.five_hundred.inkle == "on" and not self._is_early_caller():
                return fact("bid-not-allowed/inkle", call=call)
            return None
        if option := switched_off(call, self.rules):
            return fact("bid-not-allowed/off", call=call, option=option)
        if condition := self._unmet_condition(call):
            return fact(f"bid-not-allowed/{condition}", call=call)
        return None

    def _unmet_condition(self, call: Call) -> str | None:
        """What a misère or a double nullo must wait for, if that has not yet been bid."""
        options = self.rules.five_hundred
        if call == MISERE and options.misere == "after-seven":
            is_over_seven = self.bid is not None and self.bid.tricks == 7
            return None if is_over_seven else "after-seven"
        if call == MISERE and options.misere == "any-seven":
            return None if self._most_tricks_bid() >= 7 else "any-seven"
        if call == OPEN_MISERE and options.open_misere == "after-eight":
            return None if self._most_tricks_bid() >= 8 else "after-eight"
        if call == DOUBLE_NULLO:
            return None if self._partner_has_bid_misere() else "no-misere"
        return None

    def _most_tricks_bid(self) -> int:
        return max((bid.call.tricks for bid in self.calls), default=0)

    def _partner_has_bid_misere(self) -> bool:
        return any(bid.call.is_misere and self._is_partner(bid.seat) for bid in self.calls)

    def _is_partner(self, seat: Seat) -> bool:
        return seat != self.turn and self.turn in self.rules.seating.members(self.rules.seating.side(seat))

    def _is_early_caller(self) -> bool:
        return len(self.calls) < 2 or self.turn in [bid.seat for bid in self.calls[:2]]

    def legal(self) -> list[Call]:
        return [PASS, *(bid for bid in self._higher() if not self._why_barred(bid))]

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
        if self.raising or self.turn is None:
            return auction._replace(turn=None)
        return auction._with_turn_from(seat + 1)

    def _with_turn_from(self, start: int) -> "Auction":
        """The turn goes to the first seat from `start`, clockwise, that has a call to make."""
        seats = ((start + step) % self.rules.players for step in range(self.rules.players))
        waiting = [seat for seat in seats if seat != self.bidder and seat not in self.out and seat not in self.passed]
        if waiting:
            return self._replace(turn=waiting[0])
        if self.bidder is not None and self.rules.five_hundred.raise_ == "on":
            return self._replace(turn=self.bidder, raising=True)
        return self._replace(turn=None)
