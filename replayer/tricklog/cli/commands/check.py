from collections import Counter
from functools import partial
from typing import Annotated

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
    ignored = {known_code(code.strip()) for codes in ignore or () for code in codes.split(",")}
    form = "json" if as_json else "none" if summary else "colour" if in_colour() else "plain"
    batch = Batch(paths, reading, partial(_check, ignored, form), jobs)
    games = hands = 0
    findings: Counter[tuple[str, str]] = Counter()
    noted = ""
    for notes, text, count, found in batch:
        batch.write(text if notes == noted else notes + text)
        games, hands, noted = games + 1, hands + count, notes
        findings.update(found)
    if games and not as_json:
        show(summary_rows(games, hands, findings, summary))
    if batch.incomplete:
        return WRONG_CALL
    return FAULTY if any(strict or severity == "error" for severity, _ in findings) else SOUND


def _check(ignored: set[str], form: str, report: Report) -> tuple[str, str, int, list[tuple[str, str]]]:
    game = report.game
    report.findings = [found for found in report.findings if found.code not in ignored]
    notes = text = ""
    if form == "json":
        text = line(report_data(report))
    elif form != "none":
        notes = rendered(file_rows(game), form == "colour") if game.notes else ""
        text = rendered((row for found in report.findings for row in finding_rows(found, game.file)), form == "colour")
    return notes, text, len(report.hands), [(found.severity, found.code) for found in report.findings]
