from collections import Counter
from functools import partial
from typing import Annotated, Literal, NamedTuple

import typer

from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.commands.explain import known_code
from tricklog.cli.console import FAULTY, SOUND, WRONG_CALL, show
from tricklog.replaying.report import Report
from tricklog.store.inputs import Reading
from tricklog.views.data.reports import line, report_data
from tricklog.views.terminal.findings import file_rows, finding_rows, summary_rows
from tricklog.views.terminal.text import in_colour, rendered

_Form = Literal["json", "none", "colour", "plain"]  # how each game's findings are shown


class _Checked(NamedTuple):
    """What a worker sends back for one game."""

    notes: str  # the importer's, which are the same for every game of a file
    text: str
    hands: int
    findings: list[tuple[str, str]]  # the severity and the code of each


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    as_json: options.AsJson = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    ignore: Annotated[
        list[str] | None, typer.Option("--ignore", metavar="CODE", help="Leave out findings with this code.")
    ] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Count the findings by code, and show no more.")] = False,
    jobs: options.Jobs = None,
) -> int:
    """Replay records and report what is wrong with them."""
    batch = Batch(paths, reading, partial(_check, _codes_in(ignore or []), _form(as_json, summary)), jobs)
    games = hands = 0
    findings: Counter[tuple[str, str]] = Counter()
    last_notes = ""
    for game in batch:
        batch.write(game.text if game.notes == last_notes else game.notes + game.text)
        last_notes = game.notes
        games += 1
        hands += game.hands
        findings.update(game.findings)
    if games and not as_json:
        show(summary_rows(games, hands, findings, summary))
    if batch.incomplete:
        return WRONG_CALL
    return FAULTY if any(strict or severity == "error" for severity, _ in findings) else SOUND


def _codes_in(flags: list[str]) -> set[str]:
    return {known_code(code.strip()) for codes in flags for code in codes.split(",")}


def _form(as_json: bool, summary: bool) -> _Form:
    if as_json:
        return "json"
    if summary:
        return "none"
    return "colour" if in_colour() else "plain"


def _check(ignored: set[str], form: _Form, report: Report) -> _Checked:
    game = report.game
    report.findings = [finding for finding in report.findings if finding.code not in ignored]
    notes = text = ""
    if form == "json":
        text = line(report_data(report))
    elif form != "none":
        colour = form == "colour"
        if game.notes:
            notes = rendered(file_rows(game), colour)
        text = rendered((row for finding in report.findings for row in finding_rows(finding, game.file)), colour)
    return _Checked(notes, text, len(report.hands), [(finding.severity, finding.code) for finding in report.findings])
