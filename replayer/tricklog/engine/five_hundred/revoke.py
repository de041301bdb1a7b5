"""What a hand of Five Hundred scores after a revoke."""

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.score import Outcome, score, stake
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Side

Sides = tuple[Side, ...]


def by_the_bidders(contract: Contract, revokers: Sides) -> bool:
    return not set(revokers).isdisjoint(contract.sides)


def offenders(contract: Contract, revokers: Sides) -> set[Side]:
    """The sides that pay for these revokes. Partners among five answer for each other."""
    if by_the_bidders(contract, revokers):
        return {*revokers, *contract.sides}
    return set(revokers)


def award(contract: Contract, revokers: Sides, rules: Rules) -> int:
    """What each other side scores in place of trick points, or 0 if it keeps those."""
    if rules.five_hundred.revoke == "forfeit" and by_the_bidders(contract, revokers):
        return rules.five_hundred.revoke_award
    return 0


def needs_correction(contract: Contract, revokers: Sides, rules: Rules) -> bool:
    """Whether the score after these revokes depends on what correct play would have given."""
    simply_lost = contract.avoids_tricks and contract.side in revokers
    return bool(revokers) and rules.five_hundred.revoke == "equity" and contract.bid is not None and not simply_lost


def most_for(side: Side, contract: Contract, revokers: Sides, rules: Rules) -> int:
    """The most that an offender can score."""
    loses = contract.bid and side in contract.sides and not needs_correction(contract, revokers, rules)
    return stake(contract, rules, made=False) if loses else 0


def after_revoke(outcome: Outcome, revokers: Sides, rules: Rules, totals: Row) -> Row:
    """The score where no corrected result is needed."""
    if not revokers or rules.five_hundred.revoke == "none":
        return score(outcome, rules, totals)
    contract = outcome.contract
    made = not by_the_bidders(contract, revokers)
    row = score(outcome, rules, totals, made=made, award=award(contract, revokers, rules))
    return tuple(0 if side in revokers and side not in contract.sides else points for side, points in enumerate(row))


def with_equity(played: Outcome, corrected: Outcome, revokers: Sides, rules: Rules, totals: Row) -> Row:
    """The score under revoke=equity. If the hand was not played out, `played` is the tricks so far."""
    contract = played.contract
    outcomes = (played, corrected) if played.is_decided else (corrected,)
    # Where the table's result and the corrected one differ, the offenders get the worse.
    made_in = [outcome.made for outcome in outcomes]
    made = all(made_in) if by_the_bidders(contract, revokers) else any(made_in)
    at_table = score(played, rules, totals, made)
    rows = [score(outcome, rules, totals) for outcome in outcomes]
    row = []
    for side, results in enumerate(zip(*rows, strict=True)):
        if side in offenders(contract, revokers):
            row.append(min(0, *results))
        elif side not in contract.sides and (len(totals) > 2 or contract.avoids_tricks):
            row.append(at_table[side])
        else:
            row.append(max(results))
    return tuple(row)
