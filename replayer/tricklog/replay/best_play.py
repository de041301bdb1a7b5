"""Where the replay needs best play: to test a claim, and to restore equity after a revoke."""

from collections import Counter

from tricklog.engine.five_hundred.auction import Contract
from tricklog.engine.five_hundred.score import Outcome
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.play import Position
from tricklog.engine.seating import Seating
from tricklog.record.lines import Item
from tricklog.record.words import counted
from tricklog.replay.report import Step, Tally
from tricklog.replay.scene import Scene
from tricklog.replay.takings import claim_terms, takers_so_far
from tricklog.solver import goals
from tricklog.solver.goals import Goal


def contract_goal(contract: Contract, position: Position, seating: Seating) -> Goal:
    """What the declaring side plays for, against all the others together."""
    assert contract.side is not None
    team = seating.members(contract.side)
    if contract.avoids_tricks and contract.declarer is not None:
        return goals.no_trick(position.play, contract.declarer, team)
    return goals.most_tricks(team)


def _solved(position: Position, goal: Goal) -> tuple[int, tuple[Step, ...]]:
    from tricklog.solver.solver import Solver

    solver = Solver(position.play, goal)
    gain = solver.best(position, (position.play.tricks - position.number) // 2)[0]
    return gain, tuple(Step(at, face, Item(face)) for at, face in solver.best_line(position, gain))


def with_correction(scene: Scene, tally: Tally) -> Tally:
    """The tally with the result of correct play from the first revoke, if enough cards are known."""
    hand, contract = scene.hand, scene.hand.contract
    if not (isinstance(tally, FiveHundredTally) and tally.unjudged and contract and hand.first_revoke):
        return tally
    position = hand.first_revoke
    before = takers_so_far(hand)[: position.number - 1]
    shown = {found.player for found in hand.findings if found.code == "revoke"}
    # A Revoke line for anyone else may be about an earlier trick.
    if not position.open or any(hand.names[scene.named(line)] not in shown for line in scene.all("Revoke")):
        return tally
    if any(
        len({scene.seating.side(seat) for seat in takers}) > 1 or (len(takers) > 1 and contract.avoids_tricks)
        for takers in before
    ):
        return tally
    winners = [takers[0] for takers in before]
    if not (contract.avoids_tricks and contract.declarer in winners):
        hand.best_line = _solved(position, contract_goal(contract, position, scene.seating))[1]
        after = (step.position.after(step.face) for step in hand.best_line)
        winners += [position.takers[0] for position in after if not position.trick]
    tricks = Counter(map(scene.seating.side, winners))
    own = winners.count(contract.declarer or 0) if contract.avoids_tricks else 0
    return tally._replace(corrected=Outcome(contract, tuple(tricks[side] for side in range(scene.seating.sides)), own))


def check_claim(scene: Scene) -> None:
    hand, end, contract = scene.hand, scene.hand.end, scene.hand.contract
    terms = claim_terms(scene, end) if end and end.open and not end.over else None
    if end is None or terms is None or hand.claimer is None:
        return
    team, count = terms
    left = end.play.tricks - end.number + 1
    if contract and contract.avoids_tricks:
        # Only two claims can fail: the declarer's of no trick, and a defender's that the declarer takes one.
        declaring = scene.seating.side(hand.claimer) == contract.side
        takes_one = count > 0 if contract.declarer in team else count < left
        if declaring == takes_one or (contract.declarer,) in takers_so_far(hand):
            return
        gain, line = _solved(end, contract_goal(contract, end, scene.seating))
        fails = bool(gain) == declaring
        result = f"{hand.name(contract.declarer)} {'can be made to take a trick' if gain else 'need take no trick'}"
    elif count:
        from tricklog.solver.solver import Solver

        fails = not Solver(end.play, goals.most_tricks(team)).can_reach(end, count)
        gain, line = _solved(end, goals.most_tricks(team)) if fails else (count, ())
        result = f"it yields {counted(gain, 'trick')} of the last {left}, not {count}"
    else:
        return
    if fails:
        hand.best_line = hand.best_line or line
        message = f"{hand.names[hand.claimer]}'s claim fails against best play: {result}"
        scene.report("bad-claim", message, scene.all("Claim")[0].span(), hand.claimer)
