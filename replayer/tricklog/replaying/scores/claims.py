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
    positions = _with_each_possible_leader(end)
    if len(state.partners) > 1 or not all(position.open for position in positions):
        return None, []
    answers = [_answer(state, claim, position, ledger.budget) for position in positions]
    facts = _facts(lines, state, claim, answers, ledger.budget)
    findings = [finding(what, lines.all("Claim")[0].span(), lines.name(claim.seat)) for what in facts]
    return _test(state, claim, answers, ledger), findings


def _with_each_possible_leader(end: Position) -> list[Position]:
    if end.leader is not None or end.trick:
        return [end]
    return [end._replace(leader=leader) for leader in end.takers or end.play.seats]


def _facts(lines: HandLines, state: HandState, claim: Claim, answers: list[Solved], budget: Budget) -> list[Fact]:
    facts = []
    always_fails = all(answer.falls_short for answer in answers)
    if always_fails:
        facts.append(_failure(lines, state, claim, answers))
    if any(answer.gain is None for answer in answers):
        facts.append(fact("not-solved/yield" if always_fails else "not-solved/claim", positions=budget.positions))
    return facts


def _test(state: HandState, claim: Claim, answers: list[Solved], ledger: Ledger) -> ClaimTest | None:
    failing = [answer for answer in answers if answer.falls_short]
    if not failing:
        return None if any(answer.gain is None for answer in answers) else ClaimTest()
    leaders = [answer.position.leader for answer in failing]
    test = ClaimTest(
        fails_from=tuple(leader for leader in leaders if leader is not None), certain=len(failing) == len(answers)
    )
    if all(_keeps_the_points(state, claim, answer.position, ledger.budget) for answer in failing):
        return test._replace(costs_nothing=True)
    return test._replace(line=_worst(failing, claim).steps())


def _worst(failing: list[Solved], claim: Claim) -> Solved:
    """The least gain of those that were solved; among equals, with the claimer on lead."""
    return min(
        failing, key=lambda answer: (answer.gain is None, answer.gain or 0, answer.position.leader != claim.seat)
    )


def _keeps_the_points(state: HandState, claim: Claim, position: Position, budget: Budget) -> bool:
    """Whether only penalty points score, and the claimer can take all that are left."""
    rules = state.rules
    if not rules.card_points or rules.hearts.jack or rules.hearts.no_tricks or rules.hearts.sun == "on":
        return False
    return solve(position, stop_the_moon(state, claim.seat), budget).gain == 0


def _gives_nothing_away(state: HandState, claim: Claim) -> bool:
    """Whether the claim only concedes, so that it cannot fail."""
    team, count = state.claim_terms(claim)
    contract = state.contract
    if not (contract and contract.avoids_tricks):
        return not count
    # Only two claims can fail: the declarer's of no trick, and a defender's that the declarer takes one.
    takes_one = count > 0 if contract.declarer in team else count < state.tricks_left
    is_lost = any({*trick.takers} <= {*state.avoiders} for trick in state.tricks)
    return is_lost or takes_one == (contract.declarer in state.team(claim.seat))


def _answer(state: HandState, claim: Claim, position: Position, budget: Budget) -> Solved:
    team, count = state.claim_terms(claim)
    contract = state.contract
    if not (contract and contract.avoids_tricks):
        return solve(position, most_tricks(team), budget, count)
    solved = solve(position, goal_of(state, claim.seat), budget)
    return solved._replace(falls_short=solved.gain == int(contract.declarer in state.team(claim.seat)))


def _failure(lines: HandLines, state: HandState, claim: Claim, failing: list[Solved]) -> Fact:
    gains = {answer.gain for answer in failing}
    if state.contract and state.contract.avoids_tricks:
        return fact(
            "bad-claim/forced" if 1 in gains else "bad-claim/safe", declarer=list(map(lines.name, state.avoiders))
        )
    case = "bad-claim" if len(gains) == 1 and None not in gains else "bad-claim/short"
    return fact(case, gain=gains.pop(), left=state.tricks_left, count=state.claim_terms(claim)[1])
