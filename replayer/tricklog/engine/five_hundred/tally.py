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
    correct_play: tuple[Seats, ...] = ()  # who takes the first tricks with no revoke, as far as that is known

    @property
    def unjudged(self) -> bool:
        contracts = self._contracts() if self.revokers else []
        needy = [contract for contract in contracts if needs_correction(contract, self.revokers, self.rules)]
        return bool(needy) and len({score(own, self.rules, self.totals) for own in self._corrected(needy[0])}) > 1

    def corrected_by(self, tricks: tuple[Seats, ...]) -> Self:
        return replace(self, correct_play=tricks)

    def score(self, outcome: Outcome) -> Row:
        """Where correct play is not known, it is taken to be as near the table's as can be."""
        if not needs_correction(outcome.contract, self.revokers, self.rules):
            return after_revoke(score(outcome, self.rules, self.totals), outcome.contract, self.revokers, self.rules)
        return self._with_equity(outcome)[0][0]

    def scores(self, like: Row | None = None) -> Iterator[Row]:
        for outcome in self.outcomes(like):
            if needs_correction(outcome.contract, self.revokers, self.rules):
                yield from (row for row, _ in self._with_equity(outcome))
            else:
                yield self.score(outcome)

    def corrections(self) -> list[tuple[Row, int]]:
        outcomes = list(islice(self.outcomes(), 2)) if self.contract else []
        if len(outcomes) > 1:
            outcomes = [
                Outcome(outcomes[0].contract, (0,) * len(self.totals))
            ]  # with no count, only correct play is left
        return [own for outcome in outcomes for own in self._with_equity(outcome)]

    def within_the_rules(self, score: Row) -> Row:
        contract = self.contract or Contract()
        if self.rules["revoke"] == "none":
            return score
        most = after_revoke(score, contract, self.revokers, self.rules)
        if needs_correction(contract, self.revokers, self.rules):
            most = (0,) * len(score)
        return tuple(min(own, most[side]) if side in self.revokers else own for side, own in enumerate(score))

    def ending_as(self, other: Self, score: Row | None) -> list[Self]:
        other, (_, side, declarer) = replace(self, tricks=other.tricks, counted=None), self.contract or Contract()
        if side is None or self.contract is None:
            return [other]
        team = {declarer} if self.contract.avoids_tricks else set(self.rules.seating.members(side))
        gained = sum(set(new) <= team for new in other.tricks) - sum(set(old) <= team for old in self.tricks)
        counts = {own.declared or 0 for own in self.outcomes() if score in (None, self.score(own))}
        return [replace(other, counted=(count + gained,)) for count in counts] or [other]

    def _corrected(self, contract: Contract) -> list[Outcome]:
        return list(replace(self, tricks=self.correct_play, counted=None, revokers=())._endings(contract))

    def _with_equity(self, outcome: Outcome) -> list[tuple[Row, int]]:
        played, found = score(outcome, self.rules, self.totals), []
        near = outcome.declared if outcome.is_decided or not outcome.contract.bid else outcome.contract.bid.tricks
        for own in sorted(self._corrected(outcome.contract), key=lambda own: abs((own.declared or 0) - (near or 0))):
            row = with_equity(
                played, score(own, self.rules, self.totals), outcome.is_decided, own.contract, self.revokers
            )
            found.append((row, own.declared or 0))
        return found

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
        return None if self.contract is None or len(self.counted or ()) > 1 else "Tricks"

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
        return lost or (by_equity and bool(self.tricks or self.correct_play))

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
