from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.cli.ranked import nights_of, remark
from tricklog.events.club import club_of
from tricklog.events.ranks.ladder import Ladder, ladders
from tricklog.events.ranks.season import Night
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
    if sum([as_csv, as_json, bool(output)]) > 1:
        raise WrongCall("choose one of --csv, --json and --output")
    if output:
        options.check_page_name(output)
    nights = nights_of(folder, reading, jobs)
    season = ladders(nights, club_of(folder))
    incomplete = any(night.unread for night in nights)
    if output and incomplete:
        complain(f"{output} was not written, since it would leave that out")
    elif not season:
        remark(notes(nights), [], aside=True)
        raise WrongCall(f"{folder} has no night with a result")
    elif output:
        _write_page(season, output)
    else:
        _print(season, as_csv, as_json)
    remark(notes(nights), _first_doubts(season, nights), aside=as_csv or as_json or output == "-")
    return WRONG_CALL if incomplete else SOUND


def _write_page(season: list[Ladder], output: str) -> None:
    from tricklog.views.page.render import ladder_page

    write(output, ladder_page(season))
    if output != "-":
        show(wrapped(f"Wrote {output}."))


def _print(season: list[Ladder], as_csv: bool, as_json: bool) -> None:
    if as_csv:
        write("-", map(ladder_csv, season))
    elif as_json:
        write("-", (line(rung_data(ladder, rung)) for ladder in season for rung in ladder.rungs))
    else:
        show(row for ladder in season for row in ladder_rows(ladder))


def _first_doubts(season: list[Ladder], nights: list[Night]) -> list[Problem]:
    doubts = [doubt for ladder in season for doubt in ladder.doubts()]
    doubts += warnings(nights)
    if len(doubts) <= _MOST_REMARKS:
        return doubts
    return [*doubts[:_MOST_REMARKS], Problem(f"and {len(doubts) - _MOST_REMARKS} more")]
