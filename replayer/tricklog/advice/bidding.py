"""What a call says of a hand, and how the others are taken to bid. No partnership's conventions are known."""

from functools import cache

from tricklog.advice.known import Known
from tricklog.advice.playouts import weighing
from tricklog.advice.playouts import words as w
from tricklog.advice.tables import lanes_for
from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.auction import Auction
from tricklog.engine.rules import Rules
from tricklog.record.calls import CALLS, MISERE, PASS, Call
from tricklog.solver.compiled import Words, words_of

STRAINS = (*(CALLS[f"7{suit}"] for suit in ("S", "C", "D", "H", "NT")), MISERE)
_AVOIDING = len(STRAINS) - 1
# In tricks. A bid is made on about its own number, and one that outbids another side on a little less.
_TO_OPEN, _TO_COMPETE = -0.1, -0.4
# For a misère, the natural logarithm of the odds of making it.
_FOR_MISERE = {"misere": 0.3, "open-misere": 2.0}
_A_RAISE = 0.5  # tricks, for each that a partner has added to one's own bid
_AT_STAKE = 0.7  # tricks more to raise a partner, for each level above six, as a better contract is put at risk
_STRETCHES_FROM, _BELIEVED = 7.0, 0.25  # tricks, and the part of each further one that a bidder who is pushed has
_LONGEST_JUMP = 3
_AVERAGE = 5.5  # tricks, of a hand that is nothing special as declarer


@cache
def strain_of(bid: Call) -> int:
    return _AVOIDING if bid.avoids_tricks else [own.trumps for own in STRAINS].index(bid.trumps)


@cache
def strain_setups(rules: Rules) -> Words:
    return words_of([word for bid in STRAINS for word in lanes_for(rules, Contract(bid, 0, 0), None).setup])


def may_be_a_signal(call: Call, rules: Rules) -> bool:
    return call.tricks == 6 and (rules.five_hundred.bidding != "once" or rules.five_hundred.inkle == "on")


class Bidder:
    """A seat at one point in an auction."""

    def __init__(self, auction: Auction, seat: int) -> None:
        side = auction.rules.seating.side
        self._is_ours = auction.bidder is not None and side(auction.bidder) == side(seat)
        self._is_theirs = auction.bidder is not None and not self._is_ours
        ours = [(caller, call) for caller, call in auction.calls if call.tricks and side(caller) == side(seat)]
        # The most tricks that have been bid in each strain.
        self._own = {strain_of(call): call.tricks for caller, call in ours if caller == seat}
        self._shown = {strain_of(call): call.tricks for caller, call in ours if caller != seat}

    def needs(self, bid: Call) -> float:
        """The strength on which they are taken to make this bid."""
        if bid.avoids_tricks:
            return _FOR_MISERE.get(bid.kind, _FOR_MISERE["misere"])
        tricks = bid.tricks + (_TO_COMPETE if self._is_theirs else _TO_OPEN)
        shown, own = self._shown.get(strain_of(bid), 0), self._own.get(strain_of(bid), 0)
        if 0 < own < shown:  # a raise has counted the first bid already, and shows only the tricks that it added
            return tricks - _A_RAISE * (shown - own)
        if shown:
            return min(tricks, _AVERAGE - 0.5 + 1.1 * (tricks - shown) + _AT_STAKE * (shown - 6))
        # To take the contract from a partner needs more.
        return tricks + (0.4 if self._is_ours else 0)

    def shows(self, bid: Call) -> float:
        """Less than it needs if it is high and they were pushed, by the other side or by their partner's bid."""
        needs = self.needs(bid)
        is_pushed = self._is_theirs or strain_of(bid) in self._shown
        return min(needs, _STRETCHES_FROM + _BELIEVED * (needs - _STRETCHES_FROM)) if is_pushed else needs


def bounds_from(known: Known) -> list[int]:
    """For weighing.py: the strength that each seat's calls suggest, at least and at most, in each strain."""
    rules, contract = known.rules, known.contract
    least: dict[tuple[int, int], float] = {}
    most: dict[tuple[int, int], float] = {}
    calls = known.auction.calls if known.auction else ()
    auction = Auction.opening(rules, calls[0].seat) if calls else None
    for seat, call in calls:
        assert auction
        bidder = Bidder(auction, seat)
        if call != PASS:
            key = seat, strain_of(call)
            least[key] = max(least.get(key, -99), bidder.shows(call) - (0.5 if may_be_a_signal(call, rules) else 0.1))
            most.pop(key, None)
        elif not auction.raising:
            for bid in reversed(auction._replace(turn=seat).legal()[1:]):
                if bid.tricks or bid == MISERE:
                    key = seat, strain_of(bid)
                    most[key] = min(most.get(key, 99), bidder.needs(bid) + 0.3)
        auction = auction.after(seat, call)

    bounds = [-999, 999] * 6 * len(STRAINS) + [-1, -1]
    if contract and contract.bid and contract.declarer is not None:
        key = contract.declarer, strain_of(contract.bid)
        least.setdefault(key, Bidder(Auction.opening(rules, 0), contract.declarer).needs(contract.bid) - 0.3)
        if rules.five_hundred.kitty == "exchange":
            least[key] -= 0.3  # the kitty may have disappointed
            bounds[weighing.BIDDER], bounds[weighing.BID_STRAIN] = key
    for (seat, strain), value in least.items():
        bounds[12 * strain + 2 * seat] = round(w.UNIT * value)
    for (seat, strain), value in most.items():
        bounds[12 * strain + 2 * seat + 1] = round(w.UNIT * max(value, least.get((seat, strain), -99) + 0.5))
    return bounds


class Turn:
    """A point in an auction, with the bids that the player on turn might make. Each comes up again and again."""

    def __init__(self, auction: Auction) -> None:
        self.auction, self.contract = auction, auction.contract
        self._after: dict[Call, Turn] = {}
        self._bids: list[list[tuple[float, Call]]] = [[] for _ in STRAINS]
        if auction.turn is None:
            return
        bidder = Bidder(auction, auction.turn)
        for bid in auction.legal()[1:]:
            bids = self._bids[strain_of(bid)]
            if (bid.tricks and len(bids) < _LONGEST_JUMP) or bid == MISERE:
                bids.append((w.UNIT * bidder.needs(bid), bid))

    def after(self, call: Call) -> "Turn":
        if call not in self._after:
            assert self.auction.turn is not None
            self._after[call] = Turn(self.auction.after(self.auction.turn, call))
        return self._after[call]

    def ending(self, strengths: list[int], start: int) -> Contract:
        """Each bids as high as their cards allow, in the strain in which they have most to spare."""
        turn = self
        while (seat := turn.auction.turn) is not None:
            call, most, at = PASS, 0.0, start + len(STRAINS) * seat
            for strength, bids in zip(strengths[at : at + len(STRAINS)], turn._bids, strict=True):
                if bids and strength - bids[0][0] > most:
                    most = strength - bids[0][0]
                    call = [bid for least, bid in bids if strength >= least + 0.3 * w.UNIT * (bid != bids[0][1])][-1]
            turn = turn._after.get(call) or turn.after(call)
        return turn.contract
