"""What best play yields from any open position. Every answer is exact; there are no estimates."""

import threading
import time
from collections.abc import Iterator
from itertools import count

from tricklog.engine.play import Position, TrickRules
from tricklog.record.cards import JOKER, Face
from tricklog.solver.budget import Budget
from tricklog.solver.compiled import IS_COMPILED, Words, warm_up, words
from tricklog.solver.goals import MOST, Goal
from tricklog.solver.search import layout as s
from tricklog.solver.search.loop import search
from tricklog.solver.search.memory import BLOCK, TAGS
from tricklog.solver.tables import Encoding

# The table has two parts of 128 MB. Short hands use only the start of one, which stays in the processor's cache.
_BUCKETS = 1 << 21
_FEW_BUCKETS = 1 << 16
_BLOCKS, _FEW_BLOCKS = 1 << 16, 1 << 13
_TABLE = 8 * _BUCKETS + BLOCK * _BLOCKS
_NODES_BETWEEN_LOOKS = 500_000 if IS_COMPILED else 2_000
_serials = count(1)


class Unsolved(Exception):
    """The time or the budget ran out."""


class _Workspace(threading.local):
    """One stack and one table for all of a thread's searches. An entry is tagged with the solver that made it."""

    def __init__(self) -> None:
        self.memory: tuple[Words, Words] | None = None
        self.owners: dict[int, int] = {}

    def claim(self, solver: int) -> None:
        """Tags are few enough to come round again, and then the table must forget what it holds."""
        if self.owners.setdefault(solver % TAGS, solver) != solver and self.memory:
            self.memory, self.owners = (self.memory[0], words(_TABLE)), {solver % TAGS: solver}


_workspace = _Workspace()


def get_ready() -> tuple[Words, Words]:
    """The thread's workspace. The first call may compile, which should not count against a deadline."""
    if _workspace.memory is None:
        stack, table = words(s.FRAME * 64), words(_TABLE)
        warm_up(lambda: search(words(s.SETUP_SIZE), stack, table, 0))
        _workspace.memory = stack, table
    return _workspace.memory


