from functools import partial
from typing import Annotated

import typer

from tricklog.archive.stats import Stats, counts_in
from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.cli.sources import remark_on_source, source_of
from tricklog.events.club import club_of
from tricklog.record.words import did_you_mean, quoted
from tricklog.store.inputs import Reading
from tricklog.views.data.reports import line
from tricklog.views.terminal.stats import overview_rows, player_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.club.stats import cautions, sections


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    player: Annotated[str | None, typer.Option("--player", metavar="NAME", help="One player, in full.")] = None,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
) -> int:
    """Give each player's habits beside the club's."""
    club = club_of(paths[0])
    source = source_of(paths, reading)
    batch = Batch(source, reading, partial(counts_in, club), jobs)
    stats = Stats(batch)
    players = sorted(stats.of(club.member(player)) if player else stats.players)
    if player and not players:
        advice = did_you_mean(player, {name for _, name in stats.players})
        raise WrongCall(f"{quoted(player)} has played no hand there{f'; {advice}' if advice else ''}")
    for kind, name in players if as_json else ():
        figures = [
            {"section": section.title, "figure": own.label, "value": own.value, "count": own.rests_on, "club": own.club}
            for section in sections(stats, kind, name)
            for own in section.figures
        ]
        print(line({"player": name, "game": kind, "figures": figures}), end="")
    if player and not as_json:
        show(row for kind, name in players for row in player_rows(stats, kind, name))
    elif not as_json:
        show(overview_rows(stats) if players else wrapped("No hand there has a score."))
    remark_on_source(source)
    for caution in cautions(stats):
        complain(f"note: {caution}")
    return WRONG_CALL if batch.incomplete else SOUND
