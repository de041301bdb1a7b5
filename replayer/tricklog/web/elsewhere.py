"""Slow work is done in other processes, so that it never holds up an entry."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from threading import Lock
from typing import Any, TypeVar

from tricklog.engine.play import Position
from tricklog.replay.scores.best_play import Solved, search
from tricklog.solver.budget import Budget
from tricklog.solver.goals import Goal
from tricklog.store.workers import start_worker

Result = TypeVar("Result")
_MOST_WAITING, _MOST_KEPT = 50, 2000


class Worker:
    """One process, started when it is first needed and again if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def start(self, job: Callable[..., Result], *arguments: Any) -> Future[Result]:
        with self._lock:
            try:
                if self._pool:
                    return self._pool.submit(job, *arguments)
            except BrokenExecutor:
                pass
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
            return self._pool.submit(job, *arguments)


class Solving:
    """A budget whose searches run elsewhere. Until one is done it is unsolved, and then `answered` is called."""

    def __init__(self, positions: int, answered: Callable[[], None]) -> None:
        self.budget = Budget(positions, delegate=self._known)
        self._answered, self._worker = answered, Worker()
        self._asked: dict[tuple[Position, Goal, int | None], Future[Solved]] = {}

    def _known(self, position: Position, goal: Goal, budget: Budget, claimed: int | None) -> Solved:
        future = self._asked.get((position, goal, claimed))
        if future is None and sum(not own.done() for own in [*self._asked.values()]) < _MOST_WAITING:
            if len(self._asked) >= _MOST_KEPT:
                self._asked.clear()
            future = self._worker.start(search, position, goal, Budget(budget.positions), claimed)
            self._asked[position, goal, claimed] = future
            future.add_done_callback(lambda _: self._answered())
        if future and future.done() and not future.exception():
            return future.result()._replace(position=position)
        return Solved(position)


def stop_workers() -> None:
    for process in multiprocessing.active_children():
        process.kill()
