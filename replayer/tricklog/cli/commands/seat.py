from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import FAULTY, SOUND, WrongCall, complain, show
from tricklog.cli.ranked import remark, remark_on_folder
from tricklog.events import mending
from tricklog.events.draws import seating
from tricklog.record.problems import Problem
from tricklog.store.files import write
from tricklog.views.data.draws import round_data
from tricklog.views.data.reports import line
from tricklog.views.terminal.events import round_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.club.events import how_good

_RESTORED = "Check the seats before the results go in: --swap changes them."


def run(
    folder: options.Folder,
    every_round: Annotated[bool, typer.Option("--all", help="Draw all the rounds that need no results.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Draw again a round that has not begun.")] = False,
    swap: Annotated[
        tuple[str, str] | None,
        typer.Option("--swap", metavar="NAME NAME", help="Two change places. If one has a bye, that moves the bye."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="The round to change. With no change, show it.")
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Write again, empty, each record that is missing or cannot be read.")
    ] = False,
    as_json: options.AsJson = False,
) -> int:
    """Draw an event's next round, as an empty record for each table."""
    if every_round + again + bool(swap) > 1 or (every_round and number):
        raise WrongCall("choose one of --all, --again and --swap; --round goes with the last two")
    if restore and (every_round or again or swap or number):
        raise WrongCall("--restore goes with no other change")
    try:
        if restore:
            event, rounds = mending.restore_records(folder)
        elif swap:
            event, rounds = seating.swap(folder, *swap, number)
        elif again:
            event, rounds = seating.draw_again(folder, number)
        else:
            event, rounds = seating.as_drawn(folder, number) if number else seating.draw_next(folder, every_round)
    except seating.EventOver as over:
        complain(str(over))
        return FAULTY
    if as_json:
        write("-", (line(round_data(event, own)) for own in rounds))
    else:
        show(row for own in rounds for row in (*round_rows(event, own), []))
        show(wrapped(_RESTORED) if restore else [])
        show(wrapped(how_good(event, rounds[-1]) if rounds else "There is no longer a round to draw."))
    before = event.rounds.get(rounds[0] - 1) if rounds and event.needs_results(rounds[0]) else None
    doubts = [
        Problem(f"this draw rests on a result in doubt, in {own.source}")
        for own in (before.played if before else ())
        if own.unsettled
    ]
    remark_on_folder(event, aside=as_json)
    remark([], [*doubts, *event.warnings, *(error.problem for error in event.unread.values())], aside=as_json)
    return SOUND
