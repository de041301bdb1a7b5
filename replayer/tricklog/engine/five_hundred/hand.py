"""A hand of Five Hundred: the auction, the discard, the call for a partner, the joker's suit, and the play."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from tricklog.engine.actions import Action, Bid, CallPartner, Claim, Contract, Discard, Lead, NameJoker, Play
from tricklog.engine.five_hundred.auction import Auction, never_played
from tricklog.engine.five_hundred.partner import by_the_call, legal_calls, objection_to
from tricklog.engine.five_hundred.play import avoiders, five_hundred_play, is_played
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import Breach, Position
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, Side
from tricklog.record.cards import JOKER, SUITS, each
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

_bid = cache(Bid)


@dataclass(frozen=True)
class FiveHundredHand(HandState):
    phases_before_play = ("bid", "discard", "call", "joker")

    auction: Auction | None = None  # None until it is known who calls first
    barred: Seats = ()

    @classmethod
    def begin(
        cls, rules: Rules, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> Self:
        auction = None if dealer is None else Auction.opening(rules, rules.seating.left(dealer), barred)
        return cls(
            rules=rules,
            number=number,
            dealer=dealer,
            dealt=dealt,
            kitty=kitty,
            held=dealt,
            phase="bid",
            auction=auction,
            barred=barred,
        )

    def legal(self) -> list[Action]:
        if self.phase == "bid" and self.auction and self.auction.turn is not None:
            return [_bid(self.auction.turn, call) for call in self.auction.legal()]
        if self.phase == "discard":
            return [Discard(Holding(card)) for card in each(self.held[self._actors()[0]].known)]
        if self.phase == "call":
            return [*legal_calls(self, self._actors()[0])]
        if self.phase == "joker":
            return [NameJoker(suit) for suit in (None, *SUITS)]
        return super().legal()

    def objection(self, action: Action) -> Breach | None:
        match action:
            case Bid():
                what = self._objection_to_bid(action)
            case Contract():
                what = self._objection_to_contract(action)
            case CallPartner():
                what = objection_to(action, self)
            case NameJoker():
                what = self._objection_to_naming()
            case _:
                return super().objection(action)
        return Breach(what) if what else None

    def _objection_to_bid(self, bid: Bid) -> Fact | None:
        if self.auction is None:
            return None
        if self.auction.turn != bid.seat:
            return fact("bid-out-of-turn" if self.phase == "bid" else "bid-out-of-turn/late", call=bid.call)
        return self.auction.objection(bid.call)

    def _objection_to_contract(self, contract: Contract) -> Fact | None:
        if contract.bid is None or contract.side is None:
            return None
        if option := never_played(contract.bid, self.rules):
            return fact("bid-not-allowed/contract", call=contract.bid, option=option)
        if self.rules.seating.members(contract.side)[0] in self.barred:
            return fact("bid-not-allowed/out", call=contract.bid, option=None)
        return None

    def _objection_to_naming(self) -> Fact | None:
        if not self._may_name_joker:
            return fact("joker-misplayed/not-allowed")
        if not self.tricks and not self._may_hold_joker:
            return fact("joker-misplayed/not-held")
        return None

    def after(self, action: Action) -> Self:
        match action:
            case Play():
                pass  # matched first for speed, since most actions are plays
            case Lead(int(seat)) if self.phase == "bid":
                return self._with(auction=Auction.opening(self.rules, seat, self.barred))
            case Bid(seat, call) if self.auction:
                auction = self.auction.after(seat, call)
                state = self._with(auction=auction, calls=(*self.calls, action))
                return state._declared(auction.contract) if auction.turn is None else state
            case Contract():
                return self._declared(action)
            case Discard(cards):
                return self._discarded(cards)
            case CallPartner():
                return self._with(call=action)._naming()
            case NameJoker(suit):
                return self._with(joker=suit if self._may_name_joker else None)._playing()
        return super().after(action)

    def skipped(self) -> Self:
        if self.phase == "bid":
            # The passes after the last bid may be left out. With no bid, the auction has only begun.
            if self.auction and self.auction.bid:
                return self._declared(self.auction.contract)
            return self._with(phase="over")
        if self.phase == "discard":
            return self._discarded(Holding.unseen(self.rules.kitty_size))
        if self.phase == "call":
            return self._naming()
        return self._playing()

    def tally(self, totals: Row, revokers: tuple[Side, ...]) -> FiveHundredTally:
        tricks = tuple(self.takers())
        return FiveHundredTally(
            rules=self.rules,
            totals=totals,
            contract=self.contract,
            partners=self.partners,
            tricks=tricks,
            revokers=revokers,
        )

    @property
    def partners(self) -> Seats:
        """A partner named with the contract is believed, unless the call and the cards show another."""
        if not (self.rules.calls_a_partner and self.contract and self.contract.declarer is not None):
            return ()
        seats = by_the_call(self, self.contract.declarer)
        return tuple(seat for seat in seats if seat == self.contract.partner) or seats

    @property
    def avoiders(self) -> Seats:
        return avoiders(self.contract, self.rules) if self.contract else ()

    def team(self, seat: Seat) -> Seats:
        bidders = self.partners_and_declarer if len(self.partners) == 1 else ()
        return bidders if seat in bidders else super().team(seat)

    def claim_terms(self, claim: Claim) -> tuple[Seats, int]:
        """The declarer of a misère or nullo claims alone, and in a nullo any number is of the declarer's tricks."""
        team, count = super().claim_terms(claim)
        is_nullo = self.contract and self.contract.bid and self.contract.bid.kind == "nullo"
        of_the_avoiders = claim.seat in self.avoiders or (is_nullo and claim.tricks is not None)
        return (self.avoiders if of_the_avoiders else team), count

    def _actors(self) -> Seats:
        if self.contract and self.contract.side is not None:
            declarer = self.contract.declarer
            return self.rules.seating.members(self.contract.side) if declarer is None else (declarer,)
        turn = self.auction.turn if self.auction else None
        return self.rules.seating.seats if turn is None else (turn,)

    def _declared(self, contract: Contract) -> Self:
        """The hand once the contract is settled, and its declarer has picked up the kitty."""
        state = self._with(contract=contract, held=self.dealt, position=None, phase="discard")
        if contract.bid is None or self.rules.five_hundred.kitty != "exchange":
            return state._calling()
        declarers = state._actors()
        held = list(self.dealt)
        for seat in declarers:
            with_kitty = held[seat].plus(self.kitty)
            if len(declarers) == 1:
                held[seat] = with_kitty
            else:  # only the side is known, so any of its players may have exchanged any card
                held[seat] = Holding.unseen(held[seat].size, with_kitty.possible)
        return state._with(held=tuple(held))

    def _discarded(self, cards: Holding) -> Self:
        held = list(self.held)
        declarers = self._actors()
        if len(declarers) == 1:
            held[declarers[0]], _ = held[declarers[0]].split(cards)
        discard = self.discard.plus(cards) if self.discard else cards
        state = self._with(held=tuple(held), discard=discard)
        return state if discard.size < self.rules.kitty_size else state._calling()

    def _calling(self) -> Self:
        """The hand at the call for a partner, or at the next phase if there is no call."""
        bid = self.contract.bid if self.contract else None
        if self.rules.calls_a_partner and bid and bid.tricks:
            return self._with(phase="call")
        return self._naming()

    @property
    def _may_name_joker(self) -> bool:
        bid = self.contract.bid if self.contract else None
        return self.rules.five_hundred.joker == "australian" and bid is not None and bid.trumps is None

    @property
    def _may_hold_joker(self) -> bool:
        return any(self.held[seat].holds(JOKER) is not False for seat in self._actors())

    def _naming(self) -> Self:
        """The hand at the naming of the joker's suit, or at the first lead if there is none to name."""
        return self._with(phase="joker") if self._may_name_joker and self._may_hold_joker else self._playing()

    def _playing(self) -> Self:
        contract = self.contract
        if contract is None or not is_played(contract, self.rules):
            return self._with(phase="over")
        if contract.avoids_tricks and contract.declarer is None:
            return self._with(phase="play")  # with no position: it is not known who is to avoid them
        if contract.bid:
            due = self._actors()
        elif self.dealer is not None:
            due = (self.rules.seating.left(self.dealer),)
        else:
            due = ()
        play = five_hundred_play(self.rules, contract, self.joker)
        position = Position(play, self.held, due[0] if len(due) == 1 else None, takers=due)
        return self._with(phase="play", position=position)
