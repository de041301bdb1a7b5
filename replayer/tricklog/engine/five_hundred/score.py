"""What a hand of Five Hundred scores."""

from typing import NamedTuple

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side
from tricklog.record.calls import DOUBLE_NULLO, NUMBERED, Call

SLAM = 250
A_TRICK = 10


class Outcome(NamedTuple):
    contract: Contract
    tricks: Row  # by side; fewer than ten if a misère or nullo stopped early
    own: int = 0  # the tricks of whoever was to avoid them

    @property
    def declared(self) -> int | None:
        """The tricks that count for or against the contract."""
        if self.contract.side is None:
            return None
        return self.own if self.contract.avoids_tricks else sum([self.tricks[side] for side in self.contract.sides])

    @property
    def is_decided(self) -> bool:
        return sum(self.tricks) == TRICKS or self.own > 0

    @property
    def made(self) -> bool:
        bid, declared = self.contract.bid, self.declared
        if bid is None or declared is None:
            return False
        return declared == 0 if bid.avoids_tricks else declared >= bid.tricks


def value(bid: Call, rules: Rules) -> int:
    if bid == DOUBLE_NULLO:
        return (
            rules.five_hundred.double_nullo or rules.five_hundred.open_misere_value
        )  # a table may bid it where the rules do not
    return rules.five_hundred.value_of(bid) or 40 + 20 * NUMBERED.index(bid)


def is_slam(outcome: Outcome) -> bool:
    return not outcome.contract.avoids_tricks and outcome.declared == TRICKS


def stake(contract: Contract, rules: Rules, made: bool, slam: bool = False) -> int:
    """What each of the declaring columns scores."""
    assert contract.bid
    worth = value(contract.bid, rules)
    if not made:
        worth = -worth if rules.five_hundred.lost_bid == "minus" else 0
    elif slam and rules.five_hundred.slam == "on":
        worth = max(worth, SLAM)
    return worth // len(contract.sides) if rules.five_hundred.share == "half" else worth


def score(outcome: Outcome, rules: Rules, totals: Row, made: bool | None = None, award: int = 0) -> Row:
    """After a revoke, `made` overrules the tricks, and `award` takes the place of trick points."""
    contract, made = outcome.contract, outcome.made if made is None else made
    row = [award or _trick_points(outcome, side, rules, totals, made) for side in range(len(totals))]
    if contract.bid and contract.side is not None:
        if not made and rules.five_hundred.lost_bid == "opponents":
            row = [points + value(contract.bid, rules) for points in row]
        for side in contract.sides:
            row[side] = stake(contract, rules, made, is_slam(outcome))
    return tuple(row)


def _trick_points(outcome: Outcome, side: Side, rules: Rules, totals: Row, made: bool) -> int:
    tricks, way = outcome.tricks[side], rules.five_hundred.trick_points
    if outcome.contract.avoids_tricks:
        unplayed = TRICKS - sum(outcome.tricks) if len(totals) == 2 else 0
        tricks = {"own": tricks + unplayed, "forced": outcome.own, "none": 0}[rules.five_hundred.misere_defence]
    elif way != "own" and outcome.declared is not None:
        tricks = {"shared": sum(outcome.tricks) - outcome.declared, "set": 0 if made else tricks, "off": 0}[way]
    cap = rules.five_hundred.defence_cap
    return A_TRICK * tricks if cap is None else min(A_TRICK * tricks, max(0, cap - totals[side]))
