"""What a hand of Five Hundred scores, and when the game ends."""

from typing import NamedTuple

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Progress, Row, Side
from tricklog.record.calls import NUMBERED, Call

SLAM = 250
A_TRICK = 10


class Outcome(NamedTuple):
    contract: Contract
    tricks: Row  # by side; fewer than ten if a misère or nullo stopped early
    own: int = 0  # the declarer's own tricks, in a misère or nullo

    @property
    def declared(self) -> int | None:
        """The tricks that count for or against the contract."""
        side = self.contract.side
        return None if side is None else self.own if self.contract.avoids_tricks else self.tricks[side]

    @property
    def is_decided(self) -> bool:
        return sum(self.tricks) == TRICKS or self.own > 0

    @property
    def made(self) -> bool:
        bid, side, _ = self.contract
        if bid is None or side is None:
            return False
        return self.own == 0 if bid.avoids_tricks else self.tricks[side] >= bid.tricks


def value(bid: Call, rules: Rules) -> int:
    return int(rules[f"{bid.kind}-value"]) if bid.avoids_tricks else 40 + 20 * NUMBERED.index(bid)


def is_slam(outcome: Outcome) -> bool:
    side = outcome.contract.side
    return side is not None and not outcome.contract.avoids_tricks and outcome.tricks[side] == TRICKS


def score(outcome: Outcome, rules: Rules, totals: Row) -> Row:
    row = [_trick_points(outcome, side, rules, totals) for side in range(len(totals))]
    bid, side, _ = outcome.contract
    if bid and side is not None:
        worth = value(bid, rules)
        lifted = is_slam(outcome) and rules["slam"] == "on"
        row[side] = max(worth, SLAM) if lifted else worth if outcome.made else -worth
    return tuple(row)


def _trick_points(outcome: Outcome, side: Side, rules: Rules, totals: Row) -> int:
    tricks = outcome.tricks[side]
    if outcome.contract.avoids_tricks:
        unplayed = TRICKS - sum(outcome.tricks) if len(totals) == 2 else 0
        tricks = {"own": tricks + unplayed, "forced": outcome.own, "none": 0}[rules["misere-defence"]]
    cap = rules["defence-cap"]
    return A_TRICK * tricks if cap is None else min(A_TRICK * tricks, max(0, cap - totals[side]))


def needs_correction(contract: Contract, revokers: tuple[Side, ...], rules: Rules) -> bool:
    """Whether the score after these revokes depends on what correct play would have given."""
    simply_lost = contract.avoids_tricks and contract.side in revokers
    return bool(revokers) and rules["revoke"] == "equity" and contract.bid is not None and not simply_lost


def after_revoke(played: Row, contract: Contract, revokers: tuple[Side, ...], rules: Rules) -> Row:
    """The score where no corrected result is needed."""
    if not revokers or rules["revoke"] == "none":
        return played
    row = [0 if side in revokers else points for side, points in enumerate(played)]
    if contract.bid and contract.side is not None:
        worth = value(contract.bid, rules)
        row[contract.side] = -worth if contract.side in revokers else max(worth, played[contract.side])
    return tuple(row)


def with_equity(played: Row, corrected: Row, played_out: bool, contract: Contract, revokers: tuple[Side, ...]) -> Row:
    """The score under revoke=equity. If the hand was not played out, `played` is the tricks so far."""
    row = []
    for side, (at_table, put_right) in enumerate(zip(played, corrected, strict=True)):
        results = (at_table, put_right) if played_out else (put_right,)
        if side in revokers:
            row.append(min(0, *results))
        elif side != contract.side and (len(played) > 2 or contract.avoids_tricks):
            row.append(at_table)
        else:
            row.append(max(results))
    return tuple(row)


def through_back_door(totals: Row, rules: Rules) -> tuple[Side, ...]:
    if rules["target"] is None or rules["back-door"] == "off":
        return ()
    return tuple(side for side, total in enumerate(totals) if total <= -rules["target"])


def eliminated(before: Progress, totals: Row, rules: Rules) -> tuple[Side, ...]:
    return tuple(sorted({*before.out, *through_back_door(totals, rules)})) if rules["back-door"] == "eliminate" else ()


def progress(before: Progress, totals: Row, hand: int, rules: Rules, declaring: Side | None, made: bool) -> Progress:
    out = eliminated(before, totals, rules)
    sides = [side for side in range(len(totals)) if side not in out]
    reached = [side for side in sides if rules["target"] is not None and totals[side] >= rules["target"]]
    if declaring is not None and declaring in reached and (made or rules["win"] == "any"):
        return Progress(True, (declaring,), out)
    if reached and rules["win"] == "any":
        return Progress(True, rules.leading(totals, out), out)
    lost = out or through_back_door(totals, rules)
    ends = len(sides) <= 1 if out else bool(lost)
    if ends or rules.is_last(hand):
        return Progress(True, rules.leading(totals, lost), out)
    return Progress(out=out)
