"""All that is known of how a hand of Five Hundred came out, and the outcomes that fit it."""

from collections.abc import Iterator
from typing import NamedTuple

from tricklog.engine.five_hundred.auction import Contract, ranking, switched_off
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.five_hundred.play import is_played, playing_seats
from tricklog.engine.five_hundred.score import (
    Outcome,
    after_revoke,
    needs_correction,
    score,
    value,
    with_equity,
)
from tricklog.engine.options import Rules
from tricklog.engine.seating import Row, Seats, Side, seating, shares


class FiveHundredTally(NamedTuple):
    """The contract, who may have taken each trick that is recorded, and what the table counted."""

    rules: Rules
    totals: Row
    contract: Contract | None = None
    tricks: tuple[Seats, ...] = ()
    counted: Row | None = None  # a number for each side, or the declarer's alone
    revokers: tuple[Side, ...] = ()
    corrected: Outcome | None = None  # what correct play gives after a revoke

    @property
    def unjudged(self) -> bool:
        """Whether the score hangs on a corrected result that is not known."""
        if not self.revokers or self.corrected:
            return False
        return any(needs_correction(contract, self.revokers, self.rules) for contract in self._contracts())

    def score(self, outcome: Outcome) -> Row:
        played = score(outcome, self.rules, self.totals)
        if self.corrected is None:
            return after_revoke(played, outcome.contract, self.revokers, self.rules)
        corrected = score(self.corrected, self.rules, self.totals)
        played_out = sum(outcome.tricks) == TRICKS or outcome.own > 0
        return with_equity(played, corrected, played_out, outcome.contract, self.revokers)

    def as_played(self) -> "FiveHundredTally":
        return self._replace(revokers=(), corrected=None)

    def without_cards(self) -> "FiveHundredTally":
        return self._replace(tricks=())

    def miscounted(self, counted: Row) -> Iterator[Outcome]:
        """The outcomes that a scorer would work from, who believed this count."""
        yield from self._replace(tricks=(), counted=counted).outcomes()
        if self.contract and self.contract.side is not None and len(counted) > 1:
            yield Outcome(self.contract, counted, counted[self.contract.side])

    def readings(self) -> list["FiveHundredTally"]:
        return [self]

    def outcomes(self, like: Row | None = None) -> Iterator[Outcome]:
        """Every outcome that fits. With `like`, those that cannot have that score may be left out."""
        for contract in self._contracts():
            bid, side, _ = contract
            if like and bid and side is not None and not self.revokers and value(bid, self.rules) > abs(like[side]):
                continue
            if is_played(contract, self.rules):
                yield from filter(self._as_counted, self._results(contract))
            elif not any(self.counted or ()):
                yield Outcome(contract, (0,) * len(self.totals))

    def _contracts(self) -> list[Contract]:
        if self.contract:
            return [self.contract]
        bids = [bid for bid in ranking(self.rules) if not switched_off(bid, self.rules)]
        return [Contract(), *(Contract(bid, side) for bid in bids for side in range(len(self.totals)))]

    def _results(self, contract: Contract) -> Iterator[Outcome]:
        table = seating(self.rules)
        declarer = contract.side if contract.declarer is None else contract.declarer
        anyone = playing_seats(contract._replace(declarer=declarer), self.rules)
        # The declarer's own tricks are counted in a column after those of the sides.
        alone = declarer if contract.avoids_tricks else None
        tricks = (*self.tricks, *(anyone,) * (TRICKS - len(self.tricks)))
        columns = tuple(tuple({table.sides if s == alone else table.side(s) for s in takers}) for takers in tricks)

        recorded = len(self.tricks)
        penalised = needs_correction(contract, self.revokers, self.rules) or (
            alone is not None and contract.side in self.revokers and self.rules["revoke"] == "equity"
        )
        decided = (alone,) in self.tricks or (penalised and recorded + (self.corrected is not None) > 0)
        stopped = decided and self.counted is None
        for played in (recorded,) if stopped else range(recorded if alone is not None else TRICKS, TRICKS + 1):
            for *by_side, own in shares(columns[:played], table.sides + 1):
                if own and contract.side is not None:
                    by_side[contract.side] += own
                if played == TRICKS or own or stopped:
                    yield Outcome(contract, tuple(by_side), own)

    def _as_counted(self, outcome: Outcome) -> bool:
        return self.counted in (None, outcome.tricks, (outcome.declared,))
