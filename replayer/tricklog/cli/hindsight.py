"""`analyse` with every card face up, two hands at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

from tricklog.analysis.annotate import annotations
from tricklog.analysis.values import Analysis, analyse
from tricklog.analysis.verdict import costs, verdict
from tricklog.cli.batch import cores
from tricklog.cli.console import show
from tricklog.cli.progress import ProgressBar
from tricklog.replaying.report import Report
from tricklog.store.outputs import Edit
from tricklog.views.data.analysis import analysis_data
from tricklog.views.data.reports import line
from tricklog.views.terminal.prospects import prospect_rows
from tricklog.views.terminal.review import game_heading, hand_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.story import OPEN_CARDS

_MOST_THREADS = 2  # each has a table of up to 256 MB

_ONE_SEAT = "With --as and a name, a player is judged on their own cards alone."
_MORE_TIME = "--time gives the solver more time."


class Hindsight(ExitStack):
    def __init__(self, seconds: float, as_json: bool = False) -> None:
        super().__init__()
        self.seconds = seconds
        self.as_json = as_json
        self._stop = Event()
        self._progress = ProgressBar("hands")
        self._pool = self.enter_context(ThreadPoolExecutor(min(cores(None), _MOST_THREADS)))
        self.callback(self._stop.set)

    @property
    def interrupted(self) -> bool:
        return self._stop.is_set()

    def analyse(self, report: Report, only: int | None, write: bool) -> Iterator[list[Edit]]:
        """Show the analysis of a game, or `only` of one hand. With `write`, yield the annotations of each hand."""
        if not self.as_json:
            show([*game_heading(report), *wrapped(OPEN_CARDS, "dim"), []])
        done = []
        for analysis in self.analyses(report, only):
            done.append(analysis)
            if not self.as_json:
                _show_analysis(analysis)
            if write:
                yield annotations(analysis)
        if self.as_json:
            print(line(analysis_data(report, done)), end="")

    def analyses(self, report: Report, only: int | None) -> Iterator[Analysis]:
        hands = [hand for hand in report.hands if only in (None, hand.number)]
        futures = [self._pool.submit(analyse, hand, self.seconds, self._stop) for hand in hands]
        for done, future in enumerate(futures):
            try:
                self._progress.show(done)
                future.result()
            except KeyboardInterrupt:
                self._stop.set()  # the search then returns what it has
            self._progress.hide()
            yield future.result()
            if self.interrupted:
                return

    def finish(self) -> None:
        """Unlike OneSeat, it has nothing to add after the last game."""


def _show_analysis(analysis: Analysis) -> None:
    show([*hand_rows(analysis.hand, verdict(analysis), costs(analysis)), *prospect_rows(analysis)])
    if not (analysis.plays or analysis.worths or analysis.can_make or analysis.stopped):
        show(wrapped(_ONE_SEAT, "dim"))
    if analysis.stopped == "time":
        show(wrapped(_MORE_TIME, "dim"))
