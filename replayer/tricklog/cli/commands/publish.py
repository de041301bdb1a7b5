from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.commands.analyse import analyses
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.events.ranking import standings
from tricklog.events.results import game_result
from tricklog.formats.files import extension
from tricklog.record.words import counted
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.terminal.text import wrapped


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE.html", help="The page to write.")],
    analyse: Annotated[bool, typer.Option("--analyse", help="Show what each card cost.")] = False,
    seconds: options.Seconds = options.SECONDS,
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="Default: the Event tag.")] = None,
    by: options.By = options.Order.total,
    pairs: options.Pairs = False,
) -> int:
    """Make one web page of a game or a whole night.

    It opens anywhere, with no server and no network.
    """
    from tricklog.views.page.render import Published, page
    from tricklog.views.page.steps import Analysed

    if extension(output) not in (".html", ".htm") and output != "-":
        raise WrongCall(f"the page's name must end in .html, and {output} does not")
    batch = Batch(paths, reading, lambda report: report)
    games: list[Published] = []
    note, stopped = "", False
    for report in batch:
        analysed = {}
        if analyse and not stopped:
            from tricklog.analysis.verdict import OPEN_CARDS, costs, verdict

            note = OPEN_CARDS
            for analysis in analyses(report, None, seconds):
                analysed[analysis.hand.ledger.place] = Analysed(
                    verdict(analysis) if analysis.plays else (), costs(analysis)
                )
                stopped = analysis.stopped == "interrupted"
                batch.progress.show(len(games))
        games.append(Published(report, analysed))
    if batch.incomplete:
        complain(f"{output} was not written, since it would leave that out")
        return WRONG_CALL
    write(output, page(games, standings((game_result(game.report) for game in games), by.value, pairs), title, note))
    show(wrapped(f"Wrote {output}: {counted(len(games), 'game')}.") if output != "-" else [])
    return SOUND
