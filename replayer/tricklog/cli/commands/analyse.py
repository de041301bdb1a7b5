from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import complain, show
from tricklog.record.words import counted
from tricklog.replay.report import Report
from tricklog.store.files import stamp
from tricklog.store.inputs import Reading
from tricklog.store.outputs import Edit, check_editable, save_edits
from tricklog.views.data.reports import line
from tricklog.views.terminal.review import game_heading, hand_rows
from tricklog.views.terminal.text import wrapped

if TYPE_CHECKING:
    from tricklog.analysis.values import Analysis


@options.with_reading
def run(
    reading: Reading,
    file: options.File,
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    as_json: options.AsJson = False,
    write: Annotated[
        bool, typer.Option("--write", help="Put marks, comments and better lines into the record.")
    ] = False,
    seconds: options.Seconds = options.SECONDS,
) -> None:
    """Find which card cost what, with all cards face up.

    It works back from the last trick. Ctrl-C stops it, and shows what is solved.
    """
    from tricklog.analysis.annotate import annotations
    from tricklog.analysis.verdict import OPEN_CARDS, costs, verdict
    from tricklog.views.data.analysis import analysis_data

    if write:
        check_editable(file)
    read_at = stamp(file)
    edits: dict[int, list[Edit]] = {}
    annotated = 0
    for report in options.chosen(file, reading, game, hand):
        show([] if as_json else [*game_heading(report), *wrapped(OPEN_CARDS, "dim"), []])
        done = []
        for analysis in analyses(report, hand, seconds):
            done.append(analysis)
            show([] if as_json else hand_rows(analysis.hand, verdict(analysis), costs(analysis)))
            if write and (new := annotations(analysis)):
                edits.setdefault(report.game.number, []).extend(new)
                annotated += 1
        print(line(analysis_data(report, done)) if as_json else "", end="")
        if done and done[-1].stopped == "interrupted":
            break
    if write:
        save_edits(file, read_at, edits)
        complain(f"{counted(annotated, 'hand')} annotated in {file}")


def analyses(report: Report, only: int | None, seconds: float) -> Iterator["Analysis"]:
    from tricklog.analysis.values import analyse

    for hand in report.hands:
        if only in (None, hand.number):
            yield (analysis := analyse(hand, seconds))
            if analysis.stopped == "interrupted":
                return
