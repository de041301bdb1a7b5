"""All that is known of how a hand of Five Hundred came out, and the outcomes that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, islice
from typing import Self

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import revoke
from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.five_hundred.ending import arrivals
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.five_hundred.play import avoiders, is_played, playing_seats
from tricklog.engine.five_hundred.revoke import after_revoke, needs_correction, with_equity
from tricklog.engine.five_hundred.score import Outcome, score, stake
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Row, Seats, Side, shares
from tricklog.engine.tally import Count, Counts, Tally

_RESULTS = ((True, False), (False, False), (True, True))  # whether made, and whether a slam


@lru_cache(64)
def _every_contract(rules: Rules) -> list[Contract]:
    contracts, sides = [Contract()], range(rules.seating.sides)
    for bid in (bid for bid in ranking(rules) if not never_played(bid, rules)):
        contracts += (Contract(bid, side) for side in sides)
        if rules.calls_a_partner and not bid.avoids_tricks:
            contracts += (Contract(bid, side, partner=partner) for side, partner in combinations(sides, 2))
    return contracts


@dataclass(frozen=True, kw_only=True)
class FiveHundredTally(Tally):
    """Its count of tricks has a number for each side, or the bidders' alone."""

    contract: Contract | None = None
    partners: Seats = ()  # among five, who may be the partner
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
            return after_revoke(outcome, self.revokers, self.rules, self.totals)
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
        if self.rules.five_hundred.revoke == "none":
            return score

        def most(side: Side, contract: Contract) -> int:
            offends = side in revoke.offenders(contract, self.revokers)
            return revoke.most_for(side, contract, self.revokers, self.rules) if offends else score[side]

        contracts = self._contracts() if self.contract else [Contract()]
        return tuple(min(own, max(most(side, contract) for contract in contracts)) for side, own in enumerate(score))

    def ending_as(self, other: Self, score: Row | None) -> list[Self]:
        other = replace(self, tricks=other.tricks, counted=None)
        if self.contract is None or self.contract.side is None:
            return [other]
        contract = self._contracts()[0]
        members = (seat for side in contract.sides for seat in self.rules.seating.members(side))
        team = set(avoiders(contract, self.rules) or members)
        gained = sum(set(new) <= team for new in other.tricks) - sum(set(old) <= team for old in self.tricks)
        counts = {own.declared or 0 for own in self.outcomes() if score in (None, self.score(own))}
        return [replace(other, counted=(count + gained,)) for count in counts] or [other]

    def _corrected(self, contract: Contract) -> list[Outcome]:
        return list(replace(self, tricks=self.correct_play, counted=None, revokers=())._endings(contract))

    def _with_equity(self, outcome: Outcome) -> list[tuple[Row, int]]:
        near = outcome.declared if outcome.is_decided or not outcome.contract.bid else outcome.contract.bid.tricks
        corrected = sorted(self._corrected(outcome.contract), key=lambda own: abs((own.declared or 0) - (near or 0)))
        return [
            (with_equity(outcome, own, self.revokers, self.rules, self.totals), own.declared or 0) for own in corrected
        ]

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
            yield from (self.score(Outcome(own, counted, counted[self.contract.side])) for own in self._contracts())

    def lacks(self) -> Count | None:
        return None if self.contract is None or len(self.counted or ()) > 1 else "Tricks"

    def declaring_sides(self, score: Row | None = None) -> set[tuple[Side, ...]]:
        if score is None:
            return (
                {own.sides for own in self._contracts()} if self.contract else {(s,) for s in range(len(self.totals))}
            )
        return {outcome.contract.sides for outcome in self.outcomes(score) if self.score(outcome) == score}

    def finish(self, declaring: tuple[Side, ...], made: bool, before: Row) -> Finish:
        by_tricks = self.rules.five_hundred.both_out == "first" and self.rules.five_hundred.target
        if not (self.contract and (self.revokers or by_tricks)):
            return Finish(declaring, made)
        contract = self.contract._replace(partner=declaring[1] if len(declaring) > 1 else None)
        innocent = (side for side in range(len(before)) if side not in revoke.offenders(contract, self.revokers))
        awarded = tuple(innocent) if revoke.award(contract, self.revokers, self.rules) else ()
        return Finish(
            declaring, made, awarded, tuple(arrivals(contract, self.tricks, self.rules, before)) if by_tricks else ()
        )

    @property
    def can_be_listed(self) -> bool:
        return self.contract is not None or not self.rules.calls_a_partner or len(self.counted or ()) > 1

    def scores_near(self, written: Row) -> Iterator[Row]:
        likely = (own for own in self._contracts() if own.bid and any(self._fits(own, written, s) for s in own.sides))
        # A lost bid that scores nought would fit any column of nought.
        for contract in islice((own for own in likely if any(written[side] for side in own.sides)), 100):
            yield from replace(self, contract=contract, partners=()).scores()

    def _fits(self, contract: Contract, score: Row, side: Side) -> bool:
        """Whether this column holds something that the contract can bring its bidders."""
        return score[side] in (stake(contract, self.rules, made, slam) for made, slam in _RESULTS)

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        for contract in self._contracts():
            if like and not self.revokers and not all(self._fits(contract, like, side) for side in contract.sides):
                continue
            if is_played(contract, self.rules):
                by_count = self.counted and not self.tricks
                yield from _by_count(self.rules, contract, self.counted) if by_count else self.counted_endings(contract)
            elif not any(self.counted or ()):
                yield Outcome(contract, (0,) * len(self.totals))

    def counted_endings(self, contract: Contract) -> Iterator[Outcome]:
        return (own for own in self._endings(contract) if self.counted in (None, own.tricks, (own.declared,)))

    def _contracts(self) -> list[Contract]:
        if self.contract:
            return [self.contract._replace(partner=seat) for seat in self.partners] or [self.contract]
        return _every_contract(self.rules)

    def _endings(self, contract: Contract) -> Iterator[Outcome]:
        """Every way that the hand may have ended after the recorded tricks."""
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
        by_equity = contract.bid is not None and bool(self.revokers) and self.rules.five_hundred.revoke == "equity"
        avoiding = set(avoiders(contract, self.rules))
        lost = bool(avoiding) and any(avoiding.issuperset(takers) for takers in self.tricks)
        return lost or (by_equity and bool(self.tricks or self.correct_play))

    def _shared_out(self, contract: Contract, tricks: tuple[Seats, ...]) -> Iterator[Outcome]:
        """Every way that these tricks may have gone. The avoiders' own are counted in a further column."""
        seating, avoiding = self.rules.seating, avoiders(contract, self.rules)
        column = [seating.sides if seat in avoiding else seating.side(seat) for seat in seating.seats]
        for *by_side, own in shares(
            tuple([tuple({column[s] for s in takers}) for takers in tricks]), seating.sides + 1
        ):
            if contract.side is not None:
                by_side[contract.side] += own
            yield Outcome(contract, tuple(by_side), own)


@lru_cache(4096)
def _by_count(rules: Rules, contract: Contract, counted: Row) -> tuple[Outcome, ...]:
    """Most hands of a club night are a contract and a count, and the same ones come again and again."""
    return tuple(FiveHundredTally(rules=rules, totals=(), counted=counted).counted_endings(contract))
