"""Test a claim against best play, from every player who may be on lead."""

from tricklog.engine.actions import Claim
from tricklog.engine.hand import HandState
from tricklog.engine.play import Position
from tricklog.record.findings import Fact, Finding, fact, finding
from tricklog.replaying.lines import HandLines
from tricklog.replaying.report import ClaimTest, Ledger
from tricklog.replaying.scores.best_play import Solved, solve
from tricklog.solver.budget import Budget
from tricklog.solver.goals import goal_of, most_tricks, stop_the_moon


def tested_claim(lines: HandLines, ledger: Ledger, state: HandState) -> tuple[ClaimTest | None, list[Finding]]:
    """None where there is no claim, or it cannot be tested. Only a claim that fails from every lead is a finding."""
    end, claim = state.position, state.claim
    if end is None or claim is None:
        return None, []
    if end.over or _gives_nothing_away(state, claim):
        return ClaimTest(), []
    leaders = [end.leader] if end.leader is not None or end.trick else end.takers or end.play.seats
    positions = [end._replace(leader=leader) for leader in leaders]
    if len(state.partners) > 1 or not all(position.open for position in positions):
        return None, []
    answers = [_answer(state, claim, position, ledger.budget) for position in positions]
    failing, unsolved = [own for own in answers if own.falls_short], any(own.gain is None for own in answers)
    facts = [_failure(lines, state, claim, failing)] if len(failing) == len(answers) else []
    if unsolved:
        facts.append(fact("not-solved/yield" if facts else "not-solved/claim", positions=ledger.budget.positions))
    findings = [finding(what, lines.all("Claim")[0].span(), lines.name(claim.seat)) for what in facts]
    if not failing:
        return None if unsolved else ClaimTest(), findings
    worst = min(failing, key=lambda own: (own.gain is None, own.gain or 0, own.position.leader != claim.seat))
    fails_from = tuple(
        leader for leader, own in zip(leaders, answers, strict=True) if own.falls_short and leader is not None
    )
    if all(_keeps_the_points(state, claim, own.position, ledger.budget) for own in failing):
        return ClaimTest(fails_from, len(failing) == len(answers), costs_nothing=True), findings
    return ClaimTest(fails_from, len(failing) == len(answers), worst.steps(ledger.place)), findings


def _keeps_the_points(state: HandState, claim: Claim, position: Position, budget: Budget) -> bool:
    rules = state.rules
    only_points_score = rules.card_points and not (
        rules.hearts.jack or rules.hearts.no_tricks or rules.hearts.sun == "on"
    )
    return bool(only_points_score) and solve(position, stop_the_moon(state, claim.seat), budget).gain == 0


def _gives_nothing_away(state: HandState, claim: Claim) -> bool:
    """Whether the claim only concedes, so that it cannot fail."""
    (team, count), contract = state.claim_terms(claim), state.contract
    if not (contract and contract.avoids_tricks):
        return not count
    # Only two claims can fail: the declarer's of no trick, and a defender's that the declarer takes one.
    takes_one = count > 0 if contract.declarer in team else count < state.tricks_left
    is_lost = any({*trick.takers} <= {*state.avoiders} for trick in state.tricks)
    return is_lost or takes_one == (contract.declarer in state.team(claim.seat))


def _answer(state: HandState, claim: Claim, position: Position, budget: Budget) -> Solved:
    (team, count), contract = state.claim_terms(claim), state.contract
    if not (contract and contract.avoids_tricks):
        return solve(position, most_tricks(team), budget, count)
    solved = solve(position, goal_of(state, claim.seat), budget)
    return solved._replace(falls_short=solved.gain == int(contract.declarer in state.team(claim.seat)))


def _failure(lines: HandLines, state: HandState, claim: Claim, failing: list[Solved]) -> Fact:
    gains, contract = {own.gain for own in failing}, state.contract
    if contract and contract.avoids_tricks:
        return fact(
            "bad-claim/forced" if 1 in gains else "bad-claim/safe", declarer=list(map(lines.name, state.avoiders))
        )
    case = "bad-claim" if len(gains) == 1 and None not in gains else "bad-claim/short"
    return fact(case, gain=gains.pop(), left=state.tricks_left, count=state.claim_terms(claim)[1])
