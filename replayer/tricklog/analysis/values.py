"""The value of each card played, worked out from the last trick back."""

import time
from dataclasses import dataclass, field
from threading import Event
from typing import NamedTuple

from tricklog.analysis.par import most_for, what_can_be_made
from tricklog.engine.play import Position
from tricklog.engine.seating import Seats, Side
from tricklog.record.cards import Face
from tricklog.record.players import Seat
from tricklog.replaying.cards.steps import Address, Step, TrickLine
from tricklog.replaying.report import HandReport
from tricklog.solver import goals
from tricklog.solver.goals import Goal
from tricklog.solver.solver import Solver, Unsolved, get_ready


class Valued(NamedTuple):
    """A play with what best play yields after it, and after the best card. Both count the recorded tricks."""

    trick: TrickLine
    step: Step
    value: int
    best: int
    best_cards: list[Face]
    goal: Goal

    @property
    def seat(self) -> Seat:
        assert self.step.position.turn is not None
        return self.step.position.turn

    @property
    def cost(self) -> int:
        return self.best - self.value if self.seat in self.goal.maximisers else self.value - self.best


class Worths(NamedTuple):
    """Each legal card's value: for the whole hand if every trick is recorded, and else from this trick on."""

    position: Position
    goal: Goal
    values: dict[Face, int]


@dataclass
class Analysis:
    hand: HandReport
    plays: dict[Address, Valued] = field(default_factory=dict)
    moon: list[Valued] = field(default_factory=list)  # the others' plays against a moon that was shot
    stopped: str | None = None  # why some plays that could be solved are not: time, or interrupted
    worths: list["Worths"] = field(default_factory=list)  # where an ending begins, and where the record stops
    can_make: dict[tuple[Side, str], int] = field(default_factory=dict)  # by side and strain, for a deal with no play
    with_best_discard: int | None = None  # the same for the contract, where no discard is recorded
    stop: Event | None = None
    _solvers: dict[Goal, Solver] = field(default_factory=dict)

    @property
    def valued(self) -> list[Valued]:
        return [self.plays[ref] for ref in sorted(self.plays)]

    @property
    def whole(self) -> bool:
        """Whether every trick from the first is recorded with its winner, so that values are for the whole hand."""
        first = len(self._won_before) + 1
        if self.hand.start is None or self.hand.start.number != first:
            return False
        complete = [trick for trick in self.hand.tricks if trick.takers]
        return all(
            trick.winner is not None and trick.steps[0].position.number == number
            for number, trick in enumerate(complete, first)
        )

    @property
    def _won_before(self) -> list[Seats]:
        """Who took each trick before an ending, where that is given and is all that counts."""
        hand = self.hand
        if not (hand.state and hand.rules.has_contracts):
            return []
        return [trick.takers for trick in hand.state.tricks[: sum(hand.won_before)]]

    def solver(self, goal: Goal, deadline: float = float("inf")) -> Solver:
        assert self.hand.start
        if goal not in self._solvers:
            self._solvers[goal] = Solver(self.hand.start.play, goal)
        solver = self._solvers[goal]
        solver.deadline = deadline
        solver.stop = self.stop
        return solver

    def goal_at(self, position: Position) -> Goal | None:
        """What the player on turn is playing for. None if the position cannot be solved."""
        state = self.hand.state
        if not position.open or position.over or position.turn is None or not state or len(state.partners) > 1:
            return None
        return goals.goal_of(state, position.turn)

    def gained(self, goal: Goal, before_trick: int = 99) -> int:
        """What the goal's scorers took in the recorded tricks before this one."""
        gain = sum(set(takers) <= set(goal.scorers) for takers in self._won_before)
        for trick in self.hand.tricks:
            number = trick.steps[0].position.number
            if trick.winner in goal.scorers and number < before_trick:
                gain += goal.worth(self.hand.rules, number, trick.cards)
        return gain

    def shooter(self) -> Seat | None:
        """The side that shot the moon, which is also the seat of its first player."""
        hand, rules = self.hand, self.hand.rules
        sides = map(rules.seating.members, range(rules.seating.sides))
        taken = [sum(hand.worth(trick.steps[-1]) for trick in hand.tricks if trick.winner in seats) for seats in sides]
        whole = rules.points(rules.pack)
        return taken.index(whole) if whole and whole in taken and rules.hearts.moon != "off" else None


