from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import SOUND, WRONG_CALL, complain, show
from tricklog.cli.ranked import event_named, nights_of
from tricklog.events.club import club_of
from tricklog.events.event import reports_of
from tricklog.events.ladder import ladders
from tricklog.events.ranking import Standings
from tricklog.events.results import game_result, is_only_drawn
from tricklog.events.season import is_season
from tricklog.events.standings import event_standings, standings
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
    by: options.By = None,
    pairs: options.Pairs = False,
) -> int:
    """Make one web page of a game, a whole night or a season.

    It opens anywhere, with no server and no network.
    """
    from tricklog.views.page.render import Published, page
    from tricklog.views.page.steps import Analysed

    options.check_page_name(output)
    event = event_named(paths, reading, pairs)
    batch = Batch(paths, reading, lambda report: report)
    games: list[Published] = []
    note, stopped = "", False
    for report in reports_of(event, reading) if event else batch:
        if is_only_drawn(report.game):
            continue
        analysed = {}
        if analyse and not stopped:
            from tricklog.analysis.verdict import OPEN_CARDS, costs, verdict
            from tricklog.cli.hindsight import Hindsight

            with Hindsight(seconds) as hindsight:
                for analysis in hindsight.analyses(report, None):
                    told = verdict(analysis) if analysis.plays or analysis.worths else ()
                    analysed[analysis.hand.ledger.place] = Analysed(told, costs(analysis))
                note, stopped = OPEN_CARDS, hindsight.interrupted
        games.append(Published(report, analysed))
    nights = nights_of(paths[0], reading) if len(paths) == 1 and is_season(paths[0]) else []
    if batch.incomplete or (event and event.unread) or any(night.unread for night in nights):
        complain(f"{output} was not written, since it would leave that out")
        return WRONG_CALL
    club = club_of(paths[0])
    if event:
        table, title = event_standings(event, by and by.value), title or event.plan.name
    elif nights:
        table, title = Standings([], [], []), title or club.name
    else:
        table = standings((game_result(game.report) for game in games), club, by.value if by else "total", pairs)
    write(output, page(games, table, title, note, ladders(nights, club)))
    show(wrapped(f"Wrote {output}: {counted(len(games), 'game')}.") if output != "-" else [])
    return SOUND
