"""Where the replay needs best play: to test a claim, and to restore equity after a revoke."""

from functools import lru_cache
from typing import NamedTuple

from tricklog.engine.play import Position
from tricklog.engine.tally import Tally
from tricklog.record.cards import Face
from tricklog.record.findings import Fact, Finding, fact, finding
from tricklog.record.lines import Item
from tricklog.replay.cards.steps import Ref, Step, line_of_play
from tricklog.replay.cards.tricks import Played
from tricklog.replay.lines import HandLines
from tricklog.replay.report import Ledger
from tricklog.solver.budget import Budget
from tricklog.solver.goals import Goal, goal_of, most_tricks

Line = tuple[Step, ...]


class _Solved(NamedTuple):
    """As much as the budget allowed."""

    falls_short: bool = False  # of what was claimed
    gain: int | None = None
    faces: tuple[Face, ...] = ()


def with_best_play(lines: HandLines, ledger: Ledger, played: Played, tally: Tally) -> tuple[Tally, Line, list[Finding]]:
    """The tally with any corrected result, the play that gives it or that beats a claim, and the findings."""
    against_the_claim, findings = _claim(lines, ledger, played) if played.state.claim else ((), [])
    if not (tally.unjudged and _can_be_corrected(lines, played)):
        return tally, against_the_claim, findings
    state, position, line = played.state, played.first_revoke, Line()
    assert position and state.contract
    winners = [takers[0] for takers in state.takers()[: position.number - 1]]
    if not (state.contract.avoids_tricks and state.contract.declarer in winners):
        solved = _solve(position, goal_of(state, winners[0] if winners else 0), ledger.budget)
        if solved.gain is None:
            revoke = next(found for found in played.findings if found.code == "revoke")
            unsettled = finding(
                fact("not-solved/revoke", positions=ledger.budget.positions), revoke.span, revoke.player
            )
            return tally, against_the_claim, [*findings, unsettled]
        line = _steps(ledger, position, solved)
        winners += [step.after.takers[0] for step in line if not step.after.trick]
    return tally.corrected_by(tuple(winners)), line or against_the_claim, findings


def _can_be_corrected(lines: HandLines, played: Played) -> bool:
    """Whether all the cards are known at the first revoke, and how the tricks before it went."""
    position, contract = played.first_revoke, played.state.contract
    # A Revoke line for anyone else may be about an earlier trick.
    if not (position and position.open and contract) or {*map(lines.named, lines.all("Revoke"))} - played.revokers(
        lines
    ):
        return False
    before = played.state.takers()[: position.number - 1]
    return all(
        len(takers if contract.avoids_tricks else {*map(lines.rules.seating.side, takers)}) == 1 for takers in before
    )


def _claim(lines: HandLines, ledger: Ledger, played: Played) -> tuple[Line, list[Finding]]:
    state, end, contract, claim = played.state, played.state.position, played.state.contract, played.state.claim
    assert end and claim
    (team, count), left = state.claim_terms(claim), state.tricks_left
    if not end.open or end.over:
        return (), []
    what: Fact | None = None
    if contract and contract.avoids_tricks:
        # Only two claims can fail: the declarer's of no trick, and a defender's that the declarer takes one.
        declaring = contract.declarer in state.team(claim.seat)
        takes_one = count > 0 if contract.declarer in team else count < left
        if declaring == takes_one or any(trick.takers == (contract.declarer,) for trick in state.tricks):
            return (), []
        solved = _solve(end, goal_of(state, claim.seat), ledger.budget)
        if solved.gain is not None and bool(solved.gain) == declaring:
            what = fact("bad-claim/forced" if solved.gain else "bad-claim/safe", declarer=lines.name(contract.declarer))
    elif count:
        solved = _solve(end, most_tricks(team), ledger.budget, count)
        if solved.falls_short:
            what = fact(
                "bad-claim/short" if solved.gain is None else "bad-claim", gain=solved.gain, left=left, count=count
            )
    else:
        return (), []
    unsettled = fact("not-solved/yield" if what else "not-solved/claim", positions=ledger.budget.positions)
    facts = filter(None, [what, unsettled if solved.gain is None else None])
    findings = [finding(own, lines.all("Claim")[0].span(), lines.name(claim.seat)) for own in facts]
    return _steps(ledger, end, solved) if what else (), findings


def _steps(ledger: Ledger, position: Position, solved: _Solved) -> Line:
    return line_of_play(Ref(ledger.place, 0), position, map(Item, solved.faces))[0]


@lru_cache(1024)
def _solve(position: Position, goal: Goal, budget: Budget, claimed: int | None = None) -> _Solved:
    """The answer is kept, since a hand is replayed again for each entry, each guess and each view."""
    from tricklog.solver.solver import Solver, Unsolved

    solver, short = Solver(position.play, goal, budget), False
    try:
        if claimed is not None and solver.can_reach(position, claimed):
            return _Solved(gain=claimed)
        short = claimed is not None
        gain = solver.best(position, (position.play.tricks - position.number) // 2)[0]
        return _Solved(short, gain, tuple(face for _, face in solver.best_line(position, gain)))
    except Unsolved:
        return _Solved(short)