class Solver:
    """One goal in one hand. What it learns at one play is kept for the others."""

    def __init__(self, play: TrickRules, goal: Goal, budget: Budget | None = None) -> None:
        self.goal, self.most, self.budget = goal, goal.most, budget
        self.deadline = float("inf")
        self.stop: threading.Event | None = None
        self._encoding = Encoding(play, goal)
        self._setup = words(s.SETUP_SIZE)
        self._setup[:] = self._encoding.setup()
        self._serial = next(_serials)
        self._setup[s.TAG] = self._serial % TAGS
        is_long = len(play.seats) * play.tricks > 40
        self._setup[s.BUCKETS], self._setup[s.BLOCKS_AT] = _BUCKETS if is_long else _FEW_BUCKETS, 8 * _BUCKETS
        if play.rules.has_contracts and goal.scorers == goal.maximisers and not play.free_joker:
            self._setup[s.BLOCKS] = _BLOCKS if is_long else _FEW_BLOCKS
        self._at: Position | None = None

    @property
    def nodes(self) -> int:
        return int(self._setup[s.NODES])

    def _go_to(self, position: Position) -> None:
        if position is not self._at:
            self._at = position
            self._frame, self._bits = self._encoding.root(position)
            self._moves: list[int] = []
            for place, face in enumerate(position.trick):
                self._moves += self._bits[face.cards], self._encoding.naming(face, not place, position.joker_loses)

    def _move(self, position: Position, face: Face) -> tuple[int, int]:
        loses = face.cards == JOKER and bool(position.trick) and position.play.joker_loses(position, face)
        return self._bits[face.cards], self._encoding.naming(face, not position.trick, loses)

    def reaches(self, position: Position, face: Face, target: int) -> bool:
        """Whether, after this card, the maximisers can make the gain at least this. The trick in progress counts."""
        self._go_to(position)
        if not 0 < target <= min(self.most, self._frame[s.LEFT]):
            return target <= 0
        setup, moves = self._setup, [*self._moves, *self._move(position, face)]
        setup[s.FORCED_MOVES : s.FORCED_MOVES + len(moves)] = moves
        setup[s.FIRST_TRICK], setup[s.FORCED], setup[s.PLY] = int(position.number == 1), len(moves) // 2, 0
        self._frame[s.NEED] = target
        _workspace.claim(self._serial)
        stack, table = get_ready()
        stack[: s.MOVES] = self._frame
        while (result := search(setup, stack, table, self._allowance())) == s.PAUSED:
            if self.budget and self.budget.watch:
                self.budget.watch(self.nodes, self.budget.positions)
        return result == s.YES

    def _allowance(self) -> int:
        """How many positions to search before the next look at the clock and the budget."""
        left = self.budget.positions - self.nodes if self.budget else _NODES_BETWEEN_LOOKS
        if left <= 0 or time.monotonic() >= self.deadline or (self.stop and self.stop.is_set()):
            raise Unsolved
        return min(left, _NODES_BETWEEN_LOOKS)

    def gain_after(self, position: Position, face: Face, guess: int = 0, low: int = 0, high: int = MOST) -> int:
        """The gain with best play after this card, which is known to be between `low` and `high`."""
        self._go_to(position)
        high = min(high, self.most, self._frame[s.LEFT])
        tries = 0
        while low < high:
            target = min(max(guess, low + 1), high)
            # The guess is usually right or near; after a few steps, halving is quicker.
            if self.reaches(position, face, target):
                low, guess = target, target + 1
            else:
                high, guess = target - 1, target - 1
            if (tries := tries + 1) > 2:
                guess = (low + high + 1) // 2
        return low

    def maximises(self, position: Position) -> bool:
        return position.turn in self.goal.maximisers

    def _equals(self, position: Position) -> Iterator[list[Face]]:
        """The legal plays, in groups of touching cards, which are bound to have the same value."""
        self._go_to(position)
        apart = self._frame[s.QUEEN] | int(self._setup[s.FIXED] & self._setup[s.POINT_CARDS])
        lanes = self._encoding.lanes
        group: list[Face] = []
        last = (0, 0)
        for move, face in sorted(
            ((self._move(position, face), face) for face in position.choices()), key=lambda p: p[0]
        ):
            both = move[0] | last[0]
            touching = move[0] == last[0] << 1 and not both & apart and any(both & lane == both for lane in lanes)
            if group and not (touching or move == last):
                yield group
                group = []
            group.append(face)
            last = move
        yield group

    def gains(self, position: Position, guess: int = 0) -> dict[Face, int]:
        """The gain after each legal play."""
        found: dict[Face, int] = {}
        for group in self._equals(position):
            guess = self.gain_after(position, group[0], guess)
            found |= dict.fromkeys(group, guess)
        return found

    def best(self, position: Position, guess: int = 0, known: tuple[Face, int] | None = None) -> tuple[int, list[Face]]:
        """The gain with best play, and every play that keeps it. `known` is a play already valued."""
        groups = sorted(self._equals(position), key=lambda group: not known or known[0] not in group)
        best = known[1] if known and known[0] in groups[0] else self.gain_after(position, groups[0][0], guess)
        faces = groups[0]
        for group in groups[1:]:
            if self.maximises(position) and self.reaches(position, group[0], best):
                gain = self.gain_after(position, group[0], best, low=best)
            elif not self.maximises(position) and not self.reaches(position, group[0], best + 1):
                gain = self.gain_after(position, group[0], best, high=best)
            else:
                continue
            best, faces = gain, faces + group if gain == best else group
        return best, sorted(faces, key=lambda face: -face.cards)

    def can_reach(self, position: Position, target: int) -> bool:
        answers = (self.reaches(position, group[0], target) for group in self._equals(position))
        return any(answers) if self.maximises(position) else all(answers)

    def best_line(self, position: Position, gain: int, first: Face | None = None) -> Iterator[tuple[Position, Face]]:
        """Play that keeps to this gain, which must be the best there is, until nothing more can be gained."""
        while not position.over:
            wants_more = self.maximises(position)
            target = gain + (not wants_more)
            good = (face for face in self._natural(position) if self.reaches(position, face, target) == wants_more)
            face, first = first or next(good), None
            yield position, face
            taken, position = self.taken_by(position, face), position.after(face)
            if taken and taken >= self.most:
                return
            gain -= taken

    def _natural(self, position: Position) -> list[Face]:
        """One card of each group. Who wants tricks tries first what takes this one, so that a line convinces."""
        groups, play = list(self._equals(position)), position.play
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
        return self.goal.worth(position.play.rules, position.number, sum(own.cards for own in (*position.trick, face)))
