"""What best play yields from any open position. Every answer is exact; there are no estimates."""

import threading
import time
from collections.abc import Iterator
from itertools import count

from tricklog.engine.play import Position, TrickRules
from tricklog.record.cards import JOKER, Face
from tricklog.solver import workspace
from tricklog.solver.budget import Budget
from tricklog.solver.compiled import IS_COMPILED, int64_array
from tricklog.solver.encoding import Encoding
from tricklog.solver.goals import MOST, Goal
from tricklog.solver.search import layout
from tricklog.solver.search.loop import search
from tricklog.solver.search.transpositions import TAGS

_NODES_BETWEEN_PAUSES = 500_000 if IS_COMPILED else 2_000
_MOST_CARDS_IN_A_SHORT_HAND = 40
_serials = count(1)
_workspace = workspace.Workspace()
Move = tuple[int, int]  # a card's bit and its naming, as in search/layout.py


class Unsolved(Exception):
    """The time or the budget ran out."""


def get_ready() -> None:
    """Allocate the thread's workspace. The first call may compile, which should not count against a deadline."""
    _workspace.allocate()


class Solver:
    """One goal in one hand. What it learns at one play is kept for the others."""

    def __init__(self, play: TrickRules, goal: Goal, budget: Budget | None = None) -> None:
        self.goal = goal
        self.most = goal.most
        self.budget = budget
        self.deadline = float("inf")
        self.stop: threading.Event | None = None
        self._encoding = Encoding(play, goal)
        self._serial = next(_serials)
        self._position: Position | None = None

        is_long = len(play.seats) * play.tricks > _MOST_CARDS_IN_A_SHORT_HAND
        self._setup = int64_array(self._encoding.setup())
        self._setup[layout.TAG] = self._serial % TAGS
        self._setup[layout.BUCKETS] = workspace.BUCKETS if is_long else workspace.FEW_BUCKETS
        self._setup[layout.BLOCKS_AT] = workspace.BLOCKS_AT
        suits_partition_search = play.rules.has_contracts and goal.scorers == goal.maximisers and not play.free_joker
        if suits_partition_search:
            self._setup[layout.BLOCKS] = workspace.BLOCKS if is_long else workspace.FEW_BLOCKS

    @property
    def nodes(self) -> int:
        return int(self._setup[layout.NODES])

    def _go_to(self, position: Position) -> None:
        """The root is the start of the trick, and the cards already in it are forced moves."""
        if position is self._position:
            return
        self._position = position
        self._root, self._bits = self._encoding.root(position)
        self._forced: list[int] = []
        for place, face in enumerate(position.trick):
            self._forced += self._bits[face.cards], self._encoding.naming(face, place == 0, position.joker_loses)

    def _move(self, position: Position, face: Face) -> Move:
        is_lead = not position.trick
        joker_loses = face.cards == JOKER and not is_lead and position.play.joker_loses(position, face)
        return self._bits[face.cards], self._encoding.naming(face, is_lead, joker_loses)

    def reaches(self, position: Position, face: Face, target: int) -> bool:
        """Whether, after this card, the maximisers can make the gain at least this. The trick in progress counts."""
        self._go_to(position)
        if target <= 0:
            return True
        if target > min(self.most, self._root[layout.LEFT]):
            return False
        setup = self._setup
        forced = [*self._forced, *self._move(position, face)]
        setup[layout.FORCED_MOVES : layout.FORCED_MOVES + len(forced)] = forced
        setup[layout.FORCED] = len(forced) // 2
        setup[layout.PLY] = 0
        self._root[layout.NEED] = target
        _workspace.claim(self._serial)
        stack, table = _workspace.stack, _workspace.table
        stack[: layout.POSITION_SIZE] = self._root
        while (result := search(setup, stack, table, self._allowance())) == layout.UNDECIDED:
            if self.budget and self.budget.watch:
                self.budget.watch(self.nodes, self.budget.positions)
        return result == layout.YES

    def _allowance(self) -> int:
        """How many positions to search before the next look at the clock and the budget."""
        left = self.budget.positions - self.nodes if self.budget else _NODES_BETWEEN_PAUSES
        if left <= 0 or time.monotonic() >= self.deadline or (self.stop and self.stop.is_set()):
            raise Unsolved
        return min(left, _NODES_BETWEEN_PAUSES)

    def gain_after(self, position: Position, face: Face, guess: int = 0, low: int = 0, high: int = MOST) -> int:
        """The gain with best play after this card, which is known to be between `low` and `high`."""
        self._go_to(position)
        high = min(high, self.most, self._root[layout.LEFT])
        tries = 0
        while low < high:
            target = min(max(guess, low + 1), high)
            if self.reaches(position, face, target):
                low = target
                guess = target + 1
            else:
                high = guess = target - 1
            # The guess is usually right or near; after a few steps, halving is quicker.
            tries += 1
            if tries > 2:
                guess = (low + high + 1) // 2
        return low

    def maximises(self, position: Position) -> bool:
        return position.turn in self.goal.maximisers

    def _groups(self, position: Position) -> list[list[Face]]:
        """The legal plays from the lowest up, in groups that are bound to have the same value."""
        self._go_to(position)
        moves = {face: self._move(position, face) for face in position.choices()}
        unique = self._root[layout.QUEEN] | int(self._setup[layout.FIXED] & self._setup[layout.POINT_CARDS])
        groups: list[list[Face]] = []
        for face in sorted(moves, key=moves.__getitem__):
            if groups and self._are_alike(moves[groups[-1][-1]], moves[face], unique):
                groups[-1].append(face)
            else:
                groups.append([face])
        return groups

    def _are_alike(self, lower: Move, higher: Move, unique: int) -> bool:
        """Whether they are the same move, or touching cards of one suit with neither among the `unique` cards."""
        (lower_card, _), (higher_card, _) = lower, higher
        both = lower_card | higher_card
        if higher_card != lower_card << 1 or both & unique:
            return lower == higher
        return any(both & lane == both for lane in self._encoding.lanes)

    def gains(self, position: Position, guess: int = 0) -> dict[Face, int]:
        """The gain after each legal play."""
        gains: dict[Face, int] = {}
        for group in self._groups(position):
            guess = self.gain_after(position, group[0], guess)
            gains |= dict.fromkeys(group, guess)
        return gains

    def best(self, position: Position, guess: int = 0, known: tuple[Face, int] | None = None) -> tuple[int, list[Face]]:
        """The gain with best play, and every play that keeps it. `known` is a play already valued, with its gain."""
        known_face, known_gain = known or (None, 0)
        best_faces, *other_groups = sorted(self._groups(position), key=lambda group: known_face not in group)
        best_gain = known_gain if known_face in best_faces else self.gain_after(position, best_faces[0], guess)
        for group in other_groups:
            gain = self._gain_if_as_good(position, group[0], best_gain)
            if gain == best_gain:
                best_faces = best_faces + group
            elif gain is not None:
                best_gain, best_faces = gain, group
        return best_gain, sorted(best_faces, key=lambda face: -face.cards)

    def _gain_if_as_good(self, position: Position, face: Face, gain: int) -> int | None:
        """The gain after this card, or None if that is worse than `gain` for the player on turn."""
        if self.maximises(position):
            return self.gain_after(position, face, gain, low=gain) if self.reaches(position, face, gain) else None
        return None if self.reaches(position, face, gain + 1) else self.gain_after(position, face, gain, high=gain)

    def can_reach(self, position: Position, target: int) -> bool:
        answers = (self.reaches(position, group[0], target) for group in self._groups(position))
        return any(answers) if self.maximises(position) else all(answers)

    def best_line(self, position: Position, gain: int, first: Face | None = None) -> Iterator[tuple[Position, Face]]:
        """Play that keeps to this gain, which must be the best there is, until nothing more can be gained."""
        while not position.over:
            face = first or self._play_that_keeps(position, gain)
            first = None
            yield position, face
            taken = self.taken_by(position, face)
            if taken and taken >= self.most:
                return
            position = position.after(face)
            gain -= taken

    def _play_that_keeps(self, position: Position, gain: int) -> Face:
        faces = self._most_natural_first(position)
        if self.maximises(position):
            return next(face for face in faces if self.reaches(position, face, gain))
        return next(face for face in faces if not self.reaches(position, face, gain + 1))

    def _most_natural_first(self, position: Position) -> list[Face]:
        """One card of each group. A player who wants tricks tries winning cards first, so that a line convinces."""
        play = position.play
        groups = self._groups(position)
        faces = [group[0] for group in groups]
        if self.goal.points or self.goal.scorers != self.goal.maximisers:
            return faces
        if not position.trick:
            return [group[-1] for group in reversed(groups)]

        def loses(face: Face) -> bool:
            place = play.winning((*position.trick, face), position.joker_loses)[0]
            return (play.players(position.leader)[place] in self.goal.scorers) != self.maximises(position)

        return sorted(faces, key=loses)

    def taken_by(self, position: Position, face: Face) -> int:
        """What the scorers gain at once, if this card ends the trick."""
        after = position.after(face)
        if after.trick or after.leader not in self.goal.scorers:
            return 0
        cards = sum(played.cards for played in (*position.trick, face))
        return self.goal.worth(position.play.rules, position.number, cards)
