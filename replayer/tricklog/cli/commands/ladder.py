from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.cli.ranked import nights_of, remark
from tricklog.events.club import club_of
from tricklog.events.ranks.ladder import ladders
from tricklog.record.problems import Problem
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.data.reports import line
from tricklog.views.data.standings import ladder_csv, rung_data
from tricklog.views.terminal.standings import ladder_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.club.ladder import notes, warnings

_MOST_REMARKS = 20


@options.with_reading
def run(
    reading: Reading,
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="A season: each folder or file in it is a night.")],
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.html", help="Write it as a page, with charts.")
    ] = None,
    as_csv: options.AsCsv = False,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
) -> int:
    """Rank a season, as its club.toml says."""
    if as_csv + as_json + bool(output) > 1:
        raise WrongCall("choose one of --csv, --json and --output")
    options.check_page_name(output or "-")
    nights, club = nights_of(folder, reading, jobs), club_of(folder)
    found, incomplete = ladders(nights, club), any(night.unread for night in nights)
    if output and incomplete:
        complain(f"{output} was not written, since it would leave that out")
    elif not found:
        remark(notes(nights), [], aside=True)
        raise WrongCall(f"{folder} has no night with a result")
    elif output:
        from tricklog.views.page.render import ladder_page

        write(output, ladder_page(found))
        show(wrapped(f"Wrote {output}.") if output != "-" else [])
    elif as_csv or as_json:
        write("-", map(ladder_csv, found) if as_csv else (line(rung_data(own, r)) for own in found for r in own.rungs))
    else:
        show(row for own in found for row in ladder_rows(own))
    doubts = [*(words for own in found for words in own.doubts()), *warnings(nights)]
    more = [Problem(f"and {len(doubts) - _MOST_REMARKS} more")] if doubts[_MOST_REMARKS:] else []
    remark(notes(nights), doubts[:_MOST_REMARKS] + more, aside=as_csv or as_json or output == "-")
    return WRONG_CALL if incomplete else SOUND
