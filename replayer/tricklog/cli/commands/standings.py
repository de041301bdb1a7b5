from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.events.ranking import standings
from tricklog.events.results import game_result
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.data.reports import line
from tricklog.views.data.standings import entrant_data, standings_csv
from tricklog.views.terminal.standings import standings_rows
from tricklog.views.terminal.text import wrapped


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    by: options.By = options.Order.total,
    pairs: options.Pairs = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
) -> int:
    """Rank the players, on corrected scores."""
    if as_csv and as_json:
        raise WrongCall("choose one of --csv and --json")
    batch = Batch(paths, reading, game_result, jobs)
    table = standings(batch, by.value, pairs)
    remarks = [("note: ", note) for note in table.notes] + [("warning: ", warning) for warning in table.warnings]
    if as_csv or as_json:
        entries = (line(entrant_data(ranking, entrant)) for ranking in table.rankings for entrant in ranking.entrants)
        write("-", [standings_csv(table)] if as_csv else entries)
        for label, text in remarks:
            complain(label + text)
    else:
        show(standings_rows(table))
        show(row for label, text in remarks for row in wrapped(text, "yellow", label))
    return WRONG_CALL if batch.incomplete else SOUND
