"""Run one job over every game of many files, in order, in several processes when that pays."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic, TypeVar

from tricklog.cli.console import complain
from tricklog.cli.progress import ProgressBar
from tricklog.formats.files import FileError
from tricklog.replaying.report import Report
from tricklog.store.inputs import Reading, Unparsed, files_in, unparsed
from tricklog.store.saved_reports import Saved, saved_as
from tricklog.store.workers import start_worker

if TYPE_CHECKING:
    from tricklog.events.selection import Selection

Result = TypeVar("Result")
Skim = Callable[[Unparsed], Result | None]
_CHUNK_SIZE = 64 * 1024  # of text
_CHUNKS_WORTH_A_POOL = 8
_MOST_WORKERS = 61  # that Windows allows


def cores(asked: int | None) -> int:
    here = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(asked or here, _MOST_WORKERS)


def _unanswered(_: Unparsed) -> None:
    return None


class Batch(Generic[Result]):
    """The job's result for each game's report. A file that cannot be opened is reported, and the rest go on."""

    def __init__(
        self,
        source: "list[str] | Selection",
        how: Reading,
        job: Callable[[Report], Result],
        jobs: int | None = 1,
        skim: Skim[Result] = _unanswered,
    ) -> None:
        """`source` is paths, of which every game is taken, or a selection of the games that count.

        `skim` gives a game's result where it can without a replay, and else None.
        """
        self.source = source
        self.how = how
        self.job = partial(_run, job, skim, how)
        self.jobs = cores(jobs)
        self.incomplete = not isinstance(source, list) and bool(source.errors)
        self.progress = ProgressBar()

    def __iter__(self) -> Iterator[Result]:
        chunks = self._chunks()
        first = list(islice(chunks, _CHUNKS_WORTH_A_POOL if self.jobs > 1 else 0))
        chunks = chain(first, chunks)
        pooled = len(first) == _CHUNKS_WORTH_A_POOL
        results = self._pooled(chunks) if pooled else (self.job(chunk) for chunk in chunks)
        return self.progress.over(chain.from_iterable(results))

    def write(self, text: str) -> None:
        """Write part of the report, clear of the progress bar."""
        if text and sys.stdout.isatty():
            self.progress.hide()
        sys.stdout.write(text)

    def _chunks(self) -> Iterator[list[Unparsed]]:
        chunk: list[Unparsed] = []
        size = 0
        source = self.source
        for path in _files_to_check(source) if isinstance(source, list) else source.files:
            try:
                for game in unparsed(path, self.how) if isinstance(source, list) else source.games(path):
                    chunk.append(game)
                    size += len(getattr(game, "text", None) or "") + 200
                    if size >= _CHUNK_SIZE:
                        yield chunk
                        chunk, size = [], 0
            except FileError as error:
                self.progress.hide()
                complain(str(error), *getattr(error, "__notes__", ()))
                self.incomplete = True
        yield chunk

    def _pooled(self, chunks: Iterable[list[Unparsed]]) -> Iterator[list[Result]]:
        from concurrent.futures import Future, ProcessPoolExecutor

        from tricklog.formats.tgn.parse import parser

        parser()  # once, where the workers are forked from this process
        sys.stdout.flush()
        pool = ProcessPoolExecutor(self.jobs, initializer=start_worker)
        waiting: deque[Future[list[Result]]] = deque()
        try:
            for chunk in chunks:
                waiting.append(pool.submit(self.job, chunk))
                # Reading only a little ahead keeps memory flat.
                if len(waiting) > 3 * self.jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def _files_to_check(paths: list[str]) -> Iterator[str]:
    """A search passes over saved reports. An empty record has its own finding."""
    for path in paths:
        found = list(files_in([path]))
        yield from [file for file in found if file == path or saved_as(file) in (None, Saved.EMPTY)] or [path]


def _run(job: Callable[[Report], Result], skim: Skim[Result], how: Reading, chunk: list[Unparsed]) -> list[Result]:
    return [job(how.replay(game.parse())) if (found := skim(game)) is None else found for game in chunk]
