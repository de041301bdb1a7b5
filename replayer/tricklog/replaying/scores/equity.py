"""Restore equity after a revoke: what correct play would have given, where the cards show it."""

from tricklog.engine.tally import Tally
from tricklog.record.findings import Finding, fact, finding
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.cards.tricks import TricksPlayed
from tricklog.replaying.lines import HandLines
from tricklog.replaying.report import Ledger
from tricklog.replaying.scores.best_play import solve
from tricklog.solver.goals import goal_of


def with_equity(
    lines: HandLines, ledger: Ledger, played: TricksPlayed, tally: Tally
) -> tuple[Tally, tuple[Step, ...], list[Finding]]:
    """The tally with all that is known of correct play, the line that gives it, and a finding if it is out of reach."""
    state, position = played.state, played.first_revoke
    if not (tally.unjudged and position and state.contract):
        return tally, (), []
    # A Revoke line for anyone else may be about an earlier trick.
    if not {*map(lines.named, lines.all("Revoke"))} <= played.revokers(lines):
        return tally, (), []
    before = state.takers()[: position.number - 1]
    tally = tally.corrected_by(tuple(before))
    if not (tally.unjudged and position.open and position.turn is not None) or len(state.partners) > 1:
        return tally, (), []
    solved = solve(position, goal_of(state, position.turn), ledger.budget)
    if solved.gain is None:
        return tally, (), [_not_solved(played, ledger)]
    line = solved.steps()
    later = [step.after.takers for step in line if not step.after.trick]
    return tally.corrected_by((*before, *later)), line, []


def _not_solved(played: TricksPlayed, ledger: Ledger) -> Finding:
    revoke = next(found for found in played.findings if found.code == "revoke")
    return finding(fact("not-solved/revoke", positions=ledger.budget.positions), revoke.span, revoke.player)
