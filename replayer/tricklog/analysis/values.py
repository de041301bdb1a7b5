"""The value of each card played, worked out from the last trick back."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from tricklog.engine.hearts.score import MOON
from tricklog.engine.play import Position
from tricklog.record.cards import Face
from tricklog.record.players import Seat
from tricklog.replay.best_play import contract_goal
from tricklog.replay.report import HandReport, Step, Trick
from tricklog.solver import goals
from tricklog.solver.goals import Goal
from tricklog.solver.solver import OutOfTime, Solver, get_ready


class Valued(NamedTuple):
    """A play with what best play yields after it, and after the best card. Both count the recorded tricks."""

    trick: Trick
    step: Step
    value: int
    best: int
    best_cards: list[Face]
    goal: Goal

    @property
    def seat(self) -> Seat:
        return self.step.position.turn or 0

    @property
    def cost(self) -> int:
        return self.best - self.value if self.seat in self.goal.maximisers else self.value - self.best


@dataclass
class Analysis:
    hand: HandReport
    plays: dict[int, Valued] = field(default_factory=dict)  # by the id of the step
    moon: list[Valued] = field(default_factory=list)  # the others' plays against a moon that was shot
    stopped: str | None = None  # why some plays that could be solved are not: time, or interrupted
    _solvers: dict[Goal, Solver] = field(default_factory=dict)

    @property
    def valued(self) -> list[Valued]:
        return [self.plays[id(step)] for step in self.hand.steps if id(step) in self.plays]

    @property
    def whole(self) -> bool:
        """Whether every trick from the first is recorded with its winner, so that values are for the whole hand."""
        done = [trick for trick in self.hand.tricks if trick.takers]
        return all(t.winner is not None and t.steps[0].position.number == n for n, t in enumerate(done, 1)) and (
            self.hand.start is not None and self.hand.start.number == 1
        )

    def solver(self, goal: Goal) -> Solver:
        assert self.hand.start
        if goal not in self._solvers:
            self._solvers[goal] = Solver(self.hand.start.play, goal)
        return self._solvers[goal]

    def goal_at(self, position: Position) -> Goal | None:
        """What the player on turn is playing for. None if the position cannot be solved."""
        hand = self.hand
        if not position.open or position.over or position.turn is None or not hand.table:
            return None
        if hand.contract is None:
            kitty = hand.kitty.known if hand.kitty else 0
            return goals.fewest_points(position.play, position.turn, kitty)
        if hand.contract.bid is None:
            return goals.most_tricks(hand.table.seating.team(position.turn))
        return contract_goal(hand.contract, position, hand.table.seating)

    def gained(self, goal: Goal, before_trick: int = 99) -> int:
        """What the goal's scorers took in the recorded tricks before this one."""
        tricks = ((trick.steps[0].position.number, trick) for trick in self.hand.tricks if trick.winner in goal.scorers)
        return sum(goal.worth(number, trick.cards) for number, trick in tricks if number < before_trick)

    def shooter(self) -> Seat | None:
        hand = self.hand
        taken = {
            seat: sum(hand.points_in(t) for t in hand.tricks if t.winner == seat) for seat in range(len(hand.names))
        }
        return next((seat for seat, points in taken.items() if points == MOON and hand.contract is None), None)

    def solver_until(self, goal: Goal, deadline: float) -> Solver:
        solver = self.solver(goal)
        solver.deadline = deadline
        return solver


def analyse(hand: HandReport, seconds: float) -> Analysis:
    analysis = Analysis(hand)
    known = [(trick, step) for trick in hand.tricks for step in trick.steps if step.face.known]
    plays = [(trick, step, goal) for trick, step in reversed(known) if (goal := analysis.goal_at(step.position))]
    if not plays:
        return analysis
    shooter = analysis.shooter()
    guesses: dict[Goal, int] = {}
    try:
        get_ready()
        deadline = time.monotonic() + seconds
        for trick, step, goal in plays:
            if shooter not in (None, step.position.turn):
                against = goals.stop_the_moon(step.position.play, shooter or 0, hand.kitty.known if hand.kitty else 0)
                analysis.moon.insert(0, _valued(analysis, trick, step, against, 0, deadline))
            valued = _valued(analysis, trick, step, goal, guesses.get(goal, analysis.gained(goal)), deadline)
            analysis.plays[id(step)], guesses[goal] = valued, valued.best
    except OutOfTime:
        analysis.stopped = "time"
    except KeyboardInterrupt:
        analysis.stopped = "interrupted"
    return analysis


def _valued(analysis: Analysis, trick: Trick, step: Step, goal: Goal, guess: int, deadline: float) -> Valued:
    position, face = step.position, step.face
    before = analysis.gained(goal, position.number)
    if before >= goal.most:
        return Valued(trick, step, goal.most, goal.most, list(position.choices()), goal)
    solver = analysis.solver_until(goal, deadline)
    gain = solver.gain_after(position, face, guess - before)
    best, faces = solver.best(position, gain, (face, gain))
    return Valued(trick, step, before + gain, before + best, faces, goal)


def card_values(analysis: Analysis, position: Position, goal: Goal, seconds: float) -> dict[Face, int]:
    """The gain from here on after each legal card. Empty if the time runs out."""
    get_ready()
    try:
        gains = analysis.solver_until(goal, time.monotonic() + seconds).gains(position)
    except OutOfTime:
        return {}
    return dict(sorted(gains.items(), key=lambda entry: -entry[0].cards))


def forces_a_moon(analysis: Analysis, position: Position, seconds: float) -> bool | None:
    """Whether the player on turn can take every point that is left. None if the time runs out."""
    kitty = analysis.hand.kitty
    goal = goals.stop_the_moon(position.play, position.turn or 0, kitty.known if kitty else 0)
    try:
        return not analysis.solver_until(goal, time.monotonic() + seconds).can_reach(position, 1)
    except OutOfTime:
        return None
