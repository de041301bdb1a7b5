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
    if rules.five_hundred.back_door != "eliminate":
        return ()
    return tuple(sorted({*before.out, *through_back_door(totals, rules)}))


def progress(before: Progress, totals: Row, hand: int, rules: Rules, finish: Finish) -> Progress:
    out = eliminated(before, totals, rules)
    still_in = [side for side in range(len(totals)) if side not in out]
    gone_out = [side for side in still_in if _goes_out(side, totals, rules, finish)]
    if gone_out:
        return Progress(over=True, winners=_winners(gone_out, totals, rules, finish), out=out)
    if out:
        losers = out
        is_over = len(still_in) <= 1
    else:
        losers = through_back_door(totals, rules)
        is_over = bool(losers)
    if is_over or rules.is_last(hand):
        return Progress(over=True, winners=rules.leading(totals, losers), out=out)
    return Progress(out=out)


def _goes_out(side: Side, totals: Row, rules: Rules, finish: Finish) -> bool:
    """Whether a side has reached the target in a way that can win the game."""
    options = rules.five_hundred
    if options.target is None or totals[side] < options.target:
        return False
    by_contract = finish.made and side in finish.declaring
    by_award = options.win == "contract-or-award" and side in finish.awarded
    return options.win == "any" or by_contract or by_award


def _winners(gone_out: list[Side], totals: Row, rules: Rules, finish: Finish) -> tuple[Side, ...]:
    """Which win, of the sides that have gone out in one hand."""
    bidders = tuple(side for side in gone_out if side in finish.declaring)
    if bidders and rules.five_hundred.both_out != "highest":
        return bidders
    contenders = _first_to_arrive(gone_out, finish)
    highest = max(totals[side] for side in contenders)
    return tuple(side for side in contenders if totals[side] == highest)


def _first_to_arrive(sides: list[Side], finish: Finish) -> list[Side]:
    """Those of these sides that reached the target at the earliest trick; all of them, if that is not known."""
    for arrived in finish.arrivals:
        if first := [side for side in sides if side in arrived]:
            return first
    return sides


def arrivals(contract: Contract, tricks: Sequence[Seats], rules: Rules, before: Row) -> Iterator[tuple[Side, ...]]:
    """After each trick whose taker is known, the defenders whom trick points have taken to the target."""
    target = rules.five_hundred.target
    if target is None:
        return
    totals = {side: total for side, total in enumerate(before) if side not in contract.sides}
    for takers in tricks:
        taker, *other_takers = set(map(rules.seating.side, takers))
        if other_takers:
            return
        for side in _paid_for_trick(taker, list(totals), contract, rules):
            totals[side] += A_TRICK
        yield tuple(side for side, total in totals.items() if total >= target)


def _paid_for_trick(taker: Side, defenders: list[Side], contract: Contract, rules: Rules) -> list[Side]:
    """The defenders who score when this side takes a trick."""
    way: str
    if contract.bid is None:
        way = "own"
    elif contract.avoids_tricks:
        way = rules.five_hundred.misere_defence
    else:
        way = rules.five_hundred.trick_points
    if taker not in defenders:
        return defenders if way == "forced" else []
    if way in ("own", "set"):
        return [taker]
    return defenders if way == "shared" else []
