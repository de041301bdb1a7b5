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
from tricklog.replaying.cards.steps import Ref, Step, TrickLine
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
    plays: dict[Ref, Valued] = field(default_factory=dict)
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
        done = [trick for trick in self.hand.tricks if trick.takers]
        return all(
            t.winner is not None and t.steps[0].position.number == n
            for n, t in enumerate(done, len(self._won_before) + 1)
        ) and (self.hand.start is not None and self.hand.start.number == len(self._won_before) + 1)

    @property
    def _won_before(self) -> list[Seats]:
        """Who took each trick before an ending, where that is given and is all that counts."""
        hand, is_given = self.hand, self.hand.won_before and self.hand.rules.has_contracts
        tricks = hand.state.tricks[: sum(hand.won_before)] if hand.state and is_given else ()
        return [trick.takers for trick in tricks]

    def solver(self, goal: Goal, deadline: float = float("inf")) -> Solver:
        assert self.hand.start
        if goal not in self._solvers:
            self._solvers[goal] = Solver(self.hand.start.play, goal)
        self._solvers[goal].deadline, self._solvers[goal].stop = deadline, self.stop
        return self._solvers[goal]

    def goal_at(self, position: Position) -> Goal | None:
        """What the player on turn is playing for. None if the position cannot be solved."""
        state = self.hand.state
        if not position.open or position.over or position.turn is None or not state or len(state.partners) > 1:
            return None
        return goals.goal_of(state, position.turn)

    def gained(self, goal: Goal, before_trick: int = 99) -> int:
        """What the goal's scorers took in the recorded tricks before this one."""
        tricks = ((trick.steps[0].position.number, trick) for trick in self.hand.tricks if trick.winner in goal.scorers)
        return sum(set(takers) <= set(goal.scorers) for takers in self._won_before) + sum(
            goal.worth(self.hand.rules, number, trick.cards) for number, trick in tricks if number < before_trick
        )

    def shooter(self) -> Seat | None:
        """The side that shot the moon, which is also the seat of its first player."""
        hand, rules = self.hand, self.hand.rules
        sides = map(rules.seating.members, range(rules.seating.sides))
        taken = [sum(hand.worth(t.steps[-1]) for t in hand.tricks if t.winner in seats) for seats in sides]
        whole = rules.points(rules.pack)
        return taken.index(whole) if whole and whole in taken and rules.hearts.moon != "off" else None


def analyse(hand: HandReport, seconds: float, stop: Event | None = None) -> Analysis:
    analysis = Analysis(hand, stop=stop)
    try:
        _each_play(analysis, seconds)
        for position in _open_questions(analysis):
            analysis.worths.append(worths(analysis, position, seconds))
        if hand.state and hand.rules.has_contracts and not hand.steps and hand.score is None:
            for key, tricks in what_can_be_made(hand.state, seconds, stop):
                analysis.can_make[key] = tricks
            if analysis.can_make and not analysis.worths and hand.declared and hand.declared.declarer is not None:
                analysis.with_best_discard = most_for(hand.state, hand.declared, time.monotonic() + seconds, stop)
    except Unsolved:
        analysis.stopped = "interrupted" if stop and stop.is_set() else "time"
    except KeyboardInterrupt:
        analysis.stopped = "interrupted"
    return analysis


def _open_questions(analysis: Analysis) -> list[Position]:
    hand = analysis.hand
    first = [hand.steps[0].position] if hand.steps and hand.steps[0].position.number > 1 else []
    return [own for own in (*first, hand.end) if own and analysis.goal_at(own)]


def worths(analysis: Analysis, position: Position, seconds: float, line: list[Step] | None = None) -> Worths:
    """`line` is the play that led here, if that is not the record's."""
    goal = analysis.goal_at(position)
    assert goal
    get_ready()
    gains = analysis.solver(goal, time.monotonic() + seconds).gains(position)
    before = analysis.gained(goal, position.number if line is None else 0)
    before += sum(
        analysis.hand.worth(own) for own in line or () if not own.after.trick and own.after.leader in goal.scorers
    )
    before = before if analysis.whole else 0
    return Worths(position, goal, {face: min(before + gains[face], goal.most) for face in position.choices()})


def _each_play(analysis: Analysis, seconds: float) -> None:
    hand = analysis.hand
    known = [(trick, step) for trick in hand.tricks for step in trick.steps if step.face.known]
    plays = [(trick, step, goal) for trick, step in reversed(known) if (goal := analysis.goal_at(step.position))]
    if not (plays and hand.state):
        return
    shooter = analysis.shooter()
    guesses: dict[Goal, int] = {}
    get_ready()
    deadline = time.monotonic() + seconds
    for trick, step, goal in plays:
        if shooter is not None and step.position.turn not in hand.state.team(shooter):
            against = goals.stop_the_moon(hand.state, shooter)
            analysis.moon.insert(0, _valued(analysis, trick, step, against, 0, deadline))
        valued = _valued(analysis, trick, step, goal, guesses.get(goal, analysis.gained(goal)), deadline)
        analysis.plays[step.ref], guesses[goal] = valued, valued.best


def _valued(analysis: Analysis, trick: TrickLine, step: Step, goal: Goal, guess: int, deadline: float) -> Valued:
    position, face = step.position, step.face
    before = analysis.gained(goal, position.number)
    if before >= goal.most:
        return Valued(trick, step, goal.most, goal.most, list(position.choices()), goal)
    solver = analysis.solver(goal, deadline)
    gain = solver.gain_after(position, face, guess - before)
    best, faces = solver.best(position, gain, (face, gain))
    return Valued(trick, step, before + gain, before + best, faces, goal)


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
