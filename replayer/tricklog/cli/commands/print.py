import os
from enum import StrEnum
from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import WrongCall, show
from tricklog.cli.ranked import event_in, remark_on_folder
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.terminal.text import wrapped


class Printout(StrEnum):
    seating = "seating"
    cards = "cards"
    sheets = "sheets"
    results = "results"
    rules = "rules"


@options.with_reading
def run(
    reading: Reading,
    folder: options.Folder,
    only: Annotated[
        list[Printout] | None,
        typer.Option("--only", help="Only this; it may be repeated. Default: all that is of use now."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="Default: each round still to be played.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.html", help="Default: print.html in the folder.")
    ] = None,
) -> None:
    """Make an event's pages for paper: seating, players' cards, score sheets and results."""
    from tricklog.views.paper.render import paper

    output = output or os.path.join(folder, "print.html")
    options.check_page_name(output)
    event = event_in(folder, reading)
    if event.unread:
        raise WrongCall(f"{output} was not written, since it would leave that out")
    write(output, paper(event, [part.value for part in only or ()], number))
    remark_on_folder(event, aside=True)
    if output != "-":
        show(wrapped(f"Wrote {output}. Open it in a browser, and print it."))
