"""All that is known of how a hand of Five Hundred came out, and the outcomes that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.auction import ranking, switched_off
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.five_hundred.play import is_played, playing_seats
from tricklog.engine.five_hundred.score import Outcome, after_revoke, needs_correction, score, value, with_equity
from tricklog.engine.seating import Row, Seats, Side, shares
from tricklog.engine.tally import Count, Counts, Tally


@dataclass(frozen=True, kw_only=True)
class FiveHundredTally(Tally):
    """Its count of tricks has a number for each side, or the declarer's alone."""

    contract: Contract | None = None
    corrected: Outcome | None = None  # what correct play gives after a revoke

    @property
    def unjudged(self) -> bool:
        if not self.revokers or self.corrected:
            return False
        return any(needs_correction(contract, self.revokers, self.rules) for contract in self._contracts())

    def corrected_by(self, winners: Seats) -> Self:
        assert self.contract
        return replace(self, corrected=next(self._shared_out(self.contract, tuple((seat,) for seat in winners))))

    def score(self, outcome: Outcome) -> Row:
        played = score(outcome, self.rules, self.totals)
        if self.corrected is None or not self.revokers:
            return after_revoke(played, outcome.contract, self.revokers, self.rules)
        corrected = score(self.corrected, self.rules, self.totals)
        return with_equity(played, corrected, outcome.is_decided, outcome.contract, self.revokers)

    def scores(self, like: Row | None = None) -> Iterator[Row]:
        return map(self.score, self.outcomes(like))

    def without_cards(self) -> Self:
        return replace(self, tricks=())

    def with_count(self, count: Count, row: Row) -> Self:
        return replace(self, counted=row)

    def allowed(self, count: Count, size: int) -> set[Row]:
        return {own.tricks if size > 1 else (own.declared or 0,) for own in islice(self.outcomes(), 500)}

    def miscounted(self, counts: Counts) -> Iterator[Row]:
        counted = counts["Tricks"]
        yield from replace(self, tricks=(), counted=counted).scores()
        if self.contract and self.contract.side is not None and len(counted) > 1:
            yield self.score(Outcome(self.contract, counted, counted[self.contract.side]))

    def lacks(self) -> Count | None:
        return None if self.unjudged or self.contract is None or len(self.counted or ()) > 1 else "Tricks"

    def declaring_sides(self, score: Row) -> set[Side | None]:
        return {outcome.contract.side for outcome in self.outcomes(score) if self.score(outcome) == score}

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        for contract in self._contracts():
            bid, side, _ = contract
            if like and bid and side is not None and not self.revokers and value(bid, self.rules) > abs(like[side]):
                continue
            if is_played(contract, self.rules):
                yield from (
                    own for own in self._endings(contract) if self.counted in (None, own.tricks, (own.declared,))
                )
            elif not any(self.counted or ()):
                yield Outcome(contract, (0,) * len(self.totals))

    def _contracts(self) -> list[Contract]:
        if self.contract:
            return [self.contract]
        bids = [bid for bid in ranking(self.rules) if not switched_off(bid, self.rules)]
        return [Contract(), *(Contract(bid, side) for bid in bids for side in range(len(self.totals)))]

    def _endings(self, contract: Contract) -> Iterator[Outcome]:
        """Every way that the hand may have ended after the recorded tricks."""
        # Where only the side is known, either partner as declarer gives the same counts.
        declared = contract._replace(declarer=contract.side) if contract.declarer is None else contract
        if self._stopped_here(declared):
            yield from self._shared_out(contract, self.tricks)
            return
        left, anyone = TRICKS - len(self.tricks), playing_seats(declared, self.rules)
        # A misère or nullo may stop at any trick that the declarer takes.
        for more in range(left + 1) if contract.avoids_tricks else [left]:
            yield from (own for own in self._shared_out(contract, self.tricks + (anyone,) * more) if own.is_decided)

    def _stopped_here(self, contract: Contract) -> bool:
        """Whether play stopped with the record, since the declarer's trick or a revoke had decided the hand."""
        if self.counted is not None:
            return False
        by_equity = contract.bid is not None and bool(self.revokers) and self.rules["revoke"] == "equity"
        lost = contract.avoids_tricks and (contract.declarer,) in self.tricks
        return lost or (by_equity and bool(self.tricks or self.corrected))

    def _shared_out(self, contract: Contract, tricks: tuple[Seats, ...]) -> Iterator[Outcome]:
        """Every way that these tricks may have gone. An avoiding declarer's own are counted in a further column."""
        seating, declarer = self.rules.seating, contract.side if contract.declarer is None else contract.declarer
        column = [seating.sides if contract.avoids_tricks and s == declarer else seating.side(s) for s in seating.seats]
        for *by_side, own in shares(
            tuple([tuple({column[s] for s in takers}) for takers in tricks]), seating.sides + 1
        ):
            if contract.side is not None:
                by_side[contract.side] += own
            yield Outcome(contract, tuple(by_side), own)
