"""When a game of Five Hundred ends, and who wins it."""

from collections.abc import Iterator, Sequence

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.score import A_TRICK
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seats, Side


def through_back_door(totals: Row, rules: Rules) -> tuple[Side, ...]:
    if rules.five_hundred.target is None or rules.five_hundred.back_door == "off":
        return ()
    return tuple(side for side, total in enumerate(totals) if total <= -rules.five_hundred.target)


def eliminated(before: Progress, totals: Row, rules: Rules) -> tuple[Side, ...]:
    return (
        tuple(sorted({*before.out, *through_back_door(totals, rules)}))
        if rules.five_hundred.back_door == "eliminate"
        else ()
    )


def progress(before: Progress, totals: Row, hand: int, rules: Rules, finish: Finish) -> Progress:
    out = eliminated(before, totals, rules)
    sides = [side for side in range(len(totals)) if side not in out]
    reached = [
        side for side in sides if rules.five_hundred.target is not None and totals[side] >= rules.five_hundred.target
    ]
    if through := [side for side in reached if _may_win(side, rules, finish)]:
        return Progress(True, _winners(through, totals, rules, finish), out)
    lost = out or through_back_door(totals, rules)
    ends = len(sides) <= 1 if out else bool(lost)
    if ends or rules.is_last(hand):
        return Progress(True, rules.leading(totals, lost), out)
    return Progress(out=out)


def _may_win(side: Side, rules: Rules, finish: Finish) -> bool:
    by_award = rules.five_hundred.win == "contract-or-award" and side in finish.awarded
    return rules.five_hundred.win == "any" or by_award or (finish.made and side in finish.declaring)


def _winners(through: list[Side], totals: Row, rules: Rules, finish: Finish) -> tuple[Side, ...]:
    """Of the sides that have gone out in one hand."""
    if rules.five_hundred.both_out != "highest" and (
        bidders := tuple(side for side in through if side in finish.declaring)
    ):
        return bidders
    for together in finish.arrivals:
        if first := [side for side in through if side in together]:
            through = first
            break
    return tuple(side for side in through if totals[side] == max(totals[other] for other in through))


def arrivals(contract: Contract, tricks: Sequence[Seats], rules: Rules, before: Row) -> Iterator[tuple[Side, ...]]:
    """After each trick whose taker is known, the defenders whom trick points have taken to the target."""
    target = rules.five_hundred.target
    if target is None:
        return
    way: str = "own"
    if contract.bid:
        way = rules.five_hundred.misere_defence if contract.avoids_tricks else rules.five_hundred.trick_points
    totals = {side: total for side, total in enumerate(before) if side not in contract.sides}
    for takers in tricks:
        taker, *others = set(map(rules.seating.side, takers))
        if others:
            return
        scorers = {"own": [taker], "set": [taker], "shared": totals if taker in totals else []}.get(way, [])
        for side in totals if way == "forced" and taker not in totals else scorers:
            if side in totals:
                totals[side] += A_TRICK
        yield tuple(side for side, total in totals.items() if total >= target)