def analyse(hand: HandReport, seconds: float, stop: Event | None = None) -> Analysis:
    analysis = Analysis(hand, stop=stop)
    try:
        _each_play(analysis, seconds)
        for position in _open_questions(analysis):
            analysis.worths.append(worths(analysis, position, seconds))
        if hand.rules.has_contracts and not hand.steps and hand.score is None:
            _unplayed_deal(analysis, seconds)
    except Unsolved:
        analysis.stopped = "interrupted" if stop and stop.is_set() else "time"
    except KeyboardInterrupt:
        analysis.stopped = "interrupted"
    return analysis


def _unplayed_deal(analysis: Analysis, seconds: float) -> None:
    state, contract = analysis.hand.state, analysis.hand.declared
    if state is None:
        return
    # One at a time, so that those solved are kept when the time runs out.
    for side_and_strain, tricks in what_can_be_made(state, seconds, analysis.stop):
        analysis.can_make[side_and_strain] = tricks
    if analysis.can_make and not analysis.worths and contract and contract.declarer is not None:
        analysis.with_best_discard = most_for(state, contract, time.monotonic() + seconds, analysis.stop)


def _open_questions(analysis: Analysis) -> list[Position]:
    """Where an ending begins, and where the record stops."""
    hand = analysis.hand
    positions = []
    if hand.steps and hand.steps[0].position.number > 1:
        positions.append(hand.steps[0].position)
    if hand.end:
        positions.append(hand.end)
    return [position for position in positions if analysis.goal_at(position)]


def worths(analysis: Analysis, position: Position, seconds: float, line: list[Step] | None = None) -> Worths:
    """`line` is the play that led here, if that is not the record's."""
    goal = analysis.goal_at(position)
    assert goal
    get_ready()
    gains = analysis.solver(goal, time.monotonic() + seconds).gains(position)
    if not analysis.whole:
        before = 0
    elif line is None:
        before = analysis.gained(goal, position.number)
    else:
        won = [step for step in line if not step.after.trick and step.after.leader in goal.scorers]
        before = analysis.gained(goal, before_trick=0) + sum(map(analysis.hand.worth, won))
    return Worths(position, goal, {face: min(before + gains[face], goal.most) for face in position.choices()})


def _each_play(analysis: Analysis, seconds: float) -> None:
    """Value the plays from the last back, so that the quick ones are done if the time runs out."""
    hand = analysis.hand
    known = [(trick, step) for trick in hand.tricks for step in trick.steps if step.face.known]
    plays = [(trick, step, goal) for trick, step in reversed(known) if (goal := analysis.goal_at(step.position))]
    if not (plays and hand.state):
        return
    shooter = analysis.shooter()
    best_at_next_play: dict[Goal, int] = {}
    get_ready()
    deadline = time.monotonic() + seconds
    for trick, step, goal in plays:
        if shooter is not None and step.position.turn not in hand.state.team(shooter):
            stop_the_moon = goals.stop_the_moon(hand.state, shooter)
            analysis.moon.insert(0, _valued(analysis, trick, step, stop_the_moon, guess=0, deadline=deadline))
        # A near guess shortens the search, and a card is usually worth what best play yields after it.
        guess = best_at_next_play.get(goal, analysis.gained(goal))
        valued = _valued(analysis, trick, step, goal, guess, deadline)
        analysis.plays[step.address] = valued
        best_at_next_play[goal] = valued.best


def _valued(analysis: Analysis, trick: TrickLine, step: Step, goal: Goal, guess: int, deadline: float) -> Valued:
    position, face = step.position, step.face
    before = analysis.gained(goal, position.number)
    if before >= goal.most:
        return Valued(trick, step, value=goal.most, best=goal.most, best_cards=list(position.choices()), goal=goal)
    solver = analysis.solver(goal, deadline)
    gain = solver.gain_after(position, face, guess - before)
    best, faces = solver.best(position, gain, (face, gain))
    return Valued(trick, step, value=before + gain, best=before + best, best_cards=faces, goal=goal)


def card_values(analysis: Analysis, position: Position, goal: Goal, seconds: float) -> dict[Face, int]:
    """The gain from here on after each legal card. Empty if the time runs out."""
    get_ready()
    try:
        gains = analysis.solver(goal, time.monotonic() + seconds).gains(position)
    except Unsolved:
        return {}
    return dict(sorted(gains.items(), key=lambda entry: -entry[0].cards))


def forces_a_moon(analysis: Analysis, position: Position, seconds: float) -> bool | None:
    """Whether the player on turn can take every point that is left. None if the time runs out."""
    assert analysis.hand.state and position.turn is not None
    goal = goals.stop_the_moon(analysis.hand.state, position.turn)
    try:
        return not analysis.solver(goal, time.monotonic() + seconds).can_reach(position, 1)
    except Unsolved:
        return None
